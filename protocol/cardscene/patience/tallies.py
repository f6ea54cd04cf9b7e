"""Poker Patience's columns in the statistics."""

from functools import partial
from typing import Final

from cardscene.tallies import Categories, count

CATEGORIES: Final[Categories] = {
    "Games": {
        "Played": partial(count, "games"),
        "Duels won": partial(count, "duels_won"),
        "Best score": partial(count, "best_normal"),
        "Best extended score": partial(count, "best_extended"),
    }
}
