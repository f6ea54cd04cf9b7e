"""Short scripts of unlike styles and bet sizes. Each enters a `Match` as `Script(name)`."""

import random
from typing import NamedTuple

from cardd.games.computer import Choice, Computer
from cardproto.cards import RANK_OF
from cardproto.games.poker import Call, Check, Fold, Raise
from cardproto.holdem import equity


class Player(Computer):
    """Gives a script what it would work out for itself."""

    def choose(self, view, legal, clock_ms):
        self.view, self.legal = view, legal
        self.cards = view.seats[self.seat].cards
        self.rivals = sum(seat.status in ("in", "all_in") for seat in view.seats) - 1
        self.raises = sum(
            m.deed in ("bet", "raise") and m.street == view.street for m in view.moves
        )
        self.price = view.owed / (view.pot + view.owed)
        self.blinds_owed = view.owed / view.stakes.big_blind
        self.stay = Call() if view.owed else Check()
        self.give_up = Fold() if view.owed else Check()
        random.seed(self.rng.random())
        self.chance = equity(self.cards, view.board, 1, 400)
        return Choice(self.later() if view.street else self.first())

    @property
    def points(self):
        """Before the flop: about 20 for aces, 12 for ace-king, and 0 for rubbish."""
        low, high = sorted(RANK_OF[card] for card in self.cards)
        top = {14: 10, 13: 8, 12: 7, 11: 6}.get(high, high / 2)
        if low == high:
            return max(5, 2 * top)
        gap = (0, 1, 2, 4, 5)[min(high - low - 1, 4)]
        return top + 2 * (self.cards[0][1] == self.cards[1][1]) - gap + (gap < 2 and high < 12)

    @property
    def against_all(self):
        """The chance against those who are in, and less for each bet that they have made."""
        return self.chance ** (self.rivals**0.8 + 1.2 * self.raises)

    def bet(self, pots):
        sizes = [each.by for each in self.legal if isinstance(each, Raise)]
        wanted = round(pots * (self.view.pot + self.view.owed))
        return Raise(min(max(wanted, sizes[0]), sizes[-1])) if sizes else self.stay

    def by_price(self, margin=0.0):
        return self.stay if self.against_all > self.price + margin else self.give_up


ALL = 10**6


class Needler(Player):
    """Bets the least at every pot, and shoves when strong."""

    def first(self):
        if self.points >= 12:
            return self.bet(ALL if self.raises else 0)
        if not self.raises:
            return self.bet(0)
        return self.stay if self.points >= 6 and self.blinds_owed < 9 else self.give_up

    def later(self):
        if self.against_all > 0.85:
            return self.bet(ALL)
        return self.by_price(0.05) if self.view.owed else self.bet(0)


class Squeezer(Player):
    """Raises again before the flop with a wide range, and follows it up."""

    def first(self):
        needed = (4, 5.5, 11, 14)[min(self.raises, 3)] + (self.rivals > 2)
        if self.points >= needed and (self.raises > 2 or self.blinds_owed < 30):
            return self.bet(1 if self.raises < 3 else ALL)
        return self.stay if self.points >= 8 + self.blinds_owed / 15 else self.give_up

    def later(self):
        if self.against_all > 0.72 or (self.view.street == 1 and not self.view.owed):
            return self.bet(0.6)
        return self.by_price()


class Charter(Player):
    """Plays a chart, and then its equity."""

    def first(self):
        needed = 2.5 + min(self.rivals, 5) + 3.5 * self.raises
        if self.points >= needed:
            return self.bet(0.8)
        return self.stay if self.points >= needed - 2.5 and self.blinds_owed < 25 else self.give_up

    def later(self):
        if self.against_all > 0.68 or (not self.view.owed and self.rng.random() < 0.15):
            return self.bet(0.66)
        return self.by_price()


class Station(Player):
    """Sees most flops, calls with any pair or draw, and bets only what is sure to win."""

    def first(self):
        if self.points >= 14:
            return self.bet(1)
        return self.stay if self.points >= min(self.blinds_owed, 9) else self.give_up

    def later(self):
        if self.against_all > 0.88:
            return self.bet(0.5)
        return self.stay if self.chance > 0.3 + 0.5 * self.price else self.give_up


class Rock(Player):
    """Plays a tenth of its hands, and bets the pot only with what is ahead."""

    def first(self):
        if self.points >= 10 + 2 * self.raises:
            return self.bet(1)
        return self.stay if self.points >= 8 and self.blinds_owed < 12 else self.give_up

    def later(self):
        return self.bet(1) if self.against_all > 0.78 else self.by_price(0.15)


class Overbettor(Player):
    """Opens for five blinds, and bets twice the pot with its best hands and some of its worst."""

    def first(self):
        if self.points >= 2 + min(self.rivals, 5) + 5 * self.raises:
            return self.bet(2)
        return self.stay if self.points >= 7 + self.blinds_owed / 10 else self.give_up

    def later(self):
        bluffs = not self.view.owed and self.chance < 0.35 and self.rng.random() < 0.3
        return self.bet(2) if self.against_all > 0.8 or bluffs else self.by_price()


class Trapper(Player):
    """Limps and calls with its best hands, and springs a large raise on the turn or the river."""

    def first(self):
        if self.raises and self.points >= 14:
            return self.bet(1.5)
        return self.stay if self.points >= 3 + min(self.blinds_owed, 9) else self.give_up

    def later(self):
        late = self.view.street > 1 and (self.view.owed or self.view.street == 3)
        return self.bet(1.4) if late and self.against_all > 0.75 else self.by_price()


class Maniac(Player):
    """Raises most hands, and fires a random amount at every street until it is raised."""

    def first(self):
        if self.points >= 1.5 + 4 * self.raises:
            return self.bet(self.rng.uniform(0.6, 1.6))
        return self.stay if self.points >= 3 + self.blinds_owed / 8 else self.give_up

    def later(self):
        fires = self.rng.random() < (0.15 if self.view.owed else 0.75) and self.raises < 2
        if fires or self.against_all > 0.75:
            return self.bet(self.rng.uniform(0.3, 1.3))
        return self.by_price(-0.05)


#: The first were played while the expert was being tuned. The others were written afterwards.
TUNED = {kind.__name__.lower(): kind for kind in (Needler, Squeezer, Charter, Station)}
UNTUNED = {kind.__name__.lower(): kind for kind in (Rock, Overbettor, Trapper, Maniac)}
KINDS = TUNED | UNTUNED


class Script(NamedTuple):
    name: str
    skill: None = None

    def seated(self, game, settings, seat, seed, think_s, complain):
        return KINDS[self.name](settings, seat, "normal", random.Random(seed))
