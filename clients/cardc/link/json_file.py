"""Small JSON files that the client keeps for itself, each with a format version."""

from contextlib import ExitStack
from pathlib import Path
from typing import TypeVar

import msgspec

from cardkit.files import private_folder, read_text, try_lock, write_whole
from cardproto.base import Record, Refused

FORMAT = 1


class Versioned(Record, frozen=True, kw_only=True):
    format: int = FORMAT


V = TypeVar("V", bound=Versioned)


def load(path: Path, kind: type[V]) -> V:
    """An empty record if there is no file. One that cannot be read is refused, so it is kept."""
    try:
        text = read_text(path, 2**20)
        if msgspec.json.decode(text, type=Versioned).format > FORMAT:
            raise Refused("bad_file", f"{path} comes from a newer cardc. Upgrade to use it.")
        return msgspec.json.decode(text, type=kind)
    except FileNotFoundError:
        return kind()
    except (OSError, ValueError, RecursionError, msgspec.DecodeError) as error:
        raise Refused("bad_file", f"Cannot read {path} ({error}). Mend or remove it.") from None


def save(path: Path, record: Versioned) -> None:
    try:
        write_whole(path, msgspec.json.format(msgspec.json.encode(record)) + b"\n")
    except OSError as error:
        raise Refused("bad_file", f"Cannot write {path}: {error.strerror}.") from None


def lock(path: Path) -> ExitStack:
    """Keeps other clients from changing a file that they share, until the result is closed."""
    try:
        if held := try_lock(private_folder(path.parent) / f".{path.stem}.lock", wait_s=5):
            return held
    except OSError as error:
        raise Refused("bad_file", f"Cannot write {path}: {error.strerror}.") from None
    raise Refused("bad_file", f"Cannot write {path}: another cardc is holding it.")
