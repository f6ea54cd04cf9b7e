"""Keeps track of the rounds that this user is still playing at tables where advice is off.

A tape of such a round could be taken over on a practice table, and the expert asked there. So
each is marked by an empty file, which every window of this user can see. The file outlasts the
program, because a game that was left in the middle of a round can be continued.
"""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from cardc import paths
from cardkit.files import private_folder
from cardproto.notices import Update


def is_live(update: Update[Any, Any]) -> bool:
    """Whether the round of this update, which may come from a tape, is marked as still in play."""
    return _mark(update.table, update.round).exists()


def forget(table: str, up_to_round: int | None = None) -> None:
    """Takes away a table's marks: all of them, or those of the rounds up to the one given."""
    for path in _folder().glob(f"{_code(table)}-*"):
        with suppress(OSError, ValueError):
            if up_to_round is None or int(path.name.partition("-")[2]) <= up_to_round:
                path.unlink()


class RoundMarker:
    """Follows the updates of one connection, and keeps the marks in step with them."""

    def __init__(self) -> None:
        #: The table and round of the latest update, and how that round stood.
        self._table: str | None = None
        self._round = 0
        self._marked = self._ended = False

    def follow(self, update: Update[Any, Any]) -> None:
        begun = (update.table, update.round) != (self._table, self._round)
        if begun:
            # A tournament moves a player only when they have no more to do at the old table.
            if update.table != self._table and update.tournament:
                self.release()
            self._table, self._round = update.table, update.round
            self._marked = self._ended = False
            forget(update.table, update.round - 1)
        was_ended = self._ended
        # A pause between two hands does not bring the first one back.
        self._ended |= update.phase not in ("playing", "paused")
        if self._ended or update.advice:
            if begun or self._marked or self._ended != was_ended:
                forget(update.table, update.round)
            self._marked = False
        elif update.seat is not None and not self._marked:
            self._marked = True
            # A disk that cannot take an empty file takes no tape either.
            with suppress(OSError):
                private_folder(_folder())
                _mark(update.table, update.round).touch()

    def release(self) -> None:
        """The player has no more to do with the round that was being followed."""
        if self._table is not None and self._marked:
            forget(self._table)
        self._marked = False


def _folder() -> Path:
    return paths.data() / "unadvised"


def _code(table: str) -> str:
    """A table's id comes from a room or a tape, so it is not trusted as a file's name."""
    return hashlib.sha256(table.encode(errors="replace")).hexdigest()[:16]


def _mark(table: str, round_: int) -> Path:
    return _folder() / f"{_code(table)}-{round_}"
