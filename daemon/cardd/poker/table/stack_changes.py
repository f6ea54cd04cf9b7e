"""Top-ups, rebuys and the host's corrections in a cash game.

Any of them may be asked for at any time. It is made at once if it can be. If the seat is in a hand,
or the host has yet to approve, it waits with the seat's `Holder` and is made just before the next
deal. So it is saved with the table, and goes when its player does.
"""

from msgspec.structs import replace

from cardd.games.game import AnyGame
from cardd.poker.rules import buy_ins
from cardd.poker.rules.game import Poker
from cardd.poker.rules.lineup import PokerLineup
from cardd.poker.table.bookkeeper import CashBookkeeper
from cardd.table.effects import Effects, Signal
from cardd.table.journal import BuyIn, Reseat
from cardd.table.saved import WaitingCorrection
from cardd.table.seats import Seats
from cardproto.base import Refused
from cardproto.events import Announced
from cardproto.night import Purchase
from cardproto.requests import MOST_CHIPS, Approve, Correct
from cardscene.poker.purchases import chips_in


def buy(seat: int, amount: int | None, game: Poker, seats: Seats, books: CashBookkeeper) -> Effects:
    """It takes the place of any purchase of that seat's that is still waiting."""
    buy_ins.check(game.state, game.settings, seat, amount)
    _check_hand_to_come(books)
    needs_approval = game.next_settings.approve_rebuys and seat != seats.host
    purchase, name = Purchase(amount, needs_approval), seats[seat].name
    chips, earlier = chips_in(purchase, game.settings.notation), seats[seat].purchase
    instead = f", in place of {chips_in(earlier, game.settings.notation)}" if earlier else ""
    seats.amend(seat, purchase=purchase)
    if needs_approval:
        yield Announced(f"{name} asks the host for {chips}{instead}.")
    elif seat in game.dealt_in():
        yield Announced(f"{name} adds {chips} at the next deal{instead}.")
    else:
        yield from _deliver(seat, purchase, game, seats)


def cancel(seat: int, game: Poker, seats: Seats) -> Effects:
    if not (game.under_way and (purchase := seats[seat].purchase)):
        raise Refused("not_now", "You have asked for no chips that have yet to come.")
    seats.amend(seat, purchase=None)
    yield Announced(
        f"{seats[seat].name} no longer wants {chips_in(purchase, game.settings.notation)}."
    )


def approve(
    request: Approve, host: str, game: Poker, seats: Seats, books: CashBookkeeper
) -> Effects:
    if request.seat is None:
        raise Refused("illegal", '"seat" must be the seat of a player.')
    seat, holder = request.seat, dict(seats.held()).get(request.seat)
    asked = Purchase(request.amount, needs_approval=True)
    if not (game.under_way and holder and not holder.gone and holder.purchase == asked):
        raise Refused("not_now", "That player is not asking for those chips.")
    _check_hand_to_come(books)
    purchase = Purchase(request.amount)
    seats.amend(seat, purchase=purchase if request.allow else None)
    if not request.allow:
        yield Announced(
            f"{host} says no to {chips_in(purchase, game.settings.notation)} for {holder.name}."
        )
    elif seat in game.dealt_in():
        chips = chips_in(purchase, game.settings.notation)
        yield Announced(f"{host} lets {holder.name} add {chips} at the next deal.")
    else:
        yield from _deliver(seat, purchase, game, seats)


def correct(
    request: Correct, host: str, game: Poker, seats: Seats, books: CashBookkeeper
) -> Effects:
    """In mid-hand only the difference is kept, so what is won or lost meanwhile still counts."""
    seat = request.seat
    if not game.under_way:
        raise Refused("not_now", "A stack can be corrected only while a cash game goes on.")
    if seat not in dict(seats.held()):
        raise Refused("illegal", '"seat" must be the seat of a player.')
    _check_hand_to_come(books)
    correction = WaitingCorrection(request.stack - game.stacks()[seat], host)
    if game.stage == "playing":
        seats.amend(seat, correction=correction)
        yield Announced(f"{host} corrects {seats[seat].name}'s stack at the next deal.")
    else:
        yield from _restack(seat, correction, game, seats, books)


def before_deal(books: CashBookkeeper, game: AnyGame, seats: Seats) -> Effects:
    assert isinstance(game, Poker)
    for seat, holder in seats.held():
        if holder.correction:
            yield from _restack(seat, holder.correction, game, seats, books)
        if holder.purchase and not (holder.purchase.needs_approval and game.settings.rebuys):
            yield from _deliver(seat, holder.purchase, game, seats)
    funded = game.contenders() or ()
    # With nobody to play against, computers would otherwise go on by themselves for ever.
    has_opponent = any(seat in funded and not seats[seat].sitting_out for seat in seats.people())
    if game.settings.rebuys and has_opponent:
        for seat in seats.computers():
            if seat not in funded:
                yield BuyIn(seat, rebuy=True)


def drop_waiting(game: Poker, seats: Seats) -> Effects:
    """No deal is to come, so whatever was waiting for one is called off."""
    for seat, holder in seats.held():
        seats.amend(seat, purchase=None, correction=None)
        if holder.purchase:
            chips = chips_in(holder.purchase, game.settings.notation)
            yield Announced(f"{holder.name}'s request for {chips} is cancelled, and costs nothing.")
        if holder.correction:
            yield Announced(f"The correction of {holder.name}'s stack is cancelled.")


def _check_hand_to_come(books: CashBookkeeper) -> None:
    if books.last_round:
        raise Refused("not_now", "This is the last hand, so the stacks stay as they are.")


def _deliver(seat: int, purchase: Purchase, game: Poker, seats: Seats) -> Effects:
    """A pot that was won meanwhile may have left room for less, or for nothing."""
    seats.amend(seat, purchase=None)
    _, most = buy_ins.bounds(game.state, game.settings, seat)
    amount = None if purchase.amount is None else min(purchase.amount, most)
    try:
        buy_ins.check(game.state, game.settings, seat, amount)
    except Refused:
        yield Announced(
            f"{seats[seat].name} can no longer add {chips_in(purchase, game.settings.notation)}."
        )
    else:
        yield BuyIn(seat, rebuy=True, amount=amount)
        yield Signal.CHANGED


def _restack(
    seat: int, correction: WaitingCorrection, game: Poker, seats: Seats, books: CashBookkeeper
) -> Effects:
    seats.amend(seat, correction=None)
    was, name = game.stacks()[seat], seats[seat].name
    stack = min(max(0, was + correction.change), MOST_CHIPS)
    books.correct(seat, stack, correction.by)
    before, after = map(game.settings.written, (was, stack))
    yield Announced(f"{correction.by} changed {name}'s stack from {before} to {after}.")
    yield Reseat(replace(PokerLineup.of(seats.lineup()), stacks={seat: stack}))
