"""The board on which the room's tables are listed, for those who are at none."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Final

from msgspec.structs import replace

from cardd.tables.clocks import Alarm
from cardd.tables.house import Clock
from cardproto.framing import encode
from cardproto.notices import Lobby

if TYPE_CHECKING:
    from cardd.tables.table import Table
    from cardd.tables.visitor import Visitor

#: Changes gather for this long, and for a millisecond more with each table to be listed.
GATHER_S: Final = 0.1


class LobbyBoard:
    def __init__(
        self, clock: Clock, tables: Collection[Table], visitors: Collection[Visitor]
    ) -> None:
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

    def forget(self, visitor: Visitor) -> None:
        self._browsers.pop(visitor, None)
        self._always.discard(visitor)
        self.changed()

    def changed(self) -> None:
        self._drawn = None
        if self._browsers:
            self._alarm.within(GATHER_S + len(self._tables) / 1000)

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
            visitor.room.house.outbox.post(visitor.peer, line)

    def _draw(self) -> Callable[[Visitor], tuple[Lobby, bytes]]:
        """Lists the tables once. Only a visitor who has a seat needs a copy of their own."""
        people = tuple(dict.fromkeys(visitor.name for visitor in self._visitors))
        common = Lobby(tuple(table.listing() for table in self._tables), people)
        line = encode(common)
        seated: dict[str | None, set[str]] = {}
        for table in self._tables:
            for _, holder in table.seating.holders():
                seated.setdefault(holder.key, set()).add(table.id)

        def copy_for(visitor: Visitor) -> tuple[Lobby, bytes]:
            if not (own := seated.get(visitor.key)):
                return common, line
            listings = (replace(t, yours=True) if t.table in own else t for t in common.tables)
            lobby = Lobby(tuple(listings), people)
            return lobby, encode(lobby)

        return copy_for
