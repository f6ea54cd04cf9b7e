"""One of our hands as a PHH document."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Final

import msgspec

from cardd.games.poker.results import HandRecord, read_record
from cardd.phh import CODES
from cardproto.base import Wire
from cardproto.cards import Card
from cardproto.hands import VARIANTS
from cardproto.text import printable

_VERSION: Final = 1
_PLAIN: Final = {"bring_in": "pb", "fold": "f", "check": "cc", "call": "cc", "muck": "sm"}


def sound_document(stored: Wire, names: Sequence[str], seats: Sequence[int] | None) -> str | None:
    """None if the record is damaged."""
    try:
        return document(stored, names, seats)
    except (msgspec.ValidationError, LookupError, ValueError):
        return None


def document(stored: Wire, names: Sequence[str], seats: Sequence[int] | None) -> str:
    """A result's record, with only the hidden cards of `seats`, or with None of everyone."""
    record = read_record(stored)
    terms, order = record.terms, record.terms.order
    variant = VARIANTS[terms.variant]
    # PHH lists the forced bets of a heads-up hand the other way round.
    posting = order if len(order) > 2 else order[::-1]
    fields: dict[str, object] = {
        "variant": CODES[terms.variant],
        "ante_trimming_status": True,
        "antes": [terms.antes[seat] for seat in posting],
    }
    if variant.forced == "blinds":
        fields["blinds_or_straddles"] = [terms.blinds[seat] for seat in posting]
    elif variant.forced == "bring_in":
        fields["bring_in"] = terms.bring_in
    if variant.betting == "fixed_limit":
        fields["small_bet"], fields["big_bet"] = terms.sizes
    elif variant.betting == "no_limit":
        fields["min_bet"] = terms.sizes[0]
    else:
        fields["_bet_sizes"] = terms.sizes
    if terms.debt:
        fields["_debt"] = True
    fields |= {
        "starting_stacks": [terms.stacks[seat] for seat in order],
        "actions": list(_Scribe(record, order if seats is None else seats).actions()),
        "hand": record.number,
        "seats": [seat + 1 for seat in order],
        "seat_count": len(terms.stacks),
        "players": [printable(names[seat]) for seat in order],
        "finishing_stacks": [record.finishing_stacks[seat] for seat in order],
        "_cardd_version": _VERSION,
    }
    # Printable text, numbers, switches and lists of them are written alike in JSON and TOML.
    return "".join(f"{key} = {json.dumps(v, ensure_ascii=False)}\n" for key, v in fields.items())


class _Scribe:
    """Follows the moves, and adds the dealer's part between them."""

    def __init__(self, record: HandRecord, open_seats: Iterable[int]) -> None:
        self._record = record
        self._variant = VARIANTS[record.terms.variant]
        self._open = set(open_seats)
        self._player = {seat: f"p{n}" for n, seat in enumerate(record.terms.order, start=1)}
        self._live = list(record.terms.order)
        self._street = -1
        self._held = self._board = 0
        #: What each must have put in to stay in this round.
        self._bet = 0

    def actions(self) -> Iterator[str]:
        record = self._record
        replacements: list[str] = []
        shown: dict[int, int] = {}
        yield from self._deal_through(0)
        for move in record.moves:
            player = self._player[move.seat]
            if move.deed != "draw":
                # In PHH everyone discards before anyone is dealt to.
                yield from replacements
                replacements.clear()
            yield from self._deal_through(move.street)
            if move.deed in ("blind", "bring_in"):
                self._bet = max(self._bet, move.amount)
            if move.deed in _PLAIN:
                yield f"{player} {_PLAIN[move.deed]}"
                if move.deed == "fold":
                    self._live.remove(move.seat)
            elif move.deed in ("bet", "raise"):
                # Whoever completes in place of bringing it in has raised a bring-in never posted.
                unposted = 0 if self._bet or move.street else record.terms.bring_in
                self._bet += unposted + move.amount
                yield f"{player} cbr {self._bet}"
            elif move.deed == "draw":
                thrown = self._text(move.seat, record.discards[move.seat])
                yield f"{player} sd {thrown}".rstrip()
                if drawn := self._text(move.seat, record.dealt[move.seat][self._held :]):
                    replacements.append(f"d dh {player} {drawn}")
            elif move.deed == "show":
                shown[move.seat] = self._held
                yield self._showing(move.seat)
        yield from replacements
        yield from self._deal_through(record.street)
        for seat, held in shown.items():
            if not all(self._variant.face_up[held:]):
                yield self._showing(seat)

    def _deal_through(self, last: int) -> Iterator[str]:
        while self._street < last:
            self._street += 1
            self._bet = 0
            street, first = self._variant.streets[self._street], self._held
            self._held += street.down + street.up
            for seat in self._live if self._held > first else ():
                cards = self._record.dealt[seat][first : self._held]
                down, up = cards[: street.down], cards[street.down :]
                yield f"d dh {self._player[seat]} {self._text(seat, down)}{''.join(up)}"
            if street.board:
                first, self._board = self._board, self._board + street.board
                yield f"d db {''.join(self._record.board[first : self._board])}"

    def _text(self, seat: int, cards: Sequence[Card | None]) -> str:
        return "".join(card if card and seat in self._open else "??" for card in cards)

    def _showing(self, seat: int) -> str:
        thrown = self._record.discards.get(seat, ())
        cards = self._record.dealt[seat][: self._held + len(thrown)]
        return f"{self._player[seat]} sm {''.join(card for card in cards if card not in thrown)}"
