"""What a hand may become: exactly for a draw, and by sampling against other hands."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, combinations_with_replacement, islice
from math import comb, prod
from random import Random
from typing import TYPE_CHECKING

from cardproto.cards import SUITS, Card, unseen
from cardproto.hands.labels import book_discard
from cardproto.hands.ranking import KIND_SHIFT, LABELS, low, strength, unsuited_strength
from cardproto.hands.variants import VARIANTS

if TYPE_CHECKING:
    from cardproto.games.poker import View


def draw_odds(
    cards: Sequence[Card], discards: Sequence[Card], seen: Iterable[Card | None] = ()
) -> dict[str, float]:
    """The exact chance of each final hand that can come, the weakest first.

    `seen` are any other cards known to be out of the deck. Draws are counted by their ranks, and
    then the few that make a flush are moved to where they belong.
    """
    kept = tuple(card for card in cards if card not in discards)
    count = len(cards) - len(kept)
    stock = unseen((*cards, *seen))
    left = Counter(card[0] + SUITS[0] for card in stock)
    ways = [0] * len(LABELS)
    for drawn in combinations_with_replacement(left, count):
        if draws := prod([comb(left[rank], drawn.count(rank)) for rank in set(drawn)]):
            ways[unsuited_strength(kept + drawn) >> KIND_SHIFT] += draws
    for suit in SUITS:
        if all(card[1] == suit for card in kept):
            for drawn in combinations([card for card in stock if card[1] == suit], count):
                ways[unsuited_strength(kept + drawn) >> KIND_SHIFT] -= 1
                ways[strength(kept + drawn) >> KIND_SHIFT] += 1
    total = comb(len(stock), count)
    return {label: draws / total for label, draws in zip(LABELS, ways, strict=True) if draws}


def pot_odds(view: "View", seat: int) -> float:
    """The share of the pot that a call must win to break even, counting only what it can win."""
    if not view.owed:
        return 0.0
    reach = view.seats[seat].staked + view.owed
    return view.owed / (view.owed + sum(min(other.staked, reach) for other in view.seats))


def rivals_of(view: "View", seat: int) -> list[int]:
    """The other seats that are still in the hand."""
    return [
        number
        for number, other in enumerate(view.seats)
        if number != seat and other.status in ("in", "all_in")
    ]


def cards_seen(view: "View") -> list[Card]:
    held = (card for seat in view.seats for card in seat.cards if card)
    return [*held, *view.board, *view.discarded]


def pot_share(mine: Sequence[Card], others: Sequence[Sequence[Card]], high_low: bool) -> float:
    """How much of a pot the first hand takes at a showdown."""
    share = _part(strength(mine), [strength(hand) for hand in others])
    if high_low:
        my_low, lows = low(mine), [low(hand) for hand in others]
        if my_low or any(lows):
            return (share + _part(my_low, lows)) / 2
    return share


def _part(mine: int, others: list[int]) -> float:
    return 0.0 if mine < max(others, default=0) else 1 / (1 + others.count(mine))


def equity(
    view: "View",
    seat: int,
    rng: Random | None = None,
    samples: int = 1000,
    discards: Sequence[Card] | None = None,
) -> float:
    """The seat's mean share of the pot, if all who are in stay in and unseen cards are random.

    Whoever has yet to draw does so by the book, except that the seat throws `discards` if given.
    """
    rng = rng or Random()
    variant = VARIANTS[view.variant]
    stock = unseen(cards_seen(view))
    players = [view.seats[number] for number in (seat, *rivals_of(view, seat))]
    known = [[card for card in player.cards if card] for player in players]
    # A few samples take less time than numpy does to load.
    if not variant.draws and samples > 50:
        from cardproto.hands.batch import mean_share

        sizes, seed = (len(variant.face_up), variant.board_size), rng.getrandbits(32)
        return mean_share(known, view.board, stock, sizes, variant.high_low, samples, seed)
    total = 0.0
    for _ in range(samples):
        deck = _dealing(stock, rng)
        board = [*view.board, *islice(deck, variant.board_size - len(view.board))]
        hands: list[list[Card]] = []
        for player, cards in zip(players, known, strict=True):
            hand = [*cards, *islice(deck, len(variant.face_up) - len(cards)), *board]
            # A hidden hand that has drawn is a dealt hand and its draw, like one that has not.
            if variant.draws and (player.drew is None or not cards):
                thrown = book_discard(hand) if hands or discards is None else discards
                hand = [*(card for card in hand if card not in thrown), *islice(deck, len(thrown))]
            hands.append(hand)
        total += pot_share(hands[0], hands[1:], variant.high_low)
    return total / samples


def _dealing(stock: list[Card], rng: Random) -> Iterator[Card]:
    """Shuffles the stock only as far as cards are taken from it."""
    random = rng.random
    for last in range(len(stock) - 1, -1, -1):
        other = int(random() * (last + 1))
        stock[last], stock[other] = stock[other], stock[last]
        yield stock[last]
