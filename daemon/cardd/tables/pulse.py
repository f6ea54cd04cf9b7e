"""Pings one visitor: often in a seat at a real-time table, and otherwise only when all is quiet."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from cardd.tables.clocks import Alarm
from cardd.tables.house import Clock
from cardd.tables.lag import PING_EVERY_MS, SILENT_AFTER_MS, Lag
from cardproto.notices import Ping

if TYPE_CHECKING:
    from cardd.tables.visitor import Visitor

SLOW_BEAT_S: Final = 4
SLOW_SILENT_S: Final = 15


class Pulse:
    def __init__(self, visitor: Visitor, clock: Clock) -> None:
        self.lag = Lag()
        #: Whether nothing at all has come lately from a client that used to answer pings.
        self.silent = False
        self._visitor = visitor
        self._seconds = clock.seconds
        self._answers = False
        self._heard_s = self._beat_s = clock.seconds()
        self._seq_at_beat: int | None = None
        self._alarm = Alarm(clock, self._beat)
        self._alarm.within(SLOW_BEAT_S)

    def heard(self) -> None:
        self._heard_s = self._seconds()
        self.lag.heard(self._heard_s * 1000)
        if self.silent:
            self._turn(silent=False)

    def pong(self, n: int) -> bool:
        due = self.lag.pong(n, self._seconds() * 1000)
        self._answers |= due
        self.heard()
        return due

    def quicken(self) -> None:
        """The visitor has sat down."""
        if self._racing:
            self._alarm.within(0)

    def stop(self) -> None:
        self._alarm.cancel()

    @property
    def _racing(self) -> bool:
        table = self._visitor.table
        return table is not None and table.spec.real_time and self._visitor.seat is not None

    def _beat(self) -> None:
        table, racing, now_s = self._visitor.table, self._racing, self._seconds()
        self._alarm.within(PING_EVERY_MS / 1000 if racing else SLOW_BEAT_S)
        # Play that flows both ways says all that a ping would.
        seq = table.seq if table else None
        flowing = self._heard_s > self._beat_s and self._seq_at_beat not in (None, seq)
        self._beat_s, self._seq_at_beat = now_s, seq
        if racing or not flowing:
            trips = table.races.round_trips_ms() if table else ()
            self._visitor.send(Ping(self.lag.ping(now_s * 1000), trips, self.lag.rtt_ms))
        limit_s = SILENT_AFTER_MS / 1000 if racing else SLOW_SILENT_S
        if self._answers and not self.silent and now_s - self._heard_s >= limit_s:
            self._turn(silent=True)

    def _turn(self, *, silent: bool) -> None:
        self.silent = silent
        if table := self._visitor.table:
            table.attend(table.show_roll)
