"""One table, of any game.

Everything that happens here takes the same steps. Inside `attend`, some part feeds the game an
input or notes a change of its own, and then calls `show`, which makes one update of it all. Then
the table sets its one alarm for whichever part is next due.
"""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import Final, TypeVar

import msgspec

from cardd.games.game import AnyGame, Told
from cardd.tables import results
from cardd.tables.clocks import Alarm, PlayClock
from cardd.tables.computers import Computers
from cardd.tables.dealer import Dealer
from cardd.tables.door import Door
from cardd.tables.house import House, log, log_fault
from cardd.tables.journal import Deal, Input, Journal, Move, Start, Wake
from cardd.tables.pauses import Pauses
from cardd.tables.publisher import Acted, Publisher
from cardd.tables.queries import Queries
from cardd.tables.races import Races
from cardd.tables.repairs import Repairs
from cardd.tables.seating import Seating, Sheet
from cardd.tables.turns import Turns
from cardproto.base import Event, Refused
from cardproto.games import spec
from cardproto.notices import Listing
from cardproto.settings import Settings

T = TypeVar("T")

#: `seq` is not saved at every update, so after a restart it leaps ahead by more than can be lost.
SEQ_LEAP: Final = 10_000
#: The most things that a table does by itself in one reactor turn.
STEPS_A_TURN: Final = 8


class Table:
    def __init__(self, house: House, id: str, sheet: Sheet, journal: Journal) -> None:
        self.house = house
        self.id = id
        self.sheet = sheet
        self.journal = journal
        self.spec = spec(sheet.game)
        self.seq = sheet.seq
        self.closed = False
        self.clock = PlayClock(house.clock, sheet.clock_ms)
        self.seating = Seating(sheet)
        self.door = Door(self)
        self.dealer = Dealer(self)
        self.turns = Turns(self)
        self.pauses = Pauses(self)
        self.computers = Computers(self)
        self.races = Races(self)
        self.publisher = Publisher(self)
        self.queries = Queries(self)
        self.repairs = Repairs(self)
        self._alarm = Alarm(house.clock, lambda: self.attend(self._ring))
        self._told: list[Told] = []
        self._noted = self._soon = False
        #: As at the last update: when the turn runs out or, with none in play, when play goes on.
        self._due_ms = inf
        self._was_attended = False
        house.tables[id] = self

    @property
    def game(self) -> AnyGame:
        return self.journal.game

    @property
    def settings(self) -> Settings:
        settings: Settings = self.journal.game.settings
        return settings

    @property
    def open_settings(self) -> Settings:
        """Without the seed, which would give every card away."""
        return msgspec.structs.replace(self.settings, seed=None)

    @property
    def under_way(self) -> bool:
        return self.game.stage in ("playing", "between")

    @property
    def allows_advice(self) -> bool:
        advice = self.settings.advice
        return len(self.seating.people()) == 1 if advice is None else advice

    def listing(self) -> Listing:
        seating, halt = self.seating, self.pauses.halt
        return Listing(
            self.id,
            self.sheet.game,
            "paused" if halt and self.under_way else self.game.stage,
            len(self.sheet.seats),
            tuple(seating[seat].name for seat in seating.people()),
            self.door.free,
            len(seating.watchers()),
            locked=self.sheet.password is not None,
        )

    # The steps of a change

    def attend(self, work: Callable[[], T]) -> T | None:
        """Does something at this table. A fault in it goes no further, and the answer is None."""
        if self.closed:
            return None
        try:
            answer = work()
            if not self.closed:
                self._alarm.by(self._next()[0])
        except Exception as error:
            if isinstance(error, Refused) and work != self._ring:
                raise
            log_fault(f"table {self.id}", error)
            self.repairs.mend()
            return None
        return answer

    def feed(self, given: Input) -> None:
        """Gives the game an input, and journals it."""
        game, now_ms = self.game, self.clock.ms
        before, dealt = game.stage, isinstance(given, (Start, Deal))
        self._told += self.journal.apply(given, int(now_ms), self.dealer.chance)
        if not dealt and game.stage == before:
            self.turns.follow(given.seat if isinstance(given, Move) else None, now_ms)
            return
        self.turns.renew()
        self.dealer.stage_changed()
        self.note()
        if game.stage != "playing" and (dealt or before == "playing"):
            results.keep(self)
            self.computers.review()
            self.repairs.forget_faults()
        if game.stage == "over":
            self.sheet.paused_by = None
            self.door.admit_queue()

    def change_game(self, game: AnyGame) -> None:
        """Puts another game in this one's place."""
        self.journal.begin(game, int(self.clock.ms))
        self.sheet.paused_by = None
        self.races.reset()
        self.computers.reset()
        self.turns.renew()
        self.dealer.stage_changed()
        self.note()

    def tell(self, *events: Event) -> None:
        """News for everyone, in the next update."""
        self._told += (Told(event, "all") for event in events)

    def note(self, *events: Event) -> None:
        """The same, for news that has changed the sheet or who is here."""
        self._noted = True
        self.tell(*events)

    def take_back_news(self) -> None:
        self._told.clear()

    def show(self, acted: Acted | None = None) -> None:
        """Makes an update of all that was fed, told and noted since the last."""
        if self._noted and not self.seating.visitors and not self.seating.people():
            self.close("Everybody has left.")
            return
        self.seq += 1
        self._soon = False
        if self._noted or self.seq - self.sheet.seq > SEQ_LEAP // 2:
            self._noted = False
            self.seating.take_roll(self.clock.ms)
            self.races.relink()
            self.publisher.refresh()
            self.house.lobby.changed()
            self.save()
        self.pauses.review()
        stage = self.game.stage
        self.dealer.calls += stage != "playing"
        told, self._told = self._told, []
        self._due_ms = self.turns.due_ms if stage == "playing" else self.dealer.due_ms
        self.publisher.publish(told, acted, self._due_ms if self.under_way else inf)
        self.house.outbox.once_saved(self._mark_saved)
        self.races.sent()
        self.computers.consider()

    def show_soon(self) -> None:
        """The same at the end of this reactor turn, so that a burst of readies makes one update."""
        self._soon = True

    def show_roll(self) -> None:
        """An update with no news, but for who is here and whether play is paused."""
        self.note()
        self.show()

    def save(self) -> None:
        sheet = self.sheet
        sheet.seq, sheet.round, sheet.clock_ms = self.seq, self.journal.round, int(self.clock.ms)
        if self.seating.visitors or self._was_attended:
            sheet.attended = int(self.house.today())
        self._was_attended = bool(self.seating.visitors)
        self.house.store.put_sheet(self.id, msgspec.json.encode(sheet))

    def follow_disk(self) -> None:
        """Saving has failed, or works again. News that was kept back meanwhile is now told."""
        self.house.lobby.changed()
        if self.house.outbox.trouble:
            self.publisher.hold_unsaved()
            self.show()
            return
        for told, acted in self.publisher.take_held() or [([], None)]:
            self._told += told
            self.show(acted)

    def close(self, message: str) -> None:
        """Archives the table: only its finished rounds are kept."""
        self.races.call_off(Refused("no_table", message))
        self.stop()
        for visitor in list(self.seating.visitors):
            self.door.send_away(visitor, message)
        del self.house.tables[self.id]
        self.house.store.archive(self.id)
        self.house.outbox.once_saved(self._mark_saved)
        self.house.lobby.changed()
        log.info("table %s closed: %s", self.id, message)

    def stop(self) -> None:
        self.closed = True
        self._alarm.cancel()

    # What the table does by itself

    def _next(self) -> tuple[float, Callable[[], None]]:
        """The next thing that is due, and when in real time."""
        if self._soon:
            return 0, self.show
        if self.pauses.halt:
            return self.pauses.resume_s, self.show_roll
        due_ms, step = inf, self._time_up
        alarm_ms = self.game.alarm_ms
        for at_ms, other in (
            (self.races.due_ms, self.races.release),
            (inf if alarm_ms is None or self.races.holds(alarm_ms) else alarm_ms, self._wake),
            (self.computers.due_ms, self.computers.move),
            (self._due_ms, self._time_up),
        ):
            if at_ms < due_ms:
                due_ms, step = at_ms, other
        return self.clock.real_s(due_ms), step

    def _ring(self) -> None:
        for _ in range(STEPS_A_TURN):
            at_s, step = self._next()
            if self.closed or at_s > self.house.clock.seconds():
                return
            step()

    def _time_up(self) -> None:
        if self.game.stage == "playing":
            self.turns.time_out()
        else:
            self.dealer.go_on()

    def _wake(self) -> None:
        alarm_ms = self.game.alarm_ms
        self.feed(Wake())
        if self.game.alarm_ms == alarm_ms and not self._told:
            raise RuntimeError("the rules slept through their alarm")
        self.show()

    def _mark_saved(self) -> None:
        self.journal.mark_saved()
        self.publisher.mark_saved()
