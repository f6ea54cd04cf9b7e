"""One hand as a site tells it, in the same shape whatever the format of the file."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Final, Literal, NamedTuple

from cardd.poker.history.text_files import broken
from cardproto import fields
from cardproto.cards import DECK, Card

NOTHING: Final = Decimal(0)
#: The pattern of a sum, with any currency before or after it. `amount` reads what it matches.
SUM: Final = r"(?:[A-Z]{0,2}[^\w\s()\[\]|:-] ?)?\d(?:[\d.,]*\d)?[€₽]?"

_NUMBER: Final = re.compile(r"\d(?:[\d.,]*\d)?")
_WITH_A_POINT: Final = re.compile(r"(?:\d{1,3}(?:,\d{2,3})*,\d{3}|\d+)(?:\.\d{1,6})?")
_WITH_A_COMMA: Final = re.compile(r"(?:\d{1,3}(?:\.\d{3})+|\d+),\d{1,2}")
_MOST_CHIPS: Final = 10**15
_SUIT_LETTERS: Final = str.maketrans("♣♦♥♠,", "cdhs ", "\ufe0f")
_CARD_OF: Final = {card.lower(): card for card in DECK}


class Player(NamedTuple):
    seat: int
    stack: Decimal


class Post(NamedTuple):
    """A bet that was made before the cards came.

    A `dead` one goes to the pot like an ante. The others are live, and each is all that its player
    then has in front of them. A `late` one is the price of coming in out of turn.
    """

    name: str
    kind: Literal["ante", "dead", "small", "big", "late", "straddle"]
    amount: Decimal


class Deed(NamedTuple):
    """One player's turn. A bet is a `raise` from nothing."""

    #: The file's own words, to be quoted if they cannot be followed.
    line: str
    #: Counted from 0. It means nothing in a game with draws.
    street: int
    name: str
    kind: Literal["fold", "check", "call", "raise", "bring_in", "draw"]
    #: Chips, or in a draw the number of cards.
    amount: Decimal = NOTHING
    #: Whether the amount is all that the player has put in on this street, and not what is added.
    is_total: bool = False
    thrown: tuple[Card, ...] = ()


@dataclass
class Transcript:
    #: One of `VARIANTS`.
    variant: str
    #: By name. Some may be sitting the hand out.
    players: dict[str, Player] = field(default_factory=dict)
    #: The number of the button's seat, which may be empty.
    button: int | None = None
    #: The blinds or, at a fixed limit, the two bets, where the file states them.
    stakes: tuple[Decimal, ...] = ()
    #: The most that a player can lose in the hand.
    cap: Decimal | None = None
    #: What is written before a sum. It is empty for chips.
    currency: str = ""
    tournament: bool = False
    #: Whether a player may bet more than they have, as at our own tables that play on credit.
    allows_debt: bool = False
    #: There were two boards while the betting went on.
    double_board: bool = False
    posts: list[Post] = field(default_factory=list)
    deeds: list[Deed] = field(default_factory=list)
    #: The whole board of each run.
    boards: list[list[Card]] = field(default_factory=lambda: [[]])
    #: By name, the cards of each deal that the file's owner saw.
    dealt: dict[str, list[tuple[Card, ...]]] = field(default_factory=dict)
    #: By name, cards that came to light in any other way, and who showed theirs to claim the pot.
    seen: dict[str, tuple[Card, ...]] = field(default_factory=dict)
    showed: set[str] = field(default_factory=set)
    collected: dict[str, Decimal] = field(default_factory=dict)
    #: All that the house took from the pot, and what it put in. None if the file does not say.
    rake: Decimal | None = None
    added: Decimal = NOTHING
    #: By name, what was won or lost beside the pot: from other players, and from the house.
    side_bets: dict[str, Decimal] = field(default_factory=dict)
    insurance: dict[str, Decimal] = field(default_factory=dict)
    #: Those who sold their share of the pot to the house.
    cashed_out: set[str] = field(default_factory=set)

    def seat(self, name: str, number: int, stack: Decimal) -> None:
        if name in self.players:
            raise broken(f"Two players are called {fields.quoted(name)}.")
        self.players[name] = Player(number, stack)

    def see(self, name: str, cards: tuple[Card, ...]) -> None:
        """A hand may be turned up one card at a time, or more than once."""
        self.seen[name] = tuple(dict.fromkeys(self.seen.get(name, ()) + cards))

    def lay(self, run: int, street: int, cards: tuple[Card, ...]) -> None:
        """The flop, turn or river of a run. A later run begins as the one before it did."""
        before, count = (0, 3) if street == 1 else (street + 1, 1)
        if run == len(self.boards):
            self.boards.append(self.boards[-1][:before])
        if run >= len(self.boards) or len(self.boards[run]) != before or len(cards) < count:
            raise broken("A card of the board is missing, or is dealt twice.")
        self.boards[run] += cards[-count:]


def credit(sums: dict[str, Decimal], name: str, more: Decimal) -> None:
    sums[name] = sums.get(name, NOTHING) + more


def amount(text: str) -> Decimal:
    """Reads "$1,250.50" or "12,50€". Three digits after a comma are thousands."""
    digits = found.group() if (found := _NUMBER.search(text)) else ""
    if _WITH_A_POINT.fullmatch(digits):
        return within_bounds(Decimal(digits.replace(",", "")))
    if _WITH_A_COMMA.fullmatch(digits):
        return within_bounds(Decimal(digits.replace(".", "").replace(",", ".")))
    raise broken(f"{fields.quoted(text)} is not a sum, such as 2.50 or 5,000.")


def within_bounds(chips: Decimal) -> Decimal:
    if not chips.is_finite() or not 0 <= chips <= _MOST_CHIPS:
        raise broken(f"A sum must be from 0 to {_MOST_CHIPS:,}.")
    return chips


def cards_in(text: str) -> tuple[Card, ...]:
    """Reads "Th 9c" or "10♥, 9♣"."""
    words = text.lower().translate(_SUIT_LETTERS).replace("10", "t").split()
    for word in words:
        if word not in _CARD_OF:
            raise broken(f"{fields.quoted(word)} is not a card.")
    return tuple(_CARD_OF[word] for word in words)
