"""What is kept of a finished hand: each seat's statistics, and a record for its history."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

import msgspec

from cardd.poker.rules.hand import Cards, Chances, Hand
from cardd.poker.rules.lineup import TournamentHand
from cardd.poker.rules.stock import CARDS_A_SEAT
from cardd.poker.rules.terms import Terms
from cardproto.base import Record, Refused, Wire
from cardproto.cards import Card
from cardproto.games.poker import Move
from cardproto.hands import judging

#: Version 1 has one draw at most, one board, and no cards shown after the hand. Version 2 does
#: not name its tournament or keep an all-in's chances, and half a bet never reopens its betting.
RECORD_VERSION: Final = 3

_COUNTED: Final = {"fold": "folds", "call": "calls", "bet": "raises", "raise": "raises"}


class HandRecord(Record, frozen=True, kw_only=True):
    version: int = RECORD_VERSION
    number: int
    terms: Terms
    #: By seat, every card received, in order. That includes those thrown away.
    dealt: tuple[Cards, ...]
    discards: dict[int, Cards]
    board: tuple[Card, ...]
    moves: tuple[Move, ...]
    #: The last street that was dealt.
    street: int
    finishing_stacks: tuple[int, ...]
    #: Where the board was run twice, the cards that the second run had of its own.
    rerun: tuple[Card, ...] = ()
    revealed: dict[int, tuple[Card, ...]] = {}  # noqa: RUF012
    chances: dict[int, Chances] = {}  # noqa: RUF012
    tournament: TournamentHand | None = None


def takings(hand: Hand) -> dict[int, int]:
    """What each winner took from all the pots."""
    won: dict[int, int] = {}
    for share in hand.shares:
        won[share.seat] = won.get(share.seat, 0) + share.amount
    return won


def tallies(hand: Hand, seat: int) -> dict[str, int]:
    """Only what everyone saw, as the table's statistics are open to all."""
    if seat not in hand.terms.order:
        return {}
    won = takings(hand).get(seat, 0)
    tally = Counter(_COUNTED[m.deed] for m in hand.moves if m.seat == seat and m.deed in _COUNTED)
    tally["hands"] = 1
    tally["net"] = won - hand.staked[seat]
    tally["all_ins"] = int(hand.all_in(seat))
    if won:
        tally["pots_won"], tally["best_pot"] = 1, won
    if seat in hand.shown or seat in hand.mucked:
        tally["showdowns"] = tally["showdowns_won" if won else "showdowns_lost"] = 1
    if seat in hand.shown and hand.variant.ranking not in judging.LOWBALL:
        tally[f"held_{judging.label(hand.variant, hand.known(seat), hand.board)}"] = 1
    return {key: count for key, count in tally.items() if count}


def record(
    number: int, hand: Hand, deck: Sequence[Card], tournament: TournamentHand | None
) -> Wire:
    def received(seat: int) -> Cards:
        if not hand.terms.reserved:
            return hand.received(seat)
        count = len(hand.cards[seat]) + len(hand.discards.get(seat, ()))
        return tuple(deck[seat * CARDS_A_SEAT :][:count])

    whole = HandRecord(
        number=number,
        terms=hand.terms,
        dealt=tuple(map(received, range(len(hand.cards)))),
        discards=hand.discards,
        board=hand.board,
        moves=tuple(hand.moves),
        street=hand.street,
        finishing_stacks=tuple(hand.stacks),
        rerun=hand.reruns[0][hand.common :] if hand.reruns else (),
        revealed=hand.revealed,
        chances=hand.chances,
        tournament=tournament,
    )
    wire: Wire = msgspec.to_builtins(whole, str_keys=True)
    return wire


def read_record(wire: Wire) -> HandRecord:
    if isinstance(version := wire.get("version"), int) and version > RECORD_VERSION:
        raise Refused("newer", "That hand was saved by another version of cardd.")
    return msgspec.convert(wire, HandRecord, str_keys=True)
