"""Learns one opponent: the likeliest habits, given the stranger's and all that has been seen.

The latest hands are kept whole and fitted afresh, more rarely as they grow many. Older ones are
boiled down to a bell curve over the weights, which fades. When the vigil finds that the player has
changed, learning starts again from there.
"""

from typing import Final

import numpy as np

from cardd.ai.poker.expert.arrays import Floats
from cardd.ai.poker.expert.evidence import Evidence, Reading, Sighting
from cardd.ai.poker.expert.stranger import (
    firmness,
    habits_from,
    stranger,
    usual_draws,
    usual_weights,
)
from cardd.ai.poker.expert.vigil import Vigil

_KEPT_HANDS: Final = 200
_BOILED_AT_ONCE: Final = 80
_HALF_LIFE_HANDS: Final = 800
#: A fresh fit is due when the hands have grown by this share, or by this many.
_GROWTH, _LONGEST_WAIT_HANDS = 0.15, 30
#: Between fits, how often to look for a change of style.
_LOOK_EVERY_HANDS: Final = 8


class Learner:
    def __init__(self) -> None:
        self._fresh: list[Sighting] = []
        self._start()

    def _start(self) -> None:
        self.habits = stranger()
        #: How many hands the habits rest on.
        self.hands = 0
        self._weights = usual_weights().ravel()
        self._kept: list[Sighting] = []
        self._old_information: Floats = np.zeros_like(firmness())
        self._old_pull: Floats = np.zeros_like(self._weights)
        self._old_draws: Floats = np.zeros_like(usual_draws())
        self._unfitted = 0
        self._vigil = Vigil()

    def see(self, sighting: Sighting) -> None:
        self._fresh.append(sighting)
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
        if since := self._vigil.hands_since_change(self.habits, fresh):
            kept = self._kept[-since:]
            self._start()
            self._kept, self._unfitted = kept, len(kept)
        if self._unfitted < self._wait_hands:
            return
        self.hands, self._unfitted = self.hands + self._unfitted, 0
        self._fit()
        if len(self._kept) > _KEPT_HANDS:
            self._boil_down(max(_BOILED_AT_ONCE, len(self._kept) - _KEPT_HANDS))

    def _fit(self) -> None:
        """One step of Fisher scoring, shortened until it is a gain."""
        evidence = Evidence(self._kept)
        firm = firmness() + self._old_information
        pull = firmness() @ usual_weights().ravel() + self._old_pull

        def score(weights: Floats, reading: Reading) -> float:
            return float(reading.fits.sum() + weights @ (pull - firm @ weights / 2))

        before = Reading(evidence, self.habits)
        slope, information = before.pull()
        step = np.linalg.solve(firm + information, slope + pull - firm @ self._weights)
        draws = self._old_draws + before.draws()
        for length in (1, 0.4, 0.1):
            weights = self._weights + length * step
            habits = habits_from(weights.reshape(usual_weights().shape), draws)
            if score(weights, Reading(evidence, habits)) > score(self._weights, before):
                self._weights, self.habits = weights, habits
                return

    def _boil_down(self, count: int) -> None:
        reading = Reading(Evidence(self._kept[:count]), self.habits)
        del self._kept[:count]
        slope, information = reading.pull()
        fade = 0.5 ** (count / _HALF_LIFE_HANDS)
        self._old_information = fade * self._old_information + information
        self._old_pull = fade * self._old_pull + slope + information @ self._weights
        self._old_draws = fade * self._old_draws + reading.draws()
