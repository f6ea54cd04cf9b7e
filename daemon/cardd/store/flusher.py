"""Hurries SQLite's log onto the disk from a thread.

A commit leaves its pages with the operating system, which is safe against a killed daemon. Left
alone, the system would take up to half a minute to write them, and a power cut could undo a whole
hand. Waiting for the disk at each move would stall every table. So a thread waits for it instead,
a few times a second while anything is being saved.
"""

import os
import threading
from contextlib import suppress
from pathlib import Path
from typing import Final

#: The rest between two flushes. A power cut can undo this much play, and the flush under way.
REST_S: Final = 0.2


class Flusher:
    def __init__(self, database: Path) -> None:
        # Closing a file drops the process's locks on it, but SQLite takes none on the log.
        self._log = f"{database}-wal"
        self.folder = database.parent
        self._written = threading.Event()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def wrote(self) -> None:
        if not self._written.is_set():
            self._written.set()

    def stop(self) -> None:
        self._stopping.set()
        self._written.set()
        self._thread.join()

    def _run(self) -> None:
        while True:
            self._written.wait()
            self._written.clear()
            if self._stopping.is_set():
                return
            # A failing disk is SQLite's to report, at its own next write or checkpoint.
            with suppress(OSError), open(self._log, "r+b", buffering=0) as log:
                os.fsync(log.fileno())
            self._stopping.wait(REST_S)
