"""Fixed strategies to measure other players by. They have no style, and learn nothing."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Final

from cardd.games.computer import Choice, Computer
from cardproto.base import Action, Refused
from cardproto.games.poker import (
    Call,
    Check,
    Discard,
    Fold,
    Raise,
    Settings,
    View,
    draws_left,
    rules_of,
)
from cardproto.hands.drawing import usual_discard
from cardproto.odds import cards_of, pot_odds, rivals_of
from cardproto.requests import Style

#: `rule` raises the small, medium or large amount when its estimate is above these.
RULE_STEPS: Final = (0.60, 0.72, 0.85)


class Yardstick(Computer[Settings, View]):
    def choose(self, view: View, legal: Sequence[Action], clock_ms: int) -> Choice:
        if view.stage == "drawing":
            left = draws_left(view, self.seat)
            return Choice(Discard(usual_discard(rules_of(view), self.cards(view), left)))
        if view.stage == "choosing":
            return Choice(legal[0])
        raises = sorted((move for move in legal if isinstance(move, Raise)), key=lambda m: m.by)
        return Choice(self.bet(view, Call() if Call() in legal else Check(), raises))

    def cards(self, view: View) -> list[str]:
        return cards_of(view, self.seat)

    @abstractmethod
    def bet(self, view: View, stay: Action, raises: Sequence[Raise]) -> Action:
        """`stay` is the check or the call, and `raises` come smallest first."""


class Caller(Yardstick):
    def bet(self, view: View, stay: Action, raises: Sequence[Raise]) -> Action:
        return stay


class Raiser(Yardstick):
    def bet(self, view: View, stay: Action, raises: Sequence[Raise]) -> Action:
        return raises[-1] if raises else stay


class Rule(Yardstick):
    """Takes its chance against one hand, to a power that grows with each opponent and each bet."""

    def __init__(self, settings: Settings, seat: int, style: Style, rng: Random) -> None:
        if settings.variant != "draw":
            raise Refused("bad_player", "The yardstick rule plays only five-card draw.")
        super().__init__(settings, seat, style, rng)

    def estimate(self, view: View) -> float:
        from cardd.poker.players.draw_expert.odds import odds

        chance = odds().chance(self.cards(view), before_draw=view.street == 0)
        bets = [move.street for move in view.moves if move.deed in ("bet", "raise")]
        pressure = sum(1 if street == view.street else 0.5 for street in bets)
        return float(chance ** (len(rivals_of(view, self.seat)) + pressure))

    def bet(self, view: View, stay: Action, raises: Sequence[Raise]) -> Action:
        estimate = self.estimate(view)
        if raises and (steps := sum(estimate > step for step in RULE_STEPS)):
            return raises[:steps][-1]
        return stay if estimate >= pot_odds(view, self.seat) else Fold()


YARDSTICKS: Final = {"caller": Caller, "raiser": Raiser, "rule": Rule}
