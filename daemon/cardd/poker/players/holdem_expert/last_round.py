"""What the betting still to come adds to each leaf of the flop or the turn.

It is played out as one round on the river, on each of the board's endings, with the holdings in a
few grades of strength. Only the difference from checking it down is counted, so the grades blur
what is won by betting, and not who wins. From the flop that round stands for two, and its bets are
larger.
"""

from collections.abc import Sequence
from functools import partial
from typing import Final

import numpy as np

from cardd.poker.players.arrays import Floats, signs
from cardd.poker.players.holdem_expert import holdings
from cardd.poker.players.holdem_expert.kinds import Kinds
from cardd.poker.players.holdem_expert.prizes import Worth
from cardd.poker.players.holdem_expert.regrets import Side
from cardd.poker.players.holdem_expert.spots import FOLD, RIVER, Spot
from cardd.poker.players.holdem_expert.trees import Liking, Tree

#: By the street being solved: where the grades part, as shares of both ranges that are beaten.
_GRADES: Final = {
    1: (0.2, 0.38, 0.55, 0.7, 0.82, 0.91, 0.97),
    2: (0.1, 0.2, 0.3, 0.39, 0.48, 0.56, 0.64, 0.71, 0.78, 0.84, 0.89, 0.93, 0.96, 0.98, 0.993),
}
#: By the same: what a bet is, and what each raise makes it. In pots, and at a limit in big bets.
_NO_LIMIT: Final = {1: (1.4, 5.0), 2: (0.75, 3.0)}
_LIMIT: Final = {1: (1.8, 3.6), 2: (1.0, 2.0, 3.0)}
#: The tree is grown once, in these units, and scaled to each leaf.
_UNIT: Final = 100


def _moves(ladder: Sequence[float], spot: Spot, made: int | None) -> list[int]:
    onward = [round(size * _UNIT) for size in ladder[spot.wagers :][:1]]
    return [FOLD, spot.stay, *onward] if spot.owed > 0 else [spot.stay, *onward]


class LastRound:
    def __init__(
        self,
        spots: Sequence[Spot],
        kinds: Kinds,
        ranges: Sequence[Floats],
        meeting: Floats,
        worth: Worth,
        liking: Liking,
    ) -> None:
        """Each of `spots` ends a round with chips behind."""
        street, live, limits = spots[0].street, spots[0].live, spots[0].prices.limits
        self._grade(kinds, ranges, meeting, _GRADES[street])
        nothing = (0,) * len(spots[0].stacks)
        staked = tuple(_UNIT // 2 if seat in live else 0 for seat in range(len(nothing)))
        deep = (10**6,) * len(nothing)
        model = Spot(spots[0].prices, deep, nothing, staked, live, live, RIVER, dead=nothing)
        ladder = (_LIMIT if limits else _NO_LIMIT)[street]
        self.tree = Tree(model, None, liking, moves_at=partial(_moves, ladder))
        self._shape = len(spots), len(self.grades), len(_GRADES[street]) + 1
        self.sides = [Side(self.tree, [seat], int(np.prod(self._shape))) for seat in live]
        self.scales = np.array([limits[RIVER] if limits else spot.pot for spot in spots]) / _UNIT
        self._stakes = [self._stakes_of(own, spots, worth) for own in (0, 1)]

    def _grade(
        self, kinds: Kinds, ranges: Sequence[Floats], meeting: Floats, edges: Sequence[float]
    ) -> None:
        endings, count, size = kinds.endings, len(edges) + 1, len(meeting)
        assert endings is not None
        shape = len(endings), count
        ranges = [each / each.sum() + 1e-9 for each in ranges]
        self.grades = np.searchsorted(edges, holdings.quantiles(endings, ranges[0] + ranges[1]))
        columns = len(endings) * count
        places = kinds.of * np.int64(columns) + self.grades + np.arange(0, columns, count)[:, None]
        dealt = (endings > 0) & kinds.possible
        #: By kind, ending and grade: the share of the kind that is of that grade there.
        self._becomes, mixes = [], []
        for weights in ranges:
            whole = kinds.gather(weights)
            mix = np.bincount(places.ravel(), (dealt * weights).ravel(), size * columns)
            mixes.append(mix.reshape(size, columns).astype(np.float32))
            self._becomes.append(mixes[-1] / whole[:, None])
        first, second = (mix.reshape(size, *shape).transpose(1, 2, 0) for mix in mixes)
        met = (mixes[0].T @ meeting).reshape(*shape, size) @ second.transpose(0, 2, 1)
        met /= first.sum(axis=2)[:, :, None] * second.sum(axis=2)[:, None, :] + 1e-30
        # Of the endings, only those that use neither player's cards can come.
        met /= len(endings) * (dealt.sum() / len(endings) / kinds.possible.sum()) ** 2
        won = met * signs(count)
        self._odds = [
            [each.transpose(0, 2, 1).astype(np.float32) for each in (met, won)],
            [each.astype(np.float32) for each in (met, -won)],
        ]

    def _stakes_of(self, own: int, spots: Sequence[Spot], worth: Worth) -> Floats:
        """By leaf of the earlier round, own sequence, and then the rival's: once for the weight
        that is met, and once for that which is beaten."""
        ours, theirs = self.sides[own], self.sides[1 - own]
        (seat,), (rival,) = ours.seats, theirs.seats
        behind = np.array([spot.behind for spot in spots])
        lost = -np.array([spot.staked[seat] for spot in spots], np.float64)
        won = lost + [spot.pot for spot in spots]
        base = worth(seat, np.array([won, lost]))
        stakes = np.zeros((len(spots), len(ours), 2, len(theirs)), np.float32)
        for spot, steps, liked, _ in self.tree.leaves:
            more = np.minimum(min(spot.bets[seat], spot.bets[rival]) * self.scales, behind)
            ends = []
            if seat in spot.live:
                ends.append(won + more)
            if rival in spot.live:
                ends.append(lost - more)
            better, worse = worth(seat, np.array([ends[0], ends[-1]])) - base
            fit = np.minimum(self.scales, behind / max(spot.bets[seat], 1))
            rows = ours.row(seat, steps), theirs.row(rival, steps)
            stakes[:, rows[0], 0, rows[1]] = (better + worse) / 2 + liked.get(seat, 0) * fit
            stakes[:, rows[0], 1, rows[1]] = (better - worse) / 2
        return stakes.reshape(len(spots), len(ours), -1)

    def values(self, own: int, theirs: Floats, step: int | None) -> Floats:
        """In chips by leaf and kind, from the rival's reach by the same."""
        side, rival, (leaves, endings, grades) = self.sides[own], self.sides[1 - own], self._shape
        reach = rival.reach * (theirs @ self._becomes[1 - own]).ravel()
        if step:
            rival.record(reach, step)
        reach = reach.reshape(-1, endings, grades).transpose(1, 0, 2)
        faced = np.empty((2, len(rival) * leaves, endings, grades), np.float32)
        for odds, out in zip(self._odds[own], faced, strict=True):
            np.matmul(reach, odds, out=out.transpose(1, 0, 2))
        values = np.empty((len(side), leaves, endings * grades), np.float32)
        by_leaf = faced.reshape(-1, leaves, endings * grades).transpose(1, 0, 2)
        np.matmul(self._stakes[own], by_leaf, out=values.transpose(1, 0, 2))
        flat = values.reshape(len(side), -1)
        if step:
            side.learn(flat, step)
        else:
            side.back_up(flat)
        found: Floats = values[0] @ self._becomes[own].T
        return found
