"""What is believed of a player before they are seen to play, and how firmly.

A stranger is taken to play soundly: to bet good hands, bluff and trap now and then, mind the
price, and respect a rival who drew few cards. The doubts are linked, which is what makes learning
quick: somebody who will not fold before the draw is expected not to after it.
"""

from functools import cache
from typing import Final

import numpy as np

from cardd.poker.players.arrays import Floats
from cardd.poker.players.draw_expert.buckets import COUNTS
from cardd.poker.players.draw_expert.habits import (
    OF_FEATURES,
    OF_TRAITS,
    QUESTIONS,
    WEIGHTS,
    Habits,
)
from cardd.poker.players.draw_expert.odds import odds

#: For each of a spot's features, in order: the strength that it adds to what a hand needs to stay
#: in, to bet, to raise, to raise more than the small amount and the large one; then its doubt.
_NEEDS: Final = {
    "always": (-0.8, -0.1, 0.1, 0.0, 0.6, 0.8),
    "rivals": (0.8, 0.8, 0.8, 0.7, 0.7, 0.3),
    "bets": (0.9, 0.0, 1.0, 0.7, 0.7, 0.35),
    "opening_bets": (0.9, 1.0, 1.0, 0.7, 0.7, 0.35),
    "facing": (0.0, 0.0, 0.0, 0.0, 0.0, 0.2),
    "price": (0.9, 0.0, 0.2, 0.0, 0.0, 0.35),
    "owed": (0.0, 0.0, 0.0, 0.0, 0.0, 0.2),
    "pot": (0.0, 0.0, 0.0, 0.0, 0.0, 0.12),
    "checked": (0.0, 0.0, 0.0, 0.0, 0.0, 0.2),
    "led": (0.0, 0.0, 0.0, 0.0, 0.0, 0.2),
    "behind": (0.0, 0.1, 0.0, 0.0, 0.0, 0.2),
    "rival_pat": (0.6, 0.8, 0.8, 0.3, 0.3, 0.45),
    "rival_drew_one": (0.2, 0.3, 0.3, 0.1, 0.1, 0.25),
    "rival_drew_two": (0.4, 0.6, 0.6, 0.2, 0.2, 0.35),
}
#: By question: how steeply a yes follows strength, and its chance with nothing and with everything.
_STEEPNESS: Final = np.array([-3.5, 3.5, 3.5, 2.0, 2.0])
_ENDS: Final = np.array([(0.01, 0.95), (0.08, 0.88), (0.03, 0.85), (0.3, 0.85), (0.3, 0.8)])
#: Before the draw a weak hand may yet improve, and one with four to a straight or flush the more.
_HOPE, _DRAWING_HOPE = 0.15, 0.3

#: How alike a player's answers are to the five questions, and on the two streets.
_QUESTIONS_ALIKE: Final = np.array(
    [
        [1.0, -0.2, -0.2, 0.0, 0.0],
        [-0.2, 1.0, 0.7, 0.3, 0.3],
        [-0.2, 0.7, 1.0, 0.3, 0.3],
        [0.0, 0.3, 0.3, 1.0, 0.7],
        [0.0, 0.3, 0.3, 0.7, 1.0],
    ]
)
_STREETS_ALIKE: Final = np.array([[1.0, 0.8], [0.8, 1.0]])


@cache
def usual_weights() -> Floats:
    weights = np.zeros((2, QUESTIONS, WEIGHTS))
    needs = np.array([row[:QUESTIONS] for row in _NEEDS.values()]).T
    weights[:, :, OF_FEATURES] = -needs * _STEEPNESS[:, None]
    weights[:, :, OF_TRAITS.start] = _STEEPNESS
    weights[0, 0, 0] += _HOPE * _STEEPNESS[0]
    weights[0, 0, OF_TRAITS.start + 1] = _DRAWING_HOPE * _STEEPNESS[0]
    weights[:, :, -2:] = np.log(_ENDS / (1 - _ENDS))
    return weights


@cache
def precision() -> Floats:
    """The inverse of the covariance of the weights, laid end to end."""
    doubts = np.full(WEIGHTS, 0.7)
    doubts[OF_FEATURES] = [3 * row[QUESTIONS] for row in _NEEDS.values()]
    doubts[-2:] = 2.0
    alike = np.kron(_STREETS_ALIKE, _QUESTIONS_ALIKE)
    covariance = np.kron(alike, np.diag(doubts**2))
    # A player may follow the same lines more sharply or more loosely, which scales a whole curve.
    slopes = usual_weights().copy()
    slopes[:, :, -2:] = 0
    together = np.kron(0.5 + 0.5 * abs(alike), np.ones((WEIGHTS, WEIGHTS)))
    return np.linalg.inv(covariance + 0.6**2 * together * np.outer(slopes, slopes))


@cache
def kinds() -> Floats:
    """By bucket and kind of hand, such as a pair: 1 where it belongs. A kind is drawn to alike."""
    _, kind = np.unique([name.split()[0] for name in odds().names], return_inverse=True)
    return np.eye(kind.max() + 1)[kind]


@cache
def usual_draws() -> Floats:
    """By cards drawn and kind of hand, as if a few draws had been seen."""
    draws = np.eye(COUNTS)[odds().book] + 0.03
    for bucket, name in enumerate(odds().names):
        if name.startswith(("inside", "pair_and")):
            draws[bucket, 1] += 0.5
    by_kind = draws.T @ kinds()
    seen: Floats = 4 * by_kind / by_kind.sum(axis=0)
    return seen


def habits_from(weights: Floats, draws: Floats) -> Habits:
    """`draws` are those seen, by cards drawn and kind of hand."""
    draws = draws + usual_draws()
    return Habits(weights, (draws / draws.sum(axis=0)) @ kinds().T)


@cache
def prior() -> Habits:
    return habits_from(usual_weights(), np.zeros_like(usual_draws()))
