"""Speed's columns in the statistics."""

from functools import partial
from typing import Final

from cardscene.sheet_parts import DASH
from cardscene.tallies import Categories, Tally, count, share


def _mean_reaction(tally: Tally) -> str:
    if not tally.get("reactions"):
        return DASH
    return f"{tally.get('reacting_ms', 0) / tally['reactions'] / 1000:.2f} s"


CATEGORIES: Final[Categories] = {
    "Races": {
        "Rounds": partial(count, "rounds"),
        "Rounds won": partial(share, "rounds_won", "rounds"),
        "Matches won": partial(share, "matches_won", "matches"),
        "Cards played": partial(count, "cards_played"),
        "Mean reaction": _mean_reaction,
    }
}
