"""Local best response, after Lisý and Bowling. It knows the expert's strategy but not its cards,
and makes whichever move wins most if the hand is then checked down."""

from random import Random

import numpy as np

from cardd.arena.big_blinds import per_hundred
from cardd.arena.table import ArenaTable
from cardd.games.computer import Choice, Computer
from cardd.poker.players.holdem_expert import holdings
from cardd.poker.players.holdem_expert.kinds import kinds_on
from cardd.poker.players.holdem_expert.player import HoldemExpert, as_action, played
from cardd.poker.players.holdem_expert.range_tracker import RangeTracker
from cardd.poker.players.holdem_expert.spots import FOLD, story_of

POTS = (0.2, 0.33, 0.5, 0.75, 1, 1.5, 2, 3, 5, 1000)


class LocalBest(Computer):
    #: Before this street it only checks and calls, which keeps the expert's range wide.
    from_street = 0

    def choose(self, view, legal, clock_ms):
        story = story_of(self.settings, view)
        spot = story.now(self.seat)
        if view.street < self.from_street:
            return Choice(as_action(spot, spot.stay, legal))
        cards = view.seats[self.seat].cards
        held = holdings.possible(view.variant, (*cards, *view.board)).astype(float)
        for mix in self.table.mixes[1 - self.seat]:
            held *= mix.chances[mix.made]
        beats = self._beats(view, cards)

        def shown_down(weights, to):
            staked = spot.staked[self.seat] + min(to, spot.most) - spot.bets[self.seat]
            return staked * (weights @ (2 * beats - 1))

        values = {spot.stay: shown_down(held, spot.stay)}
        if spot.owed:
            values[FOLD] = -spot.staked[self.seat] * held.sum()
        if view.raise_bounds:
            reading = RangeTracker.of(story, self.seat, self.expert.outlook)
            sizes = np.clip([round(x * (spot.pot + spot.owed)) for x in POTS], *view.raise_bounds)
            for to in {spot.bet + int(by) for by in sizes}:
                folds = held * played(reading.after(to).strategy)[0]
                values[to] = folds.sum() * spot.staked[1 - self.seat] + shown_down(held - folds, to)
        return Choice(as_action(spot, max(values, key=values.get), legal))

    def _beats(self, view, cards):
        """By the expert's holding, over every way that the board can end."""
        if not view.board:
            kinds = kinds_on(view.variant, ())
            return kinds.equity[kinds.of[holdings.number_of(cards)], kinds.of]
        stock, coming = holdings.stock(view.variant, (*cards, *view.board)), np.zeros(1, int)
        if len(view.board) < 5:
            first, second = np.triu_indices(len(stock), 1)
            coming = stock if view.board[3:] else stock[first] + stock[second]
        powers = holdings.strengths(view.variant, holdings.mask(view.board) + coming)
        own = powers[:, [holdings.number_of(cards)]]
        shares = ((own > powers) + (own == powers) / 2) * (powers > 0)
        return shares.sum(axis=0) / np.maximum((powers > 0).sum(axis=0), 1)


def winnings(settings, hands, seed, from_street):
    """The local best response's result in each hand, in big blinds per 100."""
    expert = HoldemExpert(settings, 0, "normal", Random(seed))
    best = LocalBest(settings, 1, "normal", Random(seed))
    best.expert, best.from_street = expert, from_street
    best.table = table = ArenaTable("poker", settings, [expert, best])
    for hand in range(hands):
        table.play(seed * 10**6 + hand)
        yield per_hundred(table.game, hand, 0, table.mixes[0])[1]
