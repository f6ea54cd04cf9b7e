"""Chooses the next swap: toward one of the best layouts, or just uphill if that pays better."""

from collections.abc import Sequence
from itertools import permutations
from typing import Final, NamedTuple

import numpy as np

from cardd.games.patience.computer.layouts import Layout, appraise, best_layouts
from cardproto.games.patience import CELLS, SIDE

_ORDERS: Final = np.array(list(permutations(range(SIDE))))
_ROWS, _COLUMNS = np.divmod(np.arange(CELLS), SIDE)
#: How many of a layout's 28,800 equal shapes get their swaps counted, for each way round.
_SHAPES: Final = 12
#: The length of each search, and how many of the best layouts found are tried as goals.
_STEPS: Final = 70
_GOALS: Final = 5


class SwapPlan(NamedTuple):
    #: The grid's score at the end, how many swaps that takes, and the places of the first.
    score: int
    swaps: int
    first: tuple[int, int] | None


def best_plan(
    layout: Layout, swaps_left: int, worth: int, searches: int, least_gain: int
) -> SwapPlan:
    """`worth` is how many times the grid's score will count, against one for each swap."""
    goals = best_layouts(frozenset(layout), searches, _STEPS)[:_GOALS] if searches else []
    # Where the grid counts only once more, a gain of one point just pays for its swap.
    plans = [_climb(layout, swaps_left, max(least_gain, 2 if worth == 1 else 1))]
    plans += [_toward(layout, *goal) for goal in goals]
    within_reach = (plan for plan in plans if plan.swaps <= swaps_left)
    return max(within_reach, key=lambda plan: (worth * plan.score - plan.swaps, -plan.swaps))


def _climb(layout: Layout, swaps_left: int, least_gain: int) -> SwapPlan:
    """Makes the best single swap, again and again, while it gains enough."""
    cards = np.array([layout], np.int32)
    made: list[tuple[int, int]] = []
    while True:
        scores, gains = appraise(cards)
        if len(made) == swaps_left or gains.max() < least_gain:
            return SwapPlan(int(scores[0]), len(made), made[0] if made else None)
        a, b = divmod(int(gains.argmax()), len(layout))
        cards[0, [a, b]] = cards[0, [b, a]]
        made.append((a, b))


def _toward(layout: Layout, score: int, goal: Layout) -> SwapPlan:
    routes = (_route(layout, shape) for shape in _near_shapes(layout, goal))
    shortest = min(routes, key=len)
    return SwapPlan(score, len(shortest), shortest[0] if shortest else None)


def _near_shapes(layout: Layout, goal: Layout) -> list[list[int]]:
    """Rows and columns score the same in any order. These orders leave most cards in place."""
    shapes = []
    square = np.array(goal[:CELLS]).reshape(SIDE, SIDE)
    for grid in (square, square.T):
        holds = grid == np.array(layout[:CELLS])[:, None, None]
        # By order and cell: whether the cell's card is in its goal row, and in its goal column.
        in_row = holds.any(2)[np.arange(CELLS), _ORDERS[:, _ROWS]]
        in_column = holds.any(1)[np.arange(CELLS), _ORDERS[:, _COLUMNS]]
        in_place = (in_row.astype(np.int16) @ in_column.T).ravel()
        for best in np.argsort(-in_place, kind="stable")[:_SHAPES]:
            rows, columns = divmod(best, len(_ORDERS))
            shapes.append(grid[_ORDERS[rows]][:, _ORDERS[columns]].ravel().tolist())
    return shapes


def _route(layout: Layout, grid: Sequence[int]) -> list[tuple[int, int]]:
    """The fewest swaps that make this grid: each brings one card home."""
    cards, route = list(layout), []
    for home, card in enumerate(grid):
        if (place := cards.index(card)) != home:
            cards[home], cards[place] = card, cards[home]
            route.append((home, place))
    return route
