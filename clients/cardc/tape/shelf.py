"""Where tapes are kept: the player's own for good, and the newest automatic ones."""

import contextlib
import itertools
import os
import re
import time
from pathlib import Path
from typing import Final

from cardc import paths
from cardc.tape.format import SUFFIX
from cardkit.files import private_folder
from cardproto.base import Refused

KEPT: Final = 50


def own_folder() -> Path:
    return paths.data() / "tapes"


def automatic_folder() -> Path:
    return own_folder() / "automatic"


def tapes() -> list[Path]:
    """All of them, the newest first."""
    return _newest_first([*_within(own_folder()), *_within(automatic_folder())])


def named(name: str) -> Path:
    """A bare name is on the shelf, and anything else is a path."""
    path = Path(os.path.expanduser(name.strip().strip("\"'")))
    if path.drive and not path.root:  # As Windows reads "a: b".
        path = Path(name.strip().replace(":", "|"))
    if len(path.parts) != 1 or path.is_absolute():
        return path
    # On Windows a colon would hide the tape in another file, and some names are devices.
    if re.search(r'[<>:"|?*\\\x00-\x1f]|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', path.name, re.I):
        marks = '< > : " | ? * \\'
        raise Refused(
            "bad_file", f"A tape's name cannot hold {marks}, or be a device's, as NUL is."
        )
    return own_folder() / (path.name.removesuffix(SUFFIX) + SUFFIX)


def fresh_name(game: str, folder: Path) -> str:
    stem = f"{game}-{time.strftime('%Y-%m-%d-%H%M%S')}"
    names = (f"{stem}-{n}" if n > 1 else stem for n in itertools.count(1))
    return next(name for name in names if not (folder / (name + SUFFIX)).exists())


def next_automatic(game: str) -> Path:
    """Makes room for one more, and takes a name that no other window can."""
    folder = make_folder(automatic_folder())
    for path in _newest_first(_within(folder))[KEPT - 1 :]:
        with contextlib.suppress(OSError):
            path.unlink()
    while True:
        path = folder / (fresh_name(game, folder) + SUFFIX)
        try:
            path.touch(0o600, exist_ok=False)
        except FileExistsError:
            continue
        except OSError as error:
            raise Refused("bad_file", f"This game is not taped: {error.strerror}.") from None
        return path


def keep(path: Path) -> Path:
    """Moves an automatic tape among the player's own, where no newer one will push it out."""
    kept = own_folder() / path.name
    while kept.exists():
        kept = kept.with_stem(f"{kept.stem}-kept")
    try:
        return path.rename(kept)
    except OSError as error:
        raise Refused("bad_file", f"Cannot move {path.name}: {error.strerror}.") from None


def make_folder(folder: Path) -> Path:
    try:
        return private_folder(folder)
    except OSError as error:
        raise Refused("bad_file", f"Cannot keep tapes in {folder}: {error.strerror}.") from None


def _within(folder: Path) -> list[Path]:
    return list(folder.glob(f"*{SUFFIX}"))


def _newest_first(found: list[Path]) -> list[Path]:
    dated = []
    for path in found:
        with contextlib.suppress(OSError):  # Another window may just have removed it.
            dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]
