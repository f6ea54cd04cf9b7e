"""A bot's moves at a real table: one at a time, and always on the latest update."""

from collections.abc import Callable
from itertools import count
from typing import Any, Final

import msgspec
from twisted.internet.threads import deferToThreadPool
from twisted.python.failure import Failure

from cardc import faults
from cardc.link.link import Link
from cardkit.bot_guard import WAIT_S, GuardedBot
from cardproto.base import Action
from cardproto.notices import Error, Update
from cardproto.requests import Act

AnyUpdate = Update[Any, Any]

#: Refusals of a move that say nothing against it.
_UNTIMELY: Final = frozenset({"stale", "paused", "offline"})


class Moves:
    """The bot is asked off the reactor, so that pings are answered while it thinks."""

    def __init__(
        self, reactor: Any, link: Link, bot: GuardedBot, fail: Callable[[str], None]
    ) -> None:
        self._reactor, self._link, self._bot, self._fail = reactor, link, bot, fail
        self._unseen: list[AnyUpdate] = []
        self._thinking = False
        self._then: Callable[[], None] | None = None
        self._tags = count()
        #: The latest update that the bot has been asked about.
        self._answered: AnyUpdate | None = None
        #: The move that the table is yet to answer: its tag, the update and the action.
        self._sent: tuple[int, AnyUpdate, Action] | None = None

    def see(self, update: AnyUpdate, then: Callable[[], None] | None = None) -> None:
        """`then` is called once the bot has seen it."""
        self._unseen.append(update)
        self._then = then
        if self._sent and update.acted == self._sent[0]:
            self._sent = None
        self._think()

    def forget_sent(self) -> None:
        self._sent = None

    def refused(self, error: Error) -> None:
        if not self._sent or error.id != self._sent[0]:
            return
        (_, update, action), self._sent = self._sent, None
        if error.code in _UNTIMELY or action in update.legal:
            self._think()
        else:
            self._send(update, self._bot.overruled(update, action, error.message))

    def _think(self) -> None:
        if self._thinking:
            return
        unseen, self._unseen, latest = self._unseen, [], self._link.update
        due = latest and latest.legal and latest.phase == "playing" and not self._sent
        turn = latest if due and latest is not self._answered else None
        if not (turn or unseen):
            if self._then:
                self._then()
            return

        def think() -> Action | None:
            for update in unseen:
                self._bot.see(update)
            return self._bot.act(turn) if turn else None

        def decided(action: Action | None) -> None:
            self._thinking = False
            if turn and action:
                self._send(turn, action)
            elif turn:
                self._reactor.callLater(WAIT_S, self._prod, turn)
            self._think()

        self._thinking, self._answered = True, turn or self._answered
        thought = deferToThreadPool(self._reactor, self._reactor.getThreadPool(), think)
        thought.addCallback(decided).addErrback(self._broke)

    def _prod(self, update: AnyUpdate) -> None:
        if self._link.update is update and not self._sent:
            self._send(update, self._bot.waited(update))

    def _send(self, update: AnyUpdate, action: Action) -> None:
        self._sent = next(self._tags), update, action
        self._link.send(Act(update.seq, msgspec.to_builtins(action), id=self._sent[0]))

    def _broke(self, failure: Failure) -> None:
        assert failure.value
        self._fail(f"cardc met a fault of its own: {faults.told(failure.value)}.")
