"""A player's own recordings for an opponent: `fold.wav`, `All in 2.ogg` or `fold/anything.mp3`."""

import re
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path
from random import sample
from typing import Final

import pygame

from cardproto import fields

LIMIT_BYTES: Final = 8 * 2**20
TOPICS: Final = (
    *("check", "call", "bet", "raise", "fold", "allin", "draw", "pat"),
    *("win", "broke", "champion", "race", "lose"),
)
_SPELLINGS = {topic + ending: topic for topic in TOPICS for ending in ("", "s")} | {
    "standpat": "pat",
    "standspat": "pat",
}
# What editors and file browsers leave beside sounds is not worth a complaint. What phones record
# is, though the mixer cannot play it.
_SOUNDS: Final = {
    *(".wav", ".ogg", ".oga", ".mp3", ".flac", ".opus", ".aif", ".aiff"),
    *(".m4a", ".mp4", ".aac", ".wma", ".webm", ".caf", ".amr", ".3gp"),
}


def pick(folder: Path, topic: str, complain: Callable[[str], None]) -> pygame.mixer.Sound | None:
    """One of the topic's recordings at random, or None if it has none that can be read."""
    try:
        entries = [(_topic_of(entry.name), entry) for entry in sorted(folder.iterdir())]
        files = [file for own, entry in entries if own == topic for file in _sounds(entry)]
        strays = [entry.name for own, entry in entries if not own and _sounds(entry)]
    except OSError as error:
        complain(f"Could not open the voice folder {folder}: {error.strerror}.")
        return None
    if strays:
        more = f" and {len(strays) - 3} more" if strays[3:] else ""
        complain(
            f"{folder.name} never says {', '.join(map(fields.quoted, strays[:3]))}{more}. "
            f"Begin a recording's name with {fields.one_of(TOPICS)}."
        )
    for file in sample(files, len(files)):
        try:
            if file.stat().st_size <= LIMIT_BYTES:
                return pygame.mixer.Sound(file)
            complain(f"Could not play {file}: it is over the limit of {LIMIT_BYTES >> 20} MiB.")
        except (OSError, pygame.error):
            complain(f"Could not play {file}. Save it again as WAV, OGG, FLAC or MP3.")
    return None


def _topic_of(name: str) -> str | None:
    """By its first words, whatever stands between them."""
    beginnings = accumulate(re.findall("[a-z]+", name.lower()))
    return next(filter(None, map(_SPELLINGS.get, beginnings)), None)


def _sounds(entry: Path) -> list[Path]:
    return [
        file
        for file in (entry.iterdir() if entry.is_dir() else [entry])
        if file.suffix.lower() in _SOUNDS and file.is_file()
        if "." not in (entry.name[0], file.name[0])
    ]
