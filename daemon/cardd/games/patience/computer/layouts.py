"""Finds high-scoring layouts of 25 or 30 cards, by a tabu search of several at once.

A layout lists cards by their place in `DECK`: the grid row by row, then any spare cards.
"""

from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import Final

import numpy as np
from numpy.typing import NDArray

from cardproto.cards import DECK, RANKS, SUITS
from cardproto.games.patience import CELLS, POINTS, SIDE
from cardproto.games.patience.grid import STRAIGHTS, hand

Layout = tuple[int, ...]
Numbers = NDArray[np.int32]

#: Any five ranks that one deck can hold add up to a number of their own.
_RANK_KEYS: Final = (0, 1, 5, 22, 94, 312, 992, 2422, 5624, 12522, 19998, 43258, 79415)
_FLUSHES_AT: Final = SIDE * _RANK_KEYS[-1] + 1
_RANKS: Final = np.repeat(np.array(_RANK_KEYS, np.int32), len(SUITS))
_SUITS: Final = np.tile(np.array((1, 8, 64, 512), np.int32), len(RANKS))

#: By way (row or column), cell and cell: whether a swap of the two changes the first one's line.
_ROW, _COLUMN = np.divmod(np.arange(CELLS), SIDE)
_APART: Final = np.ones((2, CELLS, CELLS + SIDE), np.int8)
_APART[:, :, :CELLS] = [line[:, None] != line for line in (_ROW, _COLUMN)]
_LINE_OF: Final = np.array([_ROW, SIDE + _COLUMN])

#: How many steps a card rests after it has moved, so that the search does not just undo itself.
_REST: Final = 2
_NOISE: Final = 1.0


@cache
def _points() -> NDArray[np.int8]:
    """A full line's points by its sum of rank keys, and from `_FLUSHES_AT` those of one suit."""
    table = np.zeros(2 * _FLUSHES_AT, np.int8)
    for ranks in combinations_with_replacement(range(len(RANKS)), SIDE):
        if ranks[0] != ranks[-1]:
            key = sum(_RANK_KEYS[rank] for rank in ranks)
            mixed = (RANKS[rank] + suit for rank, suit in zip(ranks, "cdhsc", strict=True))
            table[key] = POINTS[hand(tuple(mixed))]
            if len(set(ranks)) == SIDE:
                table[_FLUSHES_AT + key] = POINTS[hand(tuple(RANKS[rank] + "c" for rank in ranks))]
    return table


def _sums(keys: Numbers) -> Numbers:
    grids = keys[:, :CELLS].reshape(-1, SIDE, SIDE)
    return np.concatenate([grids.sum(2, np.int32), grids.sum(1, np.int32)], 1)


def appraise(layouts: Numbers) -> tuple[Numbers, Numbers]:
    """Each layout's score, and by cell and cell what a swap would add to it."""
    count, size = layouts.shape
    ranks, suits = _RANKS[layouts], _SUITS[layouts]
    rank_sums, suit_sums = _sums(ranks), _sums(suits)
    lines = _points()[rank_sums + _FLUSHES_AT * np.isin(suit_sums, SIDE * _SUITS[:4])]
    # For each cell's row and column: the four other cards, and then each card as the fifth.
    other_ranks = rank_sums[:, _LINE_OF] - ranks[:, None, :CELLS]
    other_suits = suit_sums[:, _LINE_OF] - suits[:, None, :CELLS]
    keys = other_ranks[..., None] + ranks[:, None, None]
    keys[other_suits[..., None] == (SIDE - 1) * suits[:, None, None]] += _FLUSHES_AT
    changes = (_points().take(keys) - lines[:, _LINE_OF, None]) * _APART[..., :size]
    gains = np.zeros((count, size, size), np.int32)
    gains[:, :CELLS] = changes[:, 0] + changes[:, 1]
    return lines.sum(1, np.int32), gains + gains.transpose(0, 2, 1)


@lru_cache(maxsize=256)
def best_layouts(cards: frozenset[int], searches: int, steps: int) -> list[tuple[int, Layout]]:
    """The best of each search, after its score, the highest first.

    The same cards give the same answer however they lie, so a player who thinks afresh before
    each swap keeps to one plan.
    """
    rng = np.random.default_rng(sorted(cards))
    layouts = np.array([_opening(cards, rng) for _ in range(searches)], np.int32)
    size, each = len(cards), np.arange(searches)
    best, best_scores = layouts.copy(), np.zeros(searches, np.int32)
    moved = np.full((searches, size), -_REST - 1)
    noise = _NOISE * rng.gumbel(size=(steps + searches, size, size)).astype(np.float32)
    idle = np.tri(size, dtype=bool)
    idle[CELLS:] = True
    noise[:, idle] = -np.inf
    for step in range(steps):
        scores, gains = appraise(layouts)
        better = scores > best_scores
        best[better], best_scores[better] = layouts[better], scores[better]
        resting = (step - moved <= _REST) * np.float32(1000)
        appeal = noise[step : step + searches] - resting[:, None] - resting[..., None]
        np.add(appeal, gains, out=appeal, casting="unsafe")
        a, b = np.divmod(appeal.reshape(searches, -1).argmax(1), size)
        layouts[each, a], layouts[each, b] = layouts[each, b], layouts[each, a]
        moved[each, a] = moved[each, b] = step
    return sorted(zip(best_scores.tolist(), map(tuple, best.tolist()), strict=True), reverse=True)


def _opening(cards: frozenset[int], rng: np.random.Generator) -> list[int]:
    """A start with straight flushes and straights for columns, since swaps seldom stumble on them.

    The ranks of a straight all differ when counted in fives. Each has its row by that count, so
    that cards of one rank meet.
    """
    left: list[int] = rng.permutation(sorted(cards)).tolist()
    wishes = [(run, suit) for run in STRAIGHTS for suit in SUITS if rng.random() < 0.8]
    wishes = [wishes[place] for place in rng.permutation(len(wishes))]
    wishes += [(STRAIGHTS[run], SUITS) for run in rng.integers(len(STRAIGHTS), size=12)]
    columns: list[list[int]] = []
    for run, suits in wishes:
        found = {DECK[c][0]: c for c in left if DECK[c][0] in run and DECK[c][1] in suits}
        if len(found) == SIDE and len(columns) < SIDE:
            columns.append(sorted(found.values(), key=lambda card: card // len(SUITS) % SIDE))
            left = [card for card in left if card not in columns[-1]]
    while len(columns) < SIDE:
        columns.append([left.pop() for _ in range(SIDE)])
    return [card for row in zip(*columns, strict=True) for card in row] + left
