"""Hurries SQLite's log onto the disk from a thread.

A checkpoint begins by waiting for the whole log to reach the disk, and every table waits with it.
With most of the log there already, that wait is short. The checkpoint itself stays with the one
connection that writes, so that SQLite never has two of them at work on the file.
"""

import os
import threading
from contextlib import suppress
from pathlib import Path
from typing import Final

#: About a fifth of what fills the log.
EVERY_ROWS: Final = 1200


class Flusher:
    def __init__(self, database: Path) -> None:
        # Closing a file drops the process's locks on it, but SQLite takes none on the log.
        self._log = f"{database}-wal"
        self.folder = database.parent
        self._rows = 0
        self._thread: threading.Thread | None = None

    def wrote(self, rows: int) -> None:
        self._rows += rows
        if self._rows >= EVERY_ROWS and not (self._thread and self._thread.is_alive()):
            self._rows = 0
            self._thread = threading.Thread(target=self._flush)
            self._thread.start()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _flush(self) -> None:
        # A failing disk is SQLite's to report, at its own next write or checkpoint.
        with suppress(OSError), open(self._log, "r+b", buffering=0) as log:
            os.fsync(log.fileno())
