"""Patience players."""

from collections.abc import Sequence
from random import Random

from cardd.ai.computer import Choice, Computer
from cardproto.base import Action
from cardproto.games.patience import Finish, Place, Settings, View
from cardproto.games.patience.grid import open_cells, points, put
from cardproto.requests import Style


class Greedy(Computer[Settings, View]):
    def choose(self, view: View, legal: Sequence[Action], clock_ms: int) -> Choice:
        if view.card is None:
            return Choice(Finish())
        cells = open_cells(view.grid)
        self.rng.shuffle(cells)
        return Choice(Place(*max(cells, key=lambda cell: points(put(view.grid, cell, view.card)))))


def computer(settings: Settings, seat: int, skill: str, style: Style, rng: Random) -> Greedy:
    return Greedy(settings, seat, style, rng)
