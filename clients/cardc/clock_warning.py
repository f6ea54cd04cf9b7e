"""Warns a player who cannot see the clock that their time is nearly up."""

from collections.abc import Callable
from typing import Any

from twisted.internet.interfaces import IDelayedCall

from cardscene import clocks
from cardscene.words import AnyUpdate


class ClockWarning:
    """No update comes while a player thinks, so the warning needs a timer of its own."""

    def __init__(self, reactor: Any, say: Callable[[str], object]) -> None:
        self._reactor, self._say = reactor, say
        self._timer: IDelayedCall | None = None
        #: The table, round and deadline that the latest warning was about.
        self._warned: tuple[str, int, int] | None = None

    def follow(self, update: AnyUpdate) -> None:
        self.cancel()
        deadline = clocks.deadline(update)
        if deadline is None:
            return
        about = (update.table, update.round, deadline.due_ms)
        if about == self._warned:
            return
        at_ms = max(deadline.warn_ms, update.clock_ms)
        wait_s = (at_ms - update.clock_ms) / 1000
        self._timer = self._reactor.callLater(wait_s, self._warn, about, deadline.warning(at_ms))

    def cancel(self) -> None:
        if self._timer and self._timer.active():
            self._timer.cancel()
        self._timer = None

    def _warn(self, about: tuple[str, int, int], sentence: str) -> None:
        self._warned = about
        self._say(sentence)
