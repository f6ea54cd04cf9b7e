"""Whose turn it is and since when: stale actions, the turn clock, and repeated timeouts.

Each seat has turns of its own. One ends when the seat moves or stops being a mover, so nothing
that others do meanwhile makes an action stale, and a repeat always is.
"""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, Final

from cardd.tables.journal import Move
from cardproto.base import Refused
from cardproto.events import SatOut, TimedOut

if TYPE_CHECKING:
    from cardd.tables.table import Table

#: The automatic turn clock, and the wait for an absent player at a table with no clock.
TURN_SECONDS: Final = 60
#: After this many timeouts in a row a player is sat out, and hardly waited for.
STRIKES: Final = 2
STRUCK_OUT_MS: Final = 1000


class Turns:
    def __init__(self, table: Table) -> None:
        self._table = table
        #: By seat, the first update that shows its present turn, or that its last turn is over.
        self.since: dict[int, int] = {}
        #: By mover, when its turn began on the play clock.
        self.began_ms: dict[int, float] = {}
        self.renew()

    def renew(self) -> None:
        """Ends every turn, as at a deal."""
        table = self._table
        self.since = dict.fromkeys(range(len(table.sheet.seats)), table.seq + 1)
        self.began_ms = dict.fromkeys(table.game.movers(), table.clock.ms)

    def follow(self, mover: int | None, now_ms: float) -> None:
        """Catches up with an input."""
        before, self.began_ms = self.began_ms, {}
        for seat in self._table.game.movers():
            if seat in before and seat != mover:
                self.began_ms[seat] = before.pop(seat)
            else:
                self.began_ms[seat] = before[seat] = now_ms
        for seat in before:
            self.since[seat] = self._table.seq + 1

    def restart(self, seat: int) -> None:
        if seat in self.began_ms:
            self.began_ms[seat] = self._table.clock.ms

    def check(self, seat: int, seq: int) -> None:
        if seq > self._table.seq:
            raise Refused("stale", f'"seq" must name an update: the latest is {self._table.seq}.')
        if seq < self.since[seat]:
            raise Refused("stale", "That turn has passed.")

    def forgive(self, seat: int) -> None:
        """The player is back, so their timeouts no longer count against them."""
        holder = self._table.seating[seat]
        if holder.strikes >= STRIKES and holder.sitting_out:
            holder.sitting_out = False
            self._table.note(SatOut(seat, False))
        if holder.strikes:
            holder.strikes = 0
            self._table.note()

    @property
    def due_ms(self) -> float:
        return min(map(self._due_ms, self.began_ms)) if self.began_ms else inf

    def time_out(self) -> None:
        table, seat = self._table, min(self.began_ms, key=self._due_ms)
        holder = table.seating[seat]
        holder.strikes += 1
        table.note(TimedOut(seat))
        if holder.strikes >= STRIKES and table.spec.drop_in and not holder.sitting_out:
            holder.sitting_out = True
            table.note(SatOut(seat, True))
        table.feed(Move(seat, table.game.default(seat)))
        table.show()

    def _due_ms(self, seat: int) -> float:
        table, seating = self._table, self._table.seating
        holder, began_ms = seating[seat], self.began_ms[seat]
        if not holder.key or table.spec.real_time:
            return inf
        seconds = getattr(table.settings, "turn_seconds", 0)
        if seconds is None:
            seconds = TURN_SECONDS if seating.company else 0
        limit_ms = seconds * 1000
        if not limit_ms:
            if not seating.away.keys() >= self.began_ms.keys():
                return inf
            began_ms, limit_ms = max(began_ms, seating.away[seat]), TURN_SECONDS * 1000
        if holder.strikes >= STRIKES and (holder.sitting_out or seat in seating.away):
            limit_ms = STRUCK_OUT_MS
        return began_ms + limit_ms
