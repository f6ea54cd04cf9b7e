"""What a seat may do. The legal moves, the check of a move and the buttons all come from this."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product, starmap
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from cardd.kit.zones import Zone
from cardproto.kit import ONLY_A_CARD, PARTS, Move


class Offer(Struct, gc=False):
    """A kind of move, with the values that each of its parts may have.

    `Offer("ask", rank=ranks, player=others)` is carried out by `on_ask(seat, rank, player)`. An
    offer with an empty list is not open.
    """

    do: str
    #: For its button. The default is made from `do`.
    label: str = ""
    card: Sequence[str] | None = None
    cards: Sequence[str] | None = None
    rank: Sequence[str] | None = None
    suit: Sequence[str] | None = None
    tricks: Sequence[int] | None = None
    number: Sequence[int] | None = None
    player: Sequence[int] | None = None
    #: How many of the `cards` are chosen, or the least and the most.
    count: int | tuple[int, int] = 1
    #: The zone that holds the cards, if that is not the seat's hand. For an offer with no parts, a
    #: zone that is pressed in place of a button.
    on: Zone | None = None
    prompt: str = ""
    why_not: str = ""
    #: How the move is told, where "{seat} plays {card}." and its like will not do. With None
    #: it is not told, and the game's own method says what happened.
    says: str | None = ""
    #: Tricks or numbers that a rule forbids just now. They are shown dimmed, with `why_not`.
    barred: Sequence[int] = ()

    def parts(self) -> dict[str, Sequence[Any]]:
        given = zip(PARTS, astuple(self)[2:], strict=False)
        return {name: values for name, values in given if values is not None}

    @property
    def counts(self) -> range:
        least, most = (self.count, self.count) if isinstance(self.count, int) else self.count
        return range(least, min(most, len(self.cards or ())) + 1)

    @property
    def is_open(self) -> bool:
        if self.cards is not None and not self.counts:
            return False
        return all(self.parts().values())

    def moves(self) -> Iterator[Move]:
        """Each once, though two decks may put a card in a list twice."""
        parts: dict[str, Any] = {name: dict.fromkeys(each) for name, each in self.parts().items()}
        if self.cards is not None:
            sets = (each for count in self.counts for each in combinations(self.cards, count))
            parts["cards"] = dict.fromkeys(sets)
        # A move's fields are given by their places, which is much the quickest way to make many.
        return starmap(Move, product([self.do], *[parts.get(name, [None]) for name in PARTS]))

    def any_move(self, rng: Random) -> Move:
        if self.card and astuple(self)[3:9] == ONLY_A_CARD:
            return Move(self.do, self.card[int(rng.random() * len(self.card))])
        chosen: dict[str, Any] = {}
        for name, values in self.parts().items():
            if name == "cards":
                chosen[name] = tuple(rng.sample(values, rng.choice(self.counts)))
            else:
                chosen[name] = values[int(rng.random() * len(values))]
        return Move(self.do, **chosen)

    def allows(self, move: Move) -> bool:
        parts, chosen = self.parts(), move.parts()
        if move.do != self.do or parts.keys() != chosen.keys():
            return False
        if (cards := chosen.pop("cards", None)) is not None:
            offered = list(parts["cards"])
            if len(cards) not in self.counts:
                return False
            if any(cards.count(card) > offered.count(card) for card in cards):
                return False
        return all(value in list(parts[name]) for name, value in chosen.items())
