"""The one account of a decision, from which Ask, the odds and the coach's grade all come.

It begins as an expert's estimate, whose values come from a model of the play to come. The chance
to win comes from dealing the hands out, which is surer. So wherever that chance and the price
settle the choice between a call and a fold, they overrule the model.
"""

from typing import Final

from cardd.poker.players.move_values import FREE, Cost, Estimate
from cardd.poker.players.situation import Situation
from cardproto.base import Action
from cardproto.games.poker import Call, Check, Fold, Raise
from cardscene.poker.facts import bring_in_due

#: With no betting to follow, a chance this near the price makes either move right. The first is
#: where the estimate is sure.
_CLOSE: Final = 0.015
_ROUGHLY_CLOSE: Final = 0.04
#: Later bets cannot make up for a chance that is this far from the price, or is less than this
#: share of it.
_FAR: Final = 0.2
_HOPELESS: Final = 0.4
#: A chance that is written as 0%.
NO_CHANCE: Final = 0.005
#: A hand that wins so often is far enough ahead for a bet, and for a raise.
_VALUE_BET: Final = 0.8
_VALUE_RAISE: Final = 0.9
#: In pots. A larger bet may drive out the hands that it should be paid by.
LARGEST_USUAL: Final = 1.5


class Appraisal:
    def __init__(self, situation: Situation, estimate: Estimate, for_prizes: bool = False) -> None:
        """`for_prizes` says that the estimate counts a tournament's prizes, and not chips."""
        self.for_prizes = for_prizes
        self.situation, self.estimate, self.wins = situation, estimate, estimate.wins
        #: What a call gains over a fold, as far as the figures alone show it.
        self._edge = self._edge_of_call() * situation.pot_after_call
        #: The call or the fold, if the figures rule it out.
        self.ruled_out: Action | None = None
        if self._edge:
            self.ruled_out = Fold() if self._edge > 0 else Call()
        instead = Call() if self._edge > 0 else Fold()
        #: How often a sound player makes each move, from the likeliest down.
        self.mix: dict[Action, float] = {}
        for action, chance, _ in estimate.options:
            if chance:
                move = instead if action == self.ruled_out else action
                self.mix[move] = self.mix.get(move, 0) + chance
        self.mix = dict(sorted(self.mix.items(), key=lambda item: -item[1]))
        #: The move to advise.
        self.lead = next(iter(self.mix))

    def cost(self, made: Action) -> Cost:
        """Beside the lead. A move that a sound player sometimes makes loses nothing."""
        situation = self.situation
        if made in self.mix:
            return FREE
        if situation.call_ends_betting and {made, self.lead} == {Call(), Fold()}:
            edge = abs(self.wins - situation.price) * situation.pot_after_call
            return Cost(edge if self.ruled_out else 0, edge)
        cost = self.estimate.cost(self.lead, made)
        if isinstance(made, Raise):
            return self._cost_of_bet(made, cost)
        if made == self.ruled_out:
            cost = Cost(*(max(each, abs(self._edge)) for each in cost))
        return self._cost_of_loose_call(cost) if (made, self.lead) == (Call(), Fold()) else cost

    def sound_bet_near(self, made: Raise) -> Raise | None:
        """Of the bets that a sound player makes with this hand, the nearest in size."""
        bets = (move for move in self.mix if isinstance(move, Raise))
        return min(bets, key=lambda bet: abs(bet.by - made.by), default=None)

    @property
    def far_ahead(self) -> bool:
        """Whether the hand is plainly good enough to bet for value."""
        return self.wins >= (_VALUE_RAISE if self.situation.view.owed else _VALUE_BET)

    def bets_for_value(self, made: Action) -> bool:
        """Whether it is a bet of a usual size, with a hand that is far ahead."""
        largest = LARGEST_USUAL * self.situation.pot_after_call
        return isinstance(made, Raise) and made.by <= largest and self.far_ahead

    def stays_in_wrongly(self, made: Action) -> bool:
        """Whether the advice is to fold, and solved play never makes a move of this kind."""
        return self.estimate.solved and self.lead == Fold() and not self.makes_such(made)

    def makes_such(self, made: Action) -> bool:
        """Whether a sound player sometimes makes a move of this kind, of whatever size."""
        return any(type(move) is type(made) for move in self.mix)

    def _cost_of_bet(self, made: Raise, cost: Cost) -> Cost:
        if isinstance(self.lead, Raise):
            return cost
        if near := self.sound_bet_near(made):
            # To bet is sound, so only the size can be at fault.
            return Cost(*map(min, cost, self.estimate.cost(near, made)))
        if self.bets_for_value(made):
            # A trap earns more only if rivals bet into it, and give up to a bet, just as the
            # model has them do. Its answer to a bet that it never makes is no more than a guess.
            return Cost(0, cost.likely)
        return cost

    def _cost_of_loose_call(self, cost: Cost) -> Cost:
        """The model's cost of a call that should be a fold, beside what the figures make it."""
        situation, owed = self.situation, self.situation.view.owed
        if situation.is_last_call and not situation.waiting:
            if (short := owed - self.wins * situation.pot_if_all_call) > 0:
                return Cost(short, short)
            return Cost(*(min(each, owed) for each in cost))
        short = owed - self.wins * situation.pot_after_call
        if short <= 0 or not self.estimate.solved:
            return cost
        # Both find fault with it, so there is less to doubt.
        least = max(cost.least, cost.likely / 2, min(cost.likely, short))
        return Cost(least, max(cost.likely, least))

    def plainly_wrong(self, made: Action) -> bool:
        """Whether it is wrong however little it costs."""
        if made == Fold():
            return self.estimate.unbeaten and made not in self.mix and self.lead != Check()
        return made == self.ruled_out and self.wins < NO_CHANCE

    def _edge_of_call(self) -> float:
        """As a share of the pot. It is 0 where the figures do not settle it."""
        situation, estimate = self.situation, self.estimate
        edge = estimate.wins - situation.price
        if (
            not situation.view.owed
            or situation.view.stage != "betting"
            or bring_in_due(situation.view)
        ):
            return 0
        if estimate.wins < NO_CHANCE and situation.is_last_call:
            return min(edge, -situation.price / 2)
        if situation.waiting:
            return 0
        if estimate.unbeaten:
            return max(edge, NO_CHANCE)
        if self.for_prizes and edge > 0:
            return 0
        if situation.call_ends_betting:
            return edge if abs(edge) > (_CLOSE if estimate.sure else _ROUGHLY_CLOSE) else 0
        if edge > 0:
            return max(0, edge - _FAR)
        return min(0, edge + min(_FAR, (1 - _HOPELESS) * situation.price))
