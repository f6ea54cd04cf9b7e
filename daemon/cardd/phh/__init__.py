"""Hand histories in PHH, the open Poker Hand History format: writing ours, and replaying any."""

from typing import Final

from cardproto.games.poker import Variant

#: PHH has no code for five-card draw high or five-card stud, so those two are marked as ours.
CODES: Final[dict[Variant, str]] = {
    "holdem": "FT",
    "holdem_nl": "NT",
    "stud7": "F7S",
    "stud7_hilo": "F7S/8",
    "draw": "CARDD-5D",
    "stud5": "CARDD-5S",
}
