"""What hands that are all face up can expect from the cards still to come.

It counts every way that they can fall where those are few, and otherwise samples them, always
alike. This module imports numpy, so import it only when it is needed.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from math import comb
from typing import Final

import numpy as np

from cardproto.cards import Card
from cardproto.hands import batch, judging
from cardproto.hands.batch import Numbers
from cardproto.hands.variants import Rules

Cards = tuple[Card, ...]
#: How many hands are ranked: where numpy does it, and where each takes a call.
_MANY, _FEW = 16_000, 1000
_SEED: Final = 1


def shares(
    rules: Rules, hands: tuple[Cards, ...], board: Cards, dead: Cards, among: Sequence[int]
) -> list[float]:
    """The mean share of a pot for each hand that `among` names. `dead` cards cannot come."""
    highs, lows = (powers[list(among)] for powers in _powers(rules, hands, board, dead))
    share = _parts(highs)
    if rules.high_low:
        share = np.where(lows.any(axis=0), (share + _parts(lows)) / 2, share)
    return [float(mean) for mean in share.mean(axis=1)]


def _parts(powers: Numbers) -> np.ndarray:
    winners = powers == powers.max(axis=0)
    parts: np.ndarray = winners / winners.sum(axis=0)
    return parts


@lru_cache(maxsize=4)
def _powers(
    rules: Rules, hands: tuple[Cards, ...], board: Cards, dead: Cards
) -> tuple[Numbers, Numbers]:
    """High and low, by hand and by run-out."""
    placed = {*board, *dead, *(card for hand in hands for card in hand)}
    stock = [card for card in rules.deck if card not in placed]
    common, own = rules.board_size - len(board), len(rules.face_up) - len(hands[0])
    if common < 0 or own * len(hands) > len(stock):  # In stud, the last card is one for all.
        common, own = common + 1, own - 1
    most = (_MANY if rules.plain else _FEW) // len(hands)
    picks = _run_outs(len(stock), common + own * len(hands), most, ordered=own > 0)
    starts = [common + own * place for place in range(len(hands))]
    if rules.plain:
        coming = np.array(batch.bits(stock), np.int64)[picks]
        table = coming[:, :common].sum(axis=1) + sum(batch.bits(board))
        whole = np.array(
            [
                table + coming[:, start : start + own].sum(axis=1) + sum(batch.bits(hand))
                for hand, start in zip(hands, starts, strict=True)
            ]
        )
        return batch.strengths(whole), batch.lows(whole)
    found = []
    for row in picks.tolist():
        cards = tuple(stock[pick] for pick in row)
        full = board + cards[:common]
        held = [hand + cards[at : at + own] for hand, at in zip(hands, starts, strict=True)]
        found.append(
            [(judging.power(rules, h, full), judging.low_power(rules, h, full)) for h in held]
        )
    highs, lows = np.array(found, np.int64).T
    return highs, lows


def _run_outs(stock: int, count: int, most: int, *, ordered: bool) -> Numbers:
    """Rows of so many different places in the stock."""
    if not ordered and comb(stock, count) <= 2 * most:
        return np.array(list(combinations(range(stock), count)), np.int64)
    rng, rows = np.random.default_rng(_SEED), np.arange(most)
    decks = np.tile(np.arange(stock, dtype=np.int8), (most, 1))
    for place in range(count):
        other = rng.integers(place, stock, most)
        decks[:, place], decks[rows, other] = decks[rows, other], decks[:, place].copy()
    return decks[:, :count].astype(np.int64)
