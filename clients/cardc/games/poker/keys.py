"""A key for every poker action. Check and Call never share one, so a late bet costs nothing."""

from typing import Final

from cardc.games.shortcut import Shortcut

SHORTCUTS: Final = (
    Shortcut("fold", "Fold", ("f",)),
    Shortcut("check", "Check", ("k",)),
    Shortcut("call", "Call", ("c",)),
    Shortcut("raise_1", "Small raise, or less", ("q",)),
    Shortcut("raise_2", "Medium raise, or more", ("w",)),
    Shortcut("raise_3", "Large raise, or the amount chosen", ("e",)),
    Shortcut("size", "Next usual amount in no limit", ("r",)),
    *(Shortcut(f"card_{n}", f"Mark card {n}", (str(n),)) for n in range(1, 6)),
    Shortcut("discard", "Discard", ("d",)),
    Shortcut("odds", "Odds", ("o",)),
    Shortcut("ask", "Ask", ("a",)),
    Shortcut("statistics", "Statistics", ("i",)),
    Shortcut("sit_out", "Watch, or come back", ("v",)),
    Shortcut("rebuy", "Buy in again", ("b",)),
)
