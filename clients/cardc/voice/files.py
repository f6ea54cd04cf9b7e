"""Reads a sound file as people save them: any rate, depth and number of channels."""

import os
from pathlib import Path

import pygame

from cardc.voice.sound import RATE, Samples, from_bytes
from cardproto.base import Refused

MOST_BYTES = 64 * 2**20


def read(path: Path) -> Samples:
    # SDL's mixer does the converting, and needs no real device for that.
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    pygame.mixer.init(RATE, -16, 1, allowedchanges=0)
    try:
        with path.open("rb") as file:
            if os.fstat(file.fileno()).st_size > MOST_BYTES:
                raise Refused("bad_file", f"{path} is far too long to be one command.")
            sound = pygame.mixer.Sound(file=file)
    except OSError as error:
        raise Refused("bad_file", f"Cannot read {path}: {error.strerror}.") from None
    except pygame.error:
        raise Refused("bad_file", f"{path} is not a WAV file, or is damaged.") from None
    return from_bytes(sound.get_raw())
