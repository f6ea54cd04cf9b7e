"""The play clock, and a timer that is cheap to set."""

from collections.abc import Callable
from math import inf
from typing import Final

from cardd.tables.house import Call, Clock

#: Covers rounding, so that a timer set for a moment never finds that moment still to come.
_NUDGE_MS: Final = 0.001


class PlayClock:
    """Milliseconds of play. It starts stopped."""

    def __init__(self, clock: Clock, ms: float) -> None:
        self._seconds = clock.seconds
        self._ms = ms
        self._since_s: float | None = None

    @property
    def ms(self) -> float:
        if self._since_s is None:
            return self._ms
        return self._ms + (self._seconds() - self._since_s) * 1000

    def run(self, running: bool) -> None:
        if running != (self._since_s is not None):
            self._ms = self.ms
            self._since_s = self._seconds() if running else None

    def real_s(self, ms: float) -> float:
        """When, in real time, it will have passed `ms`."""
        if self._since_s is None:
            return inf
        return self._since_s + (ms + _NUDGE_MS - self._ms) / 1000


class Alarm:
    """Rings no later than asked, and maybe sooner: whoever it wakes looks at the time.

    So a turn clock that moves on with every action costs one timer a minute, not one an action.
    """

    def __init__(self, clock: Clock, ring: Callable[[], None]) -> None:
        self._clock = clock
        self._ring = ring
        self._call: Call | None = None
        self._at_s = inf

    def by(self, at_s: float) -> None:
        if at_s < self._at_s:
            self.cancel()
            self._at_s = at_s
            self._call = self._clock.callLater(max(0.0, at_s - self._clock.seconds()), self._fire)

    def within(self, delay_s: float) -> None:
        self.by(self._clock.seconds() + delay_s)

    def cancel(self) -> None:
        if self._call:
            self._call.cancel()
        self._call, self._at_s = None, inf

    def _fire(self) -> None:
        self._call, self._at_s = None, inf
        self._ring()
