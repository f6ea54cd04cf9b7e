"""Where the daemon's config and state are, for the daemon and for every command that serves it."""

import argparse
import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Final, Literal

from cardd import config
from cardkit.files import private_folder, user_folder
from cardproto.base import Refused

SERVICE_STATE: Final = Path("/var/lib/cardd")
SERVICE_CONFIG: Final = Path("/etc/cardd")
CONFIG_FILE: Final = "cardd.toml"

# In the state folder, beside the store's own files.
KEY_FILE: Final = "key.pem"
PASSWORD_FILE: Final = "password"
INVITATION_FILE: Final = "invitation"
PORT_FILE: Final = "desk.pem"


def add_state_option(parser: argparse.ArgumentParser) -> None:
    """Adds --state and --config, for `state_folder` to read. They may stand before the command."""
    for flag, value, what in (
        ("--state", "DIR", "the folder that holds the room's key and games"),
        ("--config", "FILE", "the config file"),
    ):
        parser.add_argument(flag, metavar=value, type=Path, default=argparse.SUPPRESS, help=what)


def find_config(args: argparse.Namespace) -> config.Config:
    if path := getattr(args, "config", None):
        return config.load(path)
    if getattr(args, "child", False):
        return config.Config()
    folder = _usual("CONFIGURATION_DIRECTORY", SERVICE_CONFIG, "config")
    if folder and os.path.exists(folder / CONFIG_FILE):
        return config.load(folder / CONFIG_FILE)
    return config.Config()


def state_folder(args: argparse.Namespace) -> Path:
    """The folder that was named, else under sudo the service's, else this user's own."""
    if named := getattr(args, "state", None) or find_config(args).state:
        return Path(named).absolute()
    folder = _usual("STATE_DIRECTORY", SERVICE_STATE, "data")
    if folder is None:
        raise Refused("no_state", "This user has no home folder. Name a folder with --state.")
    if getattr(args, "command", None) and os.path.lexists(SERVICE_STATE) and not folder.exists():
        raise Refused("no_state", "The room here belongs to the service: run this with sudo.")
    return folder


@contextlib.contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    """Makes the folder if need be. What root writes there goes to the folder's owner, since the
    service could not read it otherwise."""
    if os.path.lexists(folder) and not folder.is_dir():
        raise Refused("bad_state", f"The state folder {folder} is not a folder.")
    if not any(private_folder(folder).iterdir()):
        with contextlib.suppress(PermissionError):
            folder.chmod(0o700)
    owner = folder.stat()
    visiting = _is_root() and owner.st_uid != 0
    before = set(folder.iterdir())
    # The service must not be able to steer what root writes.
    if visiting and (link := next(filter(Path.is_symlink, before), None)):
        raise Refused("bad_state", f"{link} is a link, which root will not follow. Remove it.")
    before -= {folder / KEY_FILE, folder / PASSWORD_FILE}
    try:
        yield
    finally:
        if sys.platform != "win32" and visiting:
            for path in folder.iterdir():
                if path not in before or path.name.startswith("cardd."):
                    os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def _usual(variable: str, services: Path, own: Literal["config", "data"]) -> Path | None:
    """The home folder is asked for last, since the user that systemd makes may have none."""
    if given := os.environ.get(variable):
        return Path(given.split(os.pathsep)[0])
    if _is_root() and SERVICE_STATE.exists():
        return services
    return user_folder("cardd", own)


def _is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0
