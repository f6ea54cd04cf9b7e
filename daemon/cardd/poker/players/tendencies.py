"""What the betting says about a hand, given how that player has been betting all along.

A hand is pictured as the best of some number of random hands, its `picks`. A raise from somebody
who seldom raises adds several picks, and one from somebody who always does adds none. In draw,
where no hand is mucked, it also matters whether the cards have borne the betting out.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Final

from cardd.poker.players.worth import draw_worth
from cardproto import hands
from cardproto.games.poker import Move, Settings, View

#: What is assumed of a stranger, and how many moves of their own it takes to outweigh that.
_USUAL_RAISING: Final = 0.22
_USUAL_FOLDING: Final = 0.4
_MOVES_OF_DOUBT: Final = 10
#: A stranger's betting is believed, with about the weight of eight hands that bore it out.
_CREDIT: Final = 2.0

#: The picks that a draw of each number of cards adds, for somebody who can let a hand go.
_DRAWN: Final = (8.0, 1.0, 4.0, 0.0)
#: Whoever makes a draw more often than this cannot always have the hand that it suggests.
_USUAL_DRAWS: Final = (0.06, 0.4, 0.15, 1.0)


class Tendencies:
    def __init__(self, settings: Settings) -> None:
        self._max_raises, self._medium_bet = settings.max_raises, settings.medium_bet
        self._deeds: defaultdict[int, Counter[str]] = defaultdict(Counter)
        #: How far above the usual for its draw a seat's bets pointed, and its cards were, in all.
        self._claimed: defaultdict[int, float] = defaultdict(float)
        self._held: defaultdict[int, float] = defaultdict(float)

    def learn(self, view: View) -> None:
        if view.shown and view.variant == "draw":
            claims = self._claims(view)
            bettors = {move.seat for move in view.moves if move.deed in ("bet", "raise")}
            for seat in bettors.intersection(shown.seat for shown in view.shown):
                drawn = self._drawn(view, seat)
                usual = _beats_one(1 + drawn)
                self._claimed[seat] += _beats_one(claims[seat] + drawn) - usual
                self._held[seat] += draw_worth(view, seat) - usual
        for move, could_raise in self._decisions(view):
            deeds = self._deeds[move.seat]
            deeds[move.deed] += 1
            if could_raise:
                deeds["chances"] += 1
        for seat, player in enumerate(view.seats):
            if player.drew is not None and view.variant == "draw":
                self._deeds[seat].update(("draws", f"drew {player.drew}"))

    def forget(self, seat: int) -> None:
        for notes in (self._deeds, self._claimed, self._held):
            notes.pop(seat, None)

    def raising(self, seat: int) -> float:
        """How often the seat raises when it may."""
        deeds = self._deeds[seat]
        return _rate(deeds["bet"] + deeds["raise"], deeds["chances"], _USUAL_RAISING)

    def folding(self, seat: int) -> float:
        """How often the seat folds to a bet."""
        deeds = self._deeds[seat]
        return _rate(deeds["fold"], deeds["fold"] + deeds["call"] + deeds["raise"], _USUAL_FOLDING)

    def picks(self, view: View) -> list[float]:
        """By seat."""
        picks = self._claims(view)
        for seat in filter(self._claimed.__contains__, range(len(picks))):
            trust = (self._held[seat] + _CREDIT) / (max(self._claimed[seat], 0) + _CREDIT)
            lead = (_beats_one(picks[seat]) - 0.5) * min(max(trust, 0), 1)
            picks[seat] = (0.5 + lead) / (0.5 - lead)
        return [count + self._drawn(view, seat) for seat, count in enumerate(picks)]

    def _claims(self, view: View) -> list[float]:
        picks = [1.0] * len(view.seats)
        for move, could_raise in self._decisions(view):
            seat = move.seat
            if move.deed in ("bet", "raise"):
                weight = 1 if move.street == view.street else 0.6
                if hands.VARIANTS[view.variant].betting == "three_sizes":
                    # The small raise says less. The large says no more, or bullying would pay.
                    weight *= min(1, move.amount / (self._medium_bet * view.scale)) ** 0.5
                picks[seat] += weight * min(3.5, 0.8 / self.raising(seat) - 0.8)
            elif move.deed == "call":
                picks[seat] += 1.5 * self.folding(seat)
            elif move.deed == "check" and could_raise:
                picks[seat] *= 1 - min(0.3, self.raising(seat))
        return picks

    def _drawn(self, view: View, seat: int) -> float:
        drew = view.seats[seat].drew
        if drew is None or view.variant != "draw":
            return 0
        deeds, usual = self._deeds[seat], _USUAL_DRAWS[drew]
        honest = min(1, usual / _rate(deeds[f"drew {drew}"], deeds["draws"], usual))
        return _DRAWN[drew] * honest * min(1, 0.2 + 2 * self.folding(seat))

    def _decisions(self, view: View) -> Iterator[tuple[Move, bool]]:
        """Each choice made in the betting, and whether a raise seems to have been open."""
        no_limit = hands.VARIANTS[view.variant].any_amount
        wagers: Counter[int] = Counter()
        for move in view.moves:
            if move.deed == "blind":
                wagers[0] = 1
            elif move.deed in ("bet", "raise"):
                wagers[move.street] += 1
                yield move, True
            elif move.deed in ("check", "call", "fold"):
                player = view.seats[move.seat]
                spent = player.staked == view.began[move.seat] if view.began else not player.cash
                capped = spent if no_limit else wagers[move.street] > self._max_raises
                yield move, not capped


def _rate(times: int, chances: int, usual: float) -> float:
    return (times + usual * _MOVES_OF_DOUBT) / (chances + _MOVES_OF_DOUBT)


def _beats_one(picks: float) -> float:
    """How often the best of so many hands beats a random one."""
    return picks / (picks + 1)
