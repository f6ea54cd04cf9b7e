"""What a table does after a fault of the daemon's own, with stronger means each time."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from cardd.tables.journal import Reseat, replay
from cardproto.events import Announced

if TYPE_CHECKING:
    from cardd.tables.table import Table

#: At this many faults with no round finished the round is voided, and at twice it the table closes.
FAULTS: Final = 3

VOIDED: Final = Announced("This round could not go on. It is void, and all bets are returned.")


class Repairs:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._faults = 0

    def forget_faults(self) -> None:
        self._faults = 0

    def mend(self) -> None:
        """After a fault the game may be half changed, so it is made again from its journal."""
        table = self._table
        self._faults += 1
        if table.closed:
            return
        if self._faults >= 2 * FAULTS:
            table.close("The table met a fault that the daemon could not mend.")
        else:
            table.attend(self._void if self._faults >= FAULTS else self._rebuild)

    def _rebuild(self) -> None:
        table = self._table
        table.journal.game = replay(table.sheet.game, table.journal.lines).game
        table.computers.reset()
        table.turns.follow(None, table.clock.ms)
        table.show_roll()

    def _void(self) -> None:
        table = self._table
        table.take_back_news()
        table.change_game(replay(table.sheet.game, table.journal.lines[:1]).game)
        if table.under_way:
            table.feed(Reseat(table.seating.lineup()))
        table.note(VOIDED)
        table.show()
