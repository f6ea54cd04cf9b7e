"""Playing cards. A card is its wire form, rank then suit: "As", "Td", "2c"."""

from collections.abc import Iterable
from typing import Annotated, Final

from msgspec import Meta

RANKS: Final = "23456789TJQKA"
SUITS: Final = "cdhs"

# max_length is there because `$` alone accepts a trailing newline.
Card = Annotated[
    str, Meta(pattern="^[2-9TJQKA][cdhs]$", max_length=2, description='a card such as "As" or "Td"')
]

DECK: Final[tuple[Card, ...]] = tuple(rank + suit for rank in RANKS for suit in SUITS)

#: From 2 for a two up to 14 for an ace.
RANK_OF: Final = {card: RANKS.index(card[0]) + 2 for card in DECK}

RANK_NAMES: Final = dict(
    enumerate(
        ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")  # noqa: RUF005
        + ("jack", "queen", "king", "ace"),
        start=2,
    )
)
SUIT_NAMES: Final = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}


def card_name(card: Card) -> str:
    """The card as it is spoken: "ten of hearts"."""
    return f"{RANK_NAMES[RANK_OF[card]]} of {SUIT_NAMES[card[1]]}"


def unseen(seen: Iterable[Card | None]) -> list[Card]:
    """The rest of the deck, in deck order."""
    gone = set(seen)
    return [card for card in DECK if card not in gone]
