"""Where each request goes, and what the ordinary ones of a seated player do."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from cardd.tables import powers, queries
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

R = TypeVar("R", bound=Request)


def carry_out(visitor: Visitor, request: Request) -> bool:
    """True if the request is free of the rate limit."""
    room = visitor.room
    match request:
        case requests.Act():
            return _change(visitor, request, _act)
        case requests.Ready():
            return _change(visitor, request, _ready)
        case requests.Advise():
            return visitor.own_table().queries.advise(visitor, request)
        case requests.Hello():
            raise Refused("bad_message", "You have already said hello.")
        case requests.Browse():
            room.house.lobby.browse(visitor, always=request.always)
        case requests.Open():
            room.open(visitor, request)
        case requests.Join():
            room.join(visitor, request)
        case requests.Leave():
            visitor.own_table()
            room.leave(visitor, keep=request.keep)
        case requests.AskScores():
            queries.high_scores(room.house, visitor, request)
        case requests.AskPar():
            visitor.own_table().queries.par(visitor, request)
        case requests.AskStats():
            visitor.own_table().queries.stats(visitor, request)
        case requests.AskHistory():
            visitor.own_table().queries.history(visitor, request)
        case requests.Chat():
            _change(visitor, request, _chat)
        case requests.SitOut():
            _change(visitor, request, _sit_out)
        case requests.Rebuy():
            _change(visitor, request, _rebuy)
        case _:
            _change(visitor, request, powers.use)
    return False


def _change(visitor: Visitor, request: R, step: Callable[[Table, Visitor, R], bool | None]) -> bool:
    """Unlike a question, this may leave the table half changed by a fault, so it is attended."""
    table = visitor.own_table()
    free = table.attend(lambda: bool(step(table, visitor, request)))
    if free is None:
        visitor.apologise(request.id)
    return bool(free)


def _act(table: Table, visitor: Visitor, request: requests.Act) -> bool:
    seat, action = visitor.own_seat(), table.spec.action(request.action)
    if table.spec.real_time:
        table.pauses.check()
        table.races.enter(seat, action, visitor, request)
        return visitor.credit.move()
    table.turns.check(seat, request.seq)
    table.pauses.check()
    table.feed(Move(seat, action))
    table.turns.forgive(seat)
    table.show(Acted(visitor, request.id))
    return True


def _ready(table: Table, visitor: Visitor, request: requests.Ready) -> bool:
    due = visitor.credit.ready(table.dealer.calls)
    if table.game.stage != "playing" and visitor not in table.seating.queue:
        table.dealer.ready(visitor.own_seat(), fill=request.fill)
    return due


def _chat(table: Table, visitor: Visitor, request: requests.Chat) -> None:
    if not (text := tidy(request.text)):
        raise Refused("bad_message", '"text" must hold something printable.')
    table.tell(Said(table.seating.name_of(visitor), visitor.seat, text))
    table.show()


def _rebuy(table: Table, visitor: Visitor, request: requests.Rebuy) -> None:
    table.feed(BuyIn(visitor.own_seat(), rebuy=True))
    table.show()


def _sit_out(table: Table, visitor: Visitor, request: requests.SitOut) -> None:
    seat = visitor.own_seat()
    if not table.spec.drop_in:
        raise Refused("illegal", "Nobody can sit out of this game.")
    holder = table.seating[seat]
    holder.sitting_out, holder.strikes = request.out, 0
    table.note(SatOut(seat, request.out))
    table.show()
