"""One seat's game of Patience, from the first card to the end of the last part."""

from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from cardproto.base import Record, Refused
from cardproto.cards import Card
from cardproto.games.patience import CELLS, EMPTY, MOST_SWAPS, SIDE, Cell, Grid
from cardproto.games.patience.grid import open_cells, points, put, swapped


class Sheet(Record, frozen=True):
    grid: Grid = EMPTY
    #: Where each card was first laid, in order.
    laid: tuple[Cell, ...] = ()
    part: int = 1
    #: The grid's score at the end of each part so far.
    parts: tuple[int, ...] = ()
    swaps: int = 0
    swaps_left: int = 0
    #: Set when the game ends.
    time_ms: int | None = None

    @property
    def playing(self) -> bool:
        return self.time_ms is None

    @property
    def score(self) -> int:
        return sum(self.parts) + (points(self.grid) if self.playing else 0) - self.swaps

    @property
    def dealt(self) -> int:
        """How many cards of the deck this seat has seen."""
        return CELLS + SIDE if self.part == 3 else min(len(self.laid) + 1, CELLS)

    def place(self, cell: Cell, deck: Sequence[Card]) -> Self:
        if self.part > 1:
            raise Refused("illegal", "Every card is placed. Swap two cards, or finish this part.")
        if self.grid[cell[0]][cell[1]]:
            raise Refused("illegal", "That cell already holds a card.")
        if cell not in open_cells(self.grid):
            raise Refused("illegal", "A card must touch a placed card, by a side or a corner.")
        grid = put(self.grid, cell, deck[len(self.laid)])
        return replace(self, grid=grid, laid=(*self.laid, cell))

    def swap(self, a: Cell, b: Cell) -> Self:
        if self.part == 1:
            raise Refused("illegal", "Cards are swapped only in parts two and three of Extended.")
        if not self.swaps_left:
            raise Refused("illegal", f"All {MOST_SWAPS} swaps are used. Finish this part.")
        if max(a[1], b[1]) >= len(self.grid[0]):
            raise Refused("illegal", "The sixth column comes only in part three.")
        if a == b:
            raise Refused("illegal", "A swap needs two different cards.")
        grid = swapped(self.grid, a, b)
        return replace(self, grid=grid, swaps=self.swaps + 1, swaps_left=self.swaps_left - 1)

    def next_part(self, deck: Sequence[Card]) -> Self:
        grid = self.grid
        if self.part == 2:
            grid = tuple((*row, spare) for row, spare in zip(grid, deck[CELLS:], strict=True))
        parts = (*self.parts, points(grid))
        return replace(self, grid=grid, part=self.part + 1, parts=parts, swaps_left=MOST_SWAPS)

    def end(self, time_ms: int) -> Self:
        return replace(self, parts=(*self.parts, points(self.grid)), swaps_left=0, time_ms=time_ms)

    def rewound(self, count: int, deck: Sequence[Card]) -> "Sheet":
        """The sheet as it was after its first `count` cards."""
        grid = EMPTY
        for cell, card in zip(self.laid[:count], deck, strict=False):
            grid = put(grid, cell, card)
        return Sheet(grid, self.laid[:count])
