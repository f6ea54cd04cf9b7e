"""How a table does as its group tells it.

The tables of a group, such as a tournament, do not seat people or deal by themselves. Whoever runs
the group gives each table `Orders`, which say how it is to stand. The table changes only what
differs, so the same orders can be given twice.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from cardd.games.game import AnyGame, Lineup
from cardd.table.attendance import Attendance, GroupState
from cardd.table.effects import Effects, Signal
from cardd.table.journal import Deal, Input, Start
from cardd.table.saved import Holders
from cardd.table.seats import Seats
from cardd.table.services import Member
from cardproto.base import Event


class Orders(NamedTuple):
    group: GroupState
    holders: Holders
    #: Who is at the table, and whether each of them sits.
    members: dict[Member, bool]
    news: Sequence[Event] = ()
    #: Is given the lineup once everybody is seated, and gives inputs for the rules, such as a deal.
    inputs: Callable[[Lineup], Iterable[Input]] | None = None


def carry_out(orders: Orders, seats: Seats, attendance: Attendance, game: AnyGame) -> Effects:
    before, attendance.group = attendance.group, orders.group
    if orders.members != attendance.members:
        attendance.replace_all(orders.members)
        yield Signal.CHANGED
    if orders.group != before:
        # In mid-round, new figures can wait for the update that the next move brings.
        can_wait = game.stage == "playing" and _only_figures_differ(before, orders.group)
        yield Signal.CHANGED_QUIETLY if can_wait else Signal.CHANGED
    yield from seats.put_all(orders.holders)
    yield from orders.news
    if orders.inputs:
        for given in orders.inputs(seats.lineup()):
            yield given
            if isinstance(given, Start | Deal):
                seats.dealt_in()
                yield Signal.CHANGED


def _only_figures_differ(before: GroupState | None, now: GroupState) -> bool:
    if before is None:
        return False
    return before._replace(tournament=now.tournament, company=now.company) == now
