"""Drives the referee at a real-time table. At any other it has nothing to do."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, NamedTuple

from cardd.tables.journal import Move
from cardd.tables.publisher import Acted
from cardd.tables.referee import Referee, Stamped
from cardproto.base import Action, Refused
from cardproto.requests import Act

if TYPE_CHECKING:
    from cardd.tables.table import Table
    from cardd.tables.visitor import Visitor


class _Entrant(NamedTuple):
    action: Action
    #: None for a computer's move.
    acted: Acted | None


class Races:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._referee = self._new_referee()

    def reset(self) -> None:
        self.call_off(Refused("stale", "That round is over."))
        self._referee = self._new_referee()

    def relink(self) -> None:
        if referee := self._referee:
            visitors = map(self._table.seating.visitor_in, range(len(referee.lags)))
            referee.lags = [visitor.pulse.lag if visitor else None for visitor in visitors]

    def round_trips_ms(self) -> tuple[int | None, ...]:
        return (
            tuple(lag.rtt_ms if lag else None for lag in self._referee.lags)
            if self._referee
            else ()
        )

    def sent(self) -> None:
        if self._referee:
            self._referee.sent(self._table.seq, self._table.clock.ms)

    def enter(
        self, seat: int, action: Action, visitor: Visitor | None = None, act: Act | None = None
    ) -> None:
        assert self._referee
        now_ms = self._table.clock.ms
        if visitor and act:
            entrant = _Entrant(action, Acted(visitor, act.id))
            self._referee.submit(seat, entrant, now_ms, act.seq, act.after_ms)
        else:
            self._referee.submit(seat, _Entrant(action, None), now_ms)

    def waiting(self, seat: int) -> bool:
        return bool(self._referee and self._referee.waiting(seat))

    def holds(self, until_ms: float) -> bool:
        return bool(self._referee and self._referee.holds(until_ms))

    @property
    def due_ms(self) -> float:
        due_ms = self._referee.due_ms if self._referee else None
        return inf if due_ms is None else due_ms

    def release(self) -> None:
        """Plays the move that is due."""
        assert self._referee
        self._play(self._referee, next(self._referee.release()))

    def drain(self) -> None:
        """Plays every waiting move now."""
        while self.due_ms < inf:
            self.release()

    def call_off(self, why: Refused) -> None:
        """Refuses every waiting move."""
        for stamped in self._referee.release() if self._referee else ():
            if acted := stamped.move.acted:
                acted.visitor.refuse(why, acted.tag)

    def _play(self, referee: Referee[_Entrant], stamped: Stamped[_Entrant]) -> None:
        table, (action, acted) = self._table, stamped.move
        place = table.game.place(action)
        held_ms = max(0, round(table.clock.ms - stamped.stamp_ms))
        try:
            table.feed(Move(stamped.seat, action, held_ms))
        except Refused as refusal:
            if acted:
                acted.visitor.refuse(refusal, acted.tag)
                acted.visitor.credit.refused(table.seq)
            else:
                table.computers.rest(stamped.seat)
            if refusal.code == "beaten" and (raced := referee.lost(stamped, place)):
                table.tell(raced)
                table.show()
            else:
                table.computers.consider()
        except Exception:
            if acted:
                acted.visitor.apologise(acted.tag)
            raise
        else:
            referee.took(stamped, place)
            table.show(acted)

    def _new_referee(self) -> Referee[_Entrant] | None:
        table = self._table
        if not table.spec.real_time:
            return None
        return Referee(len(table.sheet.seats), getattr(table.settings, "lag_cap_ms", 0))
