"""How far each rival strays from sound play, and what that would be sound for.

Someone who calls too often plays as if the chips of a call were cheap, and someone who seldom bets
as if those of a bet were dear. The solver is given such a rival, who is otherwise perfect. Its
answer bluffs the first less and believes the second more, and can lose no more than the rebate if
the rival was only pretending.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Final, Literal, NamedTuple, Self

import numpy as np

from cardd.poker.players.holdem_expert import holdings
from cardd.poker.players.holdem_expert.spots import FOLD, Spot, Story
from cardd.poker.players.holdem_expert.trees import Liking
from cardproto.cards import Card

#: To pay rather than fold, to bet or raise, to do so hugely, and to be seen to have had nothing.
Deed = Literal["stay", "raise", "shove", "bluff"]


class Occasion(NamedTuple):
    """Habits are learnt apart for each."""

    #: Whether it is after the flop.
    later: bool
    #: The bets and raises so far in the round, up to two.
    wagers: int

    @classmethod
    def at(cls, spot: Spot) -> Self:
        return cls(spot.street > 0, min(spot.wagers, 1 if spot.street else 2))


class Lean(NamedTuple):
    seat: int
    occasion: Occasion
    deed: Deed
    #: The share of the chips put in that the player does not feel.
    rebate: float


Leans = tuple[Lean, ...]
_LATER: Final = Occasion(True, 0)

#: Each chance to do a deed counts for this much of the next.
_FADE: Final = 0.995
#: By deed: the greatest rebate for doing it too often, and for doing it too seldom.
_MOST: Final[dict[Deed, tuple[float, float]]] = {
    "stay": (0.8, -1.1),
    "raise": (0.5, -0.7),
    "shove": (0.9, 0.0),
    "bluff": (0.3, -0.4),
}
#: It is reached by going this share of the way from the usual to always, or to never.
_FAR: Final = 0.45
#: A bet is a bluff if the hand then beats less than this share of all. So many of a sound
#: player's are, among those that come to be shown.
_WEAK: Final = 0.6
_USUALLY_WEAK: Final = 0.42
#: Sound players differ from the usual by this much.
_LEEWAY: Final = 0.03
#: After so many chances to show it, a habit is half believed.
_CHANCES_OF_DOUBT: Final = 8
#: A rebate moves by whole steps, so that a plan stays good for many hands.
_STEP: Final = 0.1


def is_shove(spot: Spot, move: int) -> bool:
    by = min(move, spot.most) - spot.bet
    return by > 1.6 * (spot.pot + spot.owed) and by > 14 * spot.prices.big_blind


def liking(leans: Leans) -> Liking:
    rebates = {(lean.seat, lean.occasion, lean.deed): lean.rebate for lean in leans}

    def liked(spot: Spot, move: int) -> float:
        if not rebates or move == FOLD:
            return 0
        by = max(0, min(move, spot.most) - spot.bet)
        deed: Deed = "shove" if by and is_shove(spot, move) else "raise"
        who = spot.turn, Occasion.at(spot)
        # How somebody treats the usual bets says little about huge ones.
        owed = min(spot.owed, max(spot.pot - spot.owed, 3 * spot.prices.big_blind) * 0.8)
        bold = rebates.get((*who, deed), 0)
        if spot.street:  # What has been shown counts for more than how often.
            bold = rebates.get((spot.turn, _LATER, "bluff"), 0) + bold / (2 if bold < 0 else 1)
        return owed * rebates.get((*who, "stay"), 0) + by * bold

    return liked


def frankness(leans: Leans) -> dict[int, float]:
    """By seat, a further rebate on betting a strong hand. Whoever seldom bluffs seldom traps."""
    return {lean.seat: -1.6 * lean.rebate for lean in leans if lean.deed == "bluff"}


def _is_weak(variant: str, cards: Sequence[Card], board: Sequence[Card]) -> bool:
    (powers,) = holdings.strengths(variant, np.array([holdings.mask(board)]))
    return bool((powers[powers > 0] < powers[holdings.number_of(cards)]).mean() < _WEAK)


def usual(spot: Spot) -> tuple[float, float]:
    """About how often a sound player stays in at such a spot, and how often it raises."""
    owed, behind, limit = spot.owed, len(spot.queue) - 1, bool(spot.prices.limits)
    price, rivals = owed / (spot.pot + owed), len(spot.live) - 1
    if not owed:
        return 1, (0.54 if limit else 0.41) / rivals**0.5
    if spot.street:
        return max(0.4, 1 - 1.5 * price) / rivals**0.35, 0.16 if limit else 0.11
    if not spot.wagers:
        if behind > 1:
            return (0.85 / behind,) * 2
        return (0.92, 0.55) if spot.live[0] != spot.turn else (0.65, 0.3)
    if spot.staked[spot.turn] > spot.prices.big_blind:
        return min(0.95, max(0.35, 1.2 - 1.9 * price)), 0.11
    if behind or spot.wagers > 1:
        return (0.12, 0.07) if spot.wagers == 1 else (0.04, 0.025)
    wide = len(spot.live) == 2 and spot.pot == sum(spot.bets[n] for n in spot.live)
    looser = 0.27 if wide else 0.0
    return min(0.92, max(0.1, 1.25 - 2.8 * price + looser)), 0.16 if wide else 0.09


@dataclass(slots=True)
class _Count:
    chances: float = 0
    done: float = 0
    due: float = 0
    rebate: float = 0

    def add(self, deed: Deed, done: bool, due: float) -> None:
        self.chances = _FADE * self.chances + 1
        self.done = _FADE * self.done + (1 if done else 0)
        self.due = _FADE * self.due + due
        due = self.due / self.chances
        stray = self.done / self.chances - due
        doubt = _LEEWAY + 1.0 * (max(due * (1 - due), 0.05) / self.chances) ** 0.5
        room, most = (1 - due, _MOST[deed][0]) if stray > 0 else (due, _MOST[deed][1])
        rebate = most * min(1, max(0, abs(stray) - doubt) / (_FAR * max(room, 0.1)))
        rebate *= self.chances / (self.chances + _CHANCES_OF_DOUBT)
        if abs(rebate - self.rebate) > 0.75 * _STEP:
            self.rebate = round(round(rebate / _STEP) * _STEP, 2)


class Habits:
    def __init__(self) -> None:
        self._counts = defaultdict[tuple[int, Occasion, Deed], _Count](_Count)

    def learn(self, story: Story, shown: Mapping[int, Sequence[Card]]) -> None:
        """`shown` are the cards of those who came to a showdown, by seat."""
        for spot, move in story.steps():
            stays, raises = usual(spot)
            seen: list[tuple[Deed, bool, float]] = []
            if spot.owed:
                seen.append(("stay", move != FOLD, stays))
            if spot.may_raise:
                seen.append(("raise", move > spot.bet, raises))
                if not spot.prices.limits and is_shove(spot, spot.most):
                    seen.append(("shove", move > spot.bet and is_shove(spot, move), 0.02))
            for deed, done, due in seen:
                self._counts[spot.turn, Occasion.at(spot), deed].add(deed, done, due)
            if spot.street and move > spot.bet and spot.turn in shown:
                weak = _is_weak(
                    spot.prices.variant, shown[spot.turn], story.board[: spot.street + 2]
                )
                due = (
                    _USUALLY_WEAK * (0.6 if spot.prices.limits else 1) / (len(spot.live) - 1) ** 0.5
                )
                self._counts[spot.turn, _LATER, "bluff"].add("bluff", weak, due)

    def forget(self, seat: int) -> None:
        for key in [key for key in self._counts if key[0] == seat]:
            del self._counts[key]

    def leans(self, but: int) -> Leans:
        counts = sorted(self._counts.items())
        return tuple(Lean(*key, n.rebate) for key, n in counts if n.rebate and key[0] != but)
