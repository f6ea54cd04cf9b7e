"""What is kept of a finished hand: each seat's statistics, and a record for its history."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

import msgspec

from cardd.games.poker.dealer import stretch
from cardd.games.poker.hand import Cards, Hand
from cardd.games.poker.terms import Terms
from cardproto import hands
from cardproto.base import Record, Refused, Wire
from cardproto.cards import Card
from cardproto.games.poker import Move

RECORD_VERSION: Final = 1

_COUNTED: Final = {"fold": "folds", "call": "calls", "bet": "raises", "raise": "raises"}


class HandRecord(Record, frozen=True, kw_only=True):
    version: int = RECORD_VERSION
    number: int
    terms: Terms
    #: By seat, every card received, in order. That includes those thrown away.
    dealt: tuple[tuple[Card, ...], ...]
    discards: dict[int, Cards]
    board: tuple[Card, ...]
    moves: tuple[Move, ...]
    #: The last street that was dealt.
    street: int
    finishing_stacks: tuple[int, ...]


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
    if seat in hand.shown:
        tally[f"held_{hands.label(hand.holding(seat))}"] = 1
    return {key: count for key, count in tally.items() if count}


def record(number: int, hand: Hand, deck: Sequence[Card]) -> Wire:
    counts = (
        len(cards) + len(hand.discards.get(seat, ())) for seat, cards in enumerate(hand.cards)
    )
    whole = HandRecord(
        number=number,
        terms=hand.terms,
        dealt=tuple(stretch(deck, seat, 0, count) for seat, count in enumerate(counts)),
        discards=hand.discards,
        board=hand.board,
        moves=tuple(hand.moves),
        street=hand.street,
        finishing_stacks=tuple(hand.stacks),
    )
    wire: Wire = msgspec.to_builtins(whole, str_keys=True)
    return wire


def read_record(wire: Wire) -> HandRecord:
    if isinstance(version := wire.get("version"), int) and version > RECORD_VERSION:
        raise Refused("newer", "That hand was saved by another version of cardd.")
    return msgspec.convert(wire, HandRecord, str_keys=True)
