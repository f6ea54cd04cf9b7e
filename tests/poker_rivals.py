"""Ways of playing five-card draw to try the expert against. Each enters a `Match` as it is."""

from random import Random
from typing import NamedTuple

from cardd.games.computer import Choice, Computer
from cardd.poker.players.draw_expert import DrawExpert
from cardd.poker.players.draw_expert.odds import odds
from cardd.poker.players.yardsticks import Caller, Raiser, Rule, Yardstick
from cardproto.games.poker import Check, Discard, Fold
from cardproto.hands import book_discard, label
from cardproto.odds import pot_odds


def give_up(stay):
    return stay if stay == Check() else Fold()


class Rock(Yardstick):
    """Plays queens or better, and bets only two pair and up."""

    def chance(self, view):
        return odds().chance(self.cards(view), before_draw=not view.street)

    def bet(self, view, stay, raises):
        chance = self.chance(view)
        if chance > 0.85 and raises:
            return raises[-1]
        return stay if chance > 0.7 else give_up(stay)


class Trapper(Rule):
    """Hides a strong hand until it can raise somebody after the draw."""

    def bet(self, view, stay, raises):
        if self.estimate(view) < 0.7:
            return super().bet(view, stay, raises)
        return raises[-1] if raises and view.street and view.owed else stay


class Bluffer(Rule):
    """Bets the most with its worst hands as well as its best."""

    def bet(self, view, stay, raises):
        if raises and self.estimate(view) < 0.3 and self.rng.random() < 0.4:
            return raises[-1]
        return super().bet(view, stay, raises)


class Dice(Computer):
    """Any legal move, and any draw."""

    def choose(self, view, legal, clock_ms):
        return Choice(self.rng.choice(legal))


class Backward(Rock):
    """Its bet gives its hand away, the wrong way round: small is strong, and large is weak."""

    def bet(self, view, stay, raises):
        chance = self.chance(view)
        if raises and chance > 0.8:
            return raises[0]
        if raises and chance < 0.3 and not view.owed:
            return raises[-1]
        return stay if chance > 0.5 else give_up(stay)


class Actor(Rule):
    """Lies in the draw: takes one to three of a kind, and stands pat on nothing to bet it."""

    def choose(self, view, legal, clock_ms):
        if view.stage != "drawing":
            return super().choose(view, legal, clock_ms)
        cards = self.cards(view)
        kept = {"three_of_a_kind": 1, "runt": 0 if self.rng.random() < 0.3 else 3}
        return Choice(Discard(book_discard(cards)[: kept.get(label(cards), 3)]))

    def bet(self, view, stay, raises):
        if raises and view.seats[self.seat].drew == 0 and not view.owed:
            return raises[-1]
        return super().bet(view, stay, raises)


class Bully(Rock):
    """Bets whenever nobody else has, and is honest once somebody does."""

    def bet(self, view, stay, raises):
        if raises and not view.owed:
            return raises[len(raises) // 2]
        chance = self.chance(view)
        if raises and chance > 0.9:
            return raises[-1]
        return stay if chance**3 > pot_odds(view, self.seat) else Fold()


class Solved(DrawExpert):
    """The expert's base and no more: heads-up, there is next to nothing in it to exploit."""

    def review(self, view):
        pass


class Turncoat(Computer):
    """Plays one way for so many hands, and then another."""

    def __init__(self, before, after, hands):
        self._players, self._left = (before, after), hands

    def choose(self, view, legal, clock_ms):
        return self._players[self._left <= 0].choose(view, legal, clock_ms)

    def review(self, view):
        self._left -= 1


KINDS = {
    kind.__name__.lower(): kind
    for kind in (Rock, Trapper, Bluffer, Dice, Backward, Actor, Bully, Solved, Caller, Raiser, Rule)
}


class Rival(NamedTuple):
    """One of `KINDS`, or with a name such as "rock>raiser" one and then the other."""

    name: str
    changes_after: int = 0
    skill: None = None

    def seated(self, game, settings, seat, seed, think_s, complain):
        made = [
            KINDS[kind](settings, seat, "normal", Random(seed)) for kind in self.name.split(">")
        ]
        return Turncoat(*made, self.changes_after) if made[1:] else made[0]
