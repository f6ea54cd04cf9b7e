"""Heaps players. Each sees to the end once few enough matches are left, and guesses until then."""

from collections.abc import Sequence
from functools import reduce
from operator import xor
from random import Random
from typing import Final

from cardd.games.computer import Choice, Computer
from cardd.games.heaps.rules import after, takes, winnable
from cardproto.base import Action
from cardproto.games.heaps import HEAPS, MOST_MATCHES, Settings, Take, View
from cardproto.requests import Style

#: The most matches among which each skill finds a win.
SIGHT: Final = {"easy": 4, "fair": 9, "good": 18, "ingenious": HEAPS * MOST_MATCHES}


class Taker(Computer[Settings, View]):
    def __init__(self, settings: Settings, seat: int, style: Style, rng: Random, sight: int):
        super().__init__(settings, seat, style, rng)
        self._sight = sight

    def choose(self, view: View, legal: Sequence[Action], clock_ms: int) -> Choice:
        heaps = view.heaps
        if sum(heaps) > self._sight:
            guesses = [take for take in takes(heaps) if any(after(heaps, take))]
            return Choice(self.rng.choice(guesses), "There are too many matches to see the end.")
        if winning := _winning(heaps):
            take = self.rng.choice(winning)
            return Choice(take, _why(after(heaps, take)))
        if sum(heaps) == 1:
            return Choice(Take(heaps.index(1), 1), "There is no other move.")
        slow = Take(heaps.index(max(heaps)), 1)
        return Choice(slow, "No move wins against best play, so take little and hope for a slip.")


def _winning(heaps: Sequence[int]) -> list[Take]:
    """A win leaves the size that pairs off the other heaps or, near the end, one match or none."""
    unpaired, ending = reduce(xor, heaps), sum(size > 1 for size in heaps) < 2
    tries = (
        Take(heap, size - left)
        for heap, size in enumerate(heaps)
        for left in ((0, 1) if ending else (size ^ unpaired,))
        if left < size
    )
    return [take for take in tries if not winnable(after(heaps, take))]


def _why(left: Sequence[int]) -> str:
    if sum(left) == 1:
        return "That leaves your opponent the last match."
    if max(left) == 1:
        return "That leaves an odd number of single matches."
    return "Then the heaps' bundles of 16, 8, 4, 2 and 1 all pair off."


def computer(settings: Settings, seat: int, skill: str, style: Style, rng: Random) -> Taker:
    return Taker(settings, seat, style, rng, SIGHT[skill])
