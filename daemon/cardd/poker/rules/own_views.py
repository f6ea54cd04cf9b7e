"""How each seat's view of a hand differs from the watcher's.

A seat sees its own cards, what they amount to, and what it owes. Most moves change none of that
for most seats, so each seat's answer is kept, with what it was made from, until that changes.
"""

from cardd.games.game import OwnView
from cardd.poker.rules import views
from cardd.poker.rules.hand import Hand
from cardproto.games.poker import Seat, View

_NOT_DEALT_IN = OwnView()


class OwnViews:
    """For one hand."""

    def __init__(self) -> None:
        self._view: View | None = None
        #: What every seat's answer hangs on, as it stands in that view.
        self._terms: tuple[object, ...] = ()
        #: By seat, its answer, and how the watcher saw that seat at the time.
        self._known: dict[int, tuple[Seat, OwnView]] = {}

    def of(self, seat: int, hand: Hand, view: View) -> OwnView:
        """`view` is the watcher's."""
        if view is not self._view:
            terms = hand.phase, hand.street, hand.bet, hand.board, hand.bring_in_due
            if terms != self._terms:
                self._known.clear()
            self._view, self._terms = view, terms
        held, own_turn = view.seats[seat], view.turn == seat
        if (known := self._known.get(seat)) and known[0] == held and not own_turn:
            return known[1]
        if not hand.cards[seat]:
            return _NOT_DEALT_IN
        fields = views.own_fields(view, hand, seat)
        fields["seats"] = {str(seat): {"cards": hand.cards[seat]}}
        own = OwnView(fields, watcher_values=held.cards)
        if own_turn:  # What it may raise holds for this turn alone.
            self._known.pop(seat, None)
        else:
            self._known[seat] = held, own
        return own
