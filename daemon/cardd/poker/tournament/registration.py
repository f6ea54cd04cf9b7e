"""A tournament that has yet to begin.

Its players wait at as many tables as they need. Once all are ready, or the host says so, it makes a
`Director` and hands over to a `RunningTournament`.
"""

from collections.abc import Callable, Iterable
from math import ceil, inf
from typing import Final, cast

from msgspec.structs import replace

from cardd.games.chance import SeededChance
from cardd.poker.night import status
from cardd.poker.night.director import Director
from cardd.poker.table.accounts import who_is
from cardd.poker.tournament.phase import TournamentPhase
from cardd.room.outbox import Outbox
from cardd.room.tables import Tables
from cardd.room.visitor import Visitor
from cardd.table.attendance import GroupState
from cardd.table.computer_profiles import ComputerProfiles
from cardd.table.host_requests import checked_settings
from cardd.table.orders import Orders
from cardd.table.saved import Holder
from cardd.table.services import Services
from cardd.table.table import Table
from cardproto import requests
from cardproto.base import Refused
from cardproto.events import Announced
from cardproto.games.poker import Settings
from cardproto.night import Entry, Tournament
from cardproto.notices import Ledger
from cardproto.text import numbered
from cardscene.night.titles import game_title
from cardscene.settings import change_news

#: Is given the director, and the computers who have yet to be seated.
Begin = Callable[[Director, list[Holder]], None]

#: An entrant whose phone locks during the wait would lose the whole night by being left out. So an
#: entry holds for this long without them, and only then are they taken to have gone home.
ENTRY_KEPT_S: Final = 900


class Registration(TournamentPhase):
    def __init__(
        self,
        services: Services,
        outbox: Outbox,
        tables: Tables,
        home: Table,
        others: Iterable[Table],
        begin: Begin,
    ) -> None:
        super().__init__(services, outbox, tables)
        self._begin = begin
        self.home, self._others = home, list(others)
        self._fill = False
        #: By key, when each entrant was last here. It is infinity while they still are.
        self._last_here_s: dict[str, float] = {}

    @property
    def settings(self) -> Settings:
        settings: Settings = self.home.game.settings
        return settings

    @property
    def tables(self) -> list[Table]:
        return [table for table in (self.home, *self._others) if not table.closed]

    @property
    def ids(self) -> list[str]:
        return [table.id for table in self.tables]

    @property
    def free(self) -> int:
        return max(0, self.settings.field - len(self._people()))

    def status(self) -> Tournament:
        host, people = self._host(), self._people()
        ready = sum(len(table.readiness().seats) for table in self.tables)
        settings = replace(self.settings, fill=self.settings.fill or self._fill)
        shown = status.entering(settings, host.name if host else "", self.ids, len(people), ready)
        away = tuple(each.name for each in self._paying_unseen())
        here = set(self._here())
        return replace(shown, away=away, absent=sum(each.key not in here for each in people))

    def ledger(self) -> Ledger:
        return Ledger(
            night="",
            title=game_title(self.settings),
            format="tournament",
            over=False,
            first_stack=self.settings.starting_cash,
            buy_in=self.settings.buy_in,
            currency=self.settings.played_for,
        )

    def knows(self, key: str) -> bool:
        return any(table.has_seat_for(key) for table in self.tables)

    def make_host(self, key: str) -> None:
        if not self.home.has_seat_for(key):
            raise Refused("not_now", "You can take over once the tournament has begun.")

    # Requests

    def admit(self, visitor: Visitor, asked: Table) -> tuple[Table, bool]:
        """The table at which somebody who wants a seat is to have it."""
        if own := next((table for table in self.tables if table.has_seat_for(visitor.key)), None):
            return own, False
        if not self.free:
            raise Refused("table_full", "The tournament is full, but you can watch.")
        table = next((table for table in self.tables if None in table.presence().holders), None)
        if table is None:
            self._tables.check_side_tables(self.home, 1)
            self._others.append(table := self._tables.add_beside(self.home, len(self.tables)))
        return table, False

    def request(self, visitor: Visitor, request: requests.Request) -> bool:
        table = visitor.own_table()
        match request:
            case requests.Ready(now=True):
                self.check_host(visitor)
                self._start(fill=request.fill or self._fill)
            case requests.Ready(fill=True) if self.is_host(visitor):
                table.request(visitor, requests.Ready(id=request.id))
                self._fill = True
                self.step_soon()
            case requests.Configure():
                self.check_host(visitor)
                self._configure(visitor, request)
            case _:
                return False
        return True

    def is_host(self, visitor: Visitor) -> bool:
        return (host := self._host()) is not None and host.key == visitor.key

    def _configure(self, visitor: Visitor, request: requests.Configure) -> None:
        now, count = self.settings, len(self._people())
        asked = now.to_wire() | request.settings
        wanted = checked_settings(self.home.spec, asked, self._services)
        assert isinstance(wanted, Settings)
        if wanted.directed and wanted.entrants is None and wanted.seats < count:
            # The field was one table's worth, and smaller tables are not meant to make it less.
            wanted = replace(wanted, entrants=max(now.field, count))
        if wanted.directed and wanted.field < count:
            raise Refused(
                "bad_setting", f'"entrants" must be at least {count}, as so many have entered.'
            )
        if self.tables[1:] and not wanted.directed:
            raise Refused("not_now", '"format" is fixed once a second table has opened.')
        if wanted.directed and wanted.seats != now.seats:
            self._seat_afresh(wanted, change_news(visitor.name, now, wanted))
            return
        own = visitor.own_table()
        own.request(visitor, request)
        for table in self.tables:
            if table is not own:
                table.clear_for(own.game.settings, change_news(visitor.name, now, wanted))

    def _seat_afresh(self, settings: Settings, why: str) -> None:
        """Spreads the entrants over tables of another size, with the host first."""
        host, size = self._host(), settings.seats
        people = sorted(self._people(), key=lambda holder: holder is not host)
        count = max(1, ceil(len(people) / size))
        self._tables.check_side_tables(self.home, count - len(self.tables))
        places = {m: seat for table in self.tables for m, seat in table.presence().places.items()}
        for table in self.tables[1:]:
            table.break_up()
        self.home.leave_group(afresh=True)
        self.home.clear_for(settings, why)
        self._others = [self._tables.add_beside(self.home, n) for n in range(1, count)]
        table_of = {holder.key: order % count for order, holder in enumerate(people)}
        group = GroupState(self.status(), None, host.key if host else None, len(people), {}, None)
        news = [Announced(f"{why} Each table now seats {size}.")]
        for number, table in enumerate(self.tables):
            seated = people[number::count]
            holders = (*seated, *[None] * (size - len(seated)))
            members = {
                member: seat is not None
                for member, seat in places.items()
                if table_of.get(member.key, 0) == number
            }
            for member in members:
                cast(Visitor, member).move_to(table)
            table.obey(Orders(group, holders, members, news))
        self.step()

    # One step

    def step(self) -> None:
        self._alarm.cancel()
        for table in self.tables[1:]:
            if not (table.presence().places or table.presence().people):
                table.break_up()
        self._others = [table for table in self._others if not table.closed]
        if self.home.closed or not self.settings.directed:
            return
        self._note_who_is_here()
        self._give_orders()
        ready = [
            seat in table.readiness().seats
            for table in self.tables
            for seat in table.presence().people.keys() - table.presence().away.keys()
        ]
        fill = self.settings.fill or self._fill
        if unseen := self._paying_unseen():  # Only the host starts it, having been asked.
            last_here_s = min(self._last_here_s[each.key or ""] for each in unseen)
            self._alarm.by(last_here_s + ENTRY_KEPT_S + 1)
        elif ready and all(ready) and (fill or not self.free) and not self._outbox.trouble:
            try:
                self._start(fill=fill)
            except Refused as refused:
                for table in self.tables:
                    table.clear_for(self.settings, refused.message)

    def _give_orders(self) -> None:
        host, shown, count = self._host(), self.status(), len(self._people())
        for table in self.tables:
            presence = table.presence()
            entries = {h.key: Entry(h.name, h is host) for h in presence.people.values() if h.key}
            group = GroupState(shown, None, host.key if host else None, count, entries, None)
            members = {member: seat is not None for member, seat in presence.places.items()}
            table.obey(Orders(group, presence.holders, members))

    def _start(self, *, fill: bool) -> None:
        self._note_who_is_here()
        settings, first, home = self.settings, self._host(), self.home
        people = sorted(
            filter(self._has_come, self._people()), key=lambda holder: holder is not first
        )
        count = settings.field if fill else len(people)
        if count < 2:
            raise Refused("illegal", "A tournament needs two players.")
        self._tables.check_side_tables(home, ceil(count / settings.seats) - len(self.tables))
        luck = self._services.luck if settings.seed is None else SeededChance(settings.seed)
        profiles = ComputerProfiles(home.saved.wishes, home.spec.skills, luck.below(2**53))
        field: list[Holder] = []
        for holder in people:
            names = {each.name.casefold() for each in field}
            field.append(replace(holder, name=numbered(holder.name, names.__contains__)))
        while len(field) < count:
            field.append(profiles.draw(len(field), tuple(field), settings.skill))
        field = [replace(each, sitting_out=False, spent_ms=0, strikes=0) for each in field]
        now_ms = int(home.clock_ms)
        whos = [*map(who_is, field)]
        director = Director.begin(game_title(settings), settings, whos, luck, now_ms)
        director.ids = self.ids
        self.stop()
        self._begin(director, field)

    def _people(self) -> list[Holder]:
        return [holder for table in self.tables for holder in table.presence().people.values()]

    def _here(self) -> list[str]:
        return [each.key for table in self.tables for each in table.presence().here() if each.key]

    def _note_who_is_here(self) -> None:
        now_s = self._services.clock.seconds()
        gone_s = {key: min(at_s, now_s) for key, at_s in self._last_here_s.items()}
        self._last_here_s = {key: at_s for key, at_s in gone_s.items() if self.knows(key)}
        self._last_here_s.update(dict.fromkeys(self._here(), inf))

    def _has_come(self, holder: Holder) -> bool:
        away_s = self._services.clock.seconds() - self._last_here_s.get(holder.key or "", -inf)
        return away_s < ENTRY_KEPT_S

    def _paying_unseen(self) -> list[Holder]:
        """Those who are away, and whom a start would charge a buy-in."""
        if not self.settings.played_for:
            return []
        here = set(self._here())
        return [each for each in self._people() if each.key not in here and self._has_come(each)]

    def _host(self) -> Holder | None:
        """The first table's own host or, if nobody has a seat there, another's."""
        people = {each.key: each for each in self._people() if each.key}
        hosts = (table.presence().people.get(table.saved.host) for table in self.tables)
        own = next((each.key for each in hosts if each), next(iter(people), None))
        return people.get(self._role.follow(own, people, self._here()) or "")
