"""Looks ahead over the face-up cards: how long a run a play begins, and what it gives away."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from cardproto.cards import Card
from cardproto.games.speed import Play, View, fits

Piles = tuple[Card | None, Card | None]


class Prospect(NamedTuple):
    #: The cards that the player can shed in a row, this one included.
    run: int
    #: The other player's longest run before this play, straight after it, and after the whole run.
    theirs_before: int
    theirs_after: int
    theirs_at_end: int
    #: Whether a face-down card turns up.
    reveals: bool


def prospect(play: Play, view: View, seat: int) -> Prospect:
    hand = view.seats[seat]
    rest = _ranks(card for card in hand.tops if card != play.card)
    theirs = _ranks(view.seats[1 - seat].tops)
    before = _plain(view.piles[0]), _plain(view.piles[1])
    after = _cover(before, play.pile, _plain(play.card))
    more, ends = _longest(rest, after)
    return Prospect(
        run=1 + more,
        theirs_before=_longest(theirs, before)[0],
        theirs_after=_longest(theirs, after)[0],
        theirs_at_end=min(_longest(theirs, end)[0] for end in ends),
        reveals=hand.sizes[hand.tops.index(play.card)] > 1,
    )


@lru_cache(maxsize=4096)
def _longest(cards: tuple[Card, ...], piles: Piles) -> tuple[int, frozenset[Piles]]:
    """The longest run that these cards make, and how such a run can leave the piles."""
    best, ends = 0, frozenset({piles})
    for index, card in enumerate(cards):
        for pile, on in enumerate(piles):
            if fits(card, on):
                rest = cards[:index] + cards[index + 1 :]
                more, after = _longest(rest, _cover(piles, pile, card))
                if more + 1 >= best:
                    best, ends = more + 1, after | ends if more + 1 == best else after
    return best, ends


def _cover(piles: Piles, pile: int, card: Card | None) -> Piles:
    return (piles[0], card) if pile else (card, piles[1])


def _plain(card: Card | None) -> Card | None:
    """Suits do not matter, so one suit stands for all and more positions are alike."""
    return card and card[0] + "s"


def _ranks(cards: Iterable[Card | None]) -> tuple[Card, ...]:
    return tuple(sorted(filter(None, map(_plain, cards))))
