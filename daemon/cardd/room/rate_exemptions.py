"""Which of a client's messages are free of the rate limit.

Each thing that an honest client may do as fast as play goes is free once for every update that
calls for it. So no honest client is ever slowed, and no flood is ever free.
"""

from typing import Final

#: How many unanswered calls for `ready` may be saved up.
SAVED_READIES: Final = 20


class RateExemptions:
    def __init__(self, calls: int = 0) -> None:
        self._readies = calls
        self._advised_seq = self._lost_seq = -1
        self._owed = 0

    def ready(self, calls: int) -> bool:
        """`calls` counts the table's updates that called for one. It is due even if it is late."""
        due = self._readies < calls
        self._readies = max(self._readies + due, calls - SAVED_READIES)
        return due

    def advice(self, seq: int) -> bool:
        """An autopilot asks about every update."""
        first, self._advised_seq = self._advised_seq != seq, seq
        return first

    def move(self) -> bool:
        """A move in a race passes before it is judged, so it pays for any that was refused."""
        owed, self._owed = self._owed, max(0, self._owed - 1)
        return not owed

    def refused(self, seq: int) -> None:
        self._owed += self._lost_seq == seq
        self._lost_seq = seq
