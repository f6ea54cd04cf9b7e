"""The card room: who is in it, and what it is made of.

`Room` puts the room's parts together, with the add-ons of the games in the registry, and tells them
when a table, a person or the disk has changed. `RoomRoutes` passes each request to one of them.
"""

import time
from collections.abc import Callable, Collection, Iterable, Mapping

from cardd import passwords
from cardd.clocks import Clock, Offload, Think, WakingClock
from cardd.games.chance import Chance, SystemChance
from cardd.room.addon import RoomParts, make_addons
from cardd.room.admissions import Admissions
from cardd.room.finished_tables import FinishedTables
from cardd.room.groups import Groups
from cardd.room.house_games import HouseGames
from cardd.room.house_rules import HouseRules
from cardd.room.housekeeping import Housekeeping
from cardd.room.lobby import LobbyBoard
from cardd.room.main_table import MainTable
from cardd.room.moving_on import MovingOn
from cardd.room.outbox import Outbox, Peer
from cardd.room.people.desk import PeopleDesk
from cardd.room.phones import Phones
from cardd.room.questions import Questions
from cardd.room.routes import RoomRoutes
from cardd.room.running_time import RunningTime
from cardd.room.sheets.registry import Sheets
from cardd.room.sheets.situation import SheetMaker, Sources
from cardd.room.tables import Tables
from cardd.room.tv_code import TvCode
from cardd.room.visitor import Visitor
from cardd.room.wakefulness import Wakefulness
from cardd.store.database import Store
from cardd.table import unread_results
from cardd.table.services import Services
from cardd.table.table import Table
from cardd.table.unread_results import UnreadResults
from cardd.workers.errands import Errands
from cardproto import requests
from cardproto.base import Refused
from cardproto.notices import Listing


class Room:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        offload: Offload,
        throttle: passwords.Throttle,
        rules: HouseRules | None = None,
        *,
        think: Think | None = None,
        coach: Think | None = None,
        luck: Chance | None = None,
        today: Callable[[], float] = time.time,
    ) -> None:
        self._rules = rules = rules or HouseRules()
        self._visitors: dict[Visitor, None] = {}
        self._stopped = False
        self.phones = Phones()
        self._clock = WakingClock(clock, self._woke)
        self._outbox = Outbox(store, self._clock, self._follow_disk)
        self._running = RunningTime(store, clock)
        self._services = Services(
            store=store,
            clock=self._clock,
            offload=offload,
            think=think or (lambda _, work: offload(work)),
            coach=coach or (lambda _, work: offload(work)),
            errand=Errands(offload).run,
            luck=luck or SystemChance(),
            today=today,
            ran_s=self._running.seconds,
            practice=rules.practice,
            once_saved=self._outbox.once_saved,
            relist=self._relist,
            notify_group=self._notify_group,
            house_name=self._house_name,
            tell_in_lobby=self._tell_in_lobby,
            unread=UnreadResults(
                today,
                store.setting(unread_results.SETTING),
                lambda value: self._services.keep_setting(unread_results.SETTING, value),
            ),
        )
        self.tables = Tables(rules, self._services, self._outbox)
        self.groups = Groups(self.tables)
        self.people = PeopleDesk(
            rules,
            self._services,
            self._outbox,
            self.tables,
            self.groups,
            self._visitors,
            self._people_changed,
        )
        main = MainTable(self._services, self.tables, self.groups)
        self._house_games = HouseGames(store, main, self._house_games_changed)
        admissions = Admissions(
            self._services,
            self.tables,
            self.groups,
            throttle,
            self.people.identities,
            self._table_set_up,
        )
        wakefulness = Wakefulness(self._services.today, self.groups, admissions)
        moving_on = MovingOn(self._services, self.tables, self.groups, admissions)
        self._finished = FinishedTables(self._services, self.tables, self.groups)
        self.tv_code = TvCode(clock.seconds)
        self._lobby = LobbyBoard(
            self._clock,
            rules.name,
            self.tables,
            self.groups,
            main,
            self._house_games,
            self._visitors,
        )
        questions = Questions(self._services, self._outbox)
        answerers = questions.answerers()
        answerers.update(self.people.answerers())
        game_sheets: dict[str, SheetMaker] = {}
        self._addons = make_addons(
            RoomParts(
                self._services,
                self._outbox,
                self.tables,
                self.groups,
                self._books_changed,
                self._visitors,
            )
        )
        for game, addon in self._addons.items():
            self.groups.organisers[game] = addon.organiser
            answerers.update(addon.questions)
            game_sheets.update(addon.sheets)
        sources = Sources(
            room_name=rules.name,
            questions=questions,
            people=self.people,
            lobby=self._lobby.as_seen_by,
            invitation=lambda visitor: self.phones.invite(visitor.peer, False),
            house_games=self._house_games,
            tv_code=self.tv_code,
            shelved=self.tables.shelved,
        )
        self._sheets = Sheets(sources, game_sheets)
        self._routes = RoomRoutes(
            services=self._services,
            outbox=self._outbox,
            visitors=self._visitors,
            people=self.people,
            groups=self.groups,
            lobby=self._lobby,
            main=main,
            house_games=self._house_games,
            admissions=admissions,
            wakefulness=wakefulness,
            moving_on=moving_on,
            phones=self.phones,
            questions=questions,
            sheets=self._sheets,
            answerers=answerers,
            table_set_up=self._table_set_up,
        )
        self._housekeeping = Housekeeping(
            rules, self._services, self._outbox, self._running, self.tables, self.groups
        )
        self.tables.start()
        self._running.reach(max((table.saved.attended_s for table in self.tables), default=0))
        for addon in self._addons.values():
            addon.organiser.start()
        self._finished.start()
        self._housekeeping.sweep()

    # For the network and for the daemon's owner

    def enter(self, peer: Peer, hello: requests.Hello) -> Visitor:
        visitor = Visitor(self, self._services, self._outbox, peer, hello)
        if self._stopped:
            visitor.dismiss()
            return visitor
        if not self._visitors:
            self._clock.start()
        self._visitors[visitor] = None
        self.people.doorstep.arrive(visitor)
        self._lobby.changed()
        return visitor

    @property
    def visitors(self) -> Collection[Visitor]:
        return list(self._visitors)

    @property
    def sheet_names(self) -> list[str]:
        return self._sheets.names

    def listings(self) -> tuple[Listing, ...]:
        return tuple(table.listing() for table in self.tables)

    @property
    def disk_trouble(self) -> str | None:
        return self._outbox.trouble.message if self._outbox.trouble else None

    def close_table(self, id: str) -> None:
        if not self.tables.discard(id):
            table = self.tables.find(id)
            self.groups.organiser(table).close(table, "The table was closed by the room's owner.")
        self._outbox.flush()

    def announce(self, id: str, text: str) -> None:
        """Tells everybody at that table, or in its group."""
        for table in self.groups.tables_with(self.tables.find(id)):
            table.announce(text)
        self._outbox.flush()

    def give_back(self, name: str) -> None:
        self.change_people(lambda: self.people.claims.answer(None, name, allow=True))

    def change_people(self, deed: Callable[[], str | None]) -> str:
        """For a command, which must not say that it is done before it has been saved."""
        done = self.people.change(deed)
        self._outbox.flush()
        if trouble := self._outbox.trouble:
            raise Refused(trouble.code, trouble.message)
        return done

    def stop(self) -> None:
        """Saves and sends what is left. Every seat stays as it is, for the next start."""
        if not self._stopped:
            self._stopped = True
            self._housekeeping.stop()
            for addon in self._addons.values():
                addon.organiser.stop()
                addon.stop()
            self.tables.stop()
            self._finished.stop()
            self._lobby.stop()
            self.people.claims.stop()
            self._outbox.stop()
            self._clock.stop()
            for visitor in self._visitors:
                visitor.dismiss()

    # For visitors

    def carry_out(self, visitor: Visitor, request: requests.Request) -> bool:
        """True if the request is free of the rate limit."""
        return self._routes.carry_out(visitor, request)

    def forget(self, visitor: Visitor) -> None:
        del self._visitors[visitor]
        self.people.identities.depart(visitor)
        self.people.claims.depart(visitor)
        self._lobby.forget(visitor)
        if not self._visitors:
            self._clock.stop()

    def _table_set_up(self, table: Table) -> None:
        """It has been opened, or its settings have changed."""
        self._house_games.table_set_up(table)
        self.groups.organiser(table).table_set_up(table)

    # What the tables, the outbox and the clock call back

    def _notify_group(self, id: str) -> None:
        if table := self.tables.get(id):
            self.groups.organiser(table).table_changed(table)

    def _house_name(self, id: str) -> str:
        table = self.tables.get(id)
        return table.saved.house_name if table else ""

    def _relist(self, id: str) -> None:
        self.tables.drop_if_closed(id)
        self._finished.table_changed(id)
        self._house_games.table_changed(id, self.tables.get(id))
        self.people.claims.look_again()
        self._lobby.changed()

    def _house_games_changed(self) -> None:
        self._outbox.once_saved(self._lobby.changed)

    def _tell_in_lobby(self, news: Mapping[str, str]) -> None:
        for visitor in self._visitors:
            if visitor.table is None and (message := news.get(visitor.key)):
                visitor.tell(message)

    def _books_changed(self) -> None:
        self._outbox.flush()  # Names and the tab are read from the disk.
        self._restate(self.tables)
        self._lobby.send_again()

    def _restate(self, tables: Iterable[Table]) -> None:
        for table in tables:
            if group := self.groups.of(table):
                group.look_again()
            table.look_again()

    def _people_changed(self) -> None:
        if finished := [table for table in self.tables if table.shows_ledger]:
            self._outbox.flush()
            self._restate(finished)
        self._lobby.changed()

    def _follow_disk(self) -> None:
        for table in self.tables:
            table.follow_disk(self.disk_trouble)
            self.groups.organiser(table).table_changed(table)

    def _woke(self) -> None:
        """The computer was suspended. The clients' clocks ran on, so an update puts them right."""
        for table in self.tables:
            if table.presence().places:
                table.refresh()
