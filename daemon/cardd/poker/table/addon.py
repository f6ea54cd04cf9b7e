"""Poker's add-on to a table: the books of a cash game, and the requests that only poker has."""

from functools import partial

from cardd.games.game import AnyGame
from cardd.poker.rules.game import Poker
from cardd.poker.table import stack_changes
from cardd.poker.table.bookkeeper import CashBookkeeper
from cardd.table.addon import TableAddon
from cardd.table.effects import Effects, Signal
from cardd.table.journal import End, Reseat, Reveal
from cardd.table.saved import SavedTable
from cardd.table.seats import Seats
from cardd.table.services import Services
from cardproto import requests
from cardproto.base import Refused
from cardproto.events import Announced


def make_addon(services: Services, table: str, saved: SavedTable, game: Poker) -> TableAddon:
    books = CashBookkeeper(services, table, saved, game)
    return TableAddon(books, partial(_handle, books), partial(stack_changes.before_deal, books))


def _handle(
    books: CashBookkeeper, seat: int, request: requests.Request, game: AnyGame, seats: Seats
) -> Effects:
    assert isinstance(game, Poker)
    match request:
        case requests.Rebuy():
            yield from stack_changes.buy(seat, request.amount, game, seats, books)
        case requests.CancelRebuy():
            yield from stack_changes.cancel(seat, game, seats)
        case requests.Approve():
            yield from stack_changes.approve(request, seats[seat].name, game, seats, books)
        case requests.Prefer(straddle, run_twice, wait):
            seats.prefer(seat, {"straddle": straddle, "run_twice": run_twice, "wait": wait})
            yield Signal.CHANGED
            if game.stage == "playing":
                yield Reseat(seats.lineup())
        case requests.Show():
            if seats[seat].newcomer:
                raise Refused("illegal", "You were not dealt into that hand.")
            yield Reveal(seat, request.cards)
        case requests.Finish():
            yield from _finish(seats[seat].name, game, seats, books)
        case requests.Correct():
            yield from stack_changes.correct(request, seats[seat].name, game, seats, books)


def _finish(host: str, game: Poker, seats: Seats, books: CashBookkeeper) -> Effects:
    if not game.under_way:
        raise Refused("not_now", "There is no game to finish.")
    books.call_last_hand()
    yield from stack_changes.drop_waiting(game, seats)
    if game.stage == "playing":
        yield Announced(f"{host} says that this hand is the last.")
    else:
        yield Announced(f"{host} has ended the night.")
        yield End(books.leader())
