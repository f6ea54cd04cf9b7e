"""The room's tournaments, each from its first table's opening until that closes."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from msgspec.structs import replace

from cardd.clocks import Alarm
from cardd.faults import log, log_fault
from cardd.poker.night import stored
from cardd.poker.night.director import Director
from cardd.room.entering import Entering
from cardd.room.tables import Tables
from cardd.room.tournament import Running
from cardd.room.visitor import Visitor
from cardd.store.club import game_number_of, night_id
from cardd.table import nights
from cardd.table.saved import Holder
from cardd.table.services import Services
from cardd.table.table import Table
from cardproto import requests
from cardproto.base import Refused
from cardproto.notices import Listing
from cardscene.night.titles import stakes_title

Event = Entering | Running
_CLOSED: Final = "The tournament has been closed."


class Tournaments:
    def __init__(self, services: Services, tables: Tables) -> None:
        self._services, self._tables = services, tables
        #: By the id of the first table.
        self._events: dict[str, Event] = {}
        self._alarm = Alarm(services.clock, self._tidy)

    def start(self) -> None:
        """After the tables have been brought back."""
        for table in self._tables:
            if table.game.settings.directed and not table.saved.home:
                try:
                    self._events[table.id] = event = self._recover(table)
                    event.step()
                except Exception as error:
                    # Its rows stay as they are, for a release that can read them.
                    log_fault(f"tournament {table.id} cannot be brought back", error)
                    self._events.pop(table.id, None)
        self._end_stranded()
        for table in self._tables:
            if (table.saved.home or table.game.settings.directed) and not self.of(table):
                self._tables.set_aside(table)
        self._tidy()

    def stop(self) -> None:
        self._alarm.cancel()
        for event in self._events.values():
            event.stop()
        self._events.clear()

    def of(self, table: Table | None) -> Event | None:
        return self._events.get(table.saved.home or table.id) if table else None

    def find(self, id: str) -> Table:
        """A table that has been broken up leads to its tournament's first."""
        if not self._tables.get(id):
            for event in self._events.values():
                if id.strip().lower() in event.ids:
                    return event.home
        return self._tables.find(id)

    def heard_from(self, table: Table) -> None:
        """It has changed in a way that its tournament may have to answer."""
        if event := self.of(table):
            event.poke()
            self._alarm.within(0)

    def follow(self, table: Table) -> None:
        """It has been opened or set up anew, and may have become a tournament or ceased to be."""
        event, directed = self.of(table), table.game.settings.directed
        if directed and not event and not table.closed:
            self._enter(table).step()
        elif event and not directed:
            self._events.pop(table.id).stop()
            table.end_direction()

    def request(self, visitor: Visitor, request: requests.Request) -> bool:
        """False if it is for the visitor's own table."""
        if (event := self.of(visitor.table)) is None:
            return False
        if isinstance(event, Running) and self._replays(event, visitor, request):
            self._reopen(event)
            if changes := getattr(request, "settings", None):
                self.request(visitor, requests.Configure(changes))
            return True
        return event.request(visitor, request)

    def left_for_good(self, table: Table) -> None:
        if (event := self.of(table)) and _deserted(event):
            self.close(event, "Everybody has left.")

    def close(self, event: Event, message: str) -> None:
        del self._events[event.home.id]
        event.abandon()
        for table in event.tables:
            table.close(message)

    def listings(self) -> Iterator[Listing]:
        """A tournament is listed once, under its first table."""
        for table in self._tables:
            if not (event := self.of(table)):
                yield table.listing()
            elif table is event.home:
                yield _listing(event)

    def _replays(self, event: Running, visitor: Visitor, request: requests.Request) -> bool:
        """Whether that calls for a new tournament in the place of this one."""
        director = event.director
        if isinstance(request, requests.Restart):
            event.check_host(visitor)
            keys = {director.players.entrants[n].who.key for n in director.players.alive()}
            if keys - {None, visitor.key} and not director.over:
                raise Refused("not_now", "Others are still playing. Finish the tournament first.")
            return True
        return isinstance(request, requests.Ready) and event.may_reopen and event.is_host(visitor)

    def _reopen(self, event: Running) -> None:
        """Those of its players who are here have entered the next."""
        event.abandon()
        home, host = event.home, event.director.host
        here = [member for table in event.tables for member in table.roll().places]
        here.sort(key=lambda member: member.key != host)
        for table in event.tables:
            table.break_up() if table is not home else table.end_direction(afresh=True)
        entering = self._enter(home)
        for member in here:
            assert isinstance(member, Visitor)
            plays = event.knows(member.key) and entering.free and not entering.knows(member.key)
            table = entering.admit(member, home)[0] if plays else home
            member.move_to(table)
            table.enter(member, watch=not plays)
        entering.step()

    def _enter(self, home: Table) -> Entering:
        others = [table for table in self._tables if table.saved.home == home.id]
        event = Entering(self._services, self._tables, home, others, partial(self._begin, home))
        self._events[home.id] = event
        return event

    def _begin(self, home: Table, director: Director, holders: list[Holder]) -> None:
        night = night_id(home.id, home.play.results.game_number + 1)
        log.info("tournament %s began, with %d players", night, len(holders))
        event = Running(self._services, self._tables, night, director, holders)
        self._events[home.id] = event
        event.step()

    def _recover(self, home: Table) -> Event:
        if latest := self._services.store.club.latest(home.id):
            night = stored.read(latest[1])
            if isinstance(night, Director) and (not night.over or home.game.stage == "over"):
                return Running(self._services, self._tables, latest[0], night)
        if home.game.stage != "waiting":
            home.end_direction(afresh=True)
        return self._enter(home)

    def _end_stranded(self) -> None:
        """Ends by chips each tournament that a stored room holds without its first table."""
        store = self._services.store
        for id, data in store.club.stranded():
            try:
                night = stored.read(data)
            except Refused:
                continue
            if isinstance(night, Director) and not night.over:
                night.end()
                number = game_number_of(id)
                rounds = store.rounds_since({night.ids[0]: 0})
                first_round = min((r.round for r in rounds if r.game_number >= number), default=0)
                ranked = night.settings.seed is None
                nights.enter(self._services, id, night, first_round, ranked=ranked)
                for table in filter(None, map(self._tables.get, night.ids)):
                    table.close(_CLOSED)
                log.info("tournament %s had lost its first table, and was ended by chips", id)

    def _tidy(self) -> None:
        """A tournament that is under way waits for whoever could still come back to it."""
        for event in list(self._events.values()):
            awaited = isinstance(event, Running) and not event.director.over
            if isinstance(event, Running) and awaited:
                awaited = any(each.who.identity for each in event.director.players.entrants)
            if event.home.closed:
                self.close(event, _CLOSED)
            elif not awaited and _deserted(event):
                self.close(event, "Everybody has left.")


def _deserted(event: Event) -> bool:
    return not any(table.roll().places or table.roll().people for table in event.tables)


def _listing(event: Event) -> Listing:
    parts, shown = [table.listing() for table in event.tables], event.status()
    stakes = f"{shown.entered} entered"
    if shown.state != "entering":
        stakes = f"{shown.left} of {shown.entered} left"
        stakes = f"{stakes_title(event.home.game.settings, shown.blinds)} · {stakes}"
    return replace(
        parts[0],
        phase="playing" if parts[0].phase == "between" else parts[0].phase,
        people=tuple(name for part in parts for name in part.people),
        free=event.free,
        watchers=sum(part.watchers for part in parts),
        stakes=stakes,
    )
