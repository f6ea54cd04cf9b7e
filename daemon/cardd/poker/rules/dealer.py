"""Runs a hand from a stock, and offers and plays the moves of the wire."""

from collections.abc import Collection
from functools import lru_cache
from itertools import combinations
from typing import Final

from cardd.poker.rules.hand import Hand
from cardd.poker.rules.stock import Stock
from cardproto.base import Action, Refused
from cardproto.games.poker import Call, Check, Discard, Fold, Raise

_CHECK: Final = (Check(),)
_FOLD_OR_CALL: Final = (Fold(), Call())
_BRING_IN: Final = (Call(),)


def advance(hand: Hand, stock: Stock, twice: Collection[int] = (), *, paced: bool = False) -> None:
    """Deals and shows until somebody must decide, or the hand is done.

    `twice` are the seats that would have the rest of the board dealt twice. If it is `paced`, each
    call takes an all-in one step further.
    """
    while True:
        if hand.running_out and not hand.shown:
            for seat in hand.clockwise(hand.leader):
                hand.show(seat)
            if hand.variant.board_size and all(seat in twice for seat in hand.live):
                hand.run_times(2)
            hand.suspense = paced
        elif hand.phase == "dealing":
            street = hand.variant.streets[hand.next_street]
            count = street.down + street.up
            if count and stock.has(count * len(hand.live)):
                hand.deal({seat: stock.for_seat(seat, count) for seat in hand.live}, ())
            else:
                hand.deal({}, stock.for_board(street.board or count))
        elif hand.phase == "showing":
            seat = hand.queue[0]
            (hand.show if hand.must_show(seat) else hand.muck)(seat)
        elif hand.phase == "rerunning":
            hand.rerun(stock.for_rerun(len(hand.board) - hand.common))
        elif hand.phase == "settling":
            hand.pay_out()
        else:
            return
        if hand.suspense:
            return


def play(hand: Hand, stock: Stock, seat: int, action: Action) -> None:
    """One move by the seat whose turn it is."""
    if hand.phase == "drawing":
        if not isinstance(action, Discard):
            raise Refused("illegal", "It is the draw. Discard, or stand pat with no cards.")
        hand.check_discard(seat, action.cards)
        hand.draw(seat, action.cards, stock.for_seat(seat, len(action.cards)))
    elif isinstance(action, Call):
        if hand.bet == hand.bets[seat]:
            raise Refused("illegal", "There is no bet to call. You can check.")
        hand.call(seat)
    elif isinstance(action, Check):
        if hand.bet > hand.bets[seat]:
            raise Refused("illegal", f"You cannot check: it is {hand.owed(seat):,} to you.")
        hand.call(seat)
    elif isinstance(action, Fold):
        hand.fold(seat)
    elif isinstance(action, Raise):
        hand.raise_by(seat, action.by)
    else:
        raise Refused("illegal", "It is a round of betting. Check, fold, call or raise.")


def legal(hand: Hand, seat: int) -> tuple[Action, ...]:
    """For the seat whose turn it is. The most harmless move comes first."""
    if hand.phase == "drawing":
        cards = [card for card in hand.cards[seat] if card]
        swaps: list[Action] = []
        for count in range(hand.variant.streets[hand.street].draw + 1):
            swaps += map(Discard, combinations(cards, count))
        return tuple(swaps)
    staying: tuple[Action, ...] = _CHECK
    if hand.bet > hand.bets[seat]:
        staying = _BRING_IN if hand.bring_in_due else _FOLD_OR_CALL
    if hand.raise_bar(seat):
        return staying
    sizes = hand.raise_sizes(seat)
    if hand.any_amount:
        least, most = sizes
        pot = sum(hand.staked) + hand.owed(seat)
        sizes = tuple(sorted({least, most, *(n for n in (pot // 2, pot) if least < n < most)}))
    return staying + _raises(sizes)


@lru_cache(maxsize=256)
def _raises(sizes: tuple[int, ...]) -> tuple[Action, ...]:
    return tuple(map(Raise, sizes))
