"""The coach's review of some hands, as its answers come in."""

from collections import Counter
from collections.abc import Callable
from typing import Final

from cardproto.notation import PLAY_DOLLARS
from cardproto.notices import Reviewed
from cardproto.review import Verdict
from cardproto.text import printable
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
        #: By the hand's number.
        self.hands: dict[int, Reviewed] = {}

    def add(self, reviewed: Reviewed) -> None:
        """A hand that the player had no part in is left out."""
        if reviewed.verdicts or reviewed.net:
            self.hands[reviewed.number] = reviewed

    def latest_first(self) -> list[Point]:
        """Every decision, from the latest hand back. Within a hand they are in the order made."""
        return [(n, each) for n in sorted(self.hands)[::-1] for each in self.hands[n].verdicts]

    def costliest_first(self) -> list[Point]:
        """The decisions that were not good, beginning with the hand in which they cost most."""
        poor = [point for point in self.latest_first() if point[1].poor]
        costs = Counter[int]()
        for number, verdict in poor:
            costs[number] += verdict.lost
        return sorted(poor, key=lambda point: -costs[point[0]])

    def summary(
        self, sums: Callable[[int], str] = PLAY_DOLLARS.written, whose: str = "your"
    ) -> list[str]:
        return [*self.standing(sums, whose), *self.habits(sums)]

    def standing(
        self,
        sums: Callable[[int], str] = PLAY_DOLLARS.written,
        whose: str = "your",
        *,
        is_whole: bool = True,
    ) -> list[str]:
        """The grades, and then the result with skill and luck apart. `whose` may be "their"."""
        if not (verdicts := [verdict for _, verdict in self.latest_first()]):
            return []
        tally = _tally(verdicts, len(self.hands), whose)
        lost = sum(each.lost for each in verdicts if each.poor)
        net = sum(hand.net for hand in self.hands.values())
        luck = sum(hand.luck for hand in self.hands.values())

        def signed(chips: int) -> str:
            if chips == 0:
                return sums(0)
            return f"+{sums(chips)}" if chips > 0 else f"−{sums(-chips)}"

        parts = []
        if lost:
            parts.append(f"{signed(-lost)} from {whose} mistakes")
        if luck:
            parts.append(f"{signed(luck)} from luck when all in")
        rest = f"the cards and {whose} rivals' play"
        split = (
            listed([*parts, f"{signed(net + lost - luck)} from {rest}"])
            if parts
            else f"all from {rest}"
        )
        # What a mistake cost is only an estimate.
        about = "about " if lost else ""
        where = "" if is_whole else f" so far, from {counted(len(self.hands), 'hand')} played,"
        return [tally, f"{whose.capitalize()} result{where} is {signed(net)}: {about}{split}."]

    def habits(self, sums: Callable[[int], str] = PLAY_DOLLARS.written) -> list[str]:
        """The kinds of mistake that cost most. One hand is too few to show a habit."""
        if len(self.hands) < 2:
            return []
        costs, times = Counter[str](), Counter[str]()
        for _, verdict in self.costliest_first():
            costs[verdict.habit] += verdict.lost
            times[verdict.habit] += 1
        return [
            printable(f"{habit} cost {sums(cost)} in {counted(times[habit], 'move')}.")
            for habit, cost in costs.most_common(_MOST_HABITS)
        ]


def _tally(verdicts: list[Verdict], hands: int, whose: str) -> str:
    """The grades of the decisions that were judged, and then how many were not."""
    grades = Counter[str](each.grade for each in verdicts if each.judged)
    if not grades:
        return f"The coach could not judge {whose} {counted(len(verdicts), 'decision')}."
    good = [f"{grades['good']:,} good"] if "good" in grades else []
    poor = [counted(grades[name], *words) for name, words in _GRADES.items() if name in grades]
    unjudged = len(verdicts) - grades.total()
    rest = [f"{unjudged:,} not judged"] if unjudged else []
    made = f"{counted(len(verdicts), 'decision')} in {counted(hands, 'hand')}"
    return f"{made}: {listed(good + poor + rest)}."


def grade_words(verdict: Verdict) -> str:
    if not verdict.judged:
        return "Not judged"
    grade = verdict.grade.capitalize()
    return grade if verdict.sure or verdict.grade == "good" else f"{grade}, roughly"


def made_words(verdict: Verdict) -> str:
    return printable(verdict.made[:1].upper() + verdict.made[1:])


def explained(verdict: Verdict) -> str:
    return printable(f"{verdict.why} {verdict.mix}".strip())


def line(verdict: Verdict, with_cards: bool = False) -> str:
    street = printable(verdict.street)
    if with_cards:
        board = f" on {' '.join(verdict.board)}" if verdict.board else ""
        street += printable(f", with {' '.join(verdict.cards)}{board}")
    return f"{street}: {printable(verdict.made)}. {grade_words(verdict)}. {explained(verdict)}"


def told(point: Point, with_cards: bool = False) -> str:
    return f"Hand {point[0]:,}. {line(point[1], with_cards)}"
