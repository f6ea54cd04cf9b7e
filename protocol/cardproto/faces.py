"""The portraits that players go by."""

from collections.abc import Collection
from typing import Final, Literal, get_args
from zlib import crc32

Face = Literal["fox", "bear", "panda", "cat", "owl", "rabbit", "frog", "dog", "penguin", "tabby"]
FACES: Final[tuple[str, ...]] = get_args(Face)
GROUNDS: Final = 8


def mark_of(name: str) -> int:
    """Unlike hash(), it is the same on every machine."""
    return crc32(name.encode(errors="replace"))


def face_for(name: str, taken: Collection[str] = ()) -> str:
    """The one that the name picks, or the next that is not taken."""
    first = mark_of(name) % len(FACES)
    return min(FACES[first:] + FACES[:first], key=taken.__contains__)


def portrait(name: str, face: str = "") -> tuple[str, int]:
    """The face that the player goes by, and the number of the ground that their name picks."""
    return face if face in FACES else face_for(name), mark_of(name) // len(FACES) % GROUNDS
