"""A player's own recordings for an opponent: `fold.wav`, `fold 2.ogg` or `fold/anything.mp3`."""

import re
from collections.abc import Callable
from pathlib import Path
from random import sample
from typing import Final

import pygame

LIMIT_BYTES: Final = 8 * 2**20
# What editors and file browsers leave beside sounds is not worth a complaint.
_SOUNDS: Final = {".wav", ".ogg", ".mp3", ".flac", ".opus", ".aif", ".aiff", ".m4a", ".wma"}


def pick(folder: Path, topic: str, complain: Callable[[str], None]) -> pygame.mixer.Sound | None:
    """One of the topic's recordings at random, or None if it has none that can be read."""
    try:
        files = _files(folder, topic)
    except OSError as error:
        complain(f"Could not open the voice folder {folder}: {error.strerror}.")
        return None
    for file in sample(files, len(files)):
        try:
            if file.stat().st_size <= LIMIT_BYTES:
                return pygame.mixer.Sound(file)
            complain(f"Could not play {file}: it is over the limit of {LIMIT_BYTES >> 20} MiB.")
        except (OSError, pygame.error):
            complain(f"Could not play {file}. Save it again as WAV, OGG, FLAC or MP3.")
    return None


def _files(folder: Path, topic: str) -> list[Path]:
    named = re.compile(rf"{re.escape(topic)}(?![a-z])", re.IGNORECASE)
    entries = [entry for entry in folder.iterdir() if named.match(entry.name)]
    return [
        file
        for entry in entries
        for file in (entry.iterdir() if entry.is_dir() else [entry])
        if file.suffix.lower() in _SOUNDS and file.is_file() and not file.name.startswith(".")
    ]
