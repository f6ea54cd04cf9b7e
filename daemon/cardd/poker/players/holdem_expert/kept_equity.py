"""How much of its equity a holding keeps through the betting still to come.

Its share of the pot is `equity * (base + slope * equity)`. Training fits the two to solved flops.
Those have two players. In a crowd it takes a big hand to win, so there what the fit makes of a
holding's ranks counts for less, and its punch takes the place of that.
"""

from collections.abc import Sequence
from functools import cache
from typing import Final

import numpy as np

from cardd.poker.players.arrays import Floats
from cardd.poker.players.holdem_expert import holdings, tables
from cardd.poker.players.holdem_expert.kinds import Kinds, kinds_on
from cardd.poker.players.holdem_expert.spots import RIVER, Spot

#: Pots left to bet. There is a fit for each but the first, and those between are blended.
DEPTHS: Final = (0, 1, 3, 8, 25)
#: A fit has a number for the equity, one for the position, and then one for each trait.
EQUITY, POSITION, TRAITS = 0, 1, slice(2, None)
WIDTH: Final = 14
#: By trait, whether it is one of those that make flushes and straights.
_DRAWING: Final = np.isin(range(WIDTH - 2), (1, 2, 3))
#: By fit, how many pots more a sure winner takes from a crowd than its equity. It is a judgement:
#: with eight pots left to bet, a set wins about two and a half.
_PAID_OFF: Final = np.array([0.8, 1.8, 3.0, 3.6])


def depth_blend(places: Sequence[tuple[Spot, int]]) -> Floats:
    """By place and fit. A short stack cannot win what the deeper ones have left to bet."""
    depths = []
    for spot, seat in places:
        limits, behind = spot.prices.limits, min(spot.behind, spot.stacks[seat])
        depths.append((min(behind, 4 * limits[RIVER]) if limits else behind) / spot.pot)
    knots = np.log1p(DEPTHS)
    return np.array([np.interp(np.log1p(depths), knots, row) for row in np.eye(len(knots))[1:]]).T


@cache
def traits(variant: str) -> Floats:
    """By trait and kind, before the flop."""
    kinds = kinds_on(variant, ())
    low, high = holdings.RANKS.T / 12
    suited, pair = holdings.SUITS[:, 0] == holdings.SUITS[:, 1], low == high
    joined = np.maximum(0, 1 - (high - low) * 3) * ~pair
    found = [
        *(np.ones(len(low)), suited, suited * high, joined, high, low, high * low),
        *(pair, pair * high, pair * high**4, (high == 1) & ~pair, (low >= 8 / 12) & ~pair),
    ]
    return np.array([kinds.gather(trait.astype(np.float32)) / kinds.sizes for trait in found])


def terms(kinds: Kinds, places: Sequence[tuple[Spot, int]]) -> tuple[Floats, Floats]:
    """The base and the slope, by kind, for each seat at the end of a round."""
    spots = [spot for spot, _ in places]
    variant, street = spots[0].prices.variant, spots[0].street
    blend = depth_blend(places) * (RIVER - street) / RIVER
    fits = blend @ tables.starts(variant).keeping
    counts = np.array([len(spot.live) for spot in spots])
    order = np.array([spot.live.index(seat) for spot, seat in places])
    late = fits[:, POSITION] * (2 * order / np.maximum(counts - 1, 1) - 1)
    base = np.outer(1 + late - fits[:, EQUITY] / counts, np.ones(len(kinds.equity)))
    if not street:
        heads_up = 1 / np.maximum(counts - 1, 1) ** 2
        weights = fits[:, TRAITS] * np.where(_DRAWING, 1, heads_up[:, None])
        base += weights @ traits(variant)
        base += np.outer((1 - heads_up) * (blend @ _PAID_OFF), tables.starts(variant).punch)
    slope = np.outer(fits[:, EQUITY] - late, np.ones(len(kinds.equity)))
    return np.maximum(base, 0.05).astype(np.float32), slope.astype(np.float32)
