"""How much a heads-up strategy can be made to lose, by the best reply to it on every line.

The reply knows its bucket before the draw, and after it tells hands apart about four times as
finely as the grades do. It may use every bet size and every draw.
"""

from typing import Final, Protocol

import numpy as np

from cardd.poker.players.arrays import Floats, signs
from cardd.poker.players.draw_expert.buckets import GRADE_FLOORS
from cardd.poker.players.draw_expert.lines import Lines, lines, matched
from cardd.poker.players.draw_expert.train.survey import Survey

_FINE_GRADES: Final = 160


class Strategy(Protocol):
    """Answers as `base.Base` does."""

    def opening(self, first: bool, line: str) -> Floats: ...
    def draw(self, first: bool, opening: str) -> Floats: ...
    def closing(self, first: bool, opening: str, line: str) -> Floats: ...


class BestReply:
    def __init__(self, strategy: Strategy, survey: Survey, thrifty: bool = True) -> None:
        self.strategy = strategy
        self.thrifty = thrifty
        self.dealt = survey.dealt
        by_book = survey.dealt @ survey.becomes[survey.book, np.arange(len(survey.book))]
        even = np.searchsorted(by_book.cumsum(), np.arange(1, _FINE_GRADES) / _FINE_GRADES)
        floors = np.union1d(survey.strengths[even], GRADE_FLOORS)
        self.becomes = survey.graded(floors)
        self.grade_of_fine = np.searchsorted(GRADE_FLOORS, [0, *floors], side="right")
        self.signs = signs(len(floors) + 1).astype(float)

    def winnings(self) -> float:
        """In antes a hand, over both positions."""
        by_position = [self._opening(first, "", self.dealt) for first in (True, False)]
        return float(np.mean([(self.dealt * value).sum() for value in by_position]))

    def _opening(self, first: bool, line: str, reach: Floats) -> Floats:
        tree = lines(first, self.thrifty)
        if line.endswith("f") or not reach.any():
            return _folded(tree, line, reach, 1.0)
        if line not in tree.moves:
            return self._draw(first, line, reach)
        hero = tree.hero_to_move(line)
        onward = _onward(tree, line, reach, self.strategy.opening(first, line) if hero else None)
        return _chosen([self._opening(first, after, part) for after, part in onward], hero)

    def _draw(self, first: bool, opening: str, reach: Floats) -> Floats:
        graded = _split(reach, self.strategy.draw(first, opening)) @ self.becomes
        graded = np.broadcast_to(graded, (len(graded), len(graded), graded.shape[-1]))
        value = self._closing(first, opening, "", graded if first else graded.swapaxes(0, 1))
        # From here the axes are the reply's own draw, the hero's, and the reply's bucket.
        value = (value.swapaxes(0, 1) if first else value) @ self.becomes.mT
        best: Floats = value.max(axis=0).sum(axis=0) if first else value.sum(axis=1).max(axis=0)
        return best

    def _closing(self, first: bool, opening: str, line: str, reach: Floats) -> Floats:
        tree = lines(lines(first, self.thrifty).hero_to_move(opening), self.thrifty)
        staked = 1 + matched(opening)
        if line.endswith("f") or not reach.any():
            return _folded(tree, line, reach, staked)
        if line not in tree.moves:
            shown: Floats = reach @ self.signs.T * (staked + matched(line))
            return shown
        hero = tree.hero_to_move(line)
        chances = None
        if hero:
            chances = self.strategy.closing(first, opening, line)[..., self.grade_of_fine]
        onward = _onward(tree, line, reach, chances)
        return _chosen([self._closing(first, opening, *step) for step in onward], hero)


def _split(reach: Floats, chances: Floats) -> Floats:
    parts: Floats = chances * reach
    if abs(parts.sum(axis=0) - reach).max() > 1e-9:
        raise ValueError("the strategy has no move for a hand that it can hold")
    return parts


def _onward(
    tree: Lines, line: str, reach: Floats, chances: Floats | None
) -> list[tuple[str, Floats]]:
    moves = tree.moves[line]
    parts = [reach] * len(moves) if chances is None else _split(reach, chances)
    return [(line + move, part) for move, part in zip(moves, parts, strict=True)]


def _chosen(values: list[Floats], by_hero: bool) -> Floats:
    value: Floats = np.sum(values, axis=0) if by_hero else np.max(values, axis=0)
    return value


def _folded(tree: Lines, line: str, reach: Floats, staked: float) -> Floats:
    won = (staked + matched(line)) * (-1 if tree.hero_to_move(line) else 1)
    return np.broadcast_to(won * reach.sum(axis=-1, keepdims=True), reach.shape)
