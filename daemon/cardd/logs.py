"""The log: one line an event on stderr, written so that it can never hold up play."""

import contextlib
import logging
import os
import queue
import threading
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final

from twisted.logger import LogLevel, formatEvent, globalLogBeginner

from cardproto.text import printable

_MOST_WAITING: Final = 10_000
_FRAMES: Final = 4


class OneLine(logging.Formatter):
    def __init__(self, *, debug: bool) -> None:
        # The journal has its own clock.
        stamp = "" if os.environ.get("JOURNAL_STREAM") else "%(asctime)s "
        super().__init__(f"{stamp}%(message)s", "%Y-%m-%d %H:%M:%S")
        self._debug = debug

    def format(self, record: logging.LogRecord) -> str:
        if self._debug:
            return super().format(record)
        record.message, record.asctime = record.getMessage(), self.formatTime(record, self.datefmt)
        if record.exc_info and (error := record.exc_info[1]):
            # What an exception says may quote a hidden card or a password. Its place cannot.
            frames = reversed(traceback.extract_tb(error.__traceback__)[-_FRAMES:])
            places = (f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
            record.message += f" ({type(error).__name__} at {' < '.join(places)})"
        return printable(self.formatMessage(record))


class _QueuedHandler(logging.Handler):
    """Writes from a thread. While nobody reads stderr, lines past a bound are dropped."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()

    def emit(self, record: logging.LogRecord) -> None:
        if self.lines.qsize() < _MOST_WAITING:
            self.lines.put(self.format(record))

    def write_all(self) -> None:
        # Not sys.stderr: a thread that is stuck holding its lock would abort the exit.
        with contextlib.suppress(OSError), open(2, "wb", buffering=0, closefd=False) as stderr:
            for line in iter(self.lines.get, None):
                stderr.write(f"{line}\n".encode(errors="replace"))


@contextlib.contextmanager
def logging_to_stderr(*, debug: bool) -> Iterator[None]:
    handler = _QueuedHandler()
    handler.setFormatter(OneLine(debug=debug))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("cardd").setLevel(logging.DEBUG if debug else logging.INFO)
    logging.getLogger("zeroconf").setLevel(logging.CRITICAL)
    observers: Any = [_from_twisted]
    globalLogBeginner.beginLoggingTo(observers, redirectStandardIO=False)
    writer = threading.Thread(target=handler.write_all, daemon=True)
    writer.start()
    try:
        yield
    finally:
        handler.lines.put(None)
        writer.join(1)


def _from_twisted(event: dict[str, Any]) -> None:
    log = logging.getLogger("cardd.net")
    if failure := event.get("log_failure"):
        log.error("unexpected fault", exc_info=failure.value)
    elif event["log_level"] >= LogLevel.warn:
        log.warning("%s", formatEvent(event))
