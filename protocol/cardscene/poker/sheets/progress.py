"""Somebody's progress at poker: what their mistakes cost each week, and their costliest habits.

Every cost is in big blinds for each 100 hands, so that nights at any stakes can be compared.
A few hands give no rate, so their cost is told as it stands.
"""

from typing import Final

from cardproto.base import Record
from cardproto.sheets import AnyBlock, Cell, Chart, Column, Heading, Report, Row, Rows, Series, Text
from cardproto.text import printable
from cardscene.poker.sheets import practice
from cardscene.sheet_parts import opens
from cardscene.words import counted

TITLE: Final = "Your progress"
_TABS: Final = {"now": "How it is going", "weeks": "Weeks"}
#: With fewer hands than this on either side, a change is as likely to be the cards.
_FEWEST_TO_COMPARE: Final = 50
#: With fewer than this, one hand would swamp a rate.
_FEWEST_FOR_A_RATE: Final = 25
#: A change of less than this share is told as none.
_NOTICEABLE: Final = 0.2
_UNIT: Final = "big blinds per 100 hands"
_NO_BLINDS: Final = "In a game with no blinds, its medium bet or early limit counts as a big blind."


class Week(Record, frozen=True):
    #: Its Monday: as in "2027-01-04", and in words.
    monday: str
    name: str
    #: How many weeks after the first it comes.
    number: int
    hands: int
    cost: float


class Habit(Record, frozen=True):
    name: str
    times: int
    cost: float
    #: In the hands before those, if there were enough.
    cost_before: float | None


class Standing(Record, frozen=True):
    #: The earliest first.
    weeks: tuple[Week, ...]
    habits: tuple[Habit, ...]
    #: How many of the latest hands the habits are from.
    habit_hands: int
    #: How many hands are left out: those that the coach could not judge, and those not yet graded.
    unjudged: int
    waiting: int


def report(standing: Standing, hands: int, coming: int, about: str) -> Report:
    """`coming` of their `hands` are being graded."""
    tab = about if about in _TABS else "now"
    blocks: list[AnyBlock] = [practice.grading(hands, coming)] if coming else []
    notes = [Text(" ".join([*_left_out(standing, coming), _NO_BLINDS]), "quiet")]
    if not standing.weeks and not coming:
        blocks.append(Text(_why_empty(standing), "quiet"))
    elif standing.weeks and tab == "weeks":
        blocks += [_weeks(standing), *notes]
    elif standing.weeks:
        blocks += [Text(_headline(standing)), *_habits(standing), *notes, *_chart(standing)]
    tabs = tuple(opens("progress", label, name, id=name) for name, label in _TABS.items())
    return Report(
        title=TITLE,
        subtitle=f"What your mistakes cost, in {_unit(standing.habit_hands)}. Less is better.",
        blocks=tuple(blocks),
        tabs=tabs if standing.weeks else (),
        tab=tab if standing.weeks else "",
        offers=(opens("drills", "Drills"),) if standing.habits else (),
        again_ms=practice.GRADING_MS if coming else None,
    )


def in_sentences(standing: Standing) -> list[str]:
    """All of it, for the command line."""
    if not standing.weeks:
        return [_why_empty(standing)]
    lines = [_headline(standing), "", *map(_week_words, standing.weeks)]
    if standing.habits:
        lines += [
            "",
            f"{_habits_heading(standing)}:",
        ]
        lines += (_habit_words(habit, standing.habit_hands) for habit in standing.habits)
    return lines + _left_out(standing, 0)


def _unit(hands: int) -> str:
    return _UNIT if hands >= _FEWEST_FOR_A_RATE else "big blinds"


def _figure(rate: float, hands: int) -> float:
    """In the unit that suits so many hands."""
    return rate if hands >= _FEWEST_FOR_A_RATE else rate * hands / 100


def _cost_words(rate: float, hands: int, places: int = 1) -> str:
    return f"{_figure(rate, hands):,.{places}f} {_unit(hands)}"


def _why_empty(standing: Standing) -> str:
    return " ".join(_left_out(standing, 0)) or "There is no hand of poker to go by yet."


def _left_out(standing: Standing, coming: int) -> list[str]:
    lines = []
    if standing.unjudged:
        hands = counted(standing.unjudged, "hand")
        lines.append(f"The count leaves out {hands} that the coach could not judge.")
    if standing.waiting > coming:
        later = "which it does once the room is quiet"
        lines.append(f"The coach has yet to grade {counted(standing.waiting, 'hand')}, {later}.")
    return lines


def _headline(standing: Standing) -> str:
    *earlier, latest = standing.weeks
    hands = counted(latest.hands, "hand")
    cost = _cost_words(latest.cost, latest.hands, 0)
    told = f"In the week of {latest.name}, over {hands}, mistakes cost {cost}."
    played = sum(week.hands for week in earlier)
    if not earlier:
        return told
    if min(played, latest.hands) < _FEWEST_TO_COMPARE:
        return f"{told} It takes {_FEWEST_TO_COMPARE} hands, now and before, to tell of a change."
    before = sum(week.cost * week.hands for week in earlier) / played
    if abs(latest.cost - before) <= _NOTICEABLE * before:
        return f"{told} That is much like the {before:,.0f} of the weeks before."
    way = "down" if latest.cost < before else "up"
    return f"{told} That is {way} from {before:,.0f} in the weeks before."


def _chart(standing: Standing) -> list[AnyBlock]:
    weeks = [week for week in standing.weeks if week.hands >= _FEWEST_FOR_A_RATE]
    if len(weeks) < 2:
        return []
    first, last = weeks[0], weeks[-1]
    return [
        Heading("Week by week"),
        Chart(
            steps=tuple(week.number for week in weeks),
            series=(Series("Cost", tuple(round(week.cost) for week in weeks)),),
            unit="",
            spoken=f"The cost went from {first.cost:,.0f} to {last.cost:,.0f}, "
            f"between the weeks of {first.name} and {last.name}.",
            ends=(first.name, last.name),
        ),
    ]


def _habits(standing: Standing) -> list[AnyBlock]:
    if not standing.habits:
        return [Text("The coach has found no habit to mend.", "good")]
    columns = (Column("Habit"), Column("Times", figures=True), Column("Cost", figures=True))
    rows = []
    for habit in standing.habits:
        cells = (
            Cell(printable(habit.name)),
            Cell(f"{habit.times:,}"),
            Cell(f"{_figure(habit.cost, standing.habit_hands):,.1f}", "bad"),
        )
        spoken = _habit_words(habit, standing.habit_hands)
        rows.append(Row(cells, _habit_change(habit), spoken=spoken))
    return [Heading(_habits_heading(standing)), Rows(columns, tuple(rows))]


def _habits_heading(standing: Standing) -> str:
    return f"What cost most in the latest {counted(standing.habit_hands, 'hand')}"


def _habit_change(habit: Habit) -> str:
    return "" if habit.cost_before is None else f"Before that it cost {habit.cost_before:,.1f}."


def _habit_words(habit: Habit, hands: int) -> str:
    cost = _cost_words(habit.cost, hands)
    told = f"{printable(habit.name)}: {counted(habit.times, 'time')}, {cost}."
    return f"{told} {_habit_change(habit)}".strip()


def _weeks(standing: Standing) -> Rows:
    columns = (Column("Week of"), Column("Hands", figures=True), Column("Cost", figures=True))
    rows = (
        Row(
            (Cell(week.name), Cell(f"{week.hands:,}"), Cell(_week_cell(week))),
            spoken=_week_words(week),
        )
        for week in standing.weeks[::-1][:52]
    )
    return Rows(columns, tuple(rows))


def _week_cell(week: Week) -> str:
    in_all = "" if week.hands >= _FEWEST_FOR_A_RATE else " in all"
    return f"{_figure(week.cost, week.hands):,.1f}{in_all}"


def _week_words(week: Week) -> str:
    cost = _cost_words(week.cost, week.hands)
    return f"Week of {week.name}: {counted(week.hands, 'hand')}, {cost}."
