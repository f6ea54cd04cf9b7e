"""Everything painted, kept within a budget so that resizing a window cannot fill memory."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Final, ParamSpec

import pygame

#: Room for the felt, the table and two decks on a 4K screen.
BUDGET_BYTES: Final = 128 * 2**20
#: In a smaller window the store holds this many of its largest picture, or the floor if more.
LARGEST_KEPT: Final = 4
FLOOR_BYTES: Final = 32 * 2**20

P = ParamSpec("P")


class Store:
    def __init__(self) -> None:
        self.held_bytes = 0
        self._budget_bytes = FLOOR_BYTES
        self._surfaces: OrderedDict[Hashable, pygame.Surface] = OrderedDict()

    def keeps(self, painter: Callable[P, pygame.Surface]) -> Callable[P, pygame.Surface]:
        @wraps(painter)
        def kept(*args: P.args, **named: P.kwargs) -> pygame.Surface:
            key = (painter, args, *named.items())
            if key in self._surfaces:
                self._surfaces.move_to_end(key)
                return self._surfaces[key]
            return self._add(key, painter(*args, **named))

        return kept

    def _add(self, key: Hashable, surface: pygame.Surface) -> pygame.Surface:
        self._surfaces[key] = surface
        self.held_bytes += _bytes(surface)
        wanted = max(self._budget_bytes, LARGEST_KEPT * _bytes(surface))
        self._budget_bytes = min(wanted, BUDGET_BYTES)
        while self.held_bytes > self._budget_bytes and len(self._surfaces) > 1:
            self.held_bytes -= _bytes(self._surfaces.popitem(last=False)[1])
        return surface


def _bytes(surface: pygame.Surface) -> int:
    return surface.get_pitch() * surface.get_height()


STORE: Final = Store()
