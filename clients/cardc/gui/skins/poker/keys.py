"""A key for every poker action. Check and Call never share one, so a late bet costs nothing."""

from typing import Final

from cardc.devices.shortcuts import Shortcut

SHORTCUTS: Final = (
    Shortcut("fold", "Fold", ("f",)),
    Shortcut("check", "Check", ("k",)),
    Shortcut("call", "Call", ("c",)),
    Shortcut("raise_1", "Small raise, or less", ("q",)),
    Shortcut("raise_2", "Medium raise, or more", ("w",)),
    Shortcut("raise_3", "Large raise, or the only one", ("e",)),
    *(Shortcut(f"pick_{n}", f"Card, amount or game {n}", (str(n),)) for n in range(1, 7)),
    Shortcut("discard", "Discard", ("d",)),
    Shortcut("odds", "Odds", ("o",)),
    Shortcut("ask", "Ask", ("a",)),
    Shortcut("ledger", "Ledger", ("l",)),
    Shortcut("statistics", "Statistics", ("i",)),
    Shortcut("sit_out", "Watch, or come back", ("v",)),
    Shortcut("rebuy", "Buy in again, or top up", ("b",)),
)
