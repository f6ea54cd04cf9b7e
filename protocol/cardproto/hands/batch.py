"""The same strengths as `ranking` gives, for thousands of hands at once.

A hand here is one 64-bit number, the sum of its cards' bits: thirteen bits for each suit. This
module imports numpy, so import it only when it is needed.
"""

from collections.abc import Iterable, Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from cardproto.cards import DECK, RANK_OF, RANKS, SUITS, Card
from cardproto.hands import ranking
from cardproto.hands.ranking import ACE, KIND_SHIFT

Numbers = NDArray[np.int64]

_BIT: Final = {card: 1 << 13 * SUITS.index(card[1]) + RANK_OF[card] - 2 for card in DECK}
_ACES: Final = sum(_BIT["A" + suit] for suit in SUITS)
_SETS: Final = np.arange(1 << 13)


def _rank_tables() -> tuple[Numbers, Numbers, Numbers]:
    """For each set of ranks: the bit of the highest, the highest five, and a straight's top."""
    top_bit, top_five, straight = np.zeros((3, len(_SETS)), np.int64)
    for rank in range(2, ACE + 1):
        bit = 1 << rank - 2
        top_bit[bit : 2 * bit] = bit
        top_five[bit : 2 * bit] = rank << 16 | top_five[:bit] >> 4
        if rank >= 5:
            run = 0b11111 << rank - 6 if rank > 5 else 0b1000000001111
            straight[_SETS & run == run] = rank
    return top_bit, top_five, straight


_TOP_BIT, _TOP_FIVE, _STRAIGHT = _rank_tables()
_IS_FLUSH: Final = np.bitwise_count(_SETS) >= 5
#: For each set of the ranks from the ace up to the eight.
_LOW: Final = np.array(
    [
        ranking.low(rank + "c" for place, rank in enumerate("A" + RANKS[:7]) if held >> place & 1)
        for held in range(256)
    ]
)


def bits(cards: Iterable[Card]) -> list[int]:
    return [_BIT[card] for card in cards]


def _suits(hands: Numbers) -> list[Numbers]:
    return [hands >> 13 * suit & 0x1FFF for suit in range(4)]


def _top(ranks: Numbers, count: int, place: int) -> Numbers:
    """The highest `count` ranks, moved to that place in a strength."""
    found: Numbers = _TOP_FIVE[ranks] >> 4 * (5 - count) << 4 * (5 - count - place)
    return found


def strengths(hands: Numbers) -> Numbers:
    c, d, h, s = suits = _suits(hands)
    held = c | d | h | s
    twice = c & d | h & s | (c | d) & (h | s)
    thrice = c & d & (h | s) | h & s & (c | d)
    quads, trips, pair = c & d & h & s, _TOP_BIT[thrice], _TOP_BIT[twice]
    second_pair = _TOP_BIT[twice ^ pair]
    flush = sum((suit * _IS_FLUSH[suit] for suit in suits), np.zeros_like(held))
    run, suited_run = _STRAIGHT[held], _STRAIGHT[flush]
    best_first = (
        (ranking.ROYAL, suited_run == ACE, suited_run << 16),
        (ranking.STRAIGHT_FLUSH, suited_run, suited_run << 16),
        (ranking.QUADS, quads, _top(quads, 1, 0) | _top(held ^ quads, 1, 1)),
        (ranking.FULL_HOUSE, trips * second_pair, _top(trips, 1, 0) | _top(twice ^ trips, 1, 1)),
        (ranking.FLUSH, flush, _TOP_FIVE[flush]),
        (ranking.STRAIGHT, run, run << 16),
        (ranking.TRIPS, trips, _top(trips, 1, 0) | _top(held ^ trips, 2, 1)),
        (ranking.TWO_PAIR, second_pair, _top(twice, 2, 0) | _top(held ^ pair ^ second_pair, 1, 2)),
        (ranking.PAIR, pair, _top(pair, 1, 0) | _top(held ^ pair, 3, 1)),
    )
    return np.select(
        [made != 0 for _, made, _ in best_first],
        [kind << KIND_SHIFT | ranks for kind, _, ranks in best_first],
        _TOP_FIVE[held],
    )


def short_deck_strengths(hands: Numbers) -> Numbers:
    """The ace also lies just below the six, and a flush beats a full house."""
    aces = hands & _ACES
    power, lower = strengths(hands), strengths(hands ^ aces | aces >> ACE - 5)
    runs = np.isin(lower >> KIND_SHIFT, (ranking.STRAIGHT, ranking.STRAIGHT_FLUSH))
    power = np.where(runs, np.maximum(power, lower), power)
    kind = power >> KIND_SHIFT
    rise = (kind == ranking.FLUSH).astype(np.int64) - (kind == ranking.FULL_HOUSE)
    found: Numbers = power + (rise << KIND_SHIFT)
    return found


def lows(hands: Numbers) -> Numbers:
    c, d, h, s = _suits(hands)
    held = c | d | h | s
    found: Numbers = _LOW[(held & 0x7F) << 1 | held >> 12]
    return found


def mean_share(
    known: Sequence[Sequence[Card]],
    board: Sequence[Card],
    stock: Sequence[Card],
    sizes: tuple[int, int],
    high_low: bool,
    samples: int,
    seed: int,
) -> float:
    """The first hand's share of the pot, with each hand and the board dealt up to their `sizes`."""
    decks = np.random.default_rng(seed).permuted(np.tile(bits(stock), (samples, 1)), axis=1)
    dealt = sizes[1] - len(board)
    common = decks[:, :dealt].sum(axis=1) + sum(bits(board))
    hands = np.empty((len(known), samples), np.int64)
    for hand, cards in zip(hands, known, strict=True):
        first, dealt = dealt, dealt + sizes[0] - len(cards)
        hand[:] = common + decks[:, first:dealt].sum(axis=1) + sum(bits(cards))
    share = _part(strengths(hands))
    if high_low:
        low = lows(hands)
        share = np.where(low.any(axis=0), (share + _part(low)) / 2, share)
    return float(share.mean())


def _part(powers: Numbers) -> NDArray[np.float64]:
    winners = powers == powers.max(axis=0)
    part: NDArray[np.float64] = winners[0] / winners.sum(axis=0)
    return part
