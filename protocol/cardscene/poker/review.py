"""The coach's review of some hands, as its answers come in."""

from collections import Counter
from collections.abc import Callable
from typing import Final

from cardproto.notices import Reviewed
from cardproto.review import Verdict
from cardproto.text import printable
from cardscene.sums import money
from cardscene.words import counted, listed

_GRADES: Final = {
    "blunder": ("blunder", "blunders"),
    "mistake": ("mistake", "mistakes"),
    "inaccuracy": ("inaccuracy", "inaccuracies"),
}
_MOST_HABITS: Final = 3

#: A verdict, with the number of its hand.
Point = tuple[int, Verdict]


class Review:
    def __init__(self) -> None:
        #: By number.
        self.hands: dict[int, Reviewed] = {}

    def add(self, reviewed: Reviewed) -> None:
        """A hand that the player had no part in is left out."""
        if reviewed.verdicts or reviewed.net:
            self.hands[reviewed.number] = reviewed

    def latest_first(self) -> list[Point]:
        """Every decision, and those of one hand in their order."""
        return [(n, each) for n in sorted(self.hands)[::-1] for each in self.hands[n].verdicts]

    def costliest_first(self) -> list[Point]:
        """Those that were not good, from the hand that cost most."""
        poor = [point for point in self.latest_first() if point[1].grade != "good"]
        costs = Counter[int]()
        for number, verdict in poor:
            costs[number] += verdict.lost
        return sorted(poor, key=lambda point: -costs[point[0]])

    def summary(self, sums: Callable[[int], str] = money) -> list[str]:
        return [*self.standing(sums), *self.habits(sums)]

    def standing(self, sums: Callable[[int], str] = money) -> list[str]:
        """The grades, and then the result with skill and luck apart."""
        if not (verdicts := [verdict for _, verdict in self.latest_first()]):
            return []
        grades = Counter[str](each.grade for each in verdicts)
        poor = [counted(grades[name], *words) for name, words in _GRADES.items() if name in grades]
        made = f"{counted(len(verdicts), 'decision')} in {counted(len(self.hands), 'hand')}"
        good = f"{grades['good']:,} good"
        tally = f"{made}: {listed([good, *poor])}."
        lost = sum(each.lost for each in verdicts if each.grade != "good")
        net, luck = (
            sum(getattr(each, part) for each in self.hands.values()) for part in ("net", "luck")
        )

        def signed(chips: int) -> str:
            return f"{'+' * (chips > 0)}{'−' * (chips < 0)}{sums(abs(chips))}"

        parts = [f"{signed(-lost)} from your mistakes"] * bool(lost)
        parts += [f"{signed(luck)} from luck when all in"] * bool(luck)
        rest = "the cards and your rivals' play"
        split = (
            listed([*parts, f"{signed(net + lost - luck)} from {rest}"])
            if parts
            else f"all from {rest}"
        )
        return [tally, f"Your result is {signed(net)}: {'about ' * bool(lost)}{split}."]

    def habits(self, sums: Callable[[int], str] = money) -> list[str]:
        costs, times = Counter[str](), Counter[str]()
        for _, verdict in self.costliest_first():
            costs[verdict.habit] += verdict.lost
            times[verdict.habit] += 1
        return [
            printable(f"{habit} cost {sums(cost)} in {counted(times[habit], 'move')}.")
            for habit, cost in costs.most_common(_MOST_HABITS * (len(self.hands) > 1))
        ]


def grade_words(verdict: Verdict) -> str:
    return verdict.grade.capitalize() + ", roughly" * (not verdict.sure and verdict.grade != "good")


def made_words(verdict: Verdict) -> str:
    return printable(verdict.made[:1].upper() + verdict.made[1:])


def explained(verdict: Verdict) -> str:
    return printable(f"{verdict.why} {verdict.mix}".strip())


def line(verdict: Verdict) -> str:
    street = printable(verdict.street)
    return f"{street}: {printable(verdict.made)}. {grade_words(verdict)}. {explained(verdict)}"


def told(point: Point) -> str:
    return f"Hand {point[0]:,}. {line(point[1])}"
