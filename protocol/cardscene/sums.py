"""Money and places, as they are written. Chips are written by their table's `Notation`."""

from cardproto.money import Cents
from cardproto.notation import Notation, in_currency


def money(amount: Cents, currency: str) -> str:
    return in_currency(currency).written(amount)


def signed(amount: Cents, currency: str) -> str:
    return in_currency(currency).signed(amount)


def ordinal(place: int) -> str:
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10)
    return f"{place}{ending or 'th'}"


def brief(amount: int, notation: Notation) -> str:
    """For a round sum where there is little room."""
    millions = abs(amount) / 10 ** (6 + notation.decimals)
    if millions < 1:
        return notation.written(amount)
    return f"{'−' if amount < 0 else ''}{notation.sign}{millions:g}M"
