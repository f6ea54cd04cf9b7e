"""Patience players. All go by the same learned weights, and the weaker ones misread them."""

from collections.abc import Sequence
from math import log
from random import Random
from typing import Final, NamedTuple

from cardd.games.computer import Choice, Computer
from cardd.games.patience.computer import cell_values
from cardproto.base import Action
from cardproto.cards import DECK
from cardproto.games.patience import CELLS, PARTS, SIDE, Cell, Finish, Place, Settings, Swap, View
from cardproto.requests import Style


class Skill(NamedTuple):
    #: By about how many points it misjudges a cell.
    blur: float
    #: How many searches for a better layout it runs. With none it sees one swap ahead.
    searches: int
    #: The least that a single swap must gain to catch its eye.
    least_gain: int = 1


SKILLS: Final = {
    "easy": Skill(2.0, 0, 7),
    "fair": Skill(1.1, 0, 3),
    "good": Skill(0.55, 2),
    "expert": Skill(0, 24),
}


class Player(Computer[Settings, View]):
    slow = True

    def __init__(self, settings: Settings, seat: int, style: Style, rng: Random, skill: Skill):
        super().__init__(settings, seat, style, rng)
        self._skill = skill

    def choose(self, view: View, legal: Sequence[Action], clock_ms: int) -> Choice:
        if view.card is None:
            return self._swap(view)
        worths = cell_values.worths(view.grid, view.card)
        cell = max(worths, key=lambda cell: worths[cell] + self._misjudgement())
        return Choice(Place(*cell), cell_values.reason(view.grid, view.card, cell, worths[cell]))

    def _misjudgement(self) -> float:
        return -self._skill.blur * log(self.rng.expovariate(1) or 1)

    def _swap(self, view: View) -> Choice:
        from cardd.games.patience.computer.swaps import (
            best_plan,  # It needs numpy, which is slow to load.
        )

        if not view.swaps_left:
            return Choice(Finish(), "No swaps are left.")
        cells = [*(divmod(n, SIDE) for n in range(CELLS)), *((row, SIDE) for row in range(SIDE))]
        held: list[Cell] = cells[: SIDE * len(view.grid[0])]
        layout = tuple(DECK.index(view.grid[row][column] or "") for row, column in held)
        # What part two builds is still there to be counted in part three.
        worth = PARTS["extended"] - view.part + 1
        skill = self._skill
        plan = best_plan(layout, view.swaps_left, worth, skill.searches, skill.least_gain)
        if plan.first is None:
            return Choice(Finish(), "I see no swaps that are worth their cost.")
        steps = "It" if plan.swaps == 1 else f"It is the first of {plan.swaps} swaps, and the last"
        a, b = (held[place] for place in plan.first)
        return Choice(Swap(a, b), f"{steps} brings the grid to {plan.score}.")


def computer(settings: Settings, seat: int, skill: str, style: Style, rng: Random) -> Player:
    return Player(settings, seat, style, rng, SKILLS[skill])
