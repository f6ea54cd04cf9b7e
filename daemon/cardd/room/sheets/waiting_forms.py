"""Forms that were sent in mid-round, and whose requests are made once the round is over.

They are kept in memory, for the connection that sent them. One is dropped if its sender leaves the
table, or if the game ends first.
"""

from collections.abc import Callable
from functools import partial
from typing import Final, NamedTuple

from cardd.clocks import Alarm, Clock
from cardd.room.visitor import Visitor
from cardd.table.table import Table
from cardproto.base import Refused
from cardproto.requests import Request
from cardscene.words import AnyUpdate

#: From one client. It is enough for a host to correct every stack and to top up.
MOST_WAITING: Final = 12

RequestMaker = Callable[[AnyUpdate], Request | None]


class _Waiting(NamedTuple):
    table: Table
    game_number: int
    make: RequestMaker


class WaitingForms:
    def __init__(self, clock: Clock) -> None:
        self._alarm = Alarm(clock, self._carry_out)
        #: By the sender and the form's title. Sending a form again replaces the one that waits.
        self._waiting: dict[tuple[Visitor, str], _Waiting] = {}

    def add(self, visitor: Visitor, title: str, make: RequestMaker) -> None:
        table = visitor.own_table()
        if sum(1 for sender, _ in self._waiting if sender is visitor) >= MOST_WAITING:
            raise Refused(
                "busy", f"No more than {MOST_WAITING} changes may wait for a hand to end."
            )
        self._waiting[visitor, title] = _Waiting(table, table.saved.game_number, make)

    def tables_changed(self) -> None:
        """A table is still busy when it says so, so requests wait for the reactor's next turn."""
        if self._waiting:
            self._alarm.within(0)

    def stop(self) -> None:
        self._waiting.clear()
        self._alarm.cancel()

    def _carry_out(self) -> None:
        for (visitor, title), (table, game_number, make) in list(self._waiting.items()):
            same_game = visitor.table is table and table.saved.game_number == game_number
            if same_game and table.game.stage == "playing":
                continue
            del self._waiting[visitor, title]
            is_due = same_game and table.game.stage == "between"
            if is_due and (request := make(table.update_for(visitor))):
                visitor.act_for(request, partial(_tell_refusal, visitor))


def _tell_refusal(visitor: Visitor, refusal: Refused | None) -> None:
    """The form was closed long ago, so this is an ordinary error."""
    if refusal:
        visitor.refuse(refusal)
