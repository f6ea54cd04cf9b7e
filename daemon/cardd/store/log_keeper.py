"""Looks after SQLite's write-ahead log, so that no table waits long for the disk.

A commit appends to the log and leaves it with the operating system, which is safe against a killed
daemon. Two slow jobs remain, and a thread does the waiting for both.

The log must reach the disk soon, or a power cut could undo a whole hand. The thread flushes it a
few times a second while anything is being saved.

Now and then the log must be copied into the database, which SQLite calls a checkpoint. Done in one
go, that ends with a long wait for the disk. So it is done in three steps:

1. Nearly all of the log is copied. A reader is held open one commit back, so SQLite counts the
   checkpoint as unfinished and does not wait for the database's file.
2. The thread flushes that file, while play goes on.
3. The few pages written meanwhile are copied, and the wait for those is short.

Only the one connection that writes ever makes a checkpoint. Before release 3.51.3, SQLite could
lose pages when another connection made one at the moment of a commit.
"""

import os
import shutil
import sqlite3
import threading
from contextlib import suppress
from pathlib import Path
from typing import Final, Literal

#: The rest between two flushes. A power cut can undo this much play, and the flush under way.
REST_S: Final = 0.2
#: A checkpoint begins after this many rows, each of which adds a page or two to the log.
CHECKPOINT_ROWS: Final = 5000

#: If the log reaches this size all the same, or a quarter of the free space, SQLite steps in.
_MOST_PAGES: Final = 16_000
_PAGE_BYTES: Final = 4096
_ROWS_BETWEEN_LOOKS: Final = 40


class LogKeeper:
    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        self._db, self._path = db, path
        self._reader = sqlite3.connect(path, isolation_level=None)
        # Closing any handle on the database drops SQLite's locks, so this one stays open with it.
        self._file = open(path, "r+b", buffering=0)  # noqa: SIM115
        self._step: Literal["writing", "holding", "flushing"] = "writing"
        self._rows, self._rows_since_look = 0, _ROWS_BETWEEN_LOOKS
        self._work, self._stopping = threading.Event(), threading.Event()
        #: Set for the thread to flush the database's file, and cleared once it has.
        self._database_unflushed = threading.Event()
        self._thread = threading.Thread(target=self._flush_until_stopped, daemon=True)
        self._thread.start()

    def before_commit(self) -> None:
        if self._rows_since_look >= _ROWS_BETWEEN_LOOKS:
            self._rows_since_look = 0
            with suppress(sqlite3.Error, OSError):
                free_pages = shutil.disk_usage(self._path.parent).free // _PAGE_BYTES
                pages = min(_MOST_PAGES, free_pages // 4 + 1)
                self._db.execute(f"PRAGMA wal_autocheckpoint = {pages}")

    def after_commit(self, rows: int) -> None:
        self._rows += rows
        self._rows_since_look += rows
        if self._rows >= CHECKPOINT_ROWS:
            # A failing disk is reported by the next commit, and the log is safe meanwhile.
            with suppress(sqlite3.Error):
                self._take_next_step()
        if not self._work.is_set():
            self._work.set()

    def let_go(self) -> None:
        """Gives up a checkpoint that has begun, so that the log can be emptied at once."""
        self._step, self._rows = "writing", 0
        self._reader.rollback()

    def close(self) -> None:
        """Closes the writer's connection too, since the order matters."""
        self._stopping.set()
        self._work.set()
        self._thread.join()
        self._reader.close()
        self._db.close()
        self._file.close()

    def _take_next_step(self) -> None:
        if self._step == "writing":
            self._step = "holding"
            self._reader.execute("BEGIN")
            self._reader.execute("SELECT count(*) FROM running_time").fetchall()
        elif self._step == "holding":
            self._step = "flushing"
            try:
                self._db.execute("PRAGMA wal_checkpoint(PASSIVE)")
            finally:
                self._reader.rollback()
            self._database_unflushed.set()
        elif not self._database_unflushed.is_set():
            self._step, self._rows = "writing", 0
            self._db.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def _flush_until_stopped(self) -> None:
        """A failing disk is SQLite's to report, at its own next write or checkpoint."""
        while True:
            self._work.wait()
            self._work.clear()
            if self._stopping.is_set():
                return
            flushing_database = self._database_unflushed.is_set()
            if flushing_database:
                with suppress(OSError):
                    os.fsync(self._file.fileno())
            # SQLite takes no lock on the log, so this handle may come and go.
            with suppress(OSError), open(f"{self._path}-wal", "r+b", buffering=0) as log:
                os.fsync(log.fileno())
            if flushing_database:
                self._database_unflushed.clear()
            self._stopping.wait(REST_S)
