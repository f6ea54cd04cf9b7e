"""`cardd backup`: one ZIP file with all that makes the room itself, its key included."""

import argparse
import os
import tempfile
import zipfile
from pathlib import Path
from typing import Final

from cardd import places
from cardd.store import backups
from cardd.store.schema import DATABASE
from cardproto.base import Refused

#: The member that says what the file is.
FORMAT_FILE: Final = "FORMAT"
FORMAT: Final = b"cardd backup, format 1\n"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It is safe while games are being played. Keep the file private."
    parser.add_argument("file", metavar="FILE", type=Path, help="such as cardd-backup.zip")
    places.add_state_option(parser)


def run(args: argparse.Namespace) -> int:
    save(places.state_folder(args), args.file)
    print(f"Saved the room to {args.file}.")
    return 0


def save(folder: Path, to: Path) -> None:
    try:
        (folder / DATABASE).stat()
    except FileNotFoundError:
        raise Refused("no_state", f"There is no room in {folder} to back up.") from None
    if to.is_dir():
        raise Refused("bad_backup", f"{to} is a folder. Name a file, such as {to / 'cardd.zip'}.")
    if to.exists() and not _may_replace(to):
        raise Refused("bad_backup", f"{to} exists and is not a backup. Choose another name.")
    try:
        with tempfile.TemporaryDirectory(dir=to.parent, prefix=".cardd-") as scratch:
            _write(folder, Path(scratch)).replace(to)
    except OSError as error:
        raise Refused("bad_backup", f"Cannot write {to}: {error.strerror}.") from None


def _write(folder: Path, scratch: Path) -> Path:
    backups.backup(folder, scratch / DATABASE)
    draft = scratch / "draft"
    draft.touch(0o600)
    with draft.open("wb") as file:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.writestr(FORMAT_FILE, FORMAT)
            for path in scratch / DATABASE, folder / places.KEY_FILE, folder / places.PASSWORD_FILE:
                if path.exists():
                    archive.write(path, path.name)
        file.flush()
        os.fsync(file.fileno())
    return draft


def _may_replace(path: Path) -> bool:
    """An earlier backup or an empty file may go. A slip of the finger must cost nothing else."""
    if not path.is_file():
        return False
    if not zipfile.is_zipfile(path):
        return not path.stat().st_size
    with zipfile.ZipFile(path) as archive:
        return {FORMAT_FILE, DATABASE} <= set(archive.namelist())
