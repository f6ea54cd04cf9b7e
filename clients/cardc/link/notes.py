"""Small JSON files that the client keeps for itself, each with a format version."""

import time
from pathlib import Path
from typing import BinaryIO, TypeVar

import msgspec

from cardproto.base import Record, Refused
from cardproto.files import private_folder, read_text, try_lock, write_whole

FORMAT = 1
_LOCK_TRIES, _LOCK_PAUSE_S = 1000, 0.005


class Note(Record, frozen=True, kw_only=True):
    format: int = FORMAT


N = TypeVar("N", bound=Note)


def load(path: Path, kind: type[N]) -> N:
    """An empty note if there is no file. One that cannot be read is refused, so it is kept."""
    try:
        text = read_text(path, 2**20)
        if msgspec.json.decode(text, type=Note).format > FORMAT:
            raise Refused("bad_file", f"{path} comes from a newer cardc. Upgrade to use it.")
        return msgspec.json.decode(text, type=kind)
    except FileNotFoundError:
        return kind()
    except (OSError, ValueError, RecursionError, msgspec.DecodeError) as error:
        raise Refused("bad_file", f"Cannot read {path} ({error}). Mend or remove it.") from None


def save(path: Path, note: Note) -> None:
    try:
        write_whole(path, msgspec.json.format(msgspec.json.encode(note)) + b"\n")
    except OSError as error:
        raise Refused("bad_file", f"Cannot write {path}: {error.strerror}.") from None


def lock(path: Path) -> BinaryIO:
    """Keeps other clients from changing a note that they share, until the result is closed."""
    try:
        for _ in range(_LOCK_TRIES):
            if held := try_lock(private_folder(path.parent) / f".{path.stem}.lock"):
                return held
            time.sleep(_LOCK_PAUSE_S)
    except OSError as error:
        raise Refused("bad_file", f"Cannot write {path}: {error.strerror}.") from None
    raise Refused("bad_file", f"Cannot write {path}: another cardc is holding it.")
