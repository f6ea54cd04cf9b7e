"""How well some habits explain the hands that a player was seen to play, and how they might better.

Most hands are never shown, so each is weighed over all the cards that could have played that way.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardd.ai.poker.expert.arrays import Flags, Floats, Ints
from cardd.ai.poker.expert.buckets import COUNTS, GRADES
from cardd.ai.poker.expert.habits import (
    OF_CUES,
    OF_TRAITS,
    QUESTIONS,
    WEIGHTS,
    Habits,
    answers,
    s_curve,
    traits,
)
from cardd.ai.poker.expert.odds import odds
from cardd.ai.poker.expert.spots import Part, Spot
from cardd.ai.poker.expert.stranger import kinds


class Sighting(NamedTuple):
    """One player's play of one hand."""

    #: For each street, a row for each question: its number, the answer and the spot.
    rows: tuple[Floats, ...]
    #: Each is -1 if it was not seen.
    drew: int
    grade: int

    @classmethod
    def of(cls, part: Part, grade: int | None) -> "Sighting":
        rows: tuple[list[tuple[float, ...]], ...] = ([], [])
        for turn in part.turns:
            rows[turn.street].extend((*answer, *turn.spot) for answer in answers(turn))  # type: ignore[misc]
        return cls(
            tuple(np.array(street).reshape(-1, 2 + len(Spot._fields)) for street in rows),
            -1 if part.drew is None else part.drew,
            -1 if grade is None else grade,
        )


class Street:
    """Every question that was asked on one street of the hands."""

    def __init__(self, street: int, sightings: Sequence[Sighting]) -> None:
        self.street = street
        rows = np.concatenate([sighting.rows[street] for sighting in sightings])
        self.asked = np.array([len(sighting.rows[street]) for sighting in sightings])
        self.hand: Ints = np.repeat(np.arange(len(sightings)), self.asked)
        self.question: Ints = rows[:, 0].astype(int)
        self.yes: Flags = rows[:, 1] > 0
        self.cues = Spot(*rows[:, 2:].T).cues().T


class Curves:
    """The chance of a yes to each of a street's questions, with each hand."""

    def __init__(self, street: Street, habits: Habits) -> None:
        self.street = street
        curves = habits.weights[street.street]
        by_spot = (curves[street.question, OF_CUES] * street.cues).sum(axis=1, keepdims=True)
        by_hand = curves[:, OF_TRAITS] @ traits(street.street)
        self.rise = s_curve(by_spot + by_hand[street.question])
        self.low, self.high = s_curve(curves[:, -2:])[street.question].T
        chance = self.low[:, None] + (self.high - self.low)[:, None] * self.rise
        self.of_answer = np.where(street.yes[:, None], chance, 1 - chance)
        #: By sighting and hand: the chance of all its answers.
        self.of_play = np.ones((len(street.asked), chance.shape[1]))
        if len(chance):
            some = street.asked > 0
            starts = (street.asked.cumsum() - street.asked)[some]
            self.of_play[some] = np.multiply.reduceat(self.of_answer.astype(float), starts)

    def pull(self, held: Floats) -> tuple[Floats, list[Floats]]:
        """The slope of the log-likelihood by question and weight, and each question's information.

        `held` is by sighting the chance of each hand, given all that was seen.
        """
        street, low, high = self.street, self.low, self.high
        # What would be believed of the hand without this one answer.
        apart = held.astype(np.float32)[street.hand] / self.of_answer
        apart /= apart.sum(axis=1, keepdims=True)
        risen = apart * self.rise
        rise = risen.sum(axis=1)
        steep = risen * (1 - self.rise) * (high - low)[:, None]
        slopes = np.empty((len(rise), WEIGHTS))
        slopes[:, OF_CUES] = steep.sum(axis=1, keepdims=True) * street.cues
        slopes[:, OF_TRAITS] = steep @ traits(street.street).T
        slopes[:, -2] = (1 - rise) * low * (1 - low)
        slopes[:, -1] = rise * high * (1 - high)
        chance = low + (high - low) * rise
        scaled = slopes / (chance * (1 - chance))[:, None]
        asked = [street.question == question for question in range(QUESTIONS)]
        slope = np.array([(street.yes - chance)[rows] @ scaled[rows] for rows in asked])
        return slope, [slopes[rows].T @ scaled[rows] for rows in asked]


class Evidence:
    def __init__(self, sightings: Sequence[Sighting]) -> None:
        self.streets = [Street(street, sightings) for street in (0, 1)]
        drew = np.array([sighting.drew for sighting in sightings])
        self.drew = [drew == count for count in range(COUNTS)]
        grades = np.array([sighting.grade for sighting in sightings])[:, None]
        self.shown = (grades == np.arange(GRADES)) | (grades < 0)


class Reading:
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
        #: For each sighting, the logarithm of its chance.
        self.fits: Floats = np.log(chances[:, 0])
        self._held = buckets / chances, grades / grades.sum(axis=1, keepdims=True)

    def draws(self) -> Floats:
        """How many draws were seen, by cards drawn and kind of hand."""
        return np.array([self._held[0][rows].sum(axis=0) for rows in self._evidence.drew]) @ kinds()

    def pull(self) -> tuple[Floats, Floats]:
        """The slope of the summed fits, and the Fisher information, for the weights end to end."""
        pulls = [curves.pull(held) for curves, held in zip(self._curves, self._held, strict=True)]
        slope = np.ravel([slope for slope, _ in pulls])
        information = np.zeros((len(slope), len(slope)))
        for place, block in enumerate(block for _, blocks in pulls for block in blocks):
            span = slice(place * WEIGHTS, (place + 1) * WEIGHTS)
            information[span, span] = block
        return slope, information
