"""Makes sounds in child processes, and keeps their WAV files in a folder of bounded size.

Every method but `close` blocks, so the speaker calls them from its own threads.
"""

import os
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Final

import pygame

from cardc.speech.engine import NO_ENGINE
from cardkit.children import start_python
from cardkit.files import private_folder
from cardproto import __version__

CACHE_BYTES: Final = 32 * 2**20
PATIENCE_S: Final = 15

_WAV_HEADER_BYTES: Final = 46


class Failed(Exception):
    """The sound could not be made."""


class NoEngine(Failed):
    """This machine has no speech engine."""


class SpeechRenderer:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._children: set[subprocess.Popen[bytes]] = set()
        self._closed = False

    def phrase(self, text: str, voice: str, variant: int) -> pygame.mixer.Sound:
        return self._sound(["cardc.speech.engine", voice, str(variant)], text)

    def effect(self, name: str) -> pygame.mixer.Sound:
        return self._sound(["cardc.speech.effects", name], "")

    def close(self) -> None:
        self._closed = True
        for child in tuple(self._children):
            child.kill()

    def _sound(self, command: Sequence[str], text: str) -> pygame.mixer.Sound:
        key = sha256(repr((__version__, command, text)).encode()).hexdigest()
        kept = self._folder / f"{key[:32]}.wav"
        # A file that is missing or damaged is simply made again.
        with suppress(OSError, pygame.error):
            os.utime(kept)
            return pygame.mixer.Sound(kept)
        try:
            with tempfile.TemporaryDirectory(prefix="cardc-", ignore_cleanup_errors=True) as draft:
                file = Path(draft, "sound.wav")
                self._run([*command, str(file)], text)
                if file.stat().st_size <= _WAV_HEADER_BYTES:
                    raise Failed("it made no sound")
                with suppress(OSError):  # A full disk only means making it again next time.
                    self._keep(file.read_bytes(), kept)
                return pygame.mixer.Sound(file)
        except (OSError, pygame.error) as error:
            raise Failed(str(error)) from error

    def _run(self, command: Sequence[str], text: str) -> None:
        with start_python(*command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
            self._children.add(child)
            try:
                with suppress(subprocess.TimeoutExpired):
                    child.communicate(text.encode(), 0 if self._closed else PATIENCE_S)
            finally:
                child.kill()
                self._children.discard(child)
        if child.returncode:
            raise NoEngine if child.returncode == NO_ENGINE else Failed("it stopped early")

    def _keep(self, data: bytes, kept: Path) -> None:
        draft = private_folder(self._folder) / f"{kept.stem}.{os.getpid()}"
        draft.write_bytes(data)
        draft.replace(kept)
        files = [(entry.stat(), entry.path) for entry in os.scandir(self._folder)]
        held_bytes = 0
        for facts, path in sorted(files, key=lambda file: -file[0].st_mtime_ns):
            held_bytes += facts.st_size
            if held_bytes > CACHE_BYTES:
                os.unlink(path)
