"""One of our hands as a PHH document."""

import json
import math
from collections.abc import Iterator, Sequence
from typing import Final

from cardd.poker.history import CODES
from cardd.poker.history.follower import Follower, Sight
from cardd.poker.rules.hand import Cards
from cardd.poker.rules.results import HandRecord, read_record
from cardproto.base import Wire
from cardproto.games.poker import Dealt, Moved, RanAgain
from cardproto.hands import VARIANTS
from cardproto.text import printable

#: Version 2 of our additions brought these fields. A hand without any is still of version 1.
_SINCE_VERSION_2: Final = {"_starting_stacks", "_finishing_stacks", "_second_run"}
_PLAIN: Final = {"bring_in": "pb", "fold": "f", "check": "cc", "call": "cc", "muck": "sm"}


def document(stored: Wire, names: Sequence[str], sight: Sight) -> str:
    record = read_record(stored)
    terms, order = record.terms, record.terms.order
    variant = VARIANTS[terms.variant]
    # PHH lists the forced bets of a heads-up hand the other way round.
    posting = order if len(order) > 2 else order[::-1]
    fields: dict[str, object] = {
        "variant": CODES[terms.variant],
        "ante_trimming_status": not terms.dead_antes,
        "antes": [terms.antes[seat] for seat in posting],
    }
    if variant.forced == "blinds":
        fields["blinds_or_straddles"] = [terms.blinds[seat] for seat in posting]
    elif variant.forced == "bring_in":
        fields["bring_in"] = terms.bring_in
    if variant.betting == "fixed_limit":
        fields["small_bet"], fields["big_bet"] = terms.sizes
    elif variant.any_amount:
        fields["min_bet"] = terms.sizes[0]
    else:
        fields["_bet_sizes"] = terms.sizes
    if terms.debt:
        fields["_debt"] = True
    elif terms.full_blind and any(map(int.__gt__, terms.blinds, map(abs, terms.stacks))):
        fields["_full_blind"] = True
    starting = [terms.stacks[seat] for seat in order]
    finishing = [record.finishing_stacks[seat] for seat in order]
    on_credit = _on_credit(record)
    # PHH has no bet beyond a stack, but it does have a stack without end.
    fields["starting_stacks"] = [math.inf if n in on_credit else terms.stacks[n] for n in order]
    if on_credit:
        fields["_starting_stacks"] = starting
    fields["actions"] = list(_actions(record, sight))
    if record.rerun:
        fields["_second_run"] = _text(record.rerun)
    fields["hand"] = record.number
    if record.tournament:
        fields["level"] = record.tournament.level
    fields |= {
        "seats": [seat + 1 for seat in order],
        "seat_count": len(terms.stacks),
        "players": [printable(names[seat]) for seat in order],
    }
    # PHH's own field may hold nothing below 0, and must follow from `starting_stacks`.
    in_spec = min(finishing) >= 0 and not on_credit
    fields["finishing_stacks" if in_spec else "_finishing_stacks"] = finishing
    fields["_cardd_version"] = 1 if _SINCE_VERSION_2.isdisjoint(fields) else 2
    return "".join(f"{key} = {_in_toml(value)}\n" for key, value in fields.items())


def _in_toml(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_in_toml, value))}]"
    # Printable text, whole numbers and switches are written alike in JSON and TOML.
    return "inf" if value == math.inf else json.dumps(value, ensure_ascii=False)


def _on_credit(record: HandRecord) -> set[int]:
    """The seats that another program would take to be all in, though they could bet into debt.

    No other program reads our own variants, so in those there are none.
    """
    terms, seats = record.terms, set[int]()
    if not terms.debt or CODES[terms.variant].startswith("CARDD-"):
        return seats
    follower = Follower(record, None)
    hand = follower.hand
    for _ in follower.steps():
        for seat in hand.live:
            if hand.staked[seat] + max(0, hand.owed(seat)) >= terms.stacks[seat]:
                seats.add(seat)
    return seats


def _actions(record: HandRecord, sight: Sight) -> Iterator[str]:
    player = {seat: f"p{n}" for n, seat in enumerate(record.terms.order, start=1)}
    follower, replacements, shown = Follower(record, sight), list[str](), dict[int, int]()
    for event, bet, cards, others in follower.steps():
        if replacements and not (isinstance(event, Moved) and event.deed == "draw"):
            # In PHH everyone discards before anyone is dealt to.
            yield from replacements
            replacements.clear()
        match event:
            case Dealt():
                yield from (f"d dh {player[seat]} {_text(some)}" for seat, some in cards.items())
                yield from [f"d db {_text(others)}"] if others else ()
            case RanAgain():
                # PHH has one board, so these cards are in a field of our own.
                yield f"# Run twice, each for half of the pot. The second run is {_text(others)}"
            case Moved(seat, "bet" | "raise"):
                yield f"{player[seat]} cbr {bet}"
            case Moved(seat, "draw"):
                if seat == follower.hand.live[0]:
                    yield from replacements
                    replacements.clear()
                yield f"{player[seat]} sd {_text(others)}".rstrip()
                replacements += [f"d dh {player[seat]} {_text(cards[seat])}"] if others else []
            case Moved(seat, "show"):
                shown[seat] = len(cards[seat])
                yield f"{player[seat]} sm {_text(cards[seat])}"
            case Moved(seat, deed) if deed in _PLAIN:
                yield f"{player[seat]} {_PLAIN[deed]}"
    hand = follower.hand
    for seat, held in shown.items():
        if not all(hand.variant.face_up[held : len(hand.cards[seat])]):
            yield f"{player[seat]} sm {_text(hand.cards[seat])}"
    for seat, turned in record.revealed.items():
        # A comment, since other readers take no action from a hand that is over.
        yield f"# {player[seat]} shows {_text(turned)}"


def _text(cards: Cards) -> str:
    return "".join(card or "??" for card in cards)
