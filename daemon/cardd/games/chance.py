"""Luck, as an input to the rules.

Live play draws from the operating system and notes each draw for the journal. A replay reads the
notes back, so it never depends on a generator.
"""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Chance(ABC):
    @abstractmethod
    def below(self, bound: int) -> int:
        """A whole number from 0 up to, but not including, `bound`."""

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return order


class SystemChance(Chance):
    _source = random.SystemRandom()

    def below(self, bound: int) -> int:
        return self._source.randrange(bound)


class SeededChance(Chance):
    """Uses only `random()`, the one method that Python keeps the same between versions."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed).random

    def below(self, bound: int) -> int:
        return int(self._random() * bound)


class NotedChance(Chance):
    """Passes on another's draws, and keeps them in `draws`."""

    def __init__(self, source: Chance) -> None:
        self._source = source
        self.draws: list[int] = []

    def below(self, bound: int) -> int:
        draw = self._source.below(bound)
        self.draws.append(draw)
        return draw


class ReplayedChance(Chance):
    def __init__(self, draws: Iterable[int]) -> None:
        self._draws = iter(draws)

    def below(self, bound: int) -> int:
        draw = next(self._draws, bound)
        if not 0 <= draw < bound:
            raise ValueError("the noted draws do not fit these rules")
        return draw
