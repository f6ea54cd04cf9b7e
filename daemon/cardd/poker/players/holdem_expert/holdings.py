"""The 1,326 pairs of cards. A range is a weight for each of them."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Final

import numpy as np

from cardd.poker.players.arrays import Flags, Floats, Ints
from cardproto.cards import DECK, Card
from cardproto.hands import VARIANTS, batch

#: Places in the deck, the lower card first.
CARDS: Final = np.array(list(combinations(range(len(DECK)), 2)))
RANKS, SUITS = divmod(CARDS, 4)
CARD_BITS: Final = np.array(batch.bits(DECK), np.int64)
BITS: Final = CARD_BITS[CARDS].sum(axis=1)
_NUMBERS: Final = {int(bits): number for number, bits in enumerate(BITS)}


def mask(cards: Iterable[Card]) -> int:
    return sum(batch.bits(cards))


def number_of(cards: Iterable[Card]) -> int:
    return _NUMBERS[mask(cards)]


def stock(variant: str, seen: Sequence[Card]) -> Ints:
    """The bits of each card that may yet come."""
    return np.array(batch.bits(c for c in VARIANTS[variant].deck if c not in seen), np.int64)


def possible(variant: str, seen: Sequence[Card]) -> Flags:
    found: Flags = (BITS & ~stock(variant, seen).sum()) == 0
    return found


def strengths(variant: str, boards: Ints, hands: Ints = BITS) -> Ints:
    """By whole board and hand. 0 where they share a card."""
    ranked = batch.short_deck_strengths if variant == "short_deck" else batch.strengths
    boards = boards[:, None]
    return np.where(boards & hands, 0, ranked(boards | hands)).astype(np.int32)


def quantiles(powers: Ints, weights: Floats) -> Floats:
    """For each row of strengths, the share of the weight that each beats, with ties as half."""
    found = np.empty(powers.shape, np.float32)
    for row, power in zip(found, powers, strict=True):
        _, place = np.unique(power, return_inverse=True)
        level = np.bincount(place, weights * (power > 0))
        row[:] = ((level.cumsum() - level / 2) / max(level.sum(), 1e-30))[place]
    return found
