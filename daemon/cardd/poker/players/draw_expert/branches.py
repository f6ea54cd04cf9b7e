"""Ways that the rest of a hand may go, many at a time, and what each is worth at the showdown.

Seats are renumbered clockwise from the hero, who is 0. A branch does not say whether a rival
called or folded, only how likely each is: that keeps six players almost as cheap as two.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from cardd.poker.players.arrays import Flags, Floats, Ints

#: The columns of `Branches.table`. `WEIGHT` is the chance of the rivals' moves on the way there,
#: `LEFT` counts the turns to the end of the round, and `DREW` is the hero's draw.
WEIGHT, LEVEL, BETS, OPENING_BETS, LEFT, LEADER, DREW = range(7)
#: The columns of `Branches.seats`. `ALIVE` is the chance of being in still, `PAID` what has been
#: staked if so, and `LOST` the mean of what was left in the pot by folding.
ALIVE, PAID, LOST, CHECKED, LED = range(5)


class Branches(NamedTuple):
    """Every array is by branch first."""

    table: Floats
    #: By seat and column.
    seats: Floats
    #: By rival and hand: the chance of being in with that hand.
    holdings: Floats

    @property
    def size(self) -> int:
        return len(self.table)

    def pick(self, rows: Ints | Flags) -> "Branches":
        return Branches(self.table[rows], self.seats[rows], self.holdings[rows])

    @classmethod
    def joined(cls, parts: Sequence["Branches"]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def stay(self, seat: int, cap: float) -> None:
        """In every branch, the seat checks or calls."""
        paid = np.minimum(self.table[:, LEVEL], cap)
        self.seats[:, seat, CHECKED] = paid == self.seats[:, seat, PAID]
        self.seats[:, seat, PAID] = paid
        self.table[:, LEFT] -= 1

    def raise_after_staying(self, first_row: int, seat: int, by: Floats, cap: float) -> None:
        """From that row on, the seat's check or call becomes a raise."""
        table, own = self.table[first_row:], self.seats[first_row:, seat]
        own[:, PAID] = table[:, LEVEL] = np.minimum(table[:, LEVEL] + by, cap)
        own[:, ALIVE] = own[:, LED] = 1
        own[:, LOST] = own[:, CHECKED] = 0
        table[:, BETS] += 1
        table[:, LEFT] = self.seats.shape[1] - 1
        table[:, LEADER] = seat

    def showdown(self, shares: Floats, caps: Sequence[float], folded: Sequence[float]) -> Floats:
        """By branch and hero's hand: the chips that it wins, less all that it has staked.

        `shares` is by rival's grade and hero's hand. `folded` are the stakes of those who were out
        before the branches began.
        """
        branches, rivals, grades = self.holdings.shape
        beaten = (self.holdings.reshape(-1, grades) @ shares).reshape(branches, rivals, -1)
        paid, gone = self.seats[:, :, PAID, None], 1 - self.seats[:, 1:, ALIVE, None]
        gone = np.maximum(gone, 1e-7)
        left_behind = self.seats[:, 1:, LOST, None] / gone
        no_bar = gone + beaten
        value: Floats = -paid[:, 0]
        # One layer for the main pot, and one for each side pot that the hero can win.
        for low, high in pairwise([0.0, *sorted({min(cap, caps[0]) for cap in caps})]):
            stakes = paid.clip(low, high) - low
            taken = (gone * (left_behind.clip(low, high) - low) + beaten * stakes[:, 1:]) / no_bar
            dead = sum(min(max(stake, low), high) - low for stake in folded)
            contenders = [rival for rival in range(rivals) if caps[rival + 1] > low]
            pot = stakes[:, 0] + dead + taken.sum(axis=1)
            value = value + no_bar[:, contenders].prod(axis=1) * pot
        return value
