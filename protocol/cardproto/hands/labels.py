"""Five cards as a draw player sees them: four-card hands, their order, and what to throw."""

from collections.abc import Sequence
from functools import cache
from typing import Final

from cardproto.cards import RANK_OF, Card
from cardproto.hands.ranking import (
    ACE,
    KIND_SHIFT,
    PAIR,
    RUNT,
    STRAIGHT,
    best_five,
    label_of,
    strength,
)

_FIVES: Final = [{ACE, 2, 3, 4, 5}, *(set(range(low, low + 5)) for low in range(2, 11))]
_OPEN_FOURS: Final = [set(range(low, low + 4)) for low in range(2, 11)]
_FOURS: Final = [{ACE, 2, 3, 4}, *_OPEN_FOURS, {11, 12, 13, ACE}]


@cache
def _straight_draw(ranks: frozenset[int]) -> tuple[str, set[int]] | None:
    for four in reversed(_OPEN_FOURS):
        if four <= ranks:
            return "outside_straight", four
    for five in reversed(_FIVES):
        if len(five & ranks) == 4:
            return "inside_straight", five & ranks
    return None


def four_card_hand(cards: Sequence[Card]) -> tuple[str, tuple[Card, ...]] | None:
    """The label and the cards of a four-card hand, if that is the best label for these five."""
    kind = strength(cards) >> KIND_SHIFT
    if kind > PAIR or len(cards) != 5:
        return None
    suits = [card[1] for card in cards]
    for suit in suits[:2]:
        if suits.count(suit) == 4:
            four = tuple(card for card in cards if card[1] == suit)
            in_a_row = {RANK_OF[card] for card in four} in _FOURS
            return "baby_straight_flush" if in_a_row else "baby_flush", four
    by_rank = {RANK_OF[card]: card for card in cards}
    draw = _straight_draw(frozenset(by_rank))
    if draw is None or (kind == PAIR and draw[0] == "inside_straight"):
        return None
    return draw[0], tuple(card for rank, card in by_rank.items() if rank in draw[1])


def label(cards: Sequence[Card], *, before_draw: bool = False) -> str:
    """The kind of hand, such as "two_pair". Four-card hands count only before the draw."""
    if before_draw and (four := four_card_hand(cards)):
        return four[0]
    return label_of(strength(cards))


def _highest_first(cards: Sequence[Card]) -> list[Card]:
    return sorted(cards, key=lambda card: (RANK_OF[card], card), reverse=True)


def arranged(cards: Sequence[Card], *, before_draw: bool = False) -> tuple[Card, ...]:
    """The cards in the order to show them: those that make the label, then the rest."""
    if before_draw and (four := four_card_hand(cards)):
        made = _highest_first(four[1])
        if "straight" in four[0] and RANK_OF[made[0]] == ACE and RANK_OF[made[1]] <= 5:
            made[1:] = made[:0:-1]
    else:
        made = list(best_five(cards))
    return (*made, *_highest_first([card for card in cards if card not in made]))


def book_discard(cards: Sequence[Card]) -> tuple[Card, ...]:
    """What the book throws: keep what is made, else four to a good draw, else the two highest."""
    kind = strength(cards) >> KIND_SHIFT
    if kind >= STRAIGHT:
        return ()
    if kind > RUNT:
        ranks = [card[0] for card in cards]
        return tuple(card for card in cards if ranks.count(card[0]) == 1)
    four = four_card_hand(cards)
    if four and four[0] != "inside_straight":
        return tuple(card for card in cards if card not in four[1])
    return tuple(_highest_first(cards)[2:])
