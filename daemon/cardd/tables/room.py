"""The card room: its visitors and its tables."""

import time
from collections.abc import Callable, Collection
from functools import partial
from typing import Final

from cardd import passwords
from cardd.games.chance import Chance, SystemChance
from cardd.games.game import AnyGame
from cardd.store.database import Store
from cardd.tables import opening
from cardd.tables.clocks import Alarm
from cardd.tables.house import Clock, House, HouseRules, Offload, Peer, log
from cardd.tables.journal import Journal, Moment
from cardd.tables.lobby import LobbyBoard
from cardd.tables.outbox import Outbox
from cardd.tables.recovery import recover
from cardd.tables.seating import Sheet, numbered
from cardd.tables.table import Table
from cardd.tables.visitor import Visitor
from cardproto import PROTOCOL, __version__
from cardproto.base import Refused
from cardproto.fields import quoted
from cardproto.notices import Left, Listing, Welcome
from cardproto.requests import Hello, Join, Open
from cardproto.text import NAME_LENGTH, NO_NAME, tidy

DAY_S: Final = 86_400
SWEEP_EVERY_S: Final = 3600
#: Old rounds are deleted so many at a time, so that no table feels it.
PRUNE_BATCH: Final = 200


class Room:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        offload: Offload,
        throttle: passwords.Throttle,
        rules: HouseRules | None = None,
        *,
        luck: Chance | None = None,
        today: Callable[[], float] = time.time,
    ) -> None:
        self._throttle = throttle
        self._tables: dict[str, Table] = {}
        self._visitors: dict[Visitor, None] = {}
        #: By name in folded case. Only connections of one identity share a name.
        self._names: dict[str, list[Visitor]] = {}
        self._stopped = False
        self.house = House(
            rules or HouseRules(),
            store,
            clock,
            offload,
            Outbox(store, clock, self._follow_disk),
            LobbyBoard(clock, self._tables.values(), self._visitors),
            luck or SystemChance(),
            today,
            self._tables,
        )
        self._sweeper = Alarm(clock, self._sweep)
        recover(self.house)
        self._sweep()

    # For the network and for the daemon's owner

    def enter(self, peer: Peer, hello: Hello) -> Visitor:
        def taken(name: str) -> bool:
            return any(other.key != peer.identity for other in self._names.get(name, ()))

        name = numbered(tidy(hello.name)[:NAME_LENGTH] or NO_NAME, taken)
        visitor = Visitor(self, peer, name, bot=hello.bot)
        if self._stopped:
            visitor.dismiss()
            return visitor
        self._visitors[visitor] = None
        self._names.setdefault(name.casefold(), []).append(visitor)
        own = [t for t in self._tables.values() if peer.identity and t.seating.keeps(peer.identity)]
        own.sort(key=lambda table: table.sheet.attended)
        tables = tuple(table.id for table in reversed(own))
        room = self.house.rules.name
        visitor.send(Welcome(PROTOCOL, name, room, __version__, peer.identity is None, tables))
        self.house.lobby.changed()
        return visitor

    @property
    def visitors(self) -> Collection[Visitor]:
        return list(self._visitors)

    def listings(self) -> tuple[Listing, ...]:
        return tuple(table.listing() for table in self._tables.values())

    @property
    def disk_trouble(self) -> str | None:
        trouble = self.house.outbox.trouble
        return trouble.message if trouble else None

    def kick(self, visitor: Visitor, message: str) -> None:
        self.leave(visitor, keep=False, why="removed", message=message)
        visitor.refuse(Refused("kicked", message))
        self.house.outbox.flush()
        visitor.gone()
        visitor.peer.close()

    def close_table(self, id: str) -> None:
        self._find(id).close("The table was closed by the room's owner.")
        self.house.outbox.flush()

    def stop(self) -> None:
        """Saves and sends what is left. Every seat stays as it is, for the next start."""
        if self._stopped:
            return
        self._stopped = True
        self._sweeper.cancel()
        for table in self._tables.values():
            table.races.call_off(Refused("paused", "The daemon is stopping."))
            table.save()
            table.stop()
        self.house.lobby.stop()
        self.house.outbox.stop()
        for visitor in self._visitors:
            visitor.dismiss()

    # For visitors

    def open(self, visitor: Visitor, request: Open) -> None:
        opening.check_limits(self.house, visitor.address)
        sheet, game = opening.prepare(self.house, request, visitor.address)

        def lock(password: str) -> None:
            opening.check_limits(self.house, visitor.address)
            sheet.password = password
            self._set_up(visitor, sheet, game)

        if request.password:
            hashing = partial(passwords.hash_password, request.password)
            visitor.later(hashing, lock, request.id, in_order=True)
        else:
            self._set_up(visitor, sheet, game)

    def join(self, visitor: Visitor, request: Join) -> None:
        table = self._find(request.table)
        stored = table.sheet.password

        def unlock(right: bool) -> None:
            self._throttle.check(visitor.address)
            if not right:
                self._throttle.miss(visitor.address)
                raise Refused("wrong_table_password", "That is not this table's password.")
            self._admit(visitor, self._find(table.id), request)

        if stored is None or visitor.table is table or table.seating.keeps(visitor.key):
            self._admit(visitor, table, request)
        elif not request.password:
            raise Refused("table_password_needed", "This table needs a password.")
        else:
            self._throttle.check(visitor.address)
            checking = partial(passwords.verify, request.password, stored)
            visitor.later(checking, unlock, request.id, in_order=True)

    def leave(self, visitor: Visitor, *, keep: bool, why: str = "left", message: str = "") -> None:
        if table := visitor.table:
            visitor.send(Left(table.id, message))
            table.attend(partial(table.door.leave, visitor, why, keep=keep))

    def forget(self, visitor: Visitor) -> None:
        self.leave(visitor, keep=True, why="dropped")
        del self._visitors[visitor]
        namesakes = self._names[visitor.name.casefold()]
        namesakes.remove(visitor)
        if not namesakes:
            del self._names[visitor.name.casefold()]
        self.house.outbox.discard(visitor.peer)
        self.house.lobby.forget(visitor)

    def _find(self, id: str) -> Table:
        if table := self._tables.get(id.strip().lower()):
            return table
        raise Refused("unknown_table", f"There is no table {quoted(id)}.")

    def _set_up(self, visitor: Visitor, sheet: Sheet, game: AnyGame) -> None:
        self.leave(visitor, keep=True)
        id, dealt = opening.new_id(self.house), int(game.stage != "waiting")
        journal = Journal(self.house.store, id, Moment(game, dealt, sheet.clock_ms), [])
        table = Table(self.house, id, sheet, journal)
        log.info("table %s opened: %s, by %s", id, sheet.game, quoted(visitor.name))
        table.attend(partial(table.door.open, visitor))

    def _admit(self, visitor: Visitor, table: Table, request: Join) -> None:
        table.door.check(visitor, watch=request.watch)
        if visitor.table is not table:
            self.leave(visitor, keep=True)
        table.attend(partial(table.door.enter, visitor, watch=request.watch))

    # By itself

    def _follow_disk(self) -> None:
        for table in list(self._tables.values()):
            table.attend(table.follow_disk)

    def _sweep(self) -> None:
        """Archives the tables that nobody has come back to, and prunes old history."""
        house, rules, today = self.house, self.house.rules, self.house.today()
        self._sweeper.within(SWEEP_EVERY_S)
        for table in list(self._tables.values()):
            if table.seating.visitors:
                table.save()  # So that a restart does not take a long, quiet sitting for absence.
            elif today - table.sheet.attended >= rules.archive_days * DAY_S:
                table.close(f"Nobody came back for {rules.archive_days:g} days.")
        pruning = rules.history_days and not house.outbox.trouble
        if pruning and house.store.prune(int(today - rules.history_days * DAY_S), PRUNE_BATCH):
            self._sweeper.within(0.05)
        house.outbox.flush()
