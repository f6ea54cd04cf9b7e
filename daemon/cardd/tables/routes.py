"""Where each request goes, and what the ordinary ones of a seated player do."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Final

from cardd.tables import powers
from cardd.tables.journal import BuyIn, Move
from cardd.tables.publisher import Acted
from cardproto import requests
from cardproto.base import Refused
from cardproto.events import Said, SatOut
from cardproto.requests import Request
from cardproto.text import tidy

if TYPE_CHECKING:
    from cardd.tables.table import Table
    from cardd.tables.visitor import Visitor

#: How many unanswered calls for `ready` a client may save up against the rate limit.
SAVED_READIES: Final = 20


def carry_out(visitor: Visitor, request: Request) -> bool:
    """True if the request is free of the rate limit."""
    room, table = visitor.room, visitor.table
    match request:
        case requests.Act():
            pass
        case requests.Hello():
            raise Refused("bad_message", "You have already said hello.")
        case requests.Browse():
            room.house.board.browse(visitor)
            return False
        case requests.AskScores():
            room.scores(visitor, request)
            return False
        case requests.Open():
            room.open(visitor, request)
            return False
        case requests.Join():
            room.join(visitor, request)
            return False
    if table is None:
        raise Refused("no_table", "You are at no table. Open or join one first.")
    # Questions change nothing, so a fault in one is no reason to mend the table.
    match request:
        case requests.Act():
            pass
        case requests.Advise():
            return table.queries.advise(visitor, request)
        case requests.AskPar():
            table.queries.par(visitor, request)
            return False
        case requests.AskStats():
            table.queries.stats(visitor, request)
            return False
        case requests.AskHistory():
            table.queries.history(visitor, request)
            return False
        case requests.Leave():
            room.leave(visitor, keep=request.keep)
            return False
    free = table.attend(partial(_change, table, visitor, request))
    if free is None:
        visitor.apologise(request.id)
    return bool(free)


def _change(table: Table, visitor: Visitor, request: Request) -> bool:
    match request:
        case requests.Act():
            _act(table, visitor, request)
            return True
        case requests.Ready():
            return _ready(table, visitor, request)
        case requests.Chat():
            if not (text := tidy(request.text)):
                raise Refused("bad_message", '"text" must hold something printable.')
            table.tell(Said(table.seating.name_of(visitor), visitor.seat, text))
        case requests.SitOut():
            _sit_out(table, visitor.own_seat(), request.out)
        case requests.Rebuy():
            table.feed(BuyIn(visitor.own_seat(), rebuy=True))
        case _:
            powers.use(table, visitor.own_seat(), request)
            return False
    table.show()
    return False


def _act(table: Table, visitor: Visitor, request: requests.Act) -> None:
    seat, action = visitor.own_seat(), table.spec.action(request.action)
    if table.spec.real_time:
        table.pauses.check()
        table.races.enter(seat, action, visitor, request)
        return
    table.turns.check(seat, request.seq)
    table.pauses.check()
    table.feed(Move(seat, action))
    table.turns.forgive(seat)
    table.show(Acted(visitor, request.id))


def _ready(table: Table, visitor: Visitor, request: requests.Ready) -> bool:
    """A `ready` is due once for each update that called for one, even if it comes too late."""
    calls = table.dealer.calls
    due = visitor.readies < calls
    visitor.readies = max(visitor.readies + due, calls - SAVED_READIES)
    if table.game.stage != "playing" and visitor not in table.seating.queue:
        table.dealer.ready(visitor.own_seat(), fill=request.fill)
    return due


def _sit_out(table: Table, seat: int, out: bool) -> None:
    if not table.spec.drop_in:
        raise Refused("illegal", "Nobody can sit out of this game.")
    holder = table.seating[seat]
    holder.sitting_out, holder.strikes = out, 0
    table.note(SatOut(seat, out))
