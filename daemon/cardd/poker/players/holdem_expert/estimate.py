"""What the hold'em expert makes of one decision, with one holding.

Its options are those of the quick solve that it plays by. Between two players on the flop or turn,
a move which that finds fault with gets a second, more careful solve, and is charged by that.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Final

import numpy as np

from cardd.games.computer import Prizes
from cardd.poker.players import dealing
from cardd.poker.players.deals import Showdowns, chance_in
from cardd.poker.players.holdem_expert import holdings
from cardd.poker.players.holdem_expert.care import CAREFUL
from cardd.poker.players.holdem_expert.plans import Outlook
from cardd.poker.players.holdem_expert.player import as_action, played
from cardd.poker.players.holdem_expert.range_tracker import RangeTracker
from cardd.poker.players.holdem_expert.reasons import against
from cardd.poker.players.holdem_expert.spots import FOLD, Spot, Story, story_of
from cardd.poker.players.move_values import FREE, Cost, Estimate, Option
from cardd.poker.players.situation import Situation
from cardproto.base import Action
from cardproto.games.poker import Fold, Raise
from cardproto.odds import cards_of

#: The chance to win is then within one point, nineteen times in twenty.
_DEALS: Final = 10_000
#: A bet within this ratio of one that a sound player makes is as good as that one.
_SAME_SIZE: Final = 1.2
#: These are shares of the pot. A move that the solve still makes, but that loses so much, is left
#: over from its first guesses. One that loses less than the next is not worth a second look.
_LEFT_OVER: Final = 0.06
_SLIGHT: Final = 0.025
#: Less of a range than this is too thin to learn the answer to a bet from.
_THIN: Final = 0.025
#: What a cost may be out by, by street: between two players, and among more.
_DOUBT: Final = (0.02, 0.02, 0.015, 0.005)
_DOUBT_IN_A_CROWD: Final = 0.05
#: With later rounds to model, what a pot holds above so many big blinds is doubted this much more.
_LARGE_POT: Final = 15
_DOUBT_IN_A_LARGE_POT: Final = 0.025


def estimate(situation: Situation, legal: Sequence[Action], prizes: Prizes | None) -> Estimate:
    story, seat = story_of(situation.settings, situation.view), situation.seat
    reading = RangeTracker.of(story, seat, Outlook(prizes=prizes))
    spot, holding = reading.spot, holdings.number_of(cards_of(situation.view, seat))
    chances, values = played(reading.strategy)[:, holding], reading.strategy.values[:, holding]
    chances *= values >= values[chances.argmax()] - _LEFT_OVER * (spot.pot + spot.owed)
    actions = [as_action(spot, move, legal) for move in reading.strategy.moves]
    options = [*map(Option, actions, (chances / chances.sum()).tolist(), values.tolist())]
    dealt = showdowns(reading, holding, situation.contenders, _DEALS)
    return Estimate(
        options,
        partial(_cost, story, reading, holding, options, situation.big_blind),
        *chance_in(situation, dealt),
        against=against(reading, holding, situation.contenders),
        sure=len(spot.live) == 2,
        solved=True,
        is_guess=partial(_is_guess, reading),
        wins_if_looser=cache(partial(_wins_if_looser, situation, reading, holding)),
    )


def _wins_if_looser(situation: Situation, reading: RangeTracker, holding: int) -> float:
    """A holding that the plan makes a hundred times less likely is then only ten times less so."""
    looser = replace(reading, ranges={n: np.sqrt(each) for n, each in reading.ranges.items()})
    return chance_in(situation, showdowns(looser, holding, situation.contenders, _DEALS)).wins


def _is_guess(reading: RangeTracker, made: Action) -> bool:
    """Whether it is a bet, and the plan has too few hands behind the nearest size to answer it."""
    spot, strategy, weights = reading.spot, reading.strategy, reading.ranges[reading.spot.turn]
    if not isinstance(made, Raise):
        return False
    bets = (n for n, move in enumerate(strategy.moves) if move > spot.bet)
    near = min(bets, key=lambda n: abs(strategy.moves[n] - _move(spot, made)), default=None)
    return near is None or bool(strategy.chances[near] @ weights < _THIN * weights.sum())


def showdowns(reading: RangeTracker, holding: int, rivals: Sequence[int], count: int) -> Showdowns:
    variant, own = reading.spot.prices.variant, holdings.BITS[holding]
    rng, apart = np.random.default_rng(0), holdings.BITS & own == 0
    ranges = [reading.ranges[rival] * apart for rival in rivals]
    theirs = holdings.BITS[dealing.hands_apart([holdings.BITS] * len(rivals), ranges, count, rng)]
    hands = np.vstack([np.full(theirs.shape[1], own), theirs])
    stock, taken = holdings.stock(variant, reading.board), np.bitwise_or.reduce(hands)
    coming = dealing.more_cards(stock, taken, 5 - len(reading.board), rng)
    boards = holdings.mask(reading.board) + coming.sum(axis=1)
    return Showdowns(holdings.strengths(variant, boards, hands.T).T)


def _cost(
    story: Story,
    reading: RangeTracker,
    holding: int,
    options: list[Option],
    big_blind: int,
    better: Action,
    made: Action,
) -> Cost:
    spot = reading.spot
    pot, moves = spot.pot + spot.owed, (_move(spot, better), _move(spot, made))
    if any(each.chance and _alike(spot, _move(spot, each.action), moves[1]) for each in options):
        return FREE
    loss = _loss(reading, holding, *moves)
    if spot.street in CAREFUL and len(spot.live) == 2 and loss > _SLIGHT * pot:
        careful = RangeTracker.of(story, spot.turn, reading.outlook, CAREFUL[spot.street])
        loss = _loss(careful, holding, *moves)
    if len(spot.live) > 2 and (spot.street or spot.wagers):
        return Cost(loss - _DOUBT_IN_A_CROWD * pot, loss)
    loss -= _DOUBT[spot.street] * pot
    if spot.street in CAREFUL:
        loss -= _DOUBT_IN_A_LARGE_POT * max(0, pot - _LARGE_POT * big_blind)
    return Cost(loss, loss)


def _loss(reading: RangeTracker, holding: int, better: int, made: int) -> float:
    """A size of bet that is not in the plan is put into a new one, and valued there."""
    spot = reading.spot
    strategy = reading.weighing(made) if made > spot.bet or made == spot.stay else reading.strategy
    values = dict(zip(strategy.moves, strategy.values[:, holding].tolist(), strict=True))
    values.setdefault(FOLD, -spot.staked[spot.turn])
    if better not in values:
        # The move that was made has taken the place of one near it, or a call is not in the plan.
        better = min(values, key=lambda move: abs(move - better))
    return float(values[better] - values[made])


def _move(spot: Spot, action: Action) -> int:
    if isinstance(action, Raise):
        return spot.bet + action.by
    return FOLD if action == Fold() else spot.stay


def _alike(spot: Spot, first: int, second: int) -> bool:
    """What nobody can call makes no difference to a bet."""
    smaller, larger = sorted(min(move, spot.most) - spot.bet for move in (first, second))
    return first == second or (smaller > 0 and larger < _SAME_SIZE * smaller)
