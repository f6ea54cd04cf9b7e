"""Has the coach grade one person's part in a stored hand."""

from collections.abc import Sequence

import msgspec

from cardd.poker.coach import decisions
from cardd.poker.coach.decisions import Decision
from cardd.poker.history import past_hands
from cardd.store.grades import Grading, Mistake
from cardd.store.history import Round
from cardproto.base import Refused
from cardproto.review import Verdict

#: What following a damaged hand may raise.
_DAMAGE = (msgspec.ValidationError, ArithmeticError, LookupError, ValueError, TypeError, Refused)


def decisions_in(played: Round, key: str) -> list[Decision] | None:
    """None if they were not dealt in, or left in mid-hand."""
    record, seat = past_hands.read(played, key)
    return None if seat is None else decisions.of_record(record, seat)[0]


def grade(played: Round, key: str) -> Grading:
    """Slow. A hand with no decision counts, as one in which nothing was lost."""
    from cardd.poker.coach.verdicts import verdict

    try:
        if (made := decisions_in(played, key)) is None:
            return Grading(counts=False)
        verdicts = [verdict(each) for each in made]
    except _DAMAGE:
        return Grading(counts=False)
    return of_verdicts(verdicts)


def seat_in(played: Round, key: str) -> int | None:
    """None if they have no part in the hand, or it cannot be read."""
    try:
        return past_hands.read(played, key)[1]
    except _DAMAGE:
        return None


def of_verdicts(verdicts: Sequence[Verdict]) -> Grading:
    mistakes = (_as_kept(each) for each in verdicts if each.poor)
    return Grading(not verdicts or any(each.judged for each in verdicts), tuple(mistakes))


def _as_kept(verdict: Verdict) -> Mistake:
    cost, is_grave = round(100 * verdict.lost_bb), verdict.grade != "inaccuracy"
    return Mistake(verdict.move, verdict.kind, verdict.habit, cost, is_grave)
