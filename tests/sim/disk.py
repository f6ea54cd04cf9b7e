"""A database that can fill up, or be cut off at any write."""

import sqlite3

from cardd.store import schema


class Crash(BaseException):
    """The process is gone. Nothing in the daemon catches this."""


class Disk(sqlite3.Connection):
    full = False
    #: How many more writes succeed before the crash. The end of a commit counts as one.
    fuse = None

    @classmethod
    def blank(cls):
        disk = sqlite3.connect(":memory:", isolation_level=None, factory=cls)
        schema.migrate(disk)
        return disk

    def execute(self, statement, values=()):
        if statement.startswith(("INSERT", "DELETE")):
            if self.full:
                error = sqlite3.OperationalError("database or disk is full")
                error.sqlite_errorcode = sqlite3.SQLITE_FULL
                raise error
            self._burn()
        return super().execute(statement, values)

    def __exit__(self, kind, *rest):
        super().__exit__(kind, *rest)
        if kind is None:
            self._burn()

    def _burn(self):
        if self.fuse == 0:
            self.fuse = None
            raise Crash
        if self.fuse:
            self.fuse -= 1
