"""Finds a game behind a view.

The view's moves are played again by the ordinary rules, on the cards that it shows. The view is
possible only if that ends in the very same view. What it does not show is dealt afresh.
"""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from cardd.games.chance import Chance
from cardd.games.game import require
from cardd.poker.rules import dealer, positions, views
from cardd.poker.rules.hand import Cards, Hand
from cardd.poker.rules.state import State, fresh
from cardd.poker.rules.stock import CARDS_A_SEAT, Stock
from cardd.poker.rules.terms import Terms, house_terms
from cardproto.base import Action, Refused
from cardproto.cards import DECK, RANK_OF, Card, unseen
from cardproto.games.poker import Call, Check, Discard, Fold, Move, Raise, Settings, View
from cardproto.games.poker_settings import MIXED
from cardproto.hands import VARIANTS

_MOST_CHIPS: Final = 10**11
_PLAIN_MOVES: Final = {"check": Check(), "fold": Fold(), "call": Call(), "bring_in": Call()}


def state_behind(
    settings: Settings, view: View, seat: int, chance: Chance, later: View | None
) -> State:
    require(len(view.seats) == settings.seats, "it has another number of seats")
    require(0 <= seat < settings.seats, "the table has no such seat")
    if view.stage == "waiting":
        state = fresh(settings, settings.starting_cash)
        state.seated = tuple(n for n, place in enumerate(view.seats) if place.status != "empty")
    else:
        state = _table(settings, view)
    if view.stage not in ("waiting", "choosing"):
        later = (
            later if later and (later.hand, later.variant) == (view.hand, view.variant) else None
        )
        state.hand = hand = Hand.begin(_terms(settings, view, state))
        if hand.terms.reserved:
            state.deck = _stacked_deck(view, seat, chance, later)
            _replay(view, hand, Stock(hand, state.deck, chance))
        else:
            _replay(view, hand, _AsShown(hand, view, seat, chance))
            state.deck = _deal_afresh(hand, chance, later)
        if settings.reveal_all:
            open_seats = [n for n in state.order if None not in view.seats[n].cards]
            state.exposed = tuple(n for n in open_seats if n not in (seat, *hand.shown))
            state.peeker = seat if state.exposed else None
    found = views.private(views.public(settings, state), state, seat)
    if view.stakes is None:  # It is of the first release.
        found = replace(found, stakes=None, blinds=view.blinds)
    for field in View.__struct_fields__:
        require(getattr(found, field) == getattr(view, field), f'"{field}" does not fit the rest')
    return state


def terms_behind(settings: Settings, view: View) -> Terms:
    require(len(view.seats) == settings.seats, "it has another number of seats")
    # Who is champion, and who has left since, has no bearing on the hand.
    return _terms(settings, view, _table(settings, replace(view, champion=None)))


def _table(settings: Settings, view: View) -> State:
    """All but the hand itself."""
    places = dict(enumerate(view.seats))
    choosing = view.stage == "choosing"
    players = [n for n, p in places.items() if (p.status == "in" if choosing else p.cards)]
    button = view.dealer in (places if settings.has_blinds else players)
    require(len(players) > 1 and button, "it needs a dealer and another player")
    require(1 <= view.hand < _MOST_CHIPS, "hands count from 1")
    mixed = settings.variant in MIXED and view.variant in VARIANTS
    require(mixed or settings.variant == view.variant, "it is of another variant")
    require(
        choosing or len(players) <= VARIANTS[view.variant].most_seats, "it has too many players"
    )
    require(not choosing or settings.variant == "dealers_choice", "the dealer has no choice")
    for place in view.seats:
        require(place.cash >= 0 or settings.on_credit, "table stakes allow no debt")
        require(abs(place.cash) < _MOST_CHIPS > place.rebuys >= 0, "a number is out of range")
    require(not view.level or 0 < view.level[0] <= view.level[1] < _MOST_CHIPS, "it needs blinds")
    require(not view.level or 0 <= view.level[2] < _MOST_CHIPS, "the ante is out of range")
    state = State(
        stage="playing" if view.stage != "done" else "between" if view.champion is None else "over",
        number=view.hand,
        variant=view.variant,
        dealer=view.dealer,
        cash=[place.cash for place in view.seats],
        rebuys=[place.rebuys for place in view.seats],
        seated=tuple(n for n, place in places.items() if place.status != "empty"),
        bought=[n for n, p in places.items() if n in players or p.cash or p.status == "out"],
        order=positions.from_left_of(view.dealer, players),
        positions=positions.at_button(view.dealer, players),
        level=view.level,
        first_release=False,
        tda_rules=True,
    )
    if state.stage == "over":
        state.champion = view.champion
        require(view.champion in places, "the champion has no seat")
        require(len(state.funded(settings, state.seated)) < 2, "more than one player is left")
    elif state.stage == "playing":
        state.cash = [place.cash + place.staked for place in view.seats]
        require(all(state.cash[n] > 0 for n in players), "a player was dealt in with no chips")
    return state


def _terms(settings: Settings, view: View, state: State) -> Terms:
    stacks, order = view.began if view.stage == "done" else state.cash, state.order
    require(len(stacks) == settings.seats, '"began" needs a stack for each seat')
    require(all(0 < stacks[n] < _MOST_CHIPS for n in order), "a stack is out of range")
    assert state.positions
    places, straddlers = state.positions, []
    if view.stakes and view.blinds:
        blinds, big_blind = view.blinds, view.stakes.big_blind
        require(len(blinds) == settings.seats, '"blinds" needs an amount for each seat')
        if len(order) > 2 and blinds[order[0]] == big_blind != blinds[order[1]]:  # A dead small.
            places = replace(places, small=(order[0] - 1) % settings.seats, big=order[0])
        straddlers = [n for n in order if blinds[n] > big_blind]
        state.positions = places
        places = replace(places, missed=tuple(n for n in order if blinds[n] < 0))
    terms = house_terms(settings, view.variant, state.stakes(settings), places, stacks, straddlers)
    return replace(terms, full_blind=view.stakes is not None)


def _stacked_deck(view: View, seat: int, chance: Chance, later: View | None) -> list[Card]:
    known: dict[int, Card] = {}
    for place, card in _places(view, seat):
        require(card in RANK_OF and card not in known.values(), "a card is there twice")
        known[place] = card
    if later:
        for place, card in _places(later, seat):
            if card in RANK_OF and card not in known.values():
                known.setdefault(place, card)
    rest = chance.shuffled(unseen(known.values()))
    return [known.get(place) or rest.pop() for place in range(len(DECK))]


def _places(view: View, viewer: int) -> Iterator[tuple[int, Card]]:
    """Where in the deck each card of the view lay. Discards go first in the hand as dealt."""
    for place, card in enumerate(view.board[: VARIANTS[view.variant].board_size]):
        yield len(DECK) - 1 - place, card
    for seat in range(min(len(view.seats), len(DECK) // CARDS_A_SEAT)):
        for place, held in enumerate(received(view, viewer, seat)[:CARDS_A_SEAT]):
            if held:
                yield seat * CARDS_A_SEAT + place, held


def received(view: View, viewer: int, seat: int) -> Cards:
    """One order in which the seat's cards could have come: each draw threw away the oldest."""
    drawn = sum(min(m.amount, 5) for m in view.moves if (m.seat, m.deed) == (seat, "draw"))
    return (view.discarded if seat == viewer else (None,) * drawn) + view.seats[seat].cards


class _AsShown(Stock):
    """Deals what the view shows, and unknown cards for the rest."""

    def __init__(self, hand: Hand, view: View, viewer: int, chance: Chance) -> None:
        super().__init__(hand, list(view.board[::-1]), chance)
        self._coming = [list(received(view, viewer, n)) for n in range(len(view.seats))]
        self._view = view

    def has(self, count: int) -> bool:
        return bool(self._coming[self._hand.live[0]]) or not self._deck

    def for_seat(self, seat: int, count: int) -> Cards:
        cards, self._coming[seat] = self._coming[seat][:count], self._coming[seat][count:]
        require(len(cards) == count, "a hand has too few cards")
        return tuple(cards)

    def for_board(self, count: int) -> list[Card]:
        require(len(self._deck) >= count, "the board has too few cards")
        return super().for_board(count)

    def for_rerun(self, count: int) -> list[Card]:
        return list(self._view.second_board[-count:])


def _deal_afresh(hand: Hand, chance: Chance, later: View | None) -> list[Card]:
    """Puts cards in the place of the unknown ones, and gives the stock that is left."""
    placed = [card for cards in (*hand.cards, hand.board) for card in cards if card]
    free = set(hand.variant.deck).difference(placed)
    require(len(free) + len(placed) == len(hand.variant.deck), "a card is there twice")
    to_come: list[Card] = []
    if later and len(later.seats) == len(hand.cards) and not hand.variant.draws:
        # What the hand went on to show stays where it was.
        for seat, cards in enumerate(hand.cards):
            shown = dict(enumerate(later.seats[seat].cards))
            kept = (card or _take(shown.get(n), free) for n, card in enumerate(cards))
            hand.cards[seat] = tuple(kept)
        to_come = [card for card in later.board[len(hand.board) :] if _take(card, free)]
    thrown = {card for cards in hand.discards.values() for card in cards}
    # The viewer's own discards lie at the bottom, where they are cut off if the stock has lasted.
    rest = sorted(chance.shuffled(sorted(free)), key=thrown.__contains__)
    hand.cards = [tuple(card or rest.pop(0) for card in cards) for cards in hand.cards]
    return rest[: max(0, len(rest) - sum(map(len, hand.discards.values())))] + to_come[::-1]


def _take(card: Card | None, free: set[Card]) -> Card | None:
    if card not in free:
        return None
    free.discard(card)
    return card


def _replay(view: View, hand: Hand, stock: Stock) -> None:
    twice = hand.terms.order if view.second_board else ()
    dealer.advance(hand, stock, twice)
    while len(hand.moves) < len(view.moves) and hand.phase != "done":
        move, seat = view.moves[len(hand.moves)], hand.queue[0]
        require(move.seat == seat, "a move is out of turn")
        try:
            dealer.play(hand, stock, seat, _action(move, hand))
        except Refused:
            require(False, f"move {len(hand.moves) + 1} is against the rules")
        if hand.phase == "showing":
            _declare(hand, view)
        dealer.advance(hand, stock, twice)
    require((hand.phase == "done") == (view.stage == "done"), '"stage" does not fit the moves')
    hand.news.clear()


def _action(move: Move, hand: Hand) -> Action:
    if move.deed == "draw":
        return Discard(hand.cards[move.seat][: move.amount])  # type: ignore[arg-type]
    return _PLAIN_MOVES.get(move.deed) or Raise(move.amount)


def _declare(hand: Hand, view: View) -> None:
    """A hand that was mucked stays mucked, though the cards dealt afresh to it might have won."""
    while hand.phase == "showing":
        seat = hand.queue[0]
        mucked = Move(hand.street, seat, "muck", 0) in view.moves
        if mucked and None in view.seats[seat].cards and hand.may_muck:
            hand.muck(seat)
        else:
            (hand.show if hand.must_show(seat) else hand.muck)(seat)
