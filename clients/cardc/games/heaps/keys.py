"""The shortcuts of Heaps."""

from typing import Final

from cardc.games.shortcut import Shortcut
from cardproto.games.heaps import HEAPS

SHORTCUTS: Final = (
    *(Shortcut(f"heap_{n}", f"Mark a match in heap {n}", (str(n),)) for n in range(1, HEAPS + 1)),
    Shortcut("advice", "Hint", ("h",)),
)
