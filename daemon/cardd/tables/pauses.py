"""Why a table is paused, if it is. The play clock runs only while it is not."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, Final

from msgspec.structs import replace

from cardproto.base import Refused
from cardproto.notices import Halt

if TYPE_CHECKING:
    from cardd.tables.table import Table

#: The countdown with which a real-time game resumes, at normal pace.
RESUME_MS: Final = 3000
#: How long a silent player has, before the other may claim the win.
CLAIM_MS: Final = 20_000

_EMPTY: Final = Halt("empty", "None of the players is here.")
_RESUMING: Final = Halt("resuming", "Get ready.")


class Pauses:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.halt: Halt | None = _EMPTY
        #: In real time, when the countdown ends or the win may be claimed.
        self._until_s = inf

    def review(self) -> None:
        table, halt = self._table, self._cause()
        if halt is None and self.halt is None:
            return
        now_s = table.house.clock.seconds()
        if halt is None and table.spec.real_time and table.game.stage == "playing":
            if self.halt is not _RESUMING:
                self._until_s = now_s + table.settings.paced(RESUME_MS) / 1000
            halt = _RESUMING if now_s < self._until_s else None
        elif halt != self.halt:
            self._until_s = now_s + CLAIM_MS / 1000 if halt and halt.reason == "silent" else inf
        self.halt = halt
        table.clock.run(halt is None)
        if halt:
            table.races.call_off(Refused("paused", halt.message))

    def check(self) -> None:
        if self.halt:
            raise Refused("paused", f"The table is paused. {self.halt.message}")

    @property
    def resume_s(self) -> float:
        return self._until_s if self.halt is _RESUMING else inf

    def shown(self) -> Halt | None:
        if self.halt is None or self._until_s == inf:
            return self.halt
        wait_s = max(0.0, self._until_s - self._table.house.clock.seconds())
        return replace(self.halt, wait_ms=round(wait_s * 1000))

    def _cause(self) -> Halt | None:
        table, seating = self._table, self._table.seating
        if trouble := table.house.outbox.trouble:
            return Halt("disk", f"{trouble.message} Play goes on as soon as it can.")
        if (seat := table.sheet.paused_by) is not None:
            return Halt("asked", f"{seating[seat].name} paused the game.", seat)
        racing = table.spec.real_time and table.game.stage == "playing"
        if racing and seating.away and seating.visitors:
            seat = next(iter(seating.away))
            return Halt("silent", f"Waiting for {seating[seat].name} to come back.", seat)
        if seating.attended:
            return None
        # A watcher is no reason to play away the chips or the time of people who are not there.
        return None if seating.watched and not (table.under_way and seating.away) else _EMPTY
