"""The coach's review of a whole night, worked out a hand at a time for as long as somebody asks.

Each ask for the coach's sheet keeps the work going for a few seconds more. The sheet tells its
reader to ask again sooner than that, so the work stops soon after they close it. What has been
found is kept until they go, and a later ask carries on from there.
"""

from dataclasses import dataclass, field
from functools import partial
from typing import Final, NamedTuple
from weakref import WeakKeyDictionary

from twisted.internet.defer import CancelledError
from twisted.python.failure import Failure

from cardd.clocks import Alarm, Clock
from cardd.faults import log_fault
from cardd.poker.room.hand_questions import HandQuestions
from cardd.room.visitor import Visitor
from cardd.store.history import Dealt
from cardproto.base import Refused
from cardproto.notices import Reviewed
from cardproto.requests import AskReview
from cardscene.poker.review import Review

#: How long the work goes on after an ask.
WANTED_S: Final = 3


class SoFar(NamedTuple):
    review: Review
    answered: int
    total: int
    #: Why some hands have no review.
    troubles: list[str]


@dataclass
class _Work:
    """What has been done for one visitor."""

    #: The night's first hand, by which a new night is told from this one.
    first_hand: Dealt | None
    #: By the hand's number, its review or why it has none.
    answers: dict[int, Reviewed | str] = field(default_factory=dict)
    #: The numbers of the hands that the latest ask was about, in the order to review them.
    wanted: range = range(0)
    wanted_until_s: float = 0
    #: Whether one of its hands is with the coach.
    waiting: bool = False


class NightReviews:
    def __init__(self, clock: Clock, questions: HandQuestions) -> None:
        self._seconds = clock.seconds
        self._questions = questions
        self._alarm = Alarm(clock, self._carry_on)
        self._work = WeakKeyDictionary[Visitor, _Work]()

    def so_far(self, visitor: Visitor, only_hand: int | None) -> SoFar:
        """What is known of the visitor's night, or of one hand of it. The rest is set going."""
        night = self._questions.night(visitor)
        work, now_s = self._work.get(visitor), self._seconds()
        if work is None or work.first_hand != _first(night):
            work = self._work[visitor] = _Work(_first(night))
        if now_s > work.wanted_until_s:
            # The sheet has been opened afresh, so a hand that the coach had no time for gets
            # another try.
            work.answers = {n: e for n, e in work.answers.items() if isinstance(e, Reviewed)}
        if only_hand is None:
            work.wanted = range(len(night), 0, -1)
        elif 1 <= only_hand <= len(night):
            work.wanted = range(only_hand, only_hand + 1)
        else:
            raise Refused("not_now", f"This night has no hand {only_hand:,}.")
        work.wanted_until_s = now_s + WANTED_S
        self._alarm.within(0)
        answers = [work.answers[number] for number in work.wanted if number in work.answers]
        review = Review()
        for answer in answers:
            if isinstance(answer, Reviewed):
                review.add(answer)
        troubles = [answer for answer in answers if isinstance(answer, str)]
        return SoFar(review, len(answers), len(work.wanted), troubles)

    def stop(self) -> None:
        self._work.clear()
        self._alarm.cancel()

    def _carry_on(self) -> None:
        for visitor, work in list(self._work.items()):
            if visitor.here and not work.waiting and self._seconds() <= work.wanted_until_s:
                number = next((n for n in work.wanted if n not in work.answers), None)
                if number is not None:
                    self._review(visitor, work, number)

    def _review(self, visitor: Visitor, work: _Work, number: int) -> None:
        try:
            if _first(self._questions.night(visitor)) != work.first_hand:
                return
            outcome = self._questions.review(visitor, AskReview(number))
            work.waiting = True
            outcome.addErrback(_as_sentence)
            visitor.wait(outcome, partial(self._keep, work, number), None)
        except Refused:
            # They have left the table, or have too many questions open. Their next ask tries again.
            work.waiting = False

    def _keep(self, work: _Work, number: int, answer: Reviewed | str) -> None:
        work.answers[number], work.waiting = answer, False
        if self._work:  # It is empty once the room has stopped.
            self._alarm.within(0)


def _first(night: list[Dealt]) -> Dealt | None:
    return night[0] if night else None


def _as_sentence(why: Failure) -> Failure | str:
    """Why a hand has no review. Work that was cancelled has nobody left to tell."""
    if isinstance(why.value, CancelledError):
        return why
    if isinstance(why.value, Refused):
        return why.value.message
    log_fault("the coach", why.value)
    return "The coach could not review every hand."
