"""How one player bets and draws with each hand.

A move is the answer to a few questions in turn: fold? if not, bet or raise? more than the small
amount? the large amount? The chance of a yes is an S-curve in the strength of the hand. The spot
slides the curve along, and its two ends are free: they are how often a player says yes with
nothing, as in a bluff, and with everything.
"""

from collections.abc import Iterator
from functools import cache
from typing import Final

import numpy as np

from cardd.poker.players.arrays import Floats
from cardd.poker.players.draw_expert.odds import odds
from cardd.poker.players.draw_expert.spots import (
    FACING,
    FEATURES,
    FOLD,
    LARGE,
    MEDIUM,
    SMALL,
    Spot,
    Turn,
)

FOLDS, BETS, RAISES, OVER_SMALL, OVER_MEDIUM = range(5)
QUESTIONS: Final = 5

#: The strengths at which a curve may bend.
_KNOTS: Final = (-1.5, -0.75, 0.0, 0.75, 1.5, 2.5)
#: A curve's weights are those of a spot's features, then of a hand's traits, then its two ends.
OF_FEATURES: Final = slice(0, FEATURES)
OF_TRAITS: Final = slice(FEATURES, -2)
WEIGHTS: Final = FEATURES + 2 + len(_KNOTS) + 2


@cache
def traits(street: int) -> Floats:
    """By trait and hand: its strength, whether it draws to a straight or flush, and the bends.

    On this scale of strength, beating n hands is as hard as beating one with log n less.
    """
    table = odds()
    power = (-np.log(-np.log(table.beats[street]))).clip(max=6) - 1
    drawing = [street == 0 and ("outside" in name or "baby" in name) for name in table.names]
    bends = [np.interp(power, _KNOTS, peak) for peak in np.eye(len(_KNOTS))]
    return np.array([power, drawing[: len(power)], *bends], np.float32)


def s_curve(values: Floats) -> Floats:
    # Short of 0 and 1, so that nothing a player does is ever thought impossible.
    curve: Floats = 1 / (1 + np.exp(-values.clip(-11, 11)))
    return curve


def _against(values: Floats) -> Floats:
    """The odds against a yes, kept small enough to multiply."""
    against: Floats = np.exp(np.minimum(np.maximum(-values, -40), 40))
    return against


def answers(turn: Turn) -> Iterator[tuple[int, bool]]:
    """The questions that a turn asked, and the player's answers."""
    facing = bool(turn.spot.owed)
    if facing:
        yield FOLDS, turn.move == FOLD
    if turn.move != FOLD and turn.could_raise:
        yield RAISES if facing else BETS, turn.move >= SMALL
    if turn.move >= SMALL and turn.could_size:
        yield OVER_SMALL, turn.move >= MEDIUM
        if turn.move >= MEDIUM:
            yield OVER_MEDIUM, turn.move == LARGE


class Habits:
    def __init__(self, weights: Floats, draws: Floats) -> None:
        #: By street, question and weight.
        self.weights = weights.astype(np.float32)
        #: By cards drawn and bucket: the chance of that draw.
        self.draws = draws.astype(np.float32)
        self._by_hand = [
            _against(self.weights[street, :, OF_TRAITS] @ traits(street))[:, None]
            for street in (0, 1)
        ]
        ends = s_curve(self.weights[:, :, -2:, None])
        self._low, self._span = ends[:, :, :1], ends[:, :, 1:] - ends[:, :, :1]

    def becomes(self) -> Floats:
        """By bucket and grade, for a draw that is yet to be seen. Too large to keep."""
        becomes: Floats = np.einsum("kb,kbg->bg", self.draws, odds().becomes)
        return becomes

    def _yes(self, street: int, questions: slice, features: Floats) -> Floats:
        """By question, spot and hand. Multiplying odds spares an exponential for each."""
        by_spot = _against(self.weights[street, questions, OF_FEATURES] @ features)
        yes: Floats = by_spot[:, :, None] * self._by_hand[street][questions]
        yes += 1
        np.divide(self._span[street, questions], yes, out=yes)
        yes += self._low[street, questions]
        return yes

    def folds_and_raises(self, street: int, features: Floats) -> tuple[Floats, Floats]:
        """By spot and hand: the chance of folding, and if not of raising where that is allowed."""
        facing = features[FACING] > 0
        if facing.all():
            folds, raises = self._yes(street, slice(FOLDS, RAISES + 1, 2), features)
        else:
            folds, raises, over_a_bet = self._yes(street, slice(FOLDS, RAISES + 1), features)
            folds[~facing], raises[facing] = 0, over_a_bet[facing]
        return folds, raises

    def sizes(self, street: int, features: Floats) -> Floats:
        """By size, spot and hand: the chance that a raise is of that size."""
        over_small, over_medium = self._yes(street, slice(OVER_SMALL, None), features)
        large = over_small * over_medium
        return np.array([1 - over_small, over_small - large, large])

    def moves(self, street: int, spot: Spot, may_raise: bool) -> Floats:
        """By move and hand: the chance of that move."""
        features = spot.features()
        folds, raises = self.folds_and_raises(street, features)
        raises *= (1 - folds) * may_raise
        return np.concatenate(
            [folds, 1 - folds - raises, raises * self.sizes(street, features)[:, 0]]
        )

    def holding(self, turns: list[Turn], drew: int | None) -> Floats:
        """The chance of each bucket, or after the draw of each grade, given their play so far."""
        chances = odds().dealt * self._fit(0, turns)
        if drew is not None:
            chances = (chances * self.draws[drew]) @ odds().becomes[drew] * self._fit(1, turns)
        holding: Floats = (chances / chances.sum()).astype(np.float32)
        return holding

    def _fit(self, street: int, turns: list[Turn]) -> Floats:
        fit = np.ones(traits(street).shape[1])
        for turn in turns:
            if turn.street == street:
                moves = self.moves(street, turn.spot, turn.could_raise)
                unsized = turn.move >= SMALL and not turn.could_size
                fit *= (moves[SMALL:].sum(axis=0) if unsized else moves[turn.move]).clip(1e-9)
        return fit
