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
        """Whether a `ready` is free. `calls` counts the table's updates that have asked for one."""
        due = self._readies < calls
        if due:
            self._readies += 1
        self._readies = max(self._readies, calls - SAVED_READIES)
        return due

    def advice(self, seq: int) -> bool:
        """The first request for advice on each update is free, since an autopilot asks on all."""
        first, self._advised_seq = self._advised_seq != seq, seq
        return first

    def take_free_move(self) -> bool:
        """A move is free, unless an earlier one was let through and then refused by the referee."""
        owed, self._owed = self._owed, max(0, self._owed - 1)
        return not owed

    def refused(self, seq: int) -> None:
        """One lost race for each update is honest play. Any more must be paid for."""
        if self._lost_seq == seq:
            self._owed += 1
        self._lost_seq = seq
