"""Finds a game behind a view.

A deck is stacked with the cards that the view shows, and the view's moves are played again by the
ordinary rules. The view is possible only if that ends in the very same view.
"""

from collections.abc import Iterator
from typing import Final

from cardd.games.chance import Chance
from cardd.games.game import require
from cardd.games.poker import dealer, views
from cardd.games.poker.dealer import CARDS_A_SEAT
from cardd.games.poker.hand import Hand
from cardd.games.poker.state import State, fresh, from_dealers_left
from cardd.games.poker.terms import house_terms
from cardproto.base import Action, Refused
from cardproto.cards import DECK, RANK_OF, Card, unseen
from cardproto.games.poker import Call, Check, Discard, Fold, Move, Raise, Settings, View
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
        state.deck = _stacked_deck(view, seat, chance, later)
        state.hand = _replayed(settings, view, state)
        if settings.reveal_all:
            shown = (seat, *state.hand.shown)
            open_seats = [n for n in state.order if None not in view.seats[n].cards]
            state.exposed = tuple(n for n in open_seats if n not in shown)
            state.peeker = seat if state.exposed else None
    found = views.private(views.public(settings, state), state, seat)
    for field in View.__struct_fields__:
        require(getattr(found, field) == getattr(view, field), f'"{field}" does not fit the rest')
    return state


def _table(settings: Settings, view: View) -> State:
    """All but the hand itself."""
    places = dict(enumerate(view.seats))
    choosing = view.stage == "choosing"
    players = [n for n, p in places.items() if (p.status == "in" if choosing else p.cards)]
    require(len(players) > 1 and view.dealer in players, "it needs a dealer and another player")
    require(1 <= view.hand < _MOST_CHIPS, "hands count from 1")
    require(settings.variant in (view.variant, "dealers_choice"), "it is of another variant")
    require(not choosing or settings.variant == "dealers_choice", "the dealer has no choice")
    for place in view.seats:
        require(place.cash >= 0 or settings.on_credit, "table stakes allow no debt")
        require(abs(place.cash) < _MOST_CHIPS > place.rebuys >= 0, "a number is out of range")
        require(settings.rebuys or not place.rebuys, "the table allows no rebuys")
    state = State(
        stage="playing" if view.stage != "done" else "between" if view.champion is None else "over",
        number=view.hand,
        variant=view.variant,
        dealer=view.dealer,
        cash=[place.cash for place in view.seats],
        rebuys=[place.rebuys for place in view.seats],
        seated=tuple(n for n, place in places.items() if place.status != "empty"),
        bought=[n for n, p in places.items() if n in players or p.cash or p.status == "out"],
        order=from_dealers_left(players, view.dealer),
    )
    if state.stage == "over":
        state.champion = view.champion
        require(view.champion in places, "the champion has no seat")
        require(len(state.funded(settings, state.seated)) < 2, "more than one player is left")
    elif state.stage == "playing":
        state.cash = [place.cash + place.staked for place in view.seats]
        require(all(state.cash[n] > 0 for n in players), "a player was dealt in with no chips")
    return state


def _stacked_deck(view: View, seat: int, chance: Chance, later: View | None) -> list[Card]:
    known: dict[int, Card] = {}
    for place, card in _places(view, seat):
        require(card in RANK_OF and card not in known.values(), "a card is there twice")
        known[place] = card
    if later and (later.hand, later.variant) == (view.hand, view.variant):
        for place, card in _places(later, seat):
            if card in RANK_OF and card not in known.values():
                known.setdefault(place, card)
    rest = chance.shuffled(unseen(known.values()))
    return [known.get(place) or rest.pop() for place in range(len(DECK))]


def _places(view: View, viewer: int) -> Iterator[tuple[int, Card]]:
    """Where in the deck each card of the view lay. Discards go last in the hand as dealt."""
    for place, card in enumerate(view.board[: VARIANTS[view.variant].board_size]):
        yield len(DECK) - 1 - place, card
    for seat, player in enumerate(view.seats[: len(DECK) // CARDS_A_SEAT]):
        cards = player.cards
        if player.drew and 0 < player.drew < len(cards):
            thrown = view.discarded if seat == viewer else (None,) * player.drew
            cards = cards[: -player.drew] + thrown + cards[-player.drew :]
        for place, held in enumerate(cards[:CARDS_A_SEAT]):
            if held:
                yield seat * CARDS_A_SEAT + place, held


def _replayed(settings: Settings, view: View, state: State) -> Hand:
    stacks = view.began if view.stage == "done" else state.cash
    require(len(stacks) == settings.seats, '"began" needs a stack for each seat')
    require(all(0 < stacks[n] < _MOST_CHIPS for n in state.order), "a stack is out of range")
    hand = Hand.begin(house_terms(settings, view.variant, view.hand, state.order, stacks))
    dealer.advance(hand, state.deck)
    while len(hand.moves) < len(view.moves) and hand.phase != "done":
        move, seat = view.moves[len(hand.moves)], hand.queue[0]
        require(move.seat == seat, "a move is out of turn")
        try:
            dealer.play(hand, state.deck, seat, _action(move, hand))
        except Refused:
            require(False, f"move {len(hand.moves) + 1} is against the rules")
        if hand.phase == "showing":
            _declare(hand, view)
        dealer.advance(hand, state.deck)
    require((hand.phase == "done") == (view.stage == "done"), '"stage" does not fit the moves')
    hand.news.clear()
    return hand


def _action(move: Move, hand: Hand) -> Action:
    if move.deed == "draw":
        cards = [card for card in hand.cards[move.seat] if card]
        return Discard(tuple(cards[len(cards) - move.amount :]))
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
