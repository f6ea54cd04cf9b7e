"""What follows from a view, for the sentences and the table alike."""

from functools import lru_cache
from typing import NamedTuple

from cardproto import hands
from cardproto.cards import Card
from cardproto.games.poker import Settings, Shown, View
from cardproto.notices import Update

PokerUpdate = Update[Settings, View]

# Every frame asks for these again.
_arranged = lru_cache(maxsize=32)(hands.arranged)
_words = lru_cache(maxsize=32)(hands.words)
_low_words = lru_cache(maxsize=32)(hands.low_words)


class Standing(NamedTuple):
    seat: int
    cash: int
    rebuys: int
    #: Cash, less every stack that was bought.
    net: int
    place: int = 1


def money(amount: int) -> str:
    return f"−${-amount:,}" if amount < 0 else f"${amount:,}"


def signed(amount: int) -> str:
    return f"+{money(amount)}" if amount > 0 else money(amount)


def way_out(view: View) -> str:
    """What going on means to somebody with no chips."""
    left = sum(seat.status not in ("out", "empty") for seat in view.seats)
    return "Watch the rest" if left > 1 else "Give up"


def in_hand(view: View, seat: int | None) -> bool:
    """Whether the seat holds cards that can still win."""
    live = seat is not None and view.seats[seat].status in ("in", "all_in")
    return live and view.stage in ("betting", "drawing")


def gave_up(view: View, seat: int) -> bool:
    """Whether the seat has folded or mucked."""
    return any(move.seat == seat and move.deed in ("fold", "muck") for move in view.moves)


def before_draw(view: View, seat: int) -> bool:
    held = view.seats[seat]
    return hands.VARIANTS[view.variant].draws and held.drew is None and bool(held.cards)


def may_discard(view: View) -> int:
    return max(street.draw for street in hands.VARIANTS[view.variant].streets)


def hand_size(view: View) -> int:
    return len(hands.VARIANTS[view.variant].face_up)


def board_size(view: View) -> int:
    return hands.VARIANTS[view.variant].board_size


def known(view: View, seat: int) -> tuple[Card, ...]:
    return tuple(filter(None, view.seats[seat].cards))


def in_order(view: View, seat: int) -> tuple[Card | None, ...]:
    """A draw hand is sorted. In the other games a card's place says when it came."""
    cards = view.seats[seat].cards
    if hands.VARIANTS[view.variant].draws and cards and None not in cards:
        return _arranged(known(view, seat), before_draw=before_draw(view, seat))
    return cards


def shown(view: View, seat: int) -> Shown | None:
    return next((hand for hand in view.shown if hand.seat == seat), None)


def holding(view: View, seat: int) -> str:
    """The seat's hand in words, or nothing while any of it is hidden."""
    if hand := shown(view, seat):
        return "; ".join(filter(None, (hand.words, hand.low_words)))
    if not view.seats[seat].cards or None in view.seats[seat].cards:
        return ""
    cards = known(view, seat) + view.board
    low = _low_words(cards) if hands.VARIANTS[view.variant].high_low else ""
    return "; ".join(filter(None, (_words(cards, before_draw=before_draw(view, seat)), low)))


def symbol(card: Card) -> str:
    """Such as "10♥"."""
    return card[0].replace("T", "10") + dict(zip("cdhs", "♣♦♥♠", strict=True))[card[1]]


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def takings(view: View) -> dict[int, int]:
    """By seat, the most first."""
    won: dict[int, int] = {}
    for share in view.shares:
        won[share.seat] = won.get(share.seat, 0) + share.amount
    return dict(sorted(won.items(), key=lambda pair: -pair[1]))


def half_won(view: View, seat: int) -> str:
    """The half of a divided pot that the seat won, unless it won both."""
    halves = {share.half for share in view.shares if share.seat == seat}
    return halves.pop() if halves in ({"high"}, {"low"}) else ""


def winning_cards(view: View) -> set[Card]:
    lit: set[Card] = set()
    for share in view.shares:
        if hand := shown(view, share.seat):
            lit.update(hand.low if share.half == "low" else hand.best)
    return lit


def bring_in_due(view: View) -> bool:
    stud = hands.VARIANTS[view.variant].forced == "bring_in"
    return stud and view.stage == "betting" and all(move.deed == "ante" for move in view.moves)


def on_credit(update: PokerUpdate) -> bool:
    """Whether this hand's bets may run into debt."""
    return update.settings.on_credit and hands.VARIANTS[update.view.variant].betting != "no_limit"


def bet_sizes(update: PokerUpdate) -> tuple[int, int, int]:
    settings, scale = update.settings, update.view.scale
    return settings.min_bet * scale, settings.medium_bet * scale, settings.max_bet * scale


def all_in_by(update: PokerUpdate) -> int | None:
    """The raise that would take the player's last chip, where that is the limit."""
    view = update.view
    if update.seat is None or on_credit(update):
        return None
    return view.seats[update.seat].cash - view.owed


def stakes(update: PokerUpdate) -> str:
    settings, view = update.settings, update.view
    if hands.VARIANTS[view.variant].forced == "blinds":
        small, big, _ = bet_sizes(update)
        return f"Blinds {money(small)} and {money(big)}"
    return f"Ante {money(settings.ante * view.scale)}"


def standings(update: PokerUpdate) -> list[Standing]:
    """The champion, then the rest by what they have won or lost."""
    stack, view = update.settings.starting_cash, update.view
    rows = [
        Standing(number, seat.cash, seat.rebuys, seat.cash - stack * (1 + seat.rebuys))
        for number, seat in enumerate(view.seats)
        if update.players[number] and seat.status != "empty"
    ]
    first, *rest = sorted(rows, key=lambda row: (row.seat != view.champion, -row.net))
    return [first, *(r._replace(place=2 + sum(each.net > r.net for each in rest)) for r in rest)]
