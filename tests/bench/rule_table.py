"""The yardstick `rule`, heads-up, in the form that the full best response can grade."""

import numpy as np

from cardd.poker.players.draw_expert.buckets import COUNTS
from cardd.poker.players.draw_expert.lines import SIZES, lines, matched
from cardd.poker.players.draw_expert.odds import odds
from cardd.poker.players.yardsticks import RULE_STEPS


class RuleTable:
    def opening(self, first, line):
        return _moves(odds().beats[0], line, 0, 1.0)

    def draw(self, first, opening):
        return np.eye(COUNTS)[odds().book].T[:, None]

    def closing(self, first, opening, line):
        chances = _moves(odds().beats[1], line, len(_bets(opening)) / 2, 1 + matched(opening))
        return chances[:, None, None]


def _bets(line):
    return [SIZES[move] for move in line if move in SIZES]


def _moves(chance, line, earlier_pressure, staked):
    moves, bets = lines(True, thrifty=False).moves[line], _bets(line)
    estimate = chance ** (1 + len(bets) + earlier_pressure)
    owed = bets[-1] if bets else 0
    chosen = np.where(estimate >= owed / (2 * (staked + sum(bets))), "c" if bets else "k", "f")
    for size, step in zip(SIZES, RULE_STEPS, strict=True):
        if size in moves:
            chosen[estimate > step] = size
    return np.array([chosen == move for move in moves], float)
