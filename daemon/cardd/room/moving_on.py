"""Takes everybody at a table on to another game, at a new table.

The players keep their order, the watchers go on watching, and the password stays the same. Bots are
left behind, because each plays only one game. The old table closes, and so this is refused while
its game is unfinished, unless that is a family game which the host gives up.

Somebody who has to watch a game that seats fewer than the group gets a seat again at the next.
"""

from typing import cast
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from cardd.room import new_table
from cardd.room.admissions import Admissions
from cardd.room.groups import Groups
from cardd.room.tables import Tables
from cardd.room.visitor import Visitor
from cardd.table.services import Services
from cardd.table.table import Table
from cardproto.base import Refused, Wire
from cardproto.games import hosted_spec
from cardproto.requests import MoveOn, Open
from cardproto.settings import seat_bounds


class MovingOn:
    def __init__(
        self, services: Services, tables: Tables, groups: Groups, admissions: Admissions
    ) -> None:
        self._services, self._tables, self._groups = services, tables, groups
        self._admissions = admissions
        #: For each table that was too small for its group, the keys of all who came to play.
        self._came_to_play: WeakKeyDictionary[Table, set[str]] = WeakKeyDictionary()

    def move(self, host: Visitor, request: MoveOn) -> None:
        """The room has already made sure that it is the host who asks."""
        old_tables = self._groups.tables_with(host.own_table())
        old = old_tables[0]
        is_given_up = request.give_up and old.spec.is_kit and old.game.under_way
        if any(table.game.under_way for table in old_tables) and not is_given_up:
            raise Refused("not_now", "This game is unfinished. End it first.")
        players, watchers = _company(host, old_tables)
        left_out = self._came_to_play.get(old, set())
        players += [each for each in watchers if each.key in left_out and not each.screen]
        watchers = [each for each in watchers if each not in players]
        opening = Open(request.game, _with_seats_for(len(players), request))
        saved, game = new_table.prepare(self._services, opening, old.saved.address)
        if old.ended_long_ago and game.settings.played_for:
            players, watchers = players[:1], [*players[1:], *watchers]
        self._tables.check_limits(old.saved.address)

        table = self._tables.add(replace(saved, password=old.saved.password), game, host.name)
        if len(players) > game.settings.seats and not game.settings.directed:
            self._came_to_play[table] = {each.key for each in players}
        title = table.listing().title or table.spec.title
        message = f"{host.name} has taken the table on to {title}."
        if is_given_up:
            message += f" Nobody wins the game of {old.spec.title}."
        for visitor in (*players, *watchers):
            visitor.sent_away(message, to=table.id)
        self._groups.organiser(old).close(old, message)
        host.arrive(table)
        table.open(host)
        self._admissions.table_set_up(table)
        for visitor in players[1:]:
            self._admissions.bring(visitor, table, watch=False)
        for visitor in watchers:
            self._admissions.bring(visitor, table, watch=True)


def _company(host: Visitor, tables: list[Table]) -> tuple[list[Visitor], list[Visitor]]:
    """The players, round the table from the host, and then those who only watch."""
    players: list[Visitor] = []
    watchers: list[Visitor] = []
    for table in tables:
        presence = table.presence()
        seats = {seat: member for member, seat in presence.places.items() if seat is not None}
        players += [cast(Visitor, seats[seat]) for seat in sorted(seats)]
        for member, seat in presence.places.items():
            if seat is None:
                # Whoever went out of a tournament has no seat, but has come to play.
                entered = presence.group and member.key in presence.group.entries
                plays = member is host or entered or member in presence.queue
                (players if plays else watchers).append(cast(Visitor, member))
    first = players.index(host)
    others = [each for each in (*players[first + 1 :], *players[:first]) if not each.bot]
    return [host, *others], [each for each in watchers if not each.bot]


def _with_seats_for(players: int, request: MoveOn) -> Wire:
    """A table that is too small is made larger, as far as its game and its settings allow."""
    kind = hosted_spec(request.game).settings
    wanted = kind.parse(request.settings)
    if not wanted.directed:
        for seats in range(min(players, seat_bounds(kind)[1]), wanted.seats, -1):
            if not replace(wanted, seats=seats).conflict():
                return request.settings | {"seats": seats}
    return request.settings
