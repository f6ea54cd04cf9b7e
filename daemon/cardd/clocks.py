"""Time as the room keeps it, the play clock, and a timer that is cheap to set."""

from collections.abc import Callable, Hashable
from math import inf
from typing import TYPE_CHECKING, Any, Final, NamedTuple, Protocol

if TYPE_CHECKING:
    from twisted.internet.defer import Deferred

#: Covers rounding, so that a timer set for a moment never finds that moment still to come.
_NUDGE_MS: Final = 0.001
_BEAT_S: Final = 0.5
#: With no look at the clock for this long, the machine was asleep or the process stopped.
_GAP_S: Final = 1.5


class Ticket(NamedTuple):
    """Says whom a piece of slow work is for, so that it can be given a fair turn."""

    #: Addresses take turns, so a client gains nothing by connecting again or many times.
    address: str
    #: The clients or tables at one address take turns in that address's share.
    asker: Hashable
    #: Work on one topic goes to one worker, which may remember what it has worked out.
    topic: Hashable = None
    #: Whether a person is waiting for it. Such work goes before all other.
    for_person: bool = True


#: Runs slow work off the reactor.
Offload = Callable[[Callable[[], Any]], "Deferred[Any]"]
#: Runs slow work when its ticket's turn comes. It fails with `TooSlow` if there is no time for it.
#: Cancelling the outcome drops the work, unless it has begun.
Think = Callable[[Ticket, Callable[[], Any]], "Deferred[Any]"]


class TooSlow(Exception):
    pass


class Call(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def seconds(self) -> float:
        """Monotonic."""

    def callLater(self, delay_s: float, then: Callable[[], object], /) -> Call: ...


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

    def move_on(self, to_ms: float) -> None:
        self._ms += max(0.0, to_ms - self.ms)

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


class WakingClock:
    """A clock that leaves out the time for which the daemon was not running, so that no player is
    charged for it. It keeps true time only while it beats, and calls `woke` after each gap."""

    def __init__(self, clock: Clock, woke: Callable[[], None]) -> None:
        self._real_s = clock.seconds
        self._clock = clock
        self._woke = woke
        self._alarm = Alarm(clock, self._beat)
        self._looked_s = clock.seconds()
        self._lost_s = self._owned_up_s = 0.0

    def seconds(self) -> float:
        now_s = self._real_s()
        if now_s - self._looked_s > _GAP_S:
            self._lost_s += now_s - self._looked_s
        self._looked_s = now_s
        return now_s - self._lost_s

    def callLater(self, delay_s: float, then: Callable[[], object], /) -> Call:
        # Taking away the lost time may leave a delay too small to move a clock on.
        return self._clock.callLater(delay_s and max(delay_s, 1e-10), then)

    def start(self) -> None:
        self.seconds()
        self._owned_up_s = self._lost_s
        self._alarm.within(_BEAT_S)

    def stop(self) -> None:
        self._alarm.cancel()

    def _beat(self) -> None:
        before_s = self._owned_up_s
        self.start()
        if self._lost_s > before_s:
            self._woke()
