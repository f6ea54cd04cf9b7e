"""The daemon's counters, sorted into the categories of the statistics page."""

from functools import partial
from typing import Final

from cardproto import hands
from cardproto.notation import CHIPS
from cardscene.sheet_parts import DASH
from cardscene.tallies import Categories, Tally, count, share

CATEGORIES: Final[Categories] = {
    "Betting": {
        "Hands": partial(count, "hands"),
        "Folds": partial(share, "folds", "hands"),
        "Calls": partial(count, "calls"),
        "Bets and raises": partial(count, "raises"),
        "All in": partial(count, "all_ins"),
    },
    "Showdowns": {
        "Reached": partial(share, "showdowns", "hands"),
        "Won": partial(share, "showdowns_won", "showdowns"),
        "Lost": partial(share, "showdowns_lost", "showdowns"),
    },
    "Winnings": {
        "Pots won": partial(share, "pots_won", "hands"),
        "Biggest pot": lambda tally: (
            CHIPS.written(tally["best_pot"]) if tally.get("best_pot") else DASH
        ),
        "Chips won": lambda tally: CHIPS.signed(tally.get("net", 0)),
        "Games won": partial(count, "championships"),
    },
    "Hands held": {hands.label_name(kind): partial(count, f"held_{kind}") for kind in hands.LABELS},
}


def cells(category: str, tally: Tally) -> list[str]:
    return [cell(tally) for cell in CATEGORIES[category].values()]
