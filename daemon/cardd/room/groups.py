"""Tables that play one game together, such as those of a tournament.

A group is run by its game's `Organiser`, which seats the players and says when each table deals.
The room knows only the two interfaces here. It asks `Groups` about a table, and gets the right
answer whether or not that table belongs to a group.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from cardd.room.tables import Tables
from cardd.room.visitor import Visitor
from cardd.table.table import Table
from cardproto.notices import Listing
from cardproto.requests import Request


class TableGroup(ABC):
    #: Its first table, which stays open to the end and whose id names the group.
    home: Table

    @property
    @abstractmethod
    def tables(self) -> list[Table]:
        """Those that are open."""

    @abstractmethod
    def listing(self) -> Listing:
        """The one line that the lobby has for the whole group."""

    @abstractmethod
    def knows(self, key: str) -> bool:
        """Whether that person has entered, even if they are out by now."""

    @abstractmethod
    def admit(self, visitor: Visitor, asked: Table) -> tuple[Table, bool] | None:
        """Where to send somebody who wants a seat, and whether only to watch. None if the group
        has seated them itself."""

    @abstractmethod
    def step(self) -> None:
        """Looks at how its tables stand, and gives them their orders."""

    def rekey(self, old: str, new: str) -> None:
        """One of its players has been merged into somebody who is not one."""

    def rename(self, key: str, name: str) -> None:
        """One of its players has a new name."""

    def look_again(self) -> None:
        """Somebody's name or the tab has changed, and with it perhaps its final ledger."""

    def make_host(self, key: str) -> None:
        """One of its players is to be the host. It may refuse."""


class Organiser:
    """Runs the groups of one game. As it is, it serves a game whose tables all stand alone."""

    def start(self) -> None:
        """Brings its groups back, once the room has brought back the tables."""

    def stop(self) -> None:
        """The daemon is stopping."""

    def of(self, table: Table) -> TableGroup | None:
        return None

    def successor(self, id: str) -> Table | None:
        """Where to send somebody who asks for a table that has been broken up."""
        return None

    def table_set_up(self, table: Table) -> None:
        """It is new or has new settings, and so may have become a group or ceased to be one."""

    def table_changed(self, table: Table) -> None:
        """It has changed in a way that its group may have to answer."""

    def left_for_good(self, table: Table) -> None:
        """Somebody has left it, and given up their seat."""

    def request(self, visitor: Visitor, request: Request) -> bool:
        """Carries out a request that is for a whole group. False if it is for the table."""
        return False

    def close(self, table: Table, message: str) -> None:
        """Closes the table, and the rest of its group."""
        table.close(message)


class Groups:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        #: By the name of the game.
        self.organisers: dict[str, Organiser] = {}
        self._standing_alone = Organiser()
        #: By id, the numbers of the lobby's tables. None is given out twice.
        self._numbers: dict[str, int] = {}
        self._next_numbers = count(1)

    def organiser(self, table: Table) -> Organiser:
        return self.organisers.get(table.game_name, self._standing_alone)

    def of(self, table: Table) -> TableGroup | None:
        return self.organiser(table).of(table)

    def tables_with(self, table: Table) -> list[Table]:
        """All the tables of its group, or else the table alone."""
        group = self.of(table)
        return group.tables if group else [table]

    def find(self, id: str) -> Table:
        """Like `Tables.find`, but a table that has been broken up leads to one that is left."""
        if not self._tables.get(id):
            for organiser in self.organisers.values():
                if table := organiser.successor(id):
                    return table
        return self._tables.find(id)

    def has_admitted(self, visitor: Visitor, table: Table) -> bool:
        """Whether the visitor has already been let in to that table, or to its group."""
        group = self.of(table)
        if group and (group.knows(visitor.key) or visitor.table in group.tables):
            return True
        return visitor.table is table or table.has_let_in(visitor.key)

    def listings(self) -> list[Listing]:
        found = list(self._unnumbered())
        self._numbers = {
            each.table: self._numbers.get(each.table) or next(self._next_numbers) for each in found
        }
        return [replace(each, number=self._numbers[each.table]) for each in found]

    def _unnumbered(self) -> Iterator[Listing]:
        for table in self._tables:
            group = self.of(table)
            if group is None:
                yield table.listing()
            elif table is group.home:
                yield group.listing()
