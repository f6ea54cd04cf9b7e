"""Runs a hand from a shuffled deck, and offers and plays the moves of the wire.

Each seat has its own stretch of the deck, and the board comes off the end. That is as fair as
dealing in rotation, and a seat's cards do not depend on what others do: a duplicate deal or a
position taken over from a tape brings the same cards however it is played.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import Final

from cardd.games.poker.hand import Hand
from cardproto.base import Action, Refused
from cardproto.cards import Card
from cardproto.games.poker import Call, Check, Discard, Fold, Raise

#: Enough for seven-card stud, or for five cards and a draw of three.
CARDS_A_SEAT: Final = 8

_CHECK: Final = (Check(),)
_FOLD_OR_CALL: Final = (Fold(), Call())
_BRING_IN: Final = (Call(),)


def stretch(deck: Sequence[Card], seat: int, start: int, count: int) -> tuple[Card, ...]:
    first = seat * CARDS_A_SEAT + start
    return tuple(deck[first : first + count])


def advance(hand: Hand, deck: Sequence[Card]) -> None:
    """Deals and shows until somebody must decide, or the hand is done."""
    while True:
        if hand.phase == "dealing":
            if hand.running_out and not hand.shown:
                for seat in hand.clockwise(hand.leader):
                    hand.show(seat)
            street = hand.variant.streets[hand.next_street]
            held, count = len(hand.cards[hand.live[0]]), street.down + street.up
            hand.deal(
                {seat: stretch(deck, seat, held, count) for seat in hand.live},
                [deck[-1 - len(hand.board) - n] for n in range(street.board)],
            )
        elif hand.phase == "showing":
            seat = hand.queue[0]
            (hand.show if hand.must_show(seat) else hand.muck)(seat)
        else:
            return


def play(hand: Hand, deck: Sequence[Card], seat: int, action: Action) -> None:
    """One move by the seat whose turn it is."""
    if hand.phase == "drawing":
        if not isinstance(action, Discard):
            raise Refused("illegal", "It is the draw. Discard, or stand pat with no cards.")
        drawn = stretch(deck, seat, len(hand.cards[seat]), len(action.cards))
        hand.draw(seat, action.cards, drawn)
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
    if hand.no_limit:
        least, most = sizes
        pot = sum(hand.staked) + hand.owed(seat)
        sizes = tuple(sorted({least, most, *(n for n in (pot // 2, pot) if least < n < most)}))
    return staying + _raises(sizes)


@lru_cache(maxsize=256)
def _raises(sizes: tuple[int, ...]) -> tuple[Action, ...]:
    return tuple(map(Raise, sizes))
