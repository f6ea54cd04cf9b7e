"""Moves that are chosen before one's turn. A skin keeps the choice, and asks what it comes to."""

from typing import NamedTuple

from cardproto.games.poker import Call, Check
from cardscene.poker import facts
from cardscene.poker.facts import PokerUpdate
from cardscene.sums import money

KINDS = ("check_fold", "check", "call", "call_any")


class Early(NamedTuple):
    id: str
    label: str
    #: The hand and the street for which it was chosen, and what a call then cost.
    when: tuple[str, int, int]
    owed: int

    @property
    def any_price(self) -> bool:
        return self.id in ("check_fold", "call_any")

    def holds(self, update: PokerUpdate) -> bool:
        same = moment(update) == self.when and facts.in_hand(update.view, update.seat)
        return same and (self.any_price or update.view.owed == self.owed)

    def offer(self, update: PokerUpdate) -> str | None:
        """The id of the offer to take up, once it is the player's turn."""
        if not (self.holds(update) and update.legal):
            return None
        if Check() in update.legal:
            return "check"
        # Nobody can fold a bring-in.
        paying = self.id != "check_fold" or update.legal[0] == Call()
        return "call" if paying else "fold"


def choices(update: PokerUpdate) -> list[Early]:
    view, seat = update.view, update.seat
    waits = seat is not None and view.turn not in (None, seat) and view.seats[seat].status == "in"
    if not (waits and update.phase == "playing" and view.stage == "betting"):
        return []
    labels = {"check_fold": "Fold" if view.owed else "Check/fold"}
    labels |= {"call": f"Call {money(view.owed)}"} if view.owed else {"check": "Check"}
    labels["call_any"] = "Call any"
    return [Early(id, label, moment(update), view.owed) for id, label in labels.items()]


def moves(update: PokerUpdate) -> dict[str, str | None]:
    """At the player's turn, the id of the offer that each kind of early choice comes to."""
    if not update.legal:
        return {}
    return {id: Early(id, "", moment(update), update.view.owed).offer(update) for id in KINDS}


def moment(update: PokerUpdate) -> tuple[str, int, int]:
    return update.table, update.round, update.view.street
