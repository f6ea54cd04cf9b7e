"""When play goes on: readiness, starting a game, and dealing the next round."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, Final

from msgspec.structs import replace

from cardd.games.chance import Chance, SeededChance
from cardd.tables.journal import Deal, Start
from cardproto.base import Refused
from cardproto.events import Announced, Departed, SatOut

if TYPE_CHECKING:
    from cardd.tables.table import Table

#: How long a result stays on show before play goes on by itself, at normal pace.
BETWEEN_MS: Final = 7000
#: The same when somebody has just gone broke, and may want to buy in again.
BROKE_MS: Final = 20_000
#: The same when only computers are playing, and the least that it can then be.
WATCHED_MS: Final = 4000
LEAST_WATCHED_MS: Final = 20
#: How long the others wait for somebody who has dropped to come back and be ready.
GRACE_MS: Final = 8000


class Dealer:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._seating = table.seating
        #: How many updates have called for a `ready`.
        self.calls = 0
        self.chance = self._luck()
        self._ended_ms = table.clock.ms
        #: Who was in at the last deal. Someone who has just gone broke is waited for once more.
        self._dealt: list[int] = []
        #: How things stood when the rules last refused to deal.
        self._stuck: object = None

    def ready(self, seat: int, *, fill: bool) -> None:
        table, seating = self._table, self._seating
        filling = fill and not table.under_way and seating.empty()
        if seat in seating.ready and not filling:
            return
        seating.ready.add(seat)
        if table.game.stage == "over" and seating[seat].sitting_out:
            seating[seat].sitting_out, seating[seat].strikes = False, 0
            table.note(SatOut(seat, False))
        if filling:
            table.computers.fill()
        table.publisher.refresh()
        if not table.pauses.halt and self.due_ms <= table.clock.ms:
            self.go_on()
        else:
            table.show_soon()

    def in_play(self) -> list[int]:
        """The people who are neither sitting out nor broke."""
        contenders = self._table.game.contenders()
        return [
            seat
            for seat, holder in self._seating.holders()
            if holder.key
            and not holder.sitting_out
            and (contenders is None or seat in contenders or seat in self._dealt)
        ]

    @property
    def due_ms(self) -> float:
        """When play will go on, if nobody does anything more."""
        stage = self._table.game.stage
        if stage == "playing" or (self._stuck and self._stuck == self._standing()):
            return inf
        seating, settings = self._seating, self._table.settings
        people = seating.people()
        if stage != "between":
            if not seating.ready or (seating.empty() and not settings.fill):
                return inf
            return self._all_ready_ms([seat for seat in people if not seating[seat].sitting_out])
        if not (awaited := self.in_play()):
            watched_ms = self._ended_ms + max(settings.paced(WATCHED_MS), LEAST_WATCHED_MS)
            return min(watched_ms, self._all_ready_ms(people) if seating.ready else inf)
        if len(people) > 1 and settings.pace != "instant":
            contenders = self._table.game.contenders()
            broke = contenders is not None and any(seat not in contenders for seat in awaited)
            pause_ms = settings.paced(BROKE_MS if broke else BETWEEN_MS)
            return min(self._ended_ms + pause_ms, self._all_ready_ms(awaited))
        return self._all_ready_ms(awaited)

    def go_on(self, *, fill: bool = False) -> None:
        table = self._table
        try:
            if table.game.stage == "between":
                table.door.admit_queue()
                self._deal(Deal(self._seating.lineup()))
            else:
                self._start(fill)
        except Refused as refusal:
            self._stuck = self._standing()
            table.note(Announced(refusal.message))
        table.show()

    def _start(self, fill: bool) -> None:
        """Begins a game, unless it is left with empty seats that AI may not take."""
        table, seating, sheet = self._table, self._seating, self._table.sheet
        if not table.spec.drop_in:
            for seat in list(seating.away):
                if visitor := seating.visitor_in(seat):
                    table.door.send_away(visitor, "The game began without you.")
                table.note(Departed(seating[seat].name, seat, "left"))
                table.door.clear(seat)
        table.door.admit_queue()
        if seating.empty() and not (fill or table.settings.fill):
            return
        table.game.check_start(replace(seating.lineup(), seated=tuple(range(len(sheet.seats)))))
        table.computers.fill(afresh=sheet.game_number > 0)
        sheet.game_number += 1
        sheet.first_round, sheet.barred, sheet.paused_by = table.journal.round + 1, (), None
        for _, holder in seating.holders():
            holder.tally, holder.ranked = {}, holder.kind == "person" and not sheet.staged
        table.note()
        self._deal(Start(seating.lineup()))

    def stage_changed(self) -> None:
        self._seating.ready.clear()
        self._ended_ms = self._table.clock.ms
        self._stuck = None

    def _deal(self, given: Start | Deal) -> None:
        self.chance = self._luck()
        self._dealt, self._table.door.greeting = [], None
        self._table.feed(given)
        self._dealt = self.in_play()
        if self._table.game.stage == "playing":
            for _, holder in self._seating.holders():
                holder.newcomer = False

    def _all_ready_ms(self, awaited: list[int]) -> float:
        away, ready = self._seating.away, self._seating.ready
        return max((away.get(s, inf) + GRACE_MS for s in awaited if s not in ready), default=0)

    def _standing(self) -> object:
        contenders = tuple(self._table.game.contenders() or ())
        return self._seating.lineup(), contenders, len(self._seating.queue)

    def _luck(self) -> Chance:
        """A seed is spun afresh for each round, so that its deals do not hang on the play."""
        seed = self._table.settings.seed
        if seed is None:
            return self._table.house.luck
        return SeededChance(seed + (self._table.journal.round << 54))
