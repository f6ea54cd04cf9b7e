"""Hands go to the coach's own processes, and its reviews are kept a while."""

from collections.abc import Hashable
from functools import partial
from typing import Final

from msgspec.structs import replace
from twisted.internet.defer import Deferred, succeed
from twisted.python.failure import Failure

from cardd.clocks import Think, TooSlow
from cardd.poker.coach import decisions
from cardd.poker.rules.results import HandRecord
from cardd.room.visitor import Visitor
from cardproto import fields
from cardproto.base import Refused
from cardproto.games.poker import Settings, View
from cardproto.notices import Reviewed
from cardproto.requests import AskReview, TapedHand

_MOST_KEPT: Final = 1000


class Reviews:
    def __init__(self, think: Think, practice: bool) -> None:
        self._think, self._practice = think, practice
        self._kept: dict[Hashable, Reviewed] = {}

    def stored(
        self,
        visitor: Visitor,
        request: AskReview,
        record: HandRecord,
        seat: int | None,
        key: Hashable,
    ) -> Deferred[Reviewed]:
        settings = visitor.own_table().game.settings
        return self._review(visitor, request, record, seat, settings, (key, settings.directed))

    def kept(self, key: Hashable) -> Reviewed | None:
        """The review of a stored hand, if one has been made that counts chips and not prizes."""
        return self._kept.get((key, False))

    def taped(self, visitor: Visitor, request: AskReview, hand: TapedHand) -> Deferred[Reviewed]:
        """A made-up ending to a hand that is still in play would be advice, hence the refusal."""
        if not self._practice:
            raise Refused("bad_position", "Only a practice room reviews a hand from a tape.")
        settings = Settings.parse(hand.settings)
        view = fields.convert(hand.view, View, "bad_position")
        record = decisions.record_behind(settings, view, hand.seat, hand.dealt)
        return self._review(visitor, request, record, hand.seat, settings, None)

    def _review(
        self,
        visitor: Visitor,
        request: AskReview,
        record: HandRecord,
        seat: int | None,
        settings: Settings,
        key: Hashable,
    ) -> Deferred[Reviewed]:
        def answer(reviewed: Reviewed) -> Reviewed:
            return replace(reviewed, number=request.number, id=request.id)

        def keep(reviewed: Reviewed | None) -> Reviewed:
            if reviewed is None:
                raise Refused("damaged", f"Hand {request.number:,} cannot be read.")
            if key:
                self._kept[key] = reviewed
                if len(self._kept) > _MOST_KEPT:
                    del self._kept[next(iter(self._kept))]
            return reviewed

        def late(why: Failure) -> Failure:
            if isinstance(why.value, TooSlow):
                raise Refused("busy", f"The coach had no time for hand {request.number:,}.")
            return why

        if seat is None or seat not in record.terms.order or key in self._kept:
            return succeed(answer(self._kept.get(key, Reviewed(0, ()))))
        visitor.check_slow()
        thought = self._think(visitor.ticket(key), partial(_reviewed, record, seat, settings))
        return thought.addCallbacks(keep, late).addCallback(answer)


def _reviewed(record: HandRecord, seat: int, settings: Settings) -> Reviewed | None:
    """In a worker. None if the moves and the cards do not make a hand."""
    from cardd.poker.coach.verdicts import review

    try:
        return review(
            *decisions.of_record(record, seat), seat, not settings.directed, settings.notation
        )
    except (LookupError, ValueError, TypeError, Refused):
        return None
