"""A computer player who thinks in another process, with an understudy for when that fails.

The player is kept here as a pickle, which goes out with each question and comes back with what it
has learnt. So a worker holds nothing that matters, and the daemon never loads the player's data.
"""

import pickle
from collections.abc import Sequence
from functools import partial
from typing import Any, Final

from twisted.internet.defer import CancelledError, Deferred
from twisted.python.failure import Failure

from cardd.clocks import Offload, Think, Ticket, TooSlow
from cardd.faults import log_fault
from cardd.games.computer import Choice, Computer, Prizes
from cardproto.base import Action

#: The most finished rounds that are kept to learn from, while no worker answers.
_MOST_NEWS: Final = 30


class WorkerPlayer:
    def __init__(self, player: Computer[Any, Any], think: Think, offload: Offload) -> None:
        self._pickled, self._understudy = pickle.dumps(player), player.understudy()
        self._understudy_skill = player.understudy_skill
        self._think, self._offload = think, offload
        #: What the pickled player has yet to be told: views to review, and seats to forget.
        self._news: list[Any] = []

    def review(self, view: Any) -> None:
        self._understudy.review(view)
        if len(self._news) < _MOST_NEWS:
            self._news.append(view)

    def forget(self, seat: int) -> None:
        self._understudy.forget(seat)
        if self._news[-1:] != [seat]:
            self._news.append(seat)

    def choose(
        self,
        view: Any,
        legal: Sequence[Action],
        clock_ms: int,
        prizes: Prizes | None,
        ticket: Ticket,
    ) -> Deferred[Choice]:
        before, told = self._pickled, len(self._news)

        def done(outcome: tuple[Choice, bytes]) -> Choice:
            if self._pickled is before:  # Or an earlier question's answer has replaced it.
                self._pickled, self._news = outcome[1], self._news[told:]
            return outcome[0]

        def failed(why: Failure) -> Deferred[Choice] | Failure:
            if isinstance(why.value, CancelledError):
                return why
            if not isinstance(why.value, TooSlow):
                log_fault("a computer player", why.value)
                del self._news[:told]  # In case one of these caused the fault.
            return self._offload(ask_understudy)

        def ask_understudy() -> Choice:
            choice = self._understudy.choose(view, legal, clock_ms)
            return choice._replace(understudy=self._understudy_skill)

        work = partial(
            choose_in_worker, before, tuple(self._news), prizes, legal, clock_ms, view=view
        )
        return self._think(ticket, work).addCallbacks(done, failed)


def choose_in_worker(
    pickled: bytes,
    news: Sequence[Any],
    prizes: Prizes | None,
    legal: Sequence[Action],
    clock_ms: int,
    view: Any,
) -> tuple[Choice, bytes]:
    player: Computer[Any, Any] = pickle.loads(pickled)
    for each in news:
        if isinstance(each, int):
            player.forget(each)
        else:
            player.review(each)
    player.prizes = prizes
    return player.choose(view, legal, clock_ms)._replace(mix=None), pickle.dumps(player)
