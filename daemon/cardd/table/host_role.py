"""Who acts as the host while the host is away.

A phone that locks, or a page that reloads, must not hand somebody else the power to end the game.
So the role moves only after its holder has been away for a minute during which somebody else was
there. It is only lent, and goes back as soon as the host does. The minute is in real time, because
the play clock stands still if the host paused the game before going.
"""

from collections.abc import Callable, Collection, Sequence
from typing import Final

from cardd.clocks import Alarm, Clock

LEND_AFTER_S: Final = 60


def lent_news(name: str) -> str:
    return f"The host has been away for a minute, so {name} is the host for now."


class HostRole:
    def __init__(self, clock: Clock, on_lent: Callable[[str], None]) -> None:
        """`on_lent` is given the key of whoever has just been lent the role."""
        self._alarm = Alarm(clock, self._lend)
        self._on_lent = on_lent
        self._lent_to: str | None = None
        #: Who gets the role when the alarm rings. None while nobody is being waited for.
        self._next: str | None = None
        self._stopped = False

    def follow(self, host: str | None, players: Collection[str], here: Sequence[str]) -> str | None:
        """Notes which `players` are `here`, and returns who acts as the host. All by key."""
        if host in here or self._lent_to not in players:
            self._lent_to = None
        holder = self._lent_to or host
        if holder in here or not here or self._stopped:
            self._next = None
            self._alarm.cancel()
        else:
            if self._next is None:
                self._alarm.within(LEND_AFTER_S)
            self._next = here[0]
        return holder

    def stop(self) -> None:
        self._stopped = True
        self._alarm.cancel()

    def _lend(self) -> None:
        assert self._next
        self._lent_to, self._next = self._next, None
        self._on_lent(self._lent_to)
