"""How well some habits explain the hands that a player was seen to play, and how they might better.

Most hands are never shown, so each is weighed over all the cards that could have played that way.
"""

from collections.abc import Sequence
from typing import Final

import numpy as np

from cardd.poker.players.arrays import Flags, Floats, Ints
from cardd.poker.players.draw_expert.buckets import COUNTS, GRADES
from cardd.poker.players.draw_expert.habits import (
    OF_FEATURES,
    OF_TRAITS,
    QUESTIONS,
    WEIGHTS,
    Habits,
    answers,
    s_curve,
    traits,
)
from cardd.poker.players.draw_expert.odds import odds
from cardd.poker.players.draw_expert.prior import kinds
from cardd.poker.players.draw_expert.spots import Part, Spot

#: One player's play of one hand, packed, for a table of experts keeps thousands: the cards drawn
#: and the grade shown, each -1 if it was not seen, and then a `_ROW` for each question.
Observation = bytes
_ROW: Final = np.dtype(
    [(name, "u1") for name in ("street", "question", "yes")]
    + [(name, "f4" if name in ("owed", "pot", "behind") else "u1") for name in Spot._fields]
)


def observe(part: Part, grade: int | None) -> Observation:
    seen = [-1 if each is None else each for each in (part.drew, grade)]
    rows = [(turn.street, *answer, *turn.spot) for turn in part.turns for answer in answers(turn)]
    return np.array(seen, np.int8).tobytes() + np.array(rows, _ROW).tobytes()


class Questions:
    """Every question that was asked on one street of the hands."""

    def __init__(self, street: int, observations: Sequence[Observation]) -> None:
        self.street = street
        rows = np.frombuffer(b"".join(each[2:] for each in observations), _ROW)
        counts = [len(each) // _ROW.itemsize for each in observations]
        here = rows["street"] == street
        self.hand: Ints = np.repeat(np.arange(len(counts)), counts)[here]
        self.asked = np.bincount(self.hand, minlength=len(counts))
        self.question: Ints = rows["question"][here].astype(int)
        self.yes: Flags = rows["yes"][here] > 0
        self.features = (
            Spot(*(rows[name][here].astype(float) for name in Spot._fields)).features().T
        )


class Curves:
    """The chance of a yes to each of a street's questions, with each hand."""

    def __init__(self, street: Questions, habits: Habits) -> None:
        self.street = street
        curves = habits.weights[street.street]
        by_spot = (curves[street.question, OF_FEATURES] * street.features).sum(
            axis=1, keepdims=True
        )
        by_hand = curves[:, OF_TRAITS] @ traits(street.street)
        self.rise = s_curve(by_spot + by_hand[street.question])
        self.low, self.high = s_curve(curves[:, -2:])[street.question].T
        chance = self.low[:, None] + (self.high - self.low)[:, None] * self.rise
        self.of_answer = np.where(street.yes[:, None], chance, 1 - chance)
        #: By observation and hand: the chance of all its answers.
        self.of_play = np.ones((len(street.asked), chance.shape[1]))
        if len(chance):
            some = street.asked > 0
            starts = (street.asked.cumsum() - street.asked)[some]
            self.of_play[some] = np.multiply.reduceat(self.of_answer.astype(float), starts)

    def pull(self, held: Floats) -> tuple[Floats, list[Floats]]:
        """The slope of the log-likelihood by question and weight, and each question's information.

        `held` is by observation the chance of each hand, given all that was seen.
        """
        street, low, high = self.street, self.low, self.high
        # What would be believed of the hand without this one answer.
        apart = held.astype(np.float32)[street.hand] / self.of_answer
        apart /= apart.sum(axis=1, keepdims=True)
        risen = apart * self.rise
        rise = risen.sum(axis=1)
        steep = risen * (1 - self.rise) * (high - low)[:, None]
        slopes = np.empty((len(rise), WEIGHTS))
        slopes[:, OF_FEATURES] = steep.sum(axis=1, keepdims=True) * street.features
        slopes[:, OF_TRAITS] = steep @ traits(street.street).T
        slopes[:, -2] = (1 - rise) * low * (1 - low)
        slopes[:, -1] = rise * high * (1 - high)
        chance = low + (high - low) * rise
        scaled = slopes / (chance * (1 - chance))[:, None]
        asked = [street.question == question for question in range(QUESTIONS)]
        slope = np.array([(street.yes - chance)[rows] @ scaled[rows] for rows in asked])
        return slope, [slopes[rows].T @ scaled[rows] for rows in asked]


class Evidence:
    def __init__(self, observations: Sequence[Observation]) -> None:
        self.streets = [Questions(street, observations) for street in (0, 1)]
        seen = np.frombuffer(b"".join(each[:2] for each in observations), np.int8)
        self.drew = [seen[::2] == count for count in range(COUNTS)]
        grades = seen[1::2, None]
        self.shown = (grades == np.arange(GRADES)) | (grades < 0)


class Likelihood:
    """The evidence as some habits would have it."""

    def __init__(self, evidence: Evidence, habits: Habits) -> None:
        self._evidence = evidence
        self._curves = [Curves(street, habits) for street in evidence.streets]
        buckets = odds().dealt * self._curves[0].of_play
        grades = evidence.shown * self._curves[1].of_play
        for count, rows in enumerate(evidence.drew):
            # A little is allowed for throwing other cards than the best.
            becomes = odds().becomes[count].astype(float) + 1e-5
            before, after = buckets[rows] * habits.draws[count], grades[rows]
            buckets[rows], grades[rows] = before * (after @ becomes.T), (before @ becomes) * after
        chances = buckets.sum(axis=1, keepdims=True)
        #: For each observation, the logarithm of its chance.
        self.fits: Floats = np.log(chances[:, 0])
        self._held = buckets / chances, grades / grades.sum(axis=1, keepdims=True)

    def draws(self) -> Floats:
        """How many draws were seen, by cards drawn and kind of hand."""
        return np.array([self._held[0][rows].sum(axis=0) for rows in self._evidence.drew]) @ kinds()

    def pull(self) -> tuple[Floats, Floats]:
        """The slope of the summed fits, for the weights end to end, and the Fisher information.

        That comes as one block for each street and question, since it is nothing between them.
        """
        slopes, blocks = zip(*map(Curves.pull, self._curves, self._held), strict=True)
        return np.ravel(slopes), np.concatenate(blocks)
