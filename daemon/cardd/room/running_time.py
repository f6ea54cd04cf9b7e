"""For how long the room has run, over all its starts.

The calendar cannot be trusted to say what is old. A Raspberry Pi has no clock of its own, and one
start with the wrong year would make everything look ancient. So whatever the room clears away by
age is judged by this count, which stands still while the daemon is stopped or its machine sleeps.
"""

from typing import Final

from cardd.clocks import Clock
from cardd.store.database import Store

#: How often it is to be saved. A longer wait than that can only be a machine that slept.
SAVE_EVERY_S: Final = 3600


class RunningTime:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock
        self._counted_s: float = store.ran_s
        self._counted_at_s = clock.seconds()

    def seconds(self) -> float:
        return self._counted_s + min(self._clock.seconds() - self._counted_at_s, SAVE_EVERY_S)

    def reach(self, seconds: float) -> None:
        """After a crash, a table may have been saved at a later count than the room's own."""
        self._counted_s = max(self._counted_s, seconds)

    def save(self) -> None:
        self._counted_s, self._counted_at_s = self.seconds(), self._clock.seconds()
        self._store.put_running_time(int(self._counted_s))
