"""What the betting says about a hand, given how that player has been betting all along.

A hand is pictured as the best of some number of random hands, its `picks`. A raise from somebody
who seldom raises adds several picks, and one from somebody who always does adds none.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Final

from cardproto import hands
from cardproto.games.poker import Move, Settings, View

#: What is assumed of a stranger, and how many moves of their own it takes to outweigh that.
_USUAL_RAISING: Final = 0.22
_USUAL_FOLDING: Final = 0.4
_MOVES_OF_DOUBT: Final = 10

#: The picks that a draw of each number of cards adds, for somebody who can let a hand go.
_DRAWN: Final = (8.0, 1.0, 4.0, 0.0)


class Habits:
    def __init__(self, settings: Settings) -> None:
        self._max_raises = settings.max_raises
        self._deeds: defaultdict[int, Counter[str]] = defaultdict(Counter)

    def learn(self, view: View) -> None:
        for move, could_raise in self._decisions(view):
            deeds = self._deeds[move.seat]
            deeds[move.deed] += 1
            deeds["chances"] += could_raise

    def forget(self, seat: int) -> None:
        self._deeds.pop(seat, None)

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
        picks = [1.0] * len(view.seats)
        for move, could_raise in self._decisions(view):
            seat = move.seat
            if move.deed in ("bet", "raise"):
                stale = 1 if move.street == view.street else 0.6
                picks[seat] += stale * min(3.5, 0.8 / self.raising(seat) - 0.8)
            elif move.deed == "call":
                picks[seat] += 1.5 * self.folding(seat)
            elif move.deed == "check" and could_raise:
                picks[seat] *= 1 - min(0.3, self.raising(seat))
        for seat, player in enumerate(view.seats):
            if player.drew is not None:
                picks[seat] += _DRAWN[player.drew] * min(1, 0.2 + 2 * self.folding(seat))
        return picks

    def _decisions(self, view: View) -> Iterator[tuple[Move, bool]]:
        """Each choice made in the betting, and whether a raise seems to have been open."""
        no_limit = hands.VARIANTS[view.variant].betting == "no_limit"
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
