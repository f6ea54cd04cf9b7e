"""A hand's share of the pot against opponents whose hidden cards are better than random."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Final

from cardproto import hands
from cardproto.cards import RANK_OF, SUITS, Card, unseen
from cardproto.games.poker import View
from cardproto.hands.odds import cards_seen, pot_share
from cardproto.hands.ranking import ACE, KIND_SHIFT, ranks_of
from cardproto.hands.variants import Variant

#: How a made hand of each kind looks, on a scale where a pair is worth 20 and more by its rank.
_MADE: Final = (0, 20, 40, 56, 72, 88, 104, 120, 136, 152)
_TRIES: Final = 4


def equity_against(
    view: View, seat: int, picks: Mapping[int, float], rng: Random, effort: int
) -> float:
    """Each opponent in `picks` holds the most promising of that many random hidden hands.

    `effort` is about the number of hands to look at, however many opponents there are.
    """
    variant = hands.VARIANTS[view.variant]
    stock = unseen(cards_seen(view))
    mine = [card for card in view.seats[seat].cards if card]
    to_come = len(variant.face_up) - len(mine)
    board_to_come = variant.board_size - len(view.board)
    choices = max(24, effort // (5 * len(picks)))
    ranges = [
        (_candidates(view, rival, stock, choices, rng), 1 / count) for rival, count in picks.items()
    ]
    samples = effort // (len(picks) + 2)
    random, total = rng.random, 0.0
    for _ in range(samples):
        used: set[Card] = set()
        rivals = []
        for candidates, lean in ranges:
            for _ in range(_TRIES):
                cards = candidates[int(len(candidates) * random() ** lean * 0.999999)]
                if used.isdisjoint(cards):
                    break
            used.update(cards)
            rivals.append(cards)
        board = [*view.board, *_draw(stock, used, board_to_come, rng)]
        if to_come:
            rivals = [cards + _draw(stock, used, to_come, rng) for cards in rivals]
        final = mine + _draw(stock, used, to_come, rng) + board
        total += pot_share(final, [cards + board for cards in rivals], variant.high_low)
    return total / samples


def _draw(stock: Sequence[Card], used: set[Card], count: int, rng: Random) -> list[Card]:
    cards: list[Card] = []
    while len(cards) < count:
        card = stock[int(rng.random() * len(stock))]
        if card not in used:
            used.add(card)
            cards.append(card)
    return cards


def _candidates(
    view: View, rival: int, stock: Sequence[Card], count: int, rng: Random
) -> list[list[Card]]:
    """Hands that the rival might hold, the least promising first."""
    variant, cards = hands.VARIANTS[view.variant], view.seats[rival].cards
    known = [card for card in cards if card]
    options = [known + _draw(stock, set(), len(cards) - len(known), rng) for _ in range(count)]
    return sorted(options, key=lambda option: promise([*option, *view.board], variant))


def promise(cards: Sequence[Card], variant: Variant) -> float:
    """How a player would size up these cards at a glance. Only the order matters."""
    power = hands.strength(cards)
    first, second, *_ = *ranks_of(power), 0
    looks = _MADE[power >> KIND_SHIFT] + first + second / (2 if len(cards) == 2 else 15)
    to_come = len(variant.face_up) + variant.board_size - len(cards)
    if to_come:
        suits = "".join(cards)
        suited = max(map(suits.count, SUITS))
        if suited >= min(4, len(cards)):
            looks = max(looks + 1.5, 28 if suited == 4 else 0)
    if variant.high_low:
        small = len({RANK_OF[card] for card in cards if not 8 < RANK_OF[card] < ACE})
        if small >= min(5, len(cards)):
            looks += 24 if small >= 5 else 16
        elif small == 4 and to_come:
            looks += 12
    return looks
