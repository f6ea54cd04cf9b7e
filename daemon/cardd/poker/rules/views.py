"""What each viewer may know. The watcher's view is made once, and a seat's adds its own cards."""

from functools import cache, lru_cache
from typing import Literal

from msgspec.structs import replace

from cardd.poker.rules.hand import Cards, Hand
from cardd.poker.rules.state import State
from cardproto.base import Wire
from cardproto.cards import Card
from cardproto.games.poker import Seat, Settings, Shown, View
from cardproto.games.poker_fields import FIRST_VARIANTS
from cardproto.hands import VARIANTS, judging

Status = Literal["empty", "in", "all_in", "folded", "away", "out"]


def public(settings: Settings, state: State) -> View:
    hand = state.hand
    seats = tuple([_seat(settings, state, seat) for seat in range(settings.seats)])
    view = View(
        hand=state.number,
        variant=state.variant,
        rules=None if state.variant in FIRST_VARIANTS else VARIANTS[state.variant],
        level=state.level,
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
    terms = hand.terms
    view = replace(
        view,
        street=hand.street,
        board=hand.board,
        moves=tuple(hand.moves),
        stakes=terms.stakes,
        blinds=terms.blinds if any(terms.blinds) else (),
    )
    if hand.phase == "done":
        second = hand.reruns[0] if hand.reruns else ()
        return replace(
            view,
            stage="done",
            shown=showdown(hand, hand.board),
            second_board=second,
            second_shown=showdown(hand, second) if second else (),
            shares=hand.shares,
            began=terms.stacks,
        )
    return replace(
        view,
        stage="drawing" if hand.phase == "drawing" else "betting",
        second_board=hand.reruns[0] if hand.reruns else (),
        chances=hand.chances.get(hand.street, ()) if hand.awaits_run_out else (),
        pot=sum(hand.staked),
        pots=hand.pots() if hand.any_all_in else (),
        bet=hand.bet,
    )


def private(view: View, state: State, seat: int) -> View:
    """The watcher's view, with what only this seat may know."""
    hand = state.hand
    if hand is None:
        return view
    seats = list(view.seats)
    open_seats = (seat, *state.exposed) if seat == state.peeker else (seat,)
    for known in open_seats:
        seats[known] = replace(seats[known], cards=hand.cards[known])
    own = own_fields(view, hand, seat) if hand.cards[seat] else {}
    return replace(view, seats=tuple(seats), **own)


def own_fields(view: View, hand: Hand, seat: int) -> Wire:
    """Those of a seat that is dealt in, which are always empty in the watcher's view."""
    betting, own_turn = hand.phase == "betting" and seat in hand.live, view.turn == seat
    raising = betting and own_turn and hand.any_amount and not hand.raise_bar(seat)
    before_draw = bool(hand.variant.draws) and seat not in hand.discards
    return {
        "owed": hand.owed(seat) if betting and (own_turn or not hand.bring_in_due) else 0,
        "raise_bounds": hand.raise_sizes(seat) if raising else None,
        "label": _label(view.variant, hand.cards[seat], hand.board, before_draw),
        "discarded": hand.discards.get(seat, ()),
    }


def of_hand(settings: Settings, hand: Hand, seat: int | None, number: int = 1) -> View:
    """For a hand that is played through apart from any game."""
    terms, done = hand.terms, hand.phase == "done"
    state = State(
        stage="between" if done else "playing",
        number=number,
        variant=terms.variant,
        dealer=terms.order[-1] if terms.button is None else terms.button,
        cash=list(hand.stacks if done else terms.stacks),
        rebuys=[0] * len(terms.stacks),
        seated=terms.order,
        order=terms.order,
        hand=hand,
    )
    view = public(settings, state)
    return view if seat is None else private(view, state, seat)


def showdown(hand: Hand, board: tuple[Card, ...]) -> tuple[Shown, ...]:
    rules = hand.variant
    holes = {seat: hand.known(seat) for seat in hand.shown if None not in hand.cards[seat]}
    return tuple(
        Shown(
            seat,
            judging.label(rules, hole, board),
            judging.words(rules, hole, board, rivals=holes.values()),
            judging.best(rules, hole, board),
            judging.low_words(rules, hole, board),
            judging.best_low(rules, hole, board),
        )
        for seat, hole in holes.items()
    )


@lru_cache(maxsize=4096)
def _label(variant: str, hole: tuple[Card, ...], board: tuple[Card, ...], before_draw: bool) -> str:
    return judging.label(VARIANTS[variant], hole, board, before_draw=before_draw)


@cache
def _face_down(count: int) -> Cards:
    return (None,) * count


def _seat(settings: Settings, state: State, seat: int) -> Seat:
    hand, rebuys = state.hand, state.rebuys[seat]
    if hand is None or seat not in state.order:
        return Seat(state.cash[seat], status=_idle_status(settings, state, seat), rebuys=rebuys)
    cards = hand.cards[seat]
    if seat not in hand.shown:
        if hand.terms.bring_in or seat in hand.revealed:
            faces, turned = (
                zip(cards, hand.variant.face_up, strict=False),
                hand.revealed.get(seat, ()),
            )
            cards = tuple([card if up or card in turned else None for card, up in faces])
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
    drew = None
    if seat in hand.discards and not (hand.phase == "drawing" and seat in hand.queue):
        drew = next(m.amount for m in reversed(hand.moves) if m.deed == "draw" and m.seat == seat)
    return Seat(cash, cards, status, hand.bets[seat], hand.staked[seat], drew, rebuys)


def _idle_status(settings: Settings, state: State, seat: int) -> Status:
    if state.hand is None and seat in state.order:
        return "in"
    if seat not in state.seated:
        return "empty"
    return "out" if state.broke(settings, seat) else "away"
