"""What each move is worth, if the rivals keep to their habits and the hero plays on at its best.

The tree grows one seat's turn at a time, in all its branches at once, and then values come back
down it. A rival's raise gets a branch of its own only among the likeliest that matter. The rest
count as another size of raise, or as a call, so no chance is lost and the work is bounded.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations
from typing import Final, NamedTuple

import numpy as np

from cardd.poker.players.arrays import Flags, Floats, Ints, signs
from cardd.poker.players.draw_expert.branches import (
    ALIVE,
    BETS,
    CHECKED,
    DREW,
    LEADER,
    LED,
    LEFT,
    LEVEL,
    LOST,
    OPENING_BETS,
    PAID,
    WEIGHT,
    Branches,
)
from cardd.poker.players.draw_expert.buckets import COUNTS, GRADE_FLOORS, GRADES, discards
from cardd.poker.players.draw_expert.habits import Habits
from cardd.poker.players.draw_expert.odds import odds
from cardd.poker.players.draw_expert.spots import UNSEEN_DRAW, HandSoFar, Spot
from cardproto.cards import Card, unseen
from cardproto.hands import batch

#: The most raises to branch on in one turn of a rival, and of the hero.
_RIVAL_RAISES, _HERO_RAISES = 5, 10
#: The least that a raise must matter: its chance, times the stake that it leaves, in medium bets.
_FAINTEST: Final = 0.1
#: After so many turns in one round, nobody is pictured raising again.
_MOST_TURNS: Final = 20
#: By size, how much a raise of the hero's matters: the smaller ones mainly as the first bet.
_WORTH_AS_BET: Final = np.array([[0.5], [0.1], [1.0]])
_WORTH_AS_RAISE: Final = np.array([[0.02], [0.0], [1.0]])
_SHARES: Final = (1 + signs(GRADES).T) / 2


class Step(NamedTuple):
    """One turn. Every branch stays in, and then come the raises: new branches, out of `parents`."""

    parents: Ints
    #: For a rival, each new branch's chance. For the hero, None.
    chances: Floats | None
    #: For the hero, by branch: the value of folding.
    folding: Floats | None
    #: By new branch: whether the round has ended there.
    ended: Flags
    #: The rows of the round's starts that joined in just before this turn.
    joined: Ints


class Lookahead:
    def __init__(
        self, story: HandSoFar, hero: int, cards: list[Card], habits: Mapping[int, Habits]
    ) -> None:
        place = story.live.index(hero)
        order = story.live[place:] + story.live[:place]
        self._story, self._cards, self._hero = story, cards, hero
        self._rivals = order[1:]
        self._parts = parts = [story.parts[seat] for seat in order]
        self._habits = [habits[seat] for seat in order[1:]]
        self._becomes = [] if story.street else [rival.becomes() for rival in self._habits]
        self._caps = [part.cap for part in parts]
        self._folded = [part.paid for seat, part in story.parts.items() if seat not in order]
        self._sizes = np.array(story.sizes, np.float32)
        draws = [UNSEEN_DRAW if part.drew is None else part.drew for part in parts]
        self._fewest_drawn = [
            min([UNSEEN_DRAW, *draws[1:seat], *draws[seat + 1 :]]) for seat in range(len(parts))
        ]

        holdings = []
        for part, rival in zip(parts[1:], self._habits, strict=True):
            holding = rival.holding(part.turns, part.drew)
            yet_to_draw = story.street and part.drew is None
            holdings.append(holding @ rival.becomes() if yet_to_draw else holding)
        left, leader = story.turns_left(hero), order.index(story.leader)
        table = (1, story.level, story.bets, story.opening_bets, left, leader, draws[0])
        seats = [(1, part.paid, 0, part.checked, part.led) for part in parts]
        self._root = Branches(*(np.array([rows], np.float32) for rows in (table, seats, holdings)))

    def moves(self) -> Floats:
        """By move: the chips that the hero ends the hand with, less those it began with."""
        root = self._root
        branches = root.pick(np.zeros(4, int))
        branches.stay(0, self._caps[0])
        branches.raise_after_staying(1, 0, self._sizes, self._caps[0])
        if not self._story.may_raise(self._hero):
            branches = branches.pick(np.zeros(1, int))
        values = self._round(self._story.street, branches, np.ones(branches.size, int))
        return np.array([-root.seats[0, 0, PAID], *np.resize(values, 4)])

    def draws(self) -> Floats:
        """The same, by cards drawn."""
        becomes = odds().becomes[:, odds().bucket_of(self._cards)]
        values: Floats = (self._by_draw_and_grade() * becomes).sum(axis=1)
        return values

    def draw(self, thrown: Sequence[Card]) -> float:
        """The same for any discard, over every way that the cards can come."""
        return float(self._by_draw_and_grade()[len(thrown), self._grades_after(thrown)].mean())

    def _grades_after(self, thrown: Sequence[Card]) -> Ints:
        """The hero's grade for each way that the cards can come."""
        kept = sum(batch.bits(card for card in self._cards if card not in thrown))
        coming = [*map(sum, combinations(batch.bits(unseen(self._cards)), len(thrown)))]
        return np.searchsorted(GRADE_FLOORS, batch.strengths(kept + np.array(coming)), "right")

    def _by_draw_and_grade(self) -> Floats:
        branches = self._root.pick(np.zeros(COUNTS, int))
        branches.table[:, DREW] = range(COUNTS)
        return self._closing(branches)

    def chance(self, rivals: Collection[int], counts: Iterable[int]) -> float:
        """Of winning a showdown against those rivals, as they have played so far.

        A hero who is still to draw takes whichever of those counts of cards wins most.
        """
        holdings = self._root.holdings
        if not self._story.street:
            holdings = self._drawn(holdings)
        against = holdings[0, [self._rivals.index(seat) for seat in rivals]]
        if self._parts[0].drew is not None:
            return float((against @ odds().against_grades(self._cards)).prod())
        by_grade = (against @ _SHARES).prod(axis=0)
        endings = (self._grades_after(discards(self._cards, count)) for count in counts)
        return max(float(by_grade[grades].mean()) for grades in endings)

    def _drawn(self, holdings: Floats) -> Floats:
        return np.stack([holdings[:, n] @ becomes for n, becomes in enumerate(self._becomes)], 1)

    def _after_opening(self, ends: Branches) -> Floats:
        bucket = odds().bucket_of(self._cards)
        ends.table[:, DREW] = odds().book[bucket]
        ends.table[:, OPENING_BETS] = ends.table[:, BETS]
        values = self._closing(ends._replace(holdings=self._drawn(ends.holdings)))
        best: Floats = (values @ odds().becomes[:, bucket].T).max(axis=1, keepdims=True)
        return best

    def _closing(self, starts: Branches) -> Floats:
        starts.table[:, BETS] = starts.seats[:, :, CHECKED] = 0
        starts.table[:, LEFT] = len(self._parts)
        return self._round(1, starts, starts.table[:, LEADER].astype(int))

    def _after_closing(self, ends: Branches) -> Floats:
        drawn = self._parts[0].drew is not None
        shares = odds().against_grades(self._cards)[:, None] if drawn else _SHARES
        return ends.showdown(shares.astype(np.float32), self._caps, self._folded)

    def _round(self, street: int, starts: Branches, first: Ints) -> Floats:
        """By start and hero's hand, its value. `first` is the seat whose turn it is in each."""
        idle = np.flatnonzero(starts.table[:, LEFT] == 0)
        ends, steps = [starts.pick(idle)], list[Step]()
        waiting = starts.table[:, LEFT] > 0
        branches, turn = starts.pick(idle[:0]), int(first.min())
        while branches.size or waiting.any():
            seat = turn % len(self._parts)
            joined = np.flatnonzero(waiting & (first == turn))
            if len(joined):
                waiting[joined] = False
                branches = Branches.joined([branches, starts.pick(joined)])
            may_raise = self._may_raise(branches, seat) & (len(steps) < _MOST_TURNS)
            chances = folding = None
            if seat:
                branches, parents, chances = self._rival_turn(street, branches, seat, may_raise)
            else:
                branches, parents, folding = self._hero_turn(branches, may_raise)
            ended = branches.table[:, LEFT] == 0
            steps.append(Step(parents, chances, folding, ended, joined))
            if ended.any():
                ends.append(branches.pick(ended))
                branches = branches.pick(~ended)
            turn += 1

        at_ends = (self._after_closing if street else self._after_opening)(Branches.joined(ends))
        found = np.empty((starts.size, at_ends.shape[1]), np.float32)
        found[idle] = at_ends[: len(idle)]
        values = at_ends[:0]
        for step in reversed(steps):
            cut = len(at_ends) - int(step.ended.sum())
            values, at_ends = _back(step, values, at_ends[cut:]), at_ends[:cut]
            cut = len(values) - len(step.joined)
            found[step.joined], values = values[cut:], values[:cut]
        return found

    def _may_raise(self, branches: Branches, seat: int) -> Flags:
        settings, table, caps = self._story.settings, branches.table, self._caps
        deepest = np.float32(min(caps[seat], max(caps[:seat] + caps[seat + 1 :])))
        may: Flags = (table[:, BETS] <= settings.max_raises) & (table[:, LEVEL] < deepest)
        return may if settings.check_raise else may & (branches.seats[:, seat, CHECKED] == 0)

    def _hero_turn(self, branches: Branches, may_raise: Flags) -> tuple[Branches, Ints, Floats]:
        table, paid = branches.table, branches.seats[:, 0, PAID]
        facing = np.minimum(table[:, LEVEL], self._caps[0]) > paid
        folding = np.where(facing, -paid, -np.inf)
        worth = np.where(facing, _WORTH_AS_RAISE, _WORTH_AS_BET)
        matters = worth * (table[:, WEIGHT] * (table[:, LEVEL] + self._sizes[-1]) * may_raise)
        sizes, parents = np.nonzero(_foremost(matters, _HERO_RAISES))
        grown = branches.pick(np.concatenate([np.arange(branches.size), parents]))
        grown.stay(0, self._caps[0])
        grown.raise_after_staying(branches.size, 0, self._sizes[sizes], self._caps[0])
        return grown, parents, folding

    def _rival_turn(
        self, street: int, branches: Branches, seat: int, may_raise: Flags
    ) -> tuple[Branches, Ints, Floats]:
        table, size, habits = branches.table, branches.size, self._habits[seat - 1]
        own, holdings = branches.seats[:, seat], branches.holdings[:, seat - 1]
        features = self._spot(branches, seat).features()
        folding, raising = habits.folds_and_raises(street, features)
        folding *= holdings
        holdings -= folding
        raising *= holdings
        folded = folding.sum(axis=1)
        own[:, LOST] += folded * own[:, PAID]
        own[:, ALIVE] -= folded

        stakes = table[:, WEIGHT] * (table[:, LEVEL] + self._sizes[1])
        rows = np.flatnonzero(_foremost(raising.sum(axis=1) * stakes * may_raise, _RIVAL_RAISES))
        chances = np.ones(size, np.float32)
        if not len(rows):
            branches.stay(seat, self._caps[seat])
            return branches, rows, chances

        raising = raising[rows]
        holdings[rows] -= raising
        raised = raising.sum(axis=1)
        own[rows, ALIVE] -= raised
        chances[rows] = passive = np.maximum(1 - raised, 1e-6)
        own[rows, ALIVE] /= passive
        own[rows, LOST] /= passive
        holdings[rows] /= passive[:, None]
        sizes, places, by_size = _sized(
            raising * habits.sizes(street, features[:, rows]), stakes[rows]
        )

        raised = by_size.sum(axis=1)
        grown = branches.pick(np.concatenate([np.arange(size), rows[places]]))
        grown.holdings[size:, seat - 1] = by_size / raised[:, None]
        grown.stay(seat, self._caps[seat])
        grown.raise_after_staying(size, seat, self._sizes[sizes], self._caps[seat])
        chances = np.concatenate([chances, raised])
        grown.table[:, WEIGHT] *= chances
        return grown, rows[places], chances

    def _spot(self, branches: Branches, seat: int) -> Spot:
        table, seats = branches.table, branches.seats
        own = seats[:, seat]
        stakes = seats[:, :, ALIVE] * seats[:, :, PAID] + seats[:, :, LOST]
        return Spot(
            seats[:, :, ALIVE].sum(axis=1) - own[:, ALIVE],
            table[:, BETS],
            table[:, OPENING_BETS],
            np.minimum(table[:, LEVEL], self._caps[seat]) - own[:, PAID],
            stakes.sum(axis=1) - stakes[:, seat] + own[:, PAID] + sum(self._folded),
            own[:, CHECKED],
            own[:, LED],
            (table[:, LEFT] - 1) / (len(self._parts) - 1),
            np.minimum(table[:, DREW], self._fewest_drawn[seat]),
        )


def _foremost(matters: Floats, most: int) -> Flags:
    """Which are the greatest, up to about so many, and not too faint."""
    least = _FAINTEST
    if matters.size > most:
        least = max(least, np.partition(matters, -most, axis=None)[-most])
    return matters >= least


def _sized(raising: Floats, stakes: Floats) -> tuple[Ints, Ints, Floats]:
    """From raises by size, spot and hand, those that get a branch: their sizes, spots and hands.

    In each spot the likeliest size does, and speaks for any others that do not.
    """
    chances = raising.sum(axis=2)
    likeliest = chances.argmax(axis=0), np.arange(len(stakes))
    kept = _foremost(chances * stakes, _RIVAL_RAISES)
    kept[likeliest] = True
    raising[likeliest] += (raising * ~kept[:, :, None]).sum(axis=0)
    sizes, spots = np.nonzero(kept)
    return sizes, spots, raising[sizes, spots]


def _back(step: Step, going_on: Floats, ended: Floats) -> Floats:
    """The values of the branches before a turn, from those after it."""
    after = np.empty((len(step.ended), ended.shape[1]), np.float32)
    after[step.ended], after[~step.ended] = ended, going_on
    size = len(after) - len(step.parents)
    if step.chances is not None:
        after *= step.chances[:, None]
        np.add.at(after, step.parents, after[size:].copy())
    elif step.folding is not None:
        np.maximum(after[:size], step.folding[:, None], out=after[:size])
        np.maximum.at(after, step.parents, after[size:].copy())
    return after[:size]
