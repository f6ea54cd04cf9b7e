"""How far away a player is, and how much of that distance a move may claim.

The daemon trusts only the round trips that it has timed itself. Any move may claim the shortest
of them. A claim beyond that, up to the allowance, is paid from a budget, which each move tops up
by a little more than this link's jitter costs an honest player. So an honest client can nearly
always pay, and one that claims the most every time soon lives on the top-up alone.

Times are milliseconds on any clock that never stops or goes back.
"""

from bisect import bisect_left, insort
from collections import deque
from typing import Final

PING_EVERY_MS: Final = 200
#: A link that has answered pings, and then says nothing for this long, is silent.
SILENT_AFTER_MS: Final = 2500

#: The round trips that count, and the most pings that may wait for an answer.
_WINDOW: Final = 80
#: Added to every allowance, for the client's own work in drawing a frame and sending a move.
_SLACK_MS: Final = 3.0
#: The top-up for each move and the size of the budget, in multiples of the mean jitter.
_TOP_UP: Final = 1.3
_BUDGET: Final = 5.0


class Lag:
    """One connection's round trips and budget."""

    def __init__(self) -> None:
        self._pings = 0
        self._unanswered: dict[int, float] = {}
        self._trips_ms: deque[float] = deque()
        self._sorted_ms: list[float] = []
        self._heard_ms: float | None = None
        self._spent_ms = 0.0

    def ping(self, now_ms: float) -> int:
        """Notes that a ping goes out now, and gives its number."""
        self._pings += 1
        self._unanswered[self._pings] = now_ms
        self._unanswered.pop(self._pings - _WINDOW, None)
        return self._pings

    def pong(self, n: int, now_ms: float) -> bool:
        """Times a round trip. False for a pong that is not due: unasked, repeated or long past."""
        sent_ms = self._unanswered.pop(n, None)
        if sent_ms is None:
            return False
        # The pings that queued up behind an outage measure the outage, not the link.
        outage = self.silent(now_ms) or now_ms - sent_ms >= SILENT_AFTER_MS
        if outage:
            self._unanswered.clear()
        else:
            self._note(now_ms - sent_ms)
        self._heard_ms = now_ms
        return True

    def heard(self, now_ms: float) -> None:
        """Any other message shows that the link is alive."""
        if self._heard_ms is not None:
            self._heard_ms = now_ms

    def silent(self, now_ms: float) -> bool:
        """Never true of a client that has not answered one ping, such as a person typing JSON."""
        return self._heard_ms is not None and now_ms - self._heard_ms >= SILENT_AFTER_MS

    @property
    def rtt_ms(self) -> int | None:
        """The median round trip, to show to players."""
        trips = self._sorted_ms
        return round(trips[len(trips) // 2]) if trips else None

    def least_ms(self, cap_ms: float) -> float:
        """The smallest round trip."""
        return min(self._sorted_ms[0], cap_ms) if self._sorted_ms else 0.0

    def allowance_ms(self, cap_ms: float) -> float:
        """The most that a move may claim: about the 95th percentile of the round trips."""
        trips = self._sorted_ms
        return min((trips[len(trips) * 95 // 100] if trips else 0) + _SLACK_MS, cap_ms)

    def grant_ms(self, claim_ms: float, cap_ms: float) -> float:
        """How much of one move's claim to have spent `claim_ms` on the way is believed."""
        free_ms = self.least_ms(cap_ms) + _SLACK_MS
        jitter_ms = self._jitter_ms(cap_ms)
        self._spent_ms = max(0.0, self._spent_ms - _TOP_UP * jitter_ms)
        left_ms = max(0.0, _BUDGET * jitter_ms - self._spent_ms)
        granted_ms = max(0.0, min(claim_ms, self.allowance_ms(cap_ms), free_ms + left_ms))
        self._spent_ms += max(0.0, granted_ms - free_ms)
        return granted_ms

    def _jitter_ms(self, cap_ms: float) -> float:
        """By how much the mean round trip exceeds the smallest."""
        if not self._sorted_ms:
            return 0.0
        total_ms = sum(min(trip_ms, cap_ms) for trip_ms in self._sorted_ms)
        return total_ms / len(self._sorted_ms) - self.least_ms(cap_ms)

    def _note(self, trip_ms: float) -> None:
        if len(self._trips_ms) == _WINDOW:
            del self._sorted_ms[bisect_left(self._sorted_ms, self._trips_ms.popleft())]
        self._trips_ms.append(trip_ms)
        insort(self._sorted_ms, trip_ms)
