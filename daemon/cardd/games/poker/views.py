"""What each viewer may know. The watcher's view is made once, and a seat's adds its own cards."""

from functools import cache, lru_cache
from typing import Literal

from msgspec.structs import replace

from cardd.games.poker.hand import Cards, Hand
from cardd.games.poker.state import State
from cardproto import hands
from cardproto.cards import Card
from cardproto.games.poker import Seat, Settings, Shown, View

Status = Literal["empty", "in", "all_in", "folded", "away", "out"]


def public(settings: Settings, state: State) -> View:
    hand = state.hand
    seats = tuple([_seat(settings, state, seat) for seat in range(settings.seats)])
    view = View(
        hand=state.number,
        variant=state.variant,
        scale=settings.scale(state.number),
        stage="choosing" if state.stage == "playing" else "waiting",
        street=0,
        dealer=state.dealer,
        turn=state.turn,
        pot=0,
        bet=0,
        owed=0,
        label=None,
        seats=seats,
        champion=state.champion,
    )
    if hand is None:
        return view
    view = replace(view, street=hand.street, board=hand.board, moves=tuple(hand.moves))
    if hand.phase == "done":
        began = hand.terms.stacks
        return replace(view, stage="done", shown=showdown(hand), shares=hand.shares, began=began)
    side_pots = not hand.terms.debt and any(map(hand.all_in, hand.live))
    return replace(
        view,
        stage=hand.phase,
        pot=sum(hand.staked),
        pots=hand.pots() if side_pots else (),
        bet=hand.bet,
    )


def private(view: View, state: State, seat: int) -> View:
    """The watcher's view, with what only this seat may know."""
    hand = state.hand
    if hand is None:
        return view
    seats = list(view.seats)
    for known in (seat, *state.exposed) if seat == state.peeker else (seat,):
        seats[known] = replace(seats[known], cards=hand.cards[known])
    if not hand.cards[seat]:
        return replace(view, seats=tuple(seats))
    bounds = None
    betting = hand.phase == "betting" and seat in hand.live
    if betting and view.turn == seat and hand.no_limit and not hand.raise_bar(seat):
        bounds = hand.raise_sizes(seat)
    before_draw = hand.variant.draws and seat not in hand.discards
    return replace(
        view,
        seats=tuple(seats),
        owed=hand.owed(seat) if betting and (view.turn == seat or not hand.bring_in_due) else 0,
        raise_bounds=bounds,
        label=_label(hand.cards[seat] + hand.board, before_draw),
        discarded=hand.discards.get(seat, ()),
    )


def showdown(hand: Hand) -> tuple[Shown, ...]:
    holdings = {seat: hand.holding(seat) for seat in hand.shown if None not in hand.cards[seat]}
    powers = [hands.strength(cards) for cards in holdings.values()]
    high_low = hand.variant.high_low
    return tuple(
        Shown(
            seat,
            hands.label(cards),
            hands.words(cards, rivals=powers),
            hands.best_five(cards),
            hands.low_words(cards) if high_low else "",
            hands.best_low(cards) if high_low else (),
        )
        for seat, cards in holdings.items()
    )


@lru_cache(maxsize=4096)
def _label(cards: tuple[Card, ...], before_draw: bool) -> str:
    return hands.label(cards, before_draw=before_draw)


@cache
def _face_down(count: int) -> Cards:
    return (None,) * count


def _seat(settings: Settings, state: State, seat: int) -> Seat:
    hand, rebuys = state.hand, state.rebuys[seat]
    if hand is None or seat not in state.order:
        return Seat(state.cash[seat], status=_idle_status(settings, state, seat), rebuys=rebuys)
    cards = hand.cards[seat]
    if seat not in hand.shown:
        if hand.terms.bring_in:
            faces = zip(cards, hand.variant.face_up, strict=False)
            cards = tuple([card if up else None for card, up in faces])
        else:
            cards = _face_down(len(cards))
    status: Status = "in" if seat in hand.live else "folded"
    if hand.phase == "done":
        cash = state.cash[seat]
        if seat not in state.seated or state.broke(settings, seat):
            status = _idle_status(settings, state, seat)
    else:
        cash = hand.stacks[seat]
        if not cash and hand.all_in(seat):
            status = "all_in"
    drew = len(hand.discards[seat]) if seat in hand.discards else None
    return Seat(cash, cards, status, hand.bets[seat], hand.staked[seat], drew, rebuys)


def _idle_status(settings: Settings, state: State, seat: int) -> Status:
    if state.hand is None and seat in state.order:
        return "in"
    if seat not in state.seated:
        return "empty"
    return "out" if state.broke(settings, seat) else "away"
