"""The solved heads-up strategy: safe against anybody, and the place that learning starts from."""

from collections.abc import Mapping
from functools import cache

from cardd.poker.players.arrays import Floats, Ints, load
from cardd.poker.players.draw_expert.buckets import VERSION
from cardd.poker.players.draw_expert.lines import lines


class Base:
    """Each answer gives chances by move and then by hand, all zero for a hand that cannot be there.

    `first` says whether the hero is left of the dealer.
    """

    def __init__(self, tables: Mapping[str, Ints]) -> None:
        self._tables = tables
        self._stacked = {
            (first, line): (opens, place)
            for first in (False, True)
            for opens in (False, True)
            for place, line in enumerate(lines(first).leaving(opens))
        }

    def opening(self, first: bool, line: str) -> Floats:
        """By move and bucket."""
        return _chances(self._tables[f"opening_{first:d}"][lines(first).rows[line]])

    def draw(self, first: bool, opening: str) -> Floats:
        """By cards drawn, the rival's draw (just one entry, if that is yet to come) and bucket."""
        opens, place = self._stacked[first, opening]
        return _chances(self._tables[f"draw_{first:d}_{opens:d}"][:, place])

    def closing(self, first: bool, opening: str, line: str) -> Floats:
        """By move, the first player's draw, the second's, and grade."""
        opens, place = self._stacked[first, opening]
        return _chances(
            self._tables[f"closing_{first:d}_{opens:d}"][lines(opens).rows[line], place]
        )


def _chances(steps: Ints) -> Floats:
    chances: Floats = steps / steps.sum(axis=0).clip(1)
    return chances


@cache
def base() -> Base:
    return Base(load("draw_expert", "base", VERSION))
