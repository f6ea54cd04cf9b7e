"""The room's main table, to which the invitation and the TV lead.

It is the table with the most people present. A table gives up that place only to one that has more,
so the TV does not flit between two, nor leave a game whose phones have all lost the Wi-Fi. A table
with a password is never the main one, since neither the TV nor an invited friend could get in.
"""

from cardd.room.groups import Groups
from cardd.room.tables import Tables
from cardd.table.table import Table


class MainTable:
    def __init__(self, tables: Tables, groups: Groups) -> None:
        self._tables, self._groups = tables, groups
        self._table: Table | None = None

    def find(self) -> Table | None:
        """For a group, this is its first table. There is none until somebody sits down."""
        homes = [each for each in self._tables if not each.saved.home and not each.saved.password]
        claims = {table: self._claim(table) for table in homes}
        self._table = max(
            (table for table, claim in claims.items() if any(claim)),
            key=claims.__getitem__,
            default=None,
        )
        return self._table

    def _claim(self, home: Table) -> tuple[int, bool, bool, int]:
        """People count for more than bots, and a game to come for more than one that is over."""
        tables = self._groups.tables_with(home)
        here = [holder for table in tables for holder in table.presence().here()]
        people = sum(holder.kind == "person" for holder in here)
        return people, bool(here) and home.game.stage != "over", home is self._table, len(here)
