"""For bots: what a hold'em hand is worth. Cards are as on the wire, such as "As" and "Td"."""

import random
from collections.abc import Sequence

from cardproto import hands
from cardproto.cards import RANK_OF, Card, unseen

__all__ = ["equity", "strength"]


def strength(cards: Sequence[Card]) -> int:
    """Of the best five among up to seven cards. The greater wins, and equals tie."""
    _check(cards, "A hand", 1, 7)
    return hands.strength(cards)


def equity(
    cards: Sequence[Card],
    board: Sequence[Card] = (),
    rivals: int | Sequence[Sequence[Card]] = 1,
    samples: int = 1000,
) -> float:
    """The mean share of the pot that two cards take at a showdown, over so many random deals.

    `rivals` is how many hold random cards, or else what is known of each one's. The deals follow
    the `random` module's seed.
    """
    from cardproto.hands.batch import mean_share

    count = rivals if isinstance(rivals, int) else len(rivals)
    if not 1 <= count <= 22 or samples < 1:
        raise ValueError("There must be from 1 to 22 rivals, and at least one sample.")
    others = [()] * count if isinstance(rivals, int) else rivals
    _check(cards, "A player", 2, 2)
    _check(board, "The board", 0, 5)
    for each in others:
        _check(each, "A rival", 0, 2)
    seen = [*cards, *board, *(card for each in others for card in each)]
    _check(seen, "The deck", 0, 52)
    seed = random.getrandbits(32)
    return mean_share([cards, *others], board, unseen(seen), (2, 5), False, samples, seed)


def _check(cards: Sequence[Card], owner: str, fewest: int, most: int) -> None:
    if isinstance(cards, str):
        raise ValueError(f'Give a list of cards, such as ["As", "Td"], and not {cards!r}.')
    for place, card in enumerate(cards):
        if card not in RANK_OF:
            raise ValueError(f'{card!r} is not a card, such as "As" or "Td".')
        if card in cards[:place]:
            raise ValueError(f"{card} is given twice.")
    if not fewest <= len(cards) <= most:
        span = most if fewest == most else f"{fewest} to {most}"
        raise ValueError(f"{owner} has {span} cards, not {len(cards)}.")
