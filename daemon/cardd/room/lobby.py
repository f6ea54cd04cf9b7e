"""The list of the room's tables, and sending it to those who browse.

Changes are gathered for a moment, the list is made once, and each browsing visitor is sent it if it
differs from the one that they have. A visitor at a table gets it only if they asked for `always`.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from functools import cache
from typing import Final

from msgspec.structs import replace

from cardd.clocks import Alarm, Clock
from cardd.room.groups import Groups
from cardd.room.house_games import HouseGames
from cardd.room.main_table import MainTable
from cardd.room.shelved import kept_for
from cardd.room.tables import Tables
from cardd.room.visitor import Visitor
from cardd.table.saved import seats_kept_for
from cardproto.framing import encode
from cardproto.games import spec
from cardproto.notices import Listing, Lobby
from cardscene.sheets.lobby import lobby_menu

#: Changes gather for this long, and for a millisecond more with each table to be listed.
GATHER_S: Final = 0.1


class LobbyBoard:
    def __init__(
        self,
        clock: Clock,
        name: str,
        tables: Tables,
        groups: Groups,
        main: MainTable,
        house_games: HouseGames,
        visitors: Collection[Visitor],
    ) -> None:
        self._groups = groups
        self._room_name = name
        self._main, self._house_games = main, house_games
        self._tables = tables
        self._visitors = visitors
        self._alarm = Alarm(clock, self._push)
        #: Those who browse, each with what it was last sent.
        self._browsers: dict[Visitor, Lobby | None] = {}
        self._always: set[Visitor] = set()
        self._drawn: Callable[[Visitor], tuple[Lobby, bytes]] | None = None

    def browse(self, visitor: Visitor, *, always: bool) -> None:
        self._browsers[visitor] = None
        (self._always.add if always else self._always.discard)(visitor)
        self._send(visitor)

    def as_seen_by(self, visitor: Visitor) -> Lobby:
        self._drawn = self._drawn or self._draw()
        return self._drawn(visitor)[0]

    def forget(self, visitor: Visitor) -> None:
        self._browsers.pop(visitor, None)
        self._always.discard(visitor)
        self.changed()

    def changed(self) -> None:
        self._drawn = None
        if self._browsers:
            self._alarm.within(GATHER_S + len(self._tables) / 1000)

    def send_again(self) -> None:
        """Even if it is the same. A client then asks again for any live sheet that is open."""
        self._browsers = dict.fromkeys(self._browsers)
        self.changed()

    def stop(self) -> None:
        self._browsers.clear()
        self._alarm.cancel()

    def _push(self) -> None:
        for visitor in self._browsers:
            if visitor.table is None or visitor in self._always:
                self._send(visitor)
            else:
                self._browsers[visitor] = None

    def _send(self, visitor: Visitor) -> None:
        self._drawn = self._drawn or self._draw()
        lobby, line = self._drawn(visitor)
        if lobby != self._browsers[visitor]:
            self._browsers[visitor] = lobby
            if visitor.scenes:
                kept = kept_for(visitor.key, self._tables.shelved)
                name, screen = self._room_name, visitor.screen
                visitor.answer(lobby, lambda: lobby_menu(lobby, name, "", kept, screen=screen))
            else:
                visitor.post(line)

    def _draw(self) -> Callable[[Visitor], tuple[Lobby, bytes]]:
        """Lists the tables once. Only a visitor who has a seat needs a copy of their own."""
        people = tuple(dict.fromkeys(each.name for each in self._visitors if each.is_listed))
        main, house_games = self._main.find(), self._house_games.listed()
        listed = [
            replace(each, main=True) if main and each.table == main.id else each
            for each in _told_apart(list(self._groups.listings()))
        ]
        listed.sort(key=lambda each: not each.free)
        # By person, each table where they have a seat, and whether a device of theirs is in it.
        seated: dict[str | None, set[tuple[str, bool]]] = {}
        barred: dict[str, set[str]] = {}
        for table in self._tables:
            presence, id = table.presence(), table.saved.home or table.id
            here = {each.key for seat, each in presence.people.items() if seat not in presence.away}
            kept = set(seats_kept_for(presence.holders, table.game)) - set(table.saved.barred)
            if table.spec.drop_in and not (presence.group or table.saved.password):
                # A seat that was given up is only waiting for the hand to end.
                kept -= {each.key for each in presence.holders if each and each.gone}
            for key in kept:
                seated.setdefault(key, set()).add((id, key in here))
            for key in table.saved.barred:
                barred.setdefault(key, set()).add(id)

        @cache
        def copy(seats: frozenset[tuple[str, bool]], bars: frozenset[str]) -> tuple[Lobby, bytes]:
            own = dict(seats)
            listings = (
                replace(each, yours=True, occupied=own[each.table]) if each.table in own else each
                for each in listed
            )
            marked = (replace(e, removed=True) if e.table in bars else e for e in listings)
            lobby = Lobby(tuple(marked), people, house_games)
            return lobby, encode(lobby)

        def copy_for(visitor: Visitor) -> tuple[Lobby, bytes]:
            seats = seated.get(visitor.key, ())
            own = frozenset((id, used and not visitor.table) for id, used in seats)
            return copy(own, frozenset(barred.get(visitor.key, ())))

        return copy_for


def _told_apart(listings: list[Listing]) -> Iterator[Listing]:
    """Tables that would have one title go by their first player, or failing that by their id."""
    titles = [each.title or spec(each.game).title for each in listings]
    owners = [f"{each.people[0]}'s" if each.people else each.table for each in listings]
    alike, still_alike = Counter(titles), Counter(zip(titles, owners, strict=True))
    for listing, title, owner in zip(listings, titles, owners, strict=True):
        if alike[title] == 1:
            yield listing
        else:
            mark = owner if still_alike[title, owner] == 1 else listing.table
            yield replace(listing, title=f"{title} ({mark})")
