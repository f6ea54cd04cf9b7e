"""The file in which a room or a player keeps its key."""

from pathlib import Path

from cardkit.files import write_whole
from cardproto.base import Refused
from cardproto.keys import Key


def load_or_make_key(path: Path, name: str) -> Key:
    """The key in a PEM file, made at first use. A damaged one is refused, never replaced."""
    if not path.exists():
        write_whole(path, Key.make(name).pem())
    try:
        return Key.from_pem(path.read_bytes())
    except ValueError:
        advice = "Put back a copy, or move it away to get a new key."
        raise Refused("bad_key", f"The key file {path} is damaged. {advice}") from None
