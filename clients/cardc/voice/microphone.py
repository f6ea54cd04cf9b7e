"""Records through SDL, from the moment that it is made until it is closed."""

import ctypes
import sys
from collections.abc import Callable
from typing import Final

import pygame
from pygame._sdl2 import audio, sdl2

from cardc.voice.sound import RATE, Samples, from_bytes
from cardproto.base import Refused
from cardproto.fields import quoted

#: Samples at a time, which is 32 ms.
CHUNK: Final = 512


class Microphone:
    def __init__(self, name: str, heard: Callable[[Samples], object]) -> None:
        """`heard` is given each chunk, on SDL's own thread."""

        def take(_: object, data: memoryview) -> None:
            heard(from_bytes(data))

        try:
            sdl2.init_subsystem(sdl2.INIT_AUDIO)
            self._device = audio.AudioDevice(
                _device_named(name), True, RATE, audio.AUDIO_S16, 1, CHUNK, 0, take
            )
        except (pygame.error, sdl2.error) as error:
            message = f"No microphone can be opened: {str(error).rstrip('.')}."
            raise Refused("no_microphone", message) from None
        self._device.pause(0)

    def close(self) -> None:
        # pygame's own calls keep Python's lock while they wait for a chunk that needs it, for ever.
        sdl = ctypes.CDLL("SDL2" if sys.platform == "win32" else audio.__file__)
        sdl.SDL_PauseAudioDevice(self._device.deviceid, 1)
        self._device.close()


def _device_named(part: str) -> str | None:
    """None is the system's own choice."""
    names = audio.get_audio_device_names(True)
    if not names:
        raise Refused("no_microphone", "No microphone was found. Plug one in, and try again.")
    fitting = [name for name in names if part.strip().casefold() in name.casefold()]
    if not fitting:
        there = ", ".join(map(quoted, names))
        raise Refused("no_microphone", f"No microphone is called {quoted(part)}. Found: {there}.")
    return fitting[0] if part.strip() else None
