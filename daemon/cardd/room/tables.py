"""The room's open tables: opening, finding and bringing them back, and clearing old ones away."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from cardd.clocks import Alarm
from cardd.faults import log, log_fault
from cardd.games.game import AnyGame
from cardd.room.house_rules import HouseRules
from cardd.room.outbox import Outbox
from cardd.room.recovery import recover
from cardd.table.journal import Journal, Moment
from cardd.table.saved import VERSION, SavedTable
from cardd.table.services import Services
from cardd.table.table import Table
from cardproto.address import is_loopback
from cardproto.base import Refused
from cardproto.fields import quoted

DAY_S: Final = 86_400
SWEEP_EVERY_S: Final = 3600
#: Old rounds are deleted so many at a time, so that no table feels it.
PRUNE_BATCH: Final = 200
#: No letter or digit that is easily taken for another.
_ID_LETTERS: Final = "abcdefghjkmnpqrstuvwxyz23456789"
_ID_LENGTH: Final = 5


class Tables:
    def __init__(self, rules: HouseRules, services: Services, outbox: Outbox) -> None:
        self._rules = rules
        self._services = services
        self._outbox = outbox
        self._open: dict[str, Table] = {}
        self._sweeper = Alarm(services.clock, self._sweep)

    def __iter__(self) -> Iterator[Table]:
        return iter(list(self._open.values()))

    def __len__(self) -> int:
        return len(self._open)

    def start(self) -> None:
        for id, saved in self._services.store.tables().items():
            try:
                table, greeting = recover(self._services, id, saved)
            except Exception as error:
                # Its rows stay as they are, for a release that can read them.
                log_fault(f"table {id} cannot be brought back", error)
            else:
                self._open[id] = table
                table.reopen(greeting)
        self._sweep()

    def stop(self) -> None:
        self._sweeper.cancel()
        for table in self:
            table.stop(Refused("paused", "The daemon is stopping."))
            table.save()

    def get(self, id: str) -> Table | None:
        return self._open.get(id.strip().lower())

    def find(self, id: str) -> Table:
        if table := self.get(id):
            return table
        raise Refused("unknown_table", f"There is no table {quoted(id)}.")

    def check_limits(self, address: str) -> None:
        rules = self._rules
        if trouble := self._outbox.trouble:
            raise Refused(trouble.code, trouble.message)
        self.check_room(1)
        if is_loopback(address):
            return
        if sum(table.saved.address == address for table in self) >= rules.tables_per_address:
            raise Refused(
                "too_many_tables",
                f"The limit is {rules.tables_per_address:,} tables opened from one address. "
                "Leave one of yours for good first.",
            )

    def check_room(self, more: int) -> None:
        if more > 0 and len(self) + more > (most := self._rules.max_tables):
            state = "is at" if len(self) >= most else "would pass"
            raise Refused("too_many_tables", f"The room {state} its limit of {most:,} tables.")

    def add_beside(self, home: Table, number: int) -> Table:
        """Another table for the same tournament."""
        settings, first = home.game.settings, home.saved
        if settings.seed is not None:
            settings = replace(settings, seed=(settings.seed + number) % 2**53)
        seats, now_ms = (None,) * settings.seats, int(home.pauses.clock.ms)
        saved = SavedTable(first.game, seats, 0, "", VERSION, first.password, clock_ms=now_ms)
        saved = replace(saved, staged=home.play.results.staged, home=home.id)
        return self.add(saved, type(home.game)(settings), home.id)

    def set_aside(self, table: Table) -> None:
        """Its rows stay as they are."""
        table.stop(Refused("no_table", "That table cannot be brought back."))
        del self._open[table.id]

    def add(self, saved: SavedTable, game: AnyGame, opener: str) -> Table:
        id, services = self._new_id(), self._services
        moment = Moment(game, int(game.stage != "waiting"), saved.clock_ms)
        journal = Journal(services.store, id, services.luck, moment)
        table = self._open[id] = Table(services, id, saved, journal)
        log.info("table %s opened: %s, by %s", id, saved.game, quoted(opener))
        return table

    def drop_if_closed(self, id: str) -> None:
        if id in self._open and self._open[id].closed:
            del self._open[id]

    def _new_id(self) -> str:
        while True:
            id = "".join(self._services.luck.pick(_ID_LETTERS) for _ in range(_ID_LENGTH))
            if id not in self._open and not self._services.store.knows(id):
                return id

    def _sweep(self) -> None:
        """Archives the tables that nobody has come back to, and prunes old history."""
        rules, today = self._rules, self._services.today()
        self._sweeper.within(SWEEP_EVERY_S)
        for table in self:
            if table.roll().places:
                table.save()  # So that a restart does not take a long, quiet sitting for absence.
            elif (
                today - table.saved.attended >= rules.archive_days * DAY_S and not table.saved.home
            ):
                table.close(f"Nobody came back for {rules.archive_days:g} days.")
        before = int(today - rules.history_days * DAY_S)
        pruning = rules.history_days and not self._outbox.trouble
        if pruning and self._services.store.prune(before, PRUNE_BATCH):
            self._sweeper.within(0.05)
        self._outbox.flush()
