"""How a tournament's table does as it is told."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from cardd.games.game import AnyGame, TournamentHand
from cardd.table.attendance import Attendance, Floor
from cardd.table.effects import Effects, Signal
from cardd.table.journal import Deal, End, Reseat, Start
from cardd.table.saved import Holders
from cardd.table.seats import Seats
from cardd.table.services import Member
from cardproto.base import Event
from cardproto.night import Level


class Orders(NamedTuple):
    """How the table is to stand. Whatever is so already is left alone."""

    floor: Floor
    holders: Holders
    #: Who is at it, and whether each sits.
    members: dict[Member, bool]
    #: By seat. Those that are in a hand are set once it is over.
    stacks: dict[int, int] = {}  # noqa: RUF012
    news: Sequence[Event] = ()
    #: The blinds at which it is to deal now.
    deal: Level | None = None
    champion: int | None = None
    #: What the history of a hand that it deals now is to say of the tournament.
    tournament: TournamentHand | None = None


def carry_out(orders: Orders, seats: Seats, attendance: Attendance, game: AnyGame) -> Effects:
    before, attendance.floor = attendance.floor, orders.floor
    if orders.members != attendance.members:
        attendance.replace_all(orders.members)
        yield Signal.CHANGED
    if orders.floor != before:
        # In mid-hand the next move will bring the figures soon enough.
        same = (
            before
            and before._replace(tournament=orders.floor.tournament, company=orders.floor.company)
            == orders.floor
        )
        yield Signal.STALE if same and game.stage == "playing" else Signal.CHANGED
    yield from seats.put_all(orders.holders)
    yield from orders.news
    now, busy = game.stacks(), game.dealt_in()
    stacks = {seat: chips for seat, chips in orders.stacks.items() if seat not in busy}
    if orders.deal:
        lineup = replace(
            seats.lineup(), stacks=stacks, level=orders.deal, tournament=orders.tournament
        )
        yield Deal(lineup) if game.under_way else Start(lineup)
        seats.dealt_in()
        yield Signal.CHANGED
    elif game.under_way and any(now[seat] != chips for seat, chips in stacks.items()):
        yield Reseat(replace(seats.lineup(), stacks=stacks))
    if orders.champion is not None and game.stage == "between":
        yield End(orders.champion)
