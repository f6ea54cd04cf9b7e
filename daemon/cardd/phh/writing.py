"""One of our hands as a PHH document."""

import json
from collections.abc import Iterator, Sequence
from typing import Final

from cardd.games.poker.hand import Cards
from cardd.games.poker.results import HandRecord, read_record
from cardd.phh import CODES
from cardd.phh.following import Follower, Sight
from cardproto.base import Wire
from cardproto.games.poker import Dealt, Moved, RanAgain
from cardproto.hands import VARIANTS
from cardproto.text import printable

_VERSION: Final = 1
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
    fields |= {
        "starting_stacks": [terms.stacks[seat] for seat in order],
        "actions": list(_actions(record, sight)),
        "hand": record.number,
        "seats": [seat + 1 for seat in order],
        "seat_count": len(terms.stacks),
        "players": [printable(names[seat]) for seat in order],
        "finishing_stacks": [record.finishing_stacks[seat] for seat in order],
        "_cardd_version": _VERSION,
    }
    # Printable text, numbers, switches and lists of them are written alike in JSON and TOML.
    return "".join(f"{key} = {json.dumps(v, ensure_ascii=False)}\n" for key, v in fields.items())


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
                flop = 3 if len(others) > 2 else 0
                deals = [others[:flop], *((card,) for card in others[flop:])]
                yield from (f"d db {_text(some)}" for some in deals if some)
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
