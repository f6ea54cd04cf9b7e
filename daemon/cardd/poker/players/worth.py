"""How good a hand is, taken alone: its chance against one random hand at the showdown."""

from random import Random
from typing import Final

from msgspec.structs import replace

from cardproto import hands
from cardproto import odds as chances
from cardproto.games.poker import View
from cardproto.hands.ranking import ACE, KIND_SHIFT, RUNT, ranks_of
from cardproto.odds import rivals_of

#: For each kind of draw hand, its chance with the lowest and with the highest top rank, and how
#: the chance curves between them. Fitted to 120,000 hands that drew by the book.
_BEFORE_DRAW: Final = ((0.28, 0.41, 4.0), (0.44, 0.78, 1.25), (0.78, 0.89, 3.0), (0.91, 0.97, 1.0))
_AFTER_DRAW: Final = ((0.0, 0.19, 10.0), (0.27, 0.74, 1.25), (0.76, 0.88, 2.6), (0.89, 0.965, 1.0))
_PAT: Final = (0.972, 0.982, 0.992, 0.998, 1.0, 1.0)

#: These seldom come in, but then they beat nearly anything, so they play above their plain chance.
_FOUR_CARD_HANDS: Final = {"outside_straight": 0.46, "baby_flush": 0.5, "baby_straight_flush": 0.6}


def draw_worth(view: View, seat: int) -> float:
    me = view.seats[seat]
    power = hands.strength([card for card in me.cards if card])
    kind = power >> KIND_SHIFT
    if kind >= len(_AFTER_DRAW):
        return _PAT[kind - len(_AFTER_DRAW)]
    least, most, curve = (_BEFORE_DRAW if me.drew is None else _AFTER_DRAW)[kind]
    chance: float = least + (most - least) * ((ranks_of(power)[0] - 2) / (ACE - 2)) ** curve
    if kind == RUNT and me.drew is None:
        return max(chance, _FOUR_CARD_HANDS.get(view.label or "", 0))
    return chance


def worth(view: View, seat: int, rng: Random) -> float:
    if view.variant == "draw":
        return draw_worth(view, seat)
    seats = [replace(other, status="folded", cards=()) for other in view.seats]
    seats[seat] = view.seats[seat]
    stranger = rivals_of(view, seat)[0]
    seats[stranger] = replace(seats[stranger], status="in", drew=None)
    return chances.equity(replace(view, seats=tuple(seats)), seat, rng, samples=200)
