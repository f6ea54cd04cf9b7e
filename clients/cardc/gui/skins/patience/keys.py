"""The shortcuts of Poker Patience."""

from typing import Final

from cardc.devices.shortcuts import Shortcut

SHORTCUTS: Final = (
    Shortcut("advice", "Hint", ("h",)),
    Shortcut("finish", "Finish this part", ("f",)),
    Shortcut("scores", "High scores", ("b",)),
)
