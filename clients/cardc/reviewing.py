"""Asks the coach about hand after hand, of a night or of a tape, and keeps its answers."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

import msgspec

from cardc.link import venue
from cardc.link.link import Link
from cardc.tape.format import Heard
from cardc.tape.reader import Mark, Tape
from cardproto.base import Refused
from cardproto.games.poker import Drew
from cardproto.notices import Error, Hands, Notice, Reviewed, Update
from cardproto.requests import AskHands, AskReview, TapedHand
from cardscene.poker.facts import PokerUpdate
from cardscene.poker.review import Review

#: So many questions are open at once, so that the coach is never idle.
_AHEAD = 2


class Reviewing:
    """`changed` is called after each answer, with it if it is a review."""

    def __init__(self, link: Link, changed: Callable[[Reviewed | None], object]) -> None:
        self.review = Review()
        #: How many hands there are, once that is known, and how many have been answered.
        self.total: int | None = None
        self.answered = 0
        #: Why some were not reviewed.
        self.troubles: list[str] = []
        self._link, self._changed = link, changed
        self._waiting: deque[Callable[[], AskReview | None]] = deque()
        self._closed = False

    @property
    def finished(self) -> bool:
        return self.answered == self.total

    def night(self, latest: int | None = None) -> None:
        """All of it, or so many of its `latest` hands."""

        def counted(notice: Notice) -> None:
            if isinstance(notice, Error):
                self.troubles.append(notice.message)
            count = notice.count if isinstance(notice, Hands) else 0
            self.hands(range(count, 0, -1)[:latest])

        self._link.ask(AskHands(most=1), counted)

    def hands(self, numbers: Iterable[int]) -> None:
        self._begin(partial(AskReview, number) for number in numbers)

    def close(self) -> None:
        self._closed = True

    def _begin(self, questions: Iterable[Callable[[], AskReview | None]]) -> None:
        self._waiting = deque(questions)
        self.total = len(self._waiting)
        for _ in range(_AHEAD):
            self._ask()
        self._tell(None)

    def _ask(self) -> None:
        while self._waiting and not self._closed:
            if question := self._waiting.popleft()():
                self._link.ask(question, self._heard)
                return
            self.answered += 1

    def _heard(self, notice: Notice) -> None:
        self.answered += 1
        if isinstance(notice, Reviewed):
            self.review.add(notice)
        elif isinstance(notice, Error) and notice.message not in self.troubles:
            self.troubles.append(notice.message)
        self._ask()
        self._tell(notice if isinstance(notice, Reviewed) else None)

    def _tell(self, reviewed: Reviewed | None) -> None:
        if not self._closed:
            self._changed(reviewed)


class TapeReviewing(Reviewing):
    """The coach is in the daemon, so this starts a private one."""

    def __init__(
        self, reactor: Any, tape: Tape, changed: Callable[[Reviewed | None], object]
    ) -> None:
        if tape.header.game != "poker":
            raise Refused(
                "bad_tape", f"The coach knows only poker, and {tape.name} is not of that."
            )
        self._tape = tape
        #: Hands count from 1, as they do while the tape plays.
        self._marks = [mark for mark in tape.index.hands if mark.round]
        super().__init__(Link(reactor, venue.practice(), None, "Student"), changed)
        self._link.on_state = self._follow_link
        self._link.connect()

    def updates(self, number: int) -> list[PokerUpdate]:
        return [*_updates(self._tape, self._marks[number - 1])]

    def close(self) -> None:
        super().close()
        self._link.close()
        self._link.venue.close()

    def _follow_link(self) -> None:
        if self.total is not None:
            return
        if self._link.state == "up":
            self._begin(partial(self._question, n) for n in range(len(self._marks), 0, -1))
        elif self._link.trouble:
            self.troubles.append(self._link.trouble.message)
            self._begin(())

    def _question(self, number: int) -> AskReview | None:
        """None for a hand that was only watched, or that the tape has only a part of."""
        updates = self.updates(number)
        done = next((each for each in updates if each.view.stage == "done"), None)
        if done is None or (seat := done.seat) is None or not done.view.seats[seat].cards:
            return None
        dealt = [*filter(None, done.view.discarded + done.view.seats[seat].cards)]
        drawn = [
            card for each in updates for e in each.events if isinstance(e, Drew) for card in e.cards
        ]
        count = sum(
            move.amount for move in done.view.moves if (move.seat, move.deed) == (seat, "draw")
        )
        if len(drawn) != count:
            return None
        for card in drawn:
            if card not in dealt:
                return None
            dealt.remove(card)
        # The host may have changed the settings for the next hand.
        settings = updates[0].settings.to_wire()
        hand = TapedHand(settings, msgspec.to_builtins(done.view), seat, (*dealt, *drawn))
        return AskReview(number, hand)


def _updates(tape: Tape, mark: Mark) -> Iterator[PokerUpdate]:
    table = None
    for cue in tape.cues(mark):
        if isinstance(cue, Heard) and isinstance(update := cue.notice, Update) and cue.port == 1:
            if update.round > mark.round or update.table != (table := table or update.table):
                return
            yield update
