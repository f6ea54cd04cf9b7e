"""The results that people have yet to put away.

A finished game's result is on its table until the host begins another, or takes everybody on. It is
then posted here for each who played, and their updates name it until they put it away, wherever
they go next. This is kept in memory only, because the club has every result for good.
"""

from collections.abc import Callable, Iterable
from typing import Final, NamedTuple

#: Long enough for a locked phone, and too short to greet anybody at next week's game.
KEPT_S: Final = 12 * 3600


class _Result(NamedTuple):
    night: str
    until_s: float
    is_read: bool


class UnreadResults:
    def __init__(self, today: Callable[[], float]) -> None:
        """Only the calendar knows for how long a laptop was shut."""
        self._today = today
        #: The latest for each reader. That is a person's key, or for shared screens a table's id.
        self._latest: dict[str, _Result] = {}

    def post(self, night: str, readers: Iterable[str]) -> None:
        """Whoever has already put that night away is left in peace."""
        now_s = self._today()
        self._latest = {key: each for key, each in self._latest.items() if each.until_s > now_s}
        for reader in readers:
            if reader not in self._latest or self._latest[reader].night != night:
                self._latest[reader] = _Result(night, now_s + KEPT_S, is_read=False)

    def put_away(self, night: str, reader: str) -> None:
        self._latest[reader] = _Result(night, self._today() + KEPT_S, is_read=True)

    def clear(self) -> None:
        self._latest.clear()

    def night_for(self, reader: str) -> str:
        """It is empty if they have nothing to read."""
        result = self._latest.get(reader)
        if result is None or result.is_read or result.until_s <= self._today():
            return ""
        return result.night
