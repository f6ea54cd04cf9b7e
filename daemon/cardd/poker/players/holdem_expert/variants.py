"""Which variants are solved. It imports no numpy."""

from typing import Final

SOLVED: Final = ("holdem_nl", "holdem", "short_deck")
