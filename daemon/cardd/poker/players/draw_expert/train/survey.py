"""How often each bucket is dealt, counted, and what it becomes in each kind of draw, sampled."""

from itertools import chain, combinations
from typing import Final, NamedTuple

import numpy as np

from cardd.poker.players.arrays import Floats, Ints
from cardd.poker.players.draw_expert.buckets import COUNTS, bucket_name, discards
from cardproto.cards import DECK
from cardproto.hands import book_discard, strength

_DRAWS: Final = 40_000


class Survey(NamedTuple):
    names: list[str]
    #: By bucket: its chance of being dealt, and how many cards the book draws to it.
    dealt: Floats
    book: Ints
    #: Every strength that five cards can have, the weakest first.
    strengths: Ints
    #: By cards drawn, bucket and strength: the chance of ending there.
    becomes: Floats

    def graded(self, floors: Ints) -> Floats:
        """`becomes`, summed into the grades that `floors` mark off."""
        starts = np.searchsorted(self.strengths, [0, *floors])
        return np.add.reduceat(self.becomes, starts, axis=2)


def _patterns(hands: Ints, of_a_suit: int) -> Ints:
    """Equal for hands of the same ranks, unless so many of a suit tell them apart."""
    ranks, suits = np.divmod(hands, 4)
    pattern: Ints = (5**ranks).sum(axis=1) << 13
    for suit in range(4):
        held = suits == suit
        rows = held.sum(axis=1) >= of_a_suit
        pattern[rows] += (held[rows] << ranks[rows]).sum(axis=1)
    return pattern


def _cards(hand: Ints) -> list[str]:
    return [DECK[number] for number in hand]


def _drawn(hands: Ints, thrown: Ints, rng: np.random.Generator) -> Ints:
    """The hands after a draw, less those that were sent a card which was not in the stock."""
    seen = np.hstack([hands, rng.integers(0, len(DECK), thrown.shape)])
    possible = (np.diff(np.sort(seen, axis=1), axis=1) > 0).all(axis=1)
    np.put_along_axis(seen, thrown, seen[:, 5:].copy(), axis=1)
    return seen[possible, :5]


def survey() -> Survey:
    rng = np.random.default_rng(0)
    every = np.fromiter(chain.from_iterable(combinations(range(len(DECK)), 5)), np.int8)
    # Shuffled, so that the hand which stands for each pattern has ordinary suits.
    every = every.reshape(-1, 5)[rng.permutation(len(every) // 5)].astype(np.int64)
    _, first, ways = np.unique(_patterns(every, 4), return_index=True, return_counts=True)
    hands = every[first]
    cards = [_cards(hand) for hand in hands]
    patterns, first = np.unique(_patterns(hands, 5), return_index=True)
    strengths, place = np.unique([strength(cards[row]) for row in first], return_inverse=True)
    names, buckets = np.unique([bucket_name(hand) for hand in cards], return_inverse=True)

    becomes = np.zeros((COUNTS, len(names), len(strengths)))
    book = np.zeros(len(names), np.int64)
    for bucket in range(len(names)):
        rows = np.flatnonzero(buckets == bucket)
        book[bucket] = len(book_discard(cards[rows[0]]))
        picks = rng.choice(len(rows), _DRAWS, p=ways[rows] / ways[rows].sum())
        for count in range(COUNTS):
            thrown = [[cards[row].index(c) for c in discards(cards[row], count)] for row in rows]
            final = _drawn(hands[rows[picks]], np.array(thrown, np.int64)[picks], rng)
            found = place[np.searchsorted(patterns, _patterns(final, 5))]
            becomes[count, bucket] = np.bincount(found, minlength=len(strengths)) / len(found)
    dealt = np.bincount(buckets, ways) / ways.sum()
    return Survey(names.tolist(), dealt, book, strengths, becomes)
