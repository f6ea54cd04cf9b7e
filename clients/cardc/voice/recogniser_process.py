"""The window's end of the recogniser's process. Nothing here ever waits for it."""

import os
import subprocess
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Final

import msgspec

from cardc.voice import extra, messages
from cardc.voice.messages import (
    Fetching,
    Forget,
    Heard,
    Hearing,
    Listen,
    Loaded,
    Recognise,
    Trouble,
)
from cardkit.children import start_python
from cardkit.numpy_threads import ONE_THREAD
from cardproto.text import printable

WORKER = "cardc.voice.worker"
#: For an answer, and for one that has to wait for the model to load.
PATIENCE_MS, LOADING_PATIENCE_MS = 15_000, 60_000

_DEAD: Final = "The speech recogniser has stopped. It starts again when you next speak."


class RecogniserProcess:
    def __init__(self, folder: str, tell: Callable[[str], None]) -> None:
        """`tell` is given a sentence for each thing that goes wrong."""
        self._folder, self._tell = folder, tell
        #: The number of the saying that has yet to be answered, and the latest answer.
        self.awaited: int | None = None
        self.heard: Heard | None = None
        self.hearing = Hearing()
        #: How much of the model has come, while it is being fetched.
        self.share: float | None = None
        self.loaded = False
        self._sayings = 0
        self._now_ms = 0
        self._asked_ms: int | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._reports: deque[messages.Report] = deque()
        # Nothing is fetched until somebody speaks, but a model that is here is got ready.
        if extra.installed() and (extra.named_folder(folder) or extra.fetched()):
            self._start()

    @property
    def fetching(self) -> str:
        return "" if self.share is None else f"Fetching the speech model, 290 MB: {self.share:.0%}"

    def listen(self, microphone: str, vocabulary: object) -> int | None:
        """Begins a saying, in place of any other, and gives its number."""
        if not (self._process or self._start()) or self.share is not None:
            return None
        self._sayings += 1
        self.awaited, self.hearing, self._asked_ms = self._sayings, Hearing(), None
        self._order(Listen(self._sayings, microphone, vocabulary))
        return self.awaited

    def recognise(self, saying: int, vocabulary: object) -> None:
        if saying == self.awaited:
            self._asked_ms = self._now_ms
            self._order(Recognise(saying, vocabulary))

    def forget(self, saying: int | None) -> None:
        if saying == self.awaited:
            self.awaited = self._asked_ms = None
            self._order(Forget())

    def poll(self, now_ms: int) -> None:
        self._now_ms = now_ms
        while self._reports:
            self._take(self._reports.popleft())
        patience_ms = PATIENCE_MS if self.loaded else LOADING_PATIENCE_MS
        if self._asked_ms is not None and now_ms - self._asked_ms > patience_ms:
            self._take(Trouble(_DEAD, fatal=True))

    def close(self) -> None:
        if process := self._process:
            process.kill()
        self._process = self.awaited = self.share = self._asked_ms = None
        self._reports, self.loaded = deque(), False

    def _take(self, report: messages.Report) -> None:
        match report:
            case Hearing():
                self.hearing = report
            case Fetching(share):
                self.share = share
                self.forget(self.awaited)
            case Loaded():
                if self.share is not None:
                    self._tell("The speech model is here, and voice control is ready.")
                self.share, self.loaded = None, True
                self._asked_ms = self._asked_ms and self._now_ms
            case Heard(saying) if saying == self.awaited:
                self.heard, self.awaited, self._asked_ms = report, None, None
            case Trouble(sentence, fatal, saying) if fatal or saying == self.awaited:
                self._tell(printable(sentence))
                self.close() if fatal else self.forget(saying)

    def _start(self) -> bool:
        if not extra.installed():
            self._tell(extra.NOT_INSTALLED)
            return False
        try:
            self._process = start_python(
                WORKER,
                self._folder,
                stderr=None if os.environ.get("CARDC_DEBUG") else subprocess.DEVNULL,
                variables={**ONE_THREAD, "PYGAME_HIDE_SUPPORT_PROMPT": "1"},
            )
        except OSError as error:
            self._tell(f"The speech recogniser cannot be started: {error.strerror}.")
            return False
        threading.Thread(target=_read, args=(self._process, self._reports), daemon=True).start()
        return True

    def _order(self, order: messages.Order) -> None:
        # If it has died, its reader is about to say so.
        with suppress(OSError, ValueError):
            if self._process and self._process.stdin:
                self._process.stdin.write(msgspec.json.encode(order) + b"\n")
                self._process.stdin.flush()


def _read(process: subprocess.Popen[bytes], reports: deque[messages.Report]) -> None:
    with suppress(OSError), process:
        assert process.stdout
        for line in process.stdout:
            with suppress(msgspec.DecodeError):  # A sound driver may print what it likes.
                reports.append(msgspec.json.decode(line, type=messages.Report))
    reports.append(Trouble(_DEAD, fatal=True))
