"""The shortcuts of Heaps."""

from typing import Final

from cardc.devices.shortcuts import Shortcut
from cardscene.heaps.scene import HEAP_OFFERS

SHORTCUTS: Final = (
    *(Shortcut(id, f"Mark a match in heap {n}", (str(n),)) for n, id in enumerate(HEAP_OFFERS, 1)),
    Shortcut("advice", "Hint", ("h",)),
)
