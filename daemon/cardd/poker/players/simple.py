"""The two players who look no further than their own cards."""

from collections.abc import Sequence
from typing import Final

from cardd.games.computer import Choice
from cardd.poker.players.player import Player, must_stay, raising
from cardd.poker.players.worth import worth
from cardproto import hands
from cardproto.base import Action
from cardproto.games.poker import Call, Fold, View

#: The chance against one random hand at which `Fair` stays in, and makes each size of raise.
_STAYS: Final = 0.48
_RAISES: Final = (0.72, 0.82, 0.9)


class Bonehead(Player):
    """Hardly tells good hands from bad, and bets anyway."""

    def bet(self, view: View, legal: Sequence[Action]) -> Choice:
        hunch = 0.25 * worth(view, self.seat, self.rng) + 0.75 * self.rng.random() + self.optimism
        if hunch > 0.66 and (action := raising(view, legal, self.rng.choice((0, 0, 1, 2)))):
            return Choice(action, "I have a feeling about this one.")
        if choice := must_stay(legal):
            return choice
        if hunch > (0.55 if _dear(view, self.seat) else 0.24):
            return Choice(Call(), "You never know.")
        return Choice(Fold(), "These cards look unlucky.")


class Fair(Player):
    """Bets good hands, calls with middling ones and folds the rest, whatever others have done."""

    def bet(self, view: View, legal: Sequence[Action]) -> Choice:
        chance = worth(view, self.seat, self.rng) + self.optimism
        size = sum(chance > bar for bar in _RAISES) - 1
        if size >= 0 and (action := raising(view, legal, size)):
            return Choice(action, f"{self.holding(view)} is a hand that I like to bet.")
        if choice := must_stay(legal):
            return choice
        if chance > _STAYS + (0.1 if _dear(view, self.seat) else 0):
            return Choice(Call(), f"{self.holding(view)} is a hand that I stay in with.")
        return Choice(Fold(), f"{self.holding(view)} is a hand that I give up.")


def _dear(view: View, seat: int) -> bool:
    """With no limit, a call for a third of the stack gives even these two pause."""
    no_limit = hands.VARIANTS[view.variant].any_amount
    return no_limit and 3 * view.owed > view.seats[seat].cash
