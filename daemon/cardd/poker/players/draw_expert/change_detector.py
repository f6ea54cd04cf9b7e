"""Watches for a player to change their ways.

Each hand is weighed under the habits learnt, and under some suspicions. A running sum for each
suspicion grows while it explains the play better, and never falls below nothing (Page's test).
That the player is now a stranger is not suspicion enough: when a tight player takes to raising
every hand, a run of good cards explains that better than a stranger's sound play does.
"""

from collections.abc import Sequence
from typing import Final

import numpy as np

from cardd.poker.players.arrays import Floats
from cardd.poker.players.draw_expert.evidence import Evidence, Likelihood, Observation
from cardd.poker.players.draw_expert.habits import Habits, s_curve
from cardd.poker.players.draw_expert.prior import prior

#: The logarithm of the odds at which a change is believed.
_CONVINCING: Final = 8.0
#: What a suspicion must gain in a hand to grow at all, for the habits are never quite exact.
_SLACK: Final = 0.04
#: By question, how much of the way each chance of a yes has moved, whatever the hand: toward
#: always, or below zero toward never. They are for turning wild, meek and shy.
_TURNS: Final = np.array(
    [(-0.3, 0.3, 0.3, 0.0, 0.0), (-0.5, -0.5, -0.5, 0.0, 0.0), (0.3, -0.5, -0.5, 0.0, 0.0)]
)


class ChangeDetector:
    def __init__(self) -> None:
        self._sums: Floats = np.zeros(1 + len(_TURNS))
        self._run_hands = np.zeros(1 + len(_TURNS), int)

    def hands_since_change(self, habits: Habits, fresh: Sequence[Observation]) -> int:
        """Counting to the last of these, which `habits` must not rest on. 0 if there was none."""
        evidence = Evidence(fresh)
        suspicions = [prior(), *(_turned(habits, turn) for turn in _TURNS)]
        fits = np.array([Likelihood(evidence, suspicion).fits for suspicion in suspicions])
        for surprise in fits.T - Likelihood(evidence, habits).fits[:, None]:
            # No one hand is enough.
            self._sums = (self._sums + surprise.clip(max=_CONVINCING / 3) - _SLACK).clip(0)
            self._run_hands = (self._run_hands + 1) * (self._sums > 0)
        worst = self._sums.argmax()
        return int(self._run_hands[worst]) if self._sums[worst] > _CONVINCING else 0


def _turned(habits: Habits, turn: Floats) -> Habits:
    weights = habits.weights.copy()
    ends = s_curve(weights[:, :, -2:])
    ends = ends + abs(turn)[:, None] * ((turn > 0)[:, None] - ends)
    weights[:, :, -2:] = np.log(ends / (1 - ends))
    return Habits(weights, habits.draws)
