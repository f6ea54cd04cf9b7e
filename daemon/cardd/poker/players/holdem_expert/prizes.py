"""What chips are worth. In a tournament, those won count for less than those lost."""

from functools import lru_cache
from typing import Final, NamedTuple

import numpy as np

from cardd.games.computer import Prizes
from cardd.poker.players.arrays import Floats
from cardd.poker.players.holdem_expert.spots import Spot

#: The stacks at which the worth is worked out, as multiples of the player's own.
_POINTS: Final = np.array([0, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 3, 5, 10])
_FINISHES: Final = 2000


class _Curve(NamedTuple):
    gains: Floats
    worths: Floats


class Worth:
    """Turns a seat's gain over the hand into what it is worth, in chips at the present rate."""

    def __init__(self, spot: Spot, prizes: Prizes | None) -> None:
        self._stacks = tuple(map(sum, zip(spot.stacks, spot.staked, strict=True)))
        self._prizes = prizes if prizes and prizes.places[1 : prizes.left] else None

    def __call__(self, seat: int, gains: Floats) -> Floats:
        if self._prizes is None:
            return gains
        found: Floats = np.interp(gains, *_curve(self._prizes, self._stacks, seat))
        return found


@lru_cache(maxsize=256)
def _curve(prizes: Prizes, stacks: tuple[int, ...], seat: int) -> _Curve:
    """By the independent chip model: each player lasts for a random time, and the first place goes
    to whoever's ends first, at a rate that is their stack. Other tables have even stacks."""
    own, here = stacks[seat], [each for n, each in enumerate(stacks) if each and n != seat]
    away = max(0, prizes.left - len(here) - 1)
    elsewhere = max(away, prizes.left * prizes.average - own - sum(here)) if away else 0
    others = np.array(here + [elsewhere / max(away, 1)] * away)
    times = np.random.default_rng(0).exponential(1 / others, (_FINISHES, len(others)))
    paid = np.array((*prizes.places[: len(others) + 1], 0), np.float64)
    steps = -np.diff(paid)[: len(others)]
    times = np.sort(times, axis=1)[:, : len(steps)]
    held = np.unique(np.minimum(_POINTS * own, own + sum(here) * 0.999))
    rates = held * others.sum() / (own + others.sum() - held)
    worths = np.array([(1 - np.exp(-rate * times)).mean(axis=0) @ steps for rate in rates])
    now = int(np.searchsorted(held, own))
    slope = max(np.gradient(worths, held)[now], 1e-30)
    return _Curve(held - own, (worths - worths[now]) / slope)
