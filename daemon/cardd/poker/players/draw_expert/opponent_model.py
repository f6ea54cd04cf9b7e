"""Learns one opponent: the likeliest habits, given the prior and all that has been seen.

The latest hands are kept whole and fitted afresh, more rarely as they grow many. Older ones are
summarised as a bell curve over the weights, which fades. When the change detector finds that the
player has changed, learning starts again from there.
"""

from typing import Final

import numpy as np

from cardd.poker.players.arrays import Floats
from cardd.poker.players.draw_expert.change_detector import ChangeDetector
from cardd.poker.players.draw_expert.evidence import Evidence, Likelihood, Observation
from cardd.poker.players.draw_expert.habits import QUESTIONS, WEIGHTS
from cardd.poker.players.draw_expert.prior import (
    habits_from,
    precision,
    prior,
    usual_draws,
    usual_weights,
)

_KEPT_HANDS: Final = 200
_SUMMARISED_AT_ONCE: Final = 80
_HALF_LIFE_HANDS: Final = 800
#: A fresh fit is due when the hands have grown by this share, or by this many.
_GROWTH, _LONGEST_WAIT_HANDS = 0.15, 30
#: Between fits, how often to look for a change of style.
_LOOK_EVERY_HANDS: Final = 8


class Learner:
    def __init__(self) -> None:
        self._fresh: list[Observation] = []
        self._start()

    def _start(self) -> None:
        self.habits = prior()
        #: How many hands the habits rest on.
        self.hands = 0
        self._weights = usual_weights().ravel()
        self._kept: list[Observation] = []
        self._old_information: Floats = np.zeros((2 * QUESTIONS, WEIGHTS, WEIGHTS), np.float32)
        self._old_pull: Floats = np.zeros_like(self._weights)
        self._old_draws: Floats = np.zeros_like(usual_draws())
        self._unfitted = 0
        self._changes = ChangeDetector()

    def see(self, observation: Observation) -> None:
        self._fresh.append(observation)
        del self._fresh[:-_KEPT_HANDS]

    @property
    def due(self) -> float:
        """From 1 up, `study` is worth its few milliseconds."""
        return len(self._fresh) / min(self._wait_hands, _LOOK_EVERY_HANDS)

    @property
    def _wait_hands(self) -> float:
        return min(1 + _GROWTH * self.hands, _LONGEST_WAIT_HANDS)

    def study(self) -> None:
        fresh, self._fresh = self._fresh, []
        self._kept += fresh
        self._unfitted += len(fresh)
        if since := self._changes.hands_since_change(self.habits, fresh):
            kept = self._kept[-since:]
            self._start()
            self._kept, self._unfitted = kept, len(kept)
        if self._unfitted < self._wait_hands:
            return
        self.hands, self._unfitted = self.hands + self._unfitted, 0
        self._fit()
        if len(self._kept) > _KEPT_HANDS:
            self._summarise(max(_SUMMARISED_AT_ONCE, len(self._kept) - _KEPT_HANDS))

    def _fit(self) -> None:
        """One step of Fisher scoring, shortened until it is a gain."""
        evidence = Evidence(self._kept)
        firm = _plus_blocks(precision(), self._old_information)
        pull = precision() @ usual_weights().ravel() + self._old_pull

        def score(weights: Floats, likelihood: Likelihood) -> float:
            return float(likelihood.fits.sum() + weights @ (pull - firm @ weights / 2))

        before = Likelihood(evidence, self.habits)
        slope, information = before.pull()
        step = np.linalg.solve(_plus_blocks(firm, information), slope + pull - firm @ self._weights)
        draws = self._old_draws + before.draws()
        for length in (1, 0.4, 0.1):
            weights = self._weights + length * step
            habits = habits_from(weights.reshape(usual_weights().shape), draws)
            if score(weights, Likelihood(evidence, habits)) > score(self._weights, before):
                self._weights, self.habits = weights, habits
                return

    def _summarise(self, count: int) -> None:
        likelihood = Likelihood(Evidence(self._kept[:count]), self.habits)
        del self._kept[:count]
        slope, information = likelihood.pull()
        fade = 0.5 ** (count / _HALF_LIFE_HANDS)
        self._old_information[:] = fade * self._old_information + information
        slope += (information @ self._weights.reshape(-1, WEIGHTS, 1)).ravel()
        self._old_pull = fade * self._old_pull + slope
        self._old_draws = fade * self._old_draws + likelihood.draws()


def _plus_blocks(matrix: Floats, blocks: Floats) -> Floats:
    """With the blocks added along its diagonal."""
    total, each = matrix.copy(), np.arange(len(blocks))
    total.reshape(len(blocks), WEIGHTS, -1, WEIGHTS)[each, :, each] += blocks
    return total
