"""The decisions of a finished hand, each with what its player could know then."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from cardd.games.game import require
from cardd.poker.history.follower import Follower
from cardd.poker.rules import dealer, from_view, outcomes, views
from cardd.poker.rules.hand import Hand
from cardd.poker.rules.results import HandRecord
from cardd.poker.rules.terms import Terms
from cardproto.base import Action, Refused
from cardproto.cards import Card
from cardproto.games.poker import Call, Check, Discard, Fold, Raise, Settings, Stakes, View
from cardproto.hands import VARIANTS


class Decision(NamedTuple):
    settings: Settings
    view: View
    seat: int
    legal: tuple[Action, ...]
    action: Action


def decisions(
    moments: Iterable[tuple[int, Hand]], ended: Hand, seats: Collection[int]
) -> Iterator[tuple[int, Decision]]:
    """`moments` play the hand through, each with a number that comes back with its decision."""
    settings, seen = settings_of(ended.terms), set[int]()
    for number, hand in moments:
        place = len(hand.moves)
        if hand.phase not in ("betting", "drawing") or place in seen or not ended.moves[place:]:
            continue
        seen.add(place)
        if (move := ended.moves[place]).deed == "bring_in" or (seat := move.seat) not in seats:
            continue
        dealt = hand.cards[seat]
        # A history may name a player's cards only when they are shown.
        held = dealt if hand.variant.draws else ended.cards[seat][: len(dealt)]
        action: Action = {"fold": Fold(), "check": Check(), "call": Call()}.get(move.deed, Check())
        if move.deed == "draw":
            thrown = ended.discards[seat][len(hand.discards.get(seat, ())) :][: move.amount]
            action = Discard(tuple(filter(None, thrown)))
        elif move.deed in ("bet", "raise"):
            action = Raise(move.amount)
        if None not in held and seat == hand.queue[0]:
            hand.cards[seat] = held
            view, legal = views.of_hand(settings, hand, seat), dealer.legal(hand, seat)
            hand.cards[seat] = dealt
            view = replace(view, stakes=_stakes(ended.terms), blinds=_blinds(ended))
            yield number, Decision(settings, view, seat, legal, action)


def of_record(record: HandRecord, seat: int) -> tuple[list[Decision], Hand]:
    """With the hand as it ended."""
    first, second = Follower(record, None), Follower(record, None)
    for _ in first.steps():
        pass
    moments = ((0, second.hand) for _ in second.steps())
    return [decision for _, decision in decisions(moments, first.hand, [seat])], first.hand


def record_behind(settings: Settings, view: View, seat: int, dealt: Sequence[Card]) -> HandRecord:
    """From a hand's last view, and the viewer's own cards in the order that they came."""
    if view.stage != "done":
        raise Refused("not_now", "That hand was not played to its end.")
    terms = from_view.terms_behind(settings, view)
    require(seat < settings.seats, "the table has no such seat")
    received = [from_view.received(view, seat, n) for n in range(len(view.seats))]
    drawn = [
        cards[: len(cards) - len(place.cards)]
        for cards, place in zip(received, view.seats, strict=True)
    ]
    require(Counter(dealt) == Counter(received[seat]), "the seat was dealt other cards")
    received[seat] = tuple(dealt)
    common = next(
        (n for n, (a, b) in enumerate(zip(view.board, view.second_board, strict=False)) if a != b),
        0,
    )
    return HandRecord(
        number=view.hand,
        terms=terms,
        dealt=tuple(received),
        discards=dict(enumerate(drawn)),
        board=view.board,
        moves=view.moves,
        street=view.street,
        finishing_stacks=tuple(place.cash for place in view.seats),
        rerun=view.second_board[common:],
    )


def all_in_luck(hand: Hand, seat: int) -> int:
    """What the seat won once the hands were turned up, less what they win on average."""
    known = all(None not in hand.cards[other] for other in hand.live)
    return outcomes.of(0, hand, 0).luck.get(seat, 0) if known and hand.phase == "done" else 0


def settings_of(terms: Terms) -> Settings:
    """As much of a table's as the experts read. They need not be any that a table could have."""
    stakes, sizes = _stakes(terms), terms.sizes
    return Settings(
        seats=len(terms.stacks),
        variant=terms.variant,  # type: ignore[arg-type]
        stakes="debt" if terms.debt else "table",
        ante=max(1, stakes.ante),
        min_bet=sizes[0],
        medium_bet=sizes[len(sizes) // 3],
        max_bet=sizes[-1],
        max_raises=4 if terms.max_raises is None else terms.max_raises,
        check_raise=terms.check_raise,
    )


def _stakes(terms: Terms) -> Stakes:
    big_blind = terms.sizes[0] if VARIANTS[terms.variant].forced == "blinds" else 0
    return terms.stakes or Stakes(terms.sizes, max(terms.antes), terms.bring_in, 0, big_blind)


def _blinds(hand: Hand) -> tuple[int, ...]:
    """Under some rules, a blind that is all in for less is called for only that much."""
    blinds, posted = hand.terms.blinds, {m.seat: m.amount for m in hand.moves if m.deed == "blind"}
    return (
        blinds
        if hand.terms.full_blind
        else tuple(min(b, posted.get(n, 0)) for n, b in enumerate(blinds))
    )
