"""A grid of cards: where the next may go, and what its ten lines score."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from cardproto.cards import RANKS, Card
from cardproto.games.patience import POINTS, SIDE, Cell, Grid, Hand

#: The ranks of each straight, from the five-high up to the ace-high.
STRAIGHTS: Final = tuple(frozenset(("A" + RANKS)[low : low + SIDE]) for low in range(10))

#: By how many pairs of cards share a rank.
_SETS: Final[dict[int, Hand]] = {
    0: "nothing",
    1: "pair",
    2: "two_pair",
    3: "three_of_a_kind",
    4: "full_house",
    6: "four_of_a_kind",
}
_ALL: Final = tuple((row, column) for row in range(SIDE) for column in range(SIDE))


@lru_cache(maxsize=4096)
def hand(line: tuple[Card | None, ...]) -> Hand:
    """An unfinished line counts only its pairs, threes and fours."""
    cards = [card for card in line if card]
    ranks = [card[0] for card in cards]
    pairs = (sum(map(ranks.count, ranks)) - len(ranks)) // 2
    if pairs or len(cards) < SIDE:
        return _SETS[pairs]
    suited = len({card[1] for card in cards}) == 1
    if set(ranks) not in STRAIGHTS:
        return "flush" if suited else "nothing"
    if not suited:
        return "straight"
    return "royal_flush" if set(ranks) == STRAIGHTS[-1] else "straight_flush"


def lines(grid: Grid) -> list[tuple[Card | None, ...]]:
    """The five rows, then the five columns. The spare column is in none of them."""
    rows = [row[:SIDE] for row in grid]
    return [*rows, *zip(*rows, strict=True)]


def points(grid: Grid) -> int:
    return sum(POINTS[hand(line)] for line in lines(grid))


def cards_on(grid: Grid) -> list[Card]:
    return [card for row in grid for card in row if card]


def around(cell: Cell) -> Iterable[Cell]:
    return _AROUND[cell]


_AROUND: Final = {
    (row, column): tuple(c for c in _ALL if max(abs(c[0] - row), abs(c[1] - column)) == 1)
    for row, column in _ALL
}


def open_cells(grid: Grid) -> list[Cell]:
    """The empty cells that touch a card by a side or a corner, or any for the first card."""
    taken = {cell for cell in _ALL if grid[cell[0]][cell[1]]}
    if not taken:
        return list(_ALL)
    return [cell for cell in _ALL if cell not in taken and not taken.isdisjoint(_AROUND[cell])]


def put(grid: Grid, cell: Cell, card: Card | None) -> Grid:
    row, column = cell
    changed = (*grid[row][:column], card, *grid[row][column + 1 :])
    return (*grid[:row], changed, *grid[row + 1 :])


def swapped(grid: Grid, a: Cell, b: Cell) -> Grid:
    return put(put(grid, a, grid[b[0]][b[1]]), b, grid[a[0]][a[1]])
