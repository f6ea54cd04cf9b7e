"""What the host of a table may do, and the two things that either player of a race may."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardd.tables.journal import Forfeit
from cardd.tables.opening import checked_settings
from cardd.tables.seating import Holder
from cardproto.base import Refused, Wire
from cardproto.events import Announced, Departed
from cardproto.fields import quoted
from cardproto.requests import Claim, Configure, HandOver, Pause, Remove, Request, Restart

if TYPE_CHECKING:
    from cardd.tables.table import Table
    from cardd.tables.visitor import Visitor


def use(table: Table, visitor: Visitor, request: Request) -> None:
    seat = visitor.own_seat()
    anyones = isinstance(request, Claim) or (isinstance(request, Pause) and table.spec.real_time)
    if not anyones and seat != table.seating.host:
        raise Refused("not_host", "Only the host of the table can do that.")
    match request:
        case Pause():
            _pause(table, seat, request.paused)
        case Configure():
            _configure(table, request.settings)
        case Restart():
            _restart(table, seat)
            return
        case Remove():
            _remove(table, seat, request.seat)
        case HandOver():
            _hand_over(table, request.seat, request.to)
        case Claim():
            _claim(table, seat)
    table.show()


def _pause(table: Table, seat: int, paused: bool) -> None:
    if paused and not table.under_way:
        raise Refused("not_now", "There is no game to pause.")
    table.races.drain()
    table.sheet.paused_by = seat if paused and table.under_way else None
    table.note()


def _configure(table: Table, changes: Wire) -> None:
    sheet, seating = table.sheet, table.seating
    if table.under_way:
        raise Refused("not_now", "Settings can be changed only between games.")
    settings = checked_settings(table.house, sheet.game, {**table.settings.to_wire(), **changes})
    people = seating.people()
    if settings.seats < len(people):
        raise Refused(
            "bad_setting", f'"seats" must be at least {len(people)}, as so many are seated.'
        )
    game = type(table.game)(settings)
    # People keep their seats where those remain, and otherwise move down.
    spare = (seat for seat in range(settings.seats) if seat not in people)
    moves = {seat: seat if seat < settings.seats else next(spare) for seat in people}
    seats: list[Holder | None] = [None] * settings.seats
    for old, new in moves.items():
        seats[new] = seating[old]
        seating[old].tally = {}
    for visitor in seating.visitors:
        if visitor.seat is not None:
            visitor.seat = moves[visitor.seat]
    sheet.seats, sheet.host = seats, moves[sheet.host]
    sheet.first_round = table.journal.round + 1
    sheet.staged |= settings.seed is not None
    table.change_game(game)
    table.note(Announced("The host changed the settings."))


def _restart(table: Table, seat: int) -> None:
    stage = table.game.stage
    playing = {*table.dealer.in_play(), *filter(table.game.live, table.seating.people())}
    if stage == "waiting" or (stage == "playing" and playing - {seat}):
        raise Refused("not_now", "A game can be restarted only between hands.")
    table.change_game(type(table.game)(table.settings))
    table.seating[seat].sitting_out = False
    table.note(Announced(f"{table.seating[seat].name} began a new game."))
    table.dealer.go_on(fill=True)


def _remove(table: Table, host: int, seat: int) -> None:
    if seat == host or seat not in table.seating.people():
        raise Refused("illegal", '"seat" must be the seat of another person.')
    holder = table.seating[seat]
    table.sheet.barred = (*table.sheet.barred[-50:], holder.key or "")
    table.note(Departed(holder.name, seat, "removed"))
    if visitor := table.seating.visitor_in(seat):
        table.door.send_away(visitor, "The host removed you from the table.")
    table.door.release(seat)


def _hand_over(table: Table, seat: int, to: str | None) -> None:
    seating = table.seating
    if seat not in seating.away and (to is None or seat not in seating.computers()):
        raise Refused("illegal", '"seat" must be the seat of a player who is away or has left.')
    watchers = (visitor for visitor in seating.watchers() if not seating.keeps(visitor.key))
    friend = next((v for v in watchers if v.name.casefold() == (to or "").casefold()), None)
    if to is not None and friend is None:
        raise Refused("illegal", f"Nobody called {quoted(to)} is watching this table.")
    _wait_for_silent(table)
    if silent := seating.visitor_in(seat):
        table.door.send_away(silent, "Your seat was handed over while your link was silent.")
    if friend:
        table.note(Announced(f"{friend.name} takes over from {seating[seat].name}."))
        table.door.seat(friend, seat)
    else:
        table.door.release(seat)


def _claim(table: Table, seat: int) -> None:
    halt = table.pauses.shown()
    if not halt or halt.reason != "silent" or halt.seat is None or halt.seat == seat:
        raise Refused("not_now", "A win can be claimed only from a player who has gone silent.")
    _wait_for_silent(table)
    table.feed(Forfeit(halt.seat))


def _wait_for_silent(table: Table) -> None:
    if (halt := table.pauses.shown()) and halt.reason == "silent" and halt.wait_ms:
        raise Refused("not_now", f"They still have {-(-halt.wait_ms // 1000)} s to come back.")
