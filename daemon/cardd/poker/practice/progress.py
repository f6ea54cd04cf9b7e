"""Adds up a person's graded hands by the week, and finds the habits that cost them most."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Final

from cardd.store.grades import KeptMistake, OwnHand
from cardscene.dates import in_words
from cardscene.poker.sheets.progress import Habit, Standing, Week

#: A night that runs past midnight belongs to the day on which it began.
_DAY_BEGINS_S: Final = 6 * 3600
_QUARTER_S: Final = 900
#: Habits are those of the latest so many hands, beside as many before them.
_LATELY: Final = 300
_FEWEST_TO_COMPARE: Final = 50
_MOST_HABITS: Final = 3


def standing(hands: Sequence[OwnHand], mistakes: Sequence[KeptMistake]) -> Standing:
    """`hands` come with the latest first."""
    counted = [hand for hand in hands if hand.counts]
    played, costs = Counter[date](), Counter[date]()
    for hand in counted:
        monday = _monday(hand.ended // _QUARTER_S)
        played[monday] += 1
        costs[monday] += hand.cost or 0

    def week(monday: date) -> Week:
        number, cost = (monday - min(played)).days // 7, _rate(costs[monday], played[monday])
        return Week(monday.isoformat(), in_words(str(monday)), number, played[monday], cost)

    waiting = sum(1 for hand in hands if hand.cost is None)
    return Standing(
        weeks=tuple(map(week, sorted(played))),
        habits=_habits(counted, mistakes),
        habit_hands=min(len(counted), _LATELY),
        unjudged=len(hands) - len(counted) - waiting,
        waiting=waiting,
    )


def day_of(ended: int) -> date:
    # Windows cannot tell the local time of the first hours of 1970.
    return datetime.fromtimestamp(max(ended - _DAY_BEGINS_S, 86_400)).date()


@lru_cache(maxsize=1024)
def _monday(quarter_hour: int) -> date:
    day = day_of(quarter_hour * _QUARTER_S)
    return day - timedelta(days=day.weekday())


def _rate(hundredths: int, hands: int) -> float:
    """Hundredths of a big blind in each hand are big blinds in 100 hands."""
    return round(hundredths / hands, 1)


def _habits(hands: Sequence[OwnHand], mistakes: Sequence[KeptMistake]) -> tuple[Habit, ...]:
    lately, before = set(hands[:_LATELY]), set(hands[_LATELY : 2 * _LATELY])
    costs, earlier_costs, times = Counter[str](), Counter[str](), Counter[str]()
    for _, hand, mistake, *_ in mistakes:
        if hand in lately:
            costs[mistake.habit] += mistake.cost
            times[mistake.habit] += 1
        elif hand in before:
            earlier_costs[mistake.habit] += mistake.cost
    can_compare = len(before) >= _FEWEST_TO_COMPARE
    return tuple(
        Habit(
            habit,
            times[habit],
            _rate(cost, len(lately)),
            _rate(earlier_costs[habit], len(before)) if can_compare else None,
        )
        for habit, cost in costs.most_common(_MOST_HABITS)
    )
