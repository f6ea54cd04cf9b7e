"""Solves heads-up draw by discounted counterfactual regret minimisation, all hands at once.

One player's cards are taken to say nothing of the other's, so a bucket matters after the draw only
through the grade that it became. All closing rounds with the same opener have the same lines, and
are stacked along three more axes: the opening line, the first player's draw and the second's.
"""

from typing import Final

import numpy as np

from cardd.poker.players.arrays import Floats, Ints, signs
from cardd.poker.players.draw_expert.buckets import COUNTS
from cardd.poker.players.draw_expert.lines import Lines, lines, matched

#: Chances are kept in so many steps, which drops the solver's dust and packs well.
_STEPS: Final = 40


class Decision:
    """One player's choice among some moves, with every hand. The moves are the first axis."""

    def __init__(self, moves: int, shape: tuple[int, ...]) -> None:
        self.regret = np.zeros((moves, *shape), np.float32)
        self.played = np.zeros_like(self.regret)
        self.chances: Floats = np.full_like(self.regret, 1 / moves)

    def spread(self, reach: Floats, weight: float) -> Floats:
        onward: Floats = self.chances * reach
        if weight:
            self.played += weight * onward
        return onward

    def learn(self, values: Floats, keep: float) -> Floats:
        value: Floats = (self.chances * values).sum(axis=0)
        self.regret *= keep
        self.regret += values
        self.regret -= value
        np.maximum(self.regret, 0, out=self.regret)
        total = self.regret.sum(axis=0)
        # With no regret at all, the chances stay as they were.
        np.divide(self.regret, total, out=self.chances, where=total > 0)
        return value

    def settle(self) -> None:
        """From now on plays its average so far, rounded."""
        mean = self.played + 1e-20 * self.chances
        steps = np.rint(_STEPS * mean / mean.sum(axis=0))
        self.chances = steps / steps.sum(axis=0)
        self.played[:] = 0

    def table(self) -> Ints:
        """The settled chances, with zeros for a hand that never comes this way."""
        return (np.rint(_STEPS * self.chances) * self.played.any(axis=0)).astype(np.uint8)


class Round:
    def __init__(self, tree: Lines, shape: tuple[int, ...]) -> None:
        self.tree = tree
        self.decisions = {line: Decision(len(moves), shape) for line, moves in tree.moves.items()}

    def spread(self, hero: bool, reach: Floats, weight: float) -> dict[str, Floats]:
        """How likely one player's own moves make each line."""
        reaches = {"": reach}
        for line, moves in self.tree.moves.items():
            here = reaches.pop(line)
            mine = self.tree.hero_to_move(line) == hero
            onward = self.decisions[line].spread(here, weight) if mine else [here] * len(moves)
            reaches.update((line + move, part) for move, part in zip(moves, onward, strict=True))
        return reaches

    def fold_values(
        self, hero: bool, rival: dict[str, Floats], staked: Floats | float
    ) -> dict[str, Floats]:
        return {
            line: rival[line].sum(axis=-1, keepdims=True)
            * (staked + matched(line))
            * (1 if self.tree.hero_to_move(line) == hero else -1)
            for line in self.tree.folds
        }

    def learn(self, hero: bool, values: dict[str, Floats], keep: float) -> Floats:
        """Takes one player's values at the ends of the lines back to the start."""
        for line, moves in reversed(self.tree.moves.items()):
            onward = [values.pop(line + move) for move in moves]
            if self.tree.hero_to_move(line) == hero:
                stacked = np.stack(np.broadcast_arrays(*onward))
                values[line] = self.decisions[line].learn(stacked, keep)
            else:
                values[line] = sum(onward[1:], onward[0])
        return values[""]

    def table(self) -> Ints:
        return np.concatenate([self.decisions[line].table() for line in self.tree.rows])


class Closing:
    """The draw and the closing round, after all the opening lines that leave one opener."""

    def __init__(self, openings: list[str], first: bool, opens: bool, becomes: Floats) -> None:
        self.openings = openings
        self.hero_first = first
        self.becomes = becomes
        _, buckets, grades = becomes.shape
        staked = np.array([1 + matched(line) for line in openings], np.float32)
        self.staked = staked.reshape(-1, 1, 1, 1)
        self.signs = signs(grades)
        # The second to draw has seen how many cards the first took.
        self.draws = {
            hero: Decision(COUNTS, (len(openings), 1 if hero == first else COUNTS, buckets))
            for hero in (True, False)
        }
        self.bets = Round(lines(opens), (len(openings), COUNTS, COUNTS, grades))

    def spread(self, hero: bool, reaches: dict[str, Floats], weight: float) -> dict[str, Floats]:
        reach = np.stack([reaches[line] for line in self.openings])[:, None]
        graded = self.draws[hero].spread(reach, weight) @ self.becomes[:, None]
        own_axis = 1 if hero == self.hero_first else 2
        return self.bets.spread(hero, np.moveaxis(graded, 0, own_axis), weight)

    def learn(self, hero: bool, rival: dict[str, Floats], keep: float) -> dict[str, Floats]:
        values = self.bets.fold_values(hero, rival, self.staked)
        for line in self.bets.tree.calls:
            reach = rival[line]
            edge = reach.reshape(-1, len(self.signs)) @ self.signs.T
            values[line] = edge.reshape(reach.shape) * (self.staked + matched(line))
        value = self.bets.learn(hero, values, keep)
        first = hero == self.hero_first
        value = (
            np.moveaxis(value.sum(axis=2, keepdims=True), 1, 0)
            if first
            else (np.moveaxis(value, 2, 0))
        )
        by_bucket = self.draws[hero].learn(value @ self.becomes.mT[:, None], keep).sum(axis=1)
        return dict(zip(self.openings, by_bucket, strict=True))


class Solver:
    """The game with the hero in one position."""

    def __init__(self, hero_first: bool, dealt: Floats, becomes: Floats) -> None:
        tree = lines(hero_first)
        self.dealt = dealt.astype(np.float32)
        self.opening = Round(tree, dealt.shape)
        self.closings = {
            opens: Closing(tree.leaving(opens), hero_first, opens, becomes.astype(np.float32))
            for opens in (False, True)
        }
        self.steps = 0

    def step(self) -> None:
        self.steps += 1
        keep = self.steps**1.5 / (self.steps**1.5 + 1)
        for hero in (True, False):
            # Only the hero's average is wanted, and later steps count for far more in it.
            weight = 0.0 if hero else float(self.steps) ** 3
            rival = self.opening.spread(not hero, self.dealt, weight)
            values = self.opening.fold_values(hero, rival, 1.0)
            for closing in self.closings.values():
                values |= closing.learn(hero, closing.spread(not hero, rival, weight), keep)
            self.opening.learn(hero, values, keep)

    def tables(self) -> dict[str, Ints]:
        """Ends the solving, and gives the hero's strategy as `base.Base` reads it."""
        decisions = [*self.opening.decisions.values()]
        for closing in self.closings.values():
            decisions += [closing.draws[True], *closing.bets.decisions.values()]
        for decision in decisions:
            decision.settle()
        reaches = self.opening.spread(True, self.dealt, 1.0)
        first = int(self.opening.tree.hero_first)
        tables = {f"opening_{first}": self.opening.table()}
        for opens, closing in self.closings.items():
            closing.spread(True, reaches, 1.0)
            tables[f"draw_{first}_{opens:d}"] = closing.draws[True].table()
            tables[f"closing_{first}_{opens:d}"] = closing.bets.table()
        return tables
