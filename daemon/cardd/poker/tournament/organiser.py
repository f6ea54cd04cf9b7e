"""The room's tournaments, each from the opening of its first table until that table closes.

A tournament is a `Registration` while people enter, and then a `RunningTournament`. When one is
over, its host may begin another at the same table. The organiser holds the present phase of each,
moves it on to the next, and brings it back when the daemon starts.
"""

from functools import partial
from typing import Final

from cardd.clocks import Alarm
from cardd.faults import log, log_fault
from cardd.poker.night import entries, status, stored
from cardd.poker.night.director import Director
from cardd.poker.table import night_store
from cardd.poker.tournament.phase import TournamentPhase
from cardd.poker.tournament.registration import Registration
from cardd.poker.tournament.running import RunningTournament
from cardd.room.groups import Organiser
from cardd.room.outbox import Outbox
from cardd.room.tables import Tables
from cardd.room.visitor import Visitor
from cardd.store.club import game_number_of, night_id
from cardd.table.saved import Holder
from cardd.table.services import Services
from cardd.table.table import Table
from cardproto import requests
from cardproto.base import Refused
from cardscene.night.tournaments import Overview, PaidEntry

_CLOSED: Final = "The tournament has been closed."


class Tournaments(Organiser):
    def __init__(self, services: Services, outbox: Outbox, tables: Tables) -> None:
        self._services, self._outbox, self._tables = services, outbox, tables
        #: By the id of the first table.
        self._events: dict[str, TournamentPhase] = {}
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

    def of(self, table: Table) -> TournamentPhase | None:
        return self._events.get(table.saved.home or table.id)

    def overview(self, table: Table) -> Overview | None:
        """None unless the table's tournament is being played."""
        event = self.of(table)
        if isinstance(event, RunningTournament) and not event.director.over:
            return status.overview(event.director)
        return None

    def paid_entries(self, visitor: Visitor) -> list[PaidEntry]:
        """Those of the tournament that the visitor hosts."""
        event = self.of(visitor.own_table())
        if not isinstance(event, RunningTournament):
            raise Refused("not_now", "Only a tournament that has begun has entries to cancel.")
        event.check_host(visitor)
        return entries.listed(event.director, visitor.key)

    def successor(self, id: str) -> Table | None:
        """A table that has been broken up leads to its tournament's first."""
        id = id.strip().lower()
        return next((event.home for event in self._events.values() if id in event.ids), None)

    def table_changed(self, table: Table) -> None:
        if event := self.of(table):
            event.step_soon()
            self._alarm.within(0)

    def table_set_up(self, table: Table) -> None:
        event, directed = self.of(table), table.game.settings.directed
        if directed and not event and not table.closed:
            self._enter(table).step()
        elif event and not directed:
            self._events.pop(table.id).stop()
            table.leave_group()

    def request(self, visitor: Visitor, request: requests.Request) -> bool:
        if (event := self.of(visitor.own_table())) is None:
            return False
        if isinstance(event, RunningTournament) and self._replays(event, visitor, request):
            self._reopen(event)
            if changes := getattr(request, "settings", None):
                self.request(visitor, requests.Configure(changes))
            return True
        return event.request(visitor, request)

    def left_for_good(self, table: Table) -> None:
        if (event := self.of(table)) and _deserted(event):
            self._close(event, "Everybody has left.")

    def close(self, table: Table, message: str) -> None:
        if event := self.of(table):
            self._close(event, message)
        else:
            table.close(message)

    def _close(self, event: TournamentPhase, message: str) -> None:
        del self._events[event.home.id]
        event.abandon()
        for table in event.tables:
            table.close(message)

    def _replays(
        self, event: RunningTournament, visitor: Visitor, request: requests.Request
    ) -> bool:
        """Whether that calls for a new tournament in the place of this one."""
        director = event.director
        if isinstance(request, requests.Restart):
            event.check_host(visitor)
            keys = {director.players.entrants[n].who.key for n in director.players.alive()}
            if keys - {None, visitor.key} and not director.over:
                raise Refused("not_now", "Others are still playing. Finish the tournament first.")
            return True
        return isinstance(request, requests.Ready) and event.may_reopen and event.is_host(visitor)

    def _reopen(self, event: RunningTournament) -> None:
        """Those of its players who are here have entered the next, unless they may only have left
        their phones open since another day, and it is for money."""
        event.abandon()
        home, host = event.home, event.director.host
        must_ask = home.ended_long_ago and home.game.settings.played_for
        here = [member for table in event.tables for member in table.presence().places]
        here.sort(key=lambda member: member.key != host)
        for table in event.tables:
            if table is home:
                table.leave_group(afresh=True)
            else:
                table.break_up()
        entering = self._enter(home)
        for member in here:
            assert isinstance(member, Visitor)
            plays = event.knows(member.key) and entering.free and not entering.knows(member.key)
            plays = plays and (member.key == host or not must_ask)
            table = entering.admit(member, home)[0] if plays else home
            member.move_to(table)
            table.enter(member, watch=not plays)
        entering.step()

    def _enter(self, home: Table) -> Registration:
        others = [table for table in self._tables if table.saved.home == home.id]
        event = Registration(
            self._services, self._outbox, self._tables, home, others, partial(self._begin, home)
        )
        self._events[home.id] = event
        return event

    def _begin(self, home: Table, director: Director, holders: list[Holder]) -> None:
        night = night_id(home.id, home.saved.game_number + 1)
        log.info("tournament %s began, with %d players", night, len(holders))
        event = RunningTournament(
            self._services, self._outbox, self._tables, night, director, holders
        )
        self._events[home.id] = event
        event.step()

    def _recover(self, home: Table) -> TournamentPhase:
        if latest := self._services.store.club.latest(home.id):
            night = stored.read(latest[1])
            if isinstance(night, Director) and (not night.over or home.game.stage == "over"):
                return RunningTournament(
                    self._services, self._outbox, self._tables, latest[0], night
                )
        if home.game.stage != "waiting":
            home.leave_group(afresh=True)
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
                night_store.enter(self._services, id, night, first_round, ranked=ranked)
                for table in filter(None, map(self._tables.get, night.ids)):
                    table.close(_CLOSED)
                log.info("tournament %s had lost its first table, and was ended by chips", id)

    def _tidy(self) -> None:
        """A tournament that is under way waits for whoever could still come back to it."""
        for event in list(self._events.values()):
            awaited = False
            if isinstance(event, RunningTournament) and not event.director.over:
                awaited = any(each.who.identity for each in event.director.players.entrants)
            if event.home.closed:
                self._close(event, _CLOSED)
            elif not awaited and _deserted(event):
                self._close(event, "Everybody has left.")


def _deserted(event: TournamentPhase) -> bool:
    return not any(table.presence().places or table.presence().people for table in event.tables)
