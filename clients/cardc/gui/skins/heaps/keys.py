"""The shortcuts of Heaps."""

from typing import Final

from cardc.devices.shortcuts import Shortcut
from cardproto.games.heaps import HEAPS

HEAP_KEYS: Final = tuple(f"heap_{n}" for n in range(1, HEAPS + 1))

SHORTCUTS: Final = (
    *(Shortcut(key, f"Mark a match in heap {n}", (str(n),)) for n, key in enumerate(HEAP_KEYS, 1)),
    Shortcut("advice", "Hint", ("h",)),
)
