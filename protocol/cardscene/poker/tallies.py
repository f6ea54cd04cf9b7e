"""The daemon's counters, sorted into the categories of the statistics page."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Final

from cardproto import hands
from cardscene.sums import money, signed

Tally = Mapping[str, int]

NONE: Final = "nothing yet"


def _count(key: str, tally: Tally) -> str:
    return f"{tally[key]:,}" if tally.get(key) else "–"


def _share(key: str, whole: str, tally: Tally) -> str:
    if not (tally.get(key) and tally.get(whole)):
        return "–"
    return f"{tally[key]:,} ({tally[key] / tally[whole]:.0%})"


#: By category and then by heading, what a player's cell says.
CATEGORIES: Final[dict[str, dict[str, Callable[[Tally], str]]]] = {
    "Betting": {
        "Hands": partial(_count, "hands"),
        "Folds": partial(_share, "folds", "hands"),
        "Calls": partial(_count, "calls"),
        "Bets and raises": partial(_count, "raises"),
        "All in": partial(_count, "all_ins"),
    },
    "Showdowns": {
        "Reached": partial(_share, "showdowns", "hands"),
        "Won": partial(_share, "showdowns_won", "showdowns"),
        "Lost": partial(_share, "showdowns_lost", "showdowns"),
    },
    "Winnings": {
        "Pots won": partial(_share, "pots_won", "hands"),
        "Biggest pot": lambda tally: money(tally["best_pot"]) if tally.get("best_pot") else "–",
        "Result": lambda tally: signed(tally.get("net", 0)),
        "Games won": partial(_count, "championships"),
    },
    "Hands held": {
        hands.label_name(kind): partial(_count, f"held_{kind}") for kind in hands.LABELS
    },
}


def cells(category: str, tally: Tally) -> list[str]:
    return [cell(tally) for cell in CATEGORIES[category].values()]


def spoken(category: str, tally: Tally) -> str:
    pairs = zip(CATEGORIES[category], cells(category, tally), strict=True)
    return ", ".join(f"{heading} {cell}" for heading, cell in pairs if cell != "–") or NONE
