"""The rankings in which the lowest hand wins. As with any power, the greater number is better."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import Final

from cardproto.cards import DECK, RANK_OF, Card
from cardproto.hands import ranking
from cardproto.hands.ranking import ACE, KIND_SHIFT, pack, ranks_of, strength

#: More than any strength.
WORST: Final = 16 << KIND_SHIFT
ACE_LOW: Final = {card: RANK_OF[card] % ACE or 1 for card in DECK}

_BADUGI_ORDER: Final = {card: -64 * ACE_LOW[card] + place for place, card in enumerate(DECK)}
_KIND_OF_SHAPE: Final = {
    (2, 1): ranking.PAIR,
    (2, 2): ranking.TWO_PAIR,
    (3, 1): ranking.TRIPS,
    (3, 2): ranking.FULL_HOUSE,
    (4, 1): ranking.QUADS,
}
_NO_WHEEL: Final = {ranking.STRAIGHT: ranking.RUNT, ranking.STRAIGHT_FLUSH: ranking.FLUSH}


def ace_to_five(cards: Iterable[Card]) -> int:
    """Of the best five. Aces are low, and only pairs count against a hand."""
    return _ace_to_five(tuple(sorted([ACE_LOW[card] for card in cards])))


@cache
def _ace_to_five(ranks: tuple[int, ...]) -> int:
    if len(different := sorted(set(ranks))) >= 5:
        return WORST - pack(ranking.RUNT, different[4::-1])
    return WORST - min(map(_paired, combinations(ranks, min(5, len(ranks)))))


def _paired(ranks: tuple[int, ...]) -> int:
    groups = sorted(set(ranks), key=lambda rank: (ranks.count(rank), rank), reverse=True)
    first, second, *_ = *map(ranks.count, groups), 1, 1
    return pack(_KIND_OF_SHAPE.get((first, second), ranking.RUNT), groups)


def deuce_to_seven(cards: Sequence[Card]) -> int:
    """The usual order turned round. Aces are always high, so A-5-4-3-2 is no straight."""
    power = strength(cards)
    if power >> KIND_SHIFT in _NO_WHEEL and ranks_of(power) == [5]:
        power = pack(_NO_WHEEL[power >> KIND_SHIFT], (ACE, 5, 4, 3, 2))
    return WORST - power


def badugi(cards: Sequence[Card]) -> int:
    """More cards of different ranks and suits beat fewer, and then lower ones higher."""
    best = badugi_cards(cards)
    return (len(best) + 1 << KIND_SHIFT) - pack(0, [ACE_LOW[card] for card in best])


def badugi_cards(cards: Sequence[Card]) -> tuple[Card, ...]:
    """Those that play, the highest first."""
    return _badugi_cards(tuple(sorted(cards, key=_BADUGI_ORDER.__getitem__)))


# Sampling a draw meets the same few low cards again and again.
@lru_cache(maxsize=8192)
def _badugi_cards(order: tuple[Card, ...]) -> tuple[Card, ...]:
    for size in range(len({card[1] for card in order}), 0, -1):
        hands = [some for some in combinations(order, size) if len(set("".join(some))) == 2 * size]
        if hands:
            return min(hands, key=lambda hand: [*map(ACE_LOW.__getitem__, hand)])
    return ()
