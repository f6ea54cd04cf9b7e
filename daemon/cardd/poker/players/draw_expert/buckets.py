"""Hands that play alike.

Before the draw a hand falls into one of about a hundred named buckets. After it only strength
matters, and a hand falls into one of the grades that `GRADE_FLOORS` mark off.
"""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Final

from cardproto.cards import RANK_OF, Card
from cardproto.hands import four_card_hand, label_of, strength
from cardproto.hands.ranking import ranks_of

#: Goes up whenever the buckets, the lines or the layout of a table change.
VERSION: Final = 2
#: A player swaps from none to three cards.
COUNTS: Final = 4

#: The weakest hand of each grade but the lowest. They lie closest where big pots are decided.
_FLOORS = """
    T5432 J5432 Q5432 K5432 KQ432 A6432 AJ432 AQ432 AK432
    22543 33542 44532 55432 66432 77432 88432 99432 TT432 JJ432 QQ432 KK432 KKA32 AA432 AAK32
    33224 66223 88223 99223 TT223 JJ223 QQ223 KK223 AA223 AA992
    22243 44432 66632 88832 TTT32 QQQ32 AAA32 A5432 T9876 75432s AJ432s 22233 TTT22 22223
"""
GRADE_FLOORS: Final = tuple(
    strength([rank + suit for rank, suit in zip(hand, suits, strict=False)])
    for hand in _FLOORS.split()
    for suits in ["sssss" if hand.endswith("s") else "cdhsc"]
)
GRADES: Final = len(GRADE_FLOORS) + 1


def grade_of(power: int) -> int:
    return bisect_right(GRADE_FLOORS, power)


def bucket_name(cards: Sequence[Card]) -> str:
    """The label before the draw, then the ranks that matter most: "pair 13"."""
    power = strength(cards)
    made, ranks = label_of(power), ranks_of(power)
    top = ranks[0]
    if four := four_card_hand(cards):
        draw = four[0].replace("baby_straight_flush", "baby_flush")
        if made == "pair":
            return f"pair_and_{draw} {top}"
        return f"{draw} {max(top, 10)}"
    if made == "runt":
        return f"runt {max(top, 10)} {max(ranks[1], 10)}"
    if made == "two_pair":
        return f"two_pair {top} {9 if top == 14 and ranks[1] >= 9 else 2}"
    if made in ("pair", "three_of_a_kind"):
        return f"{made} {top}"
    # Four of a kind shares the top grade with straight flushes, but can spare a card.
    return f"made {grade_of(power)} {made.replace('royal', 'straight')}"


def discards(cards: Sequence[Card], count: int) -> tuple[Card, ...]:
    """The best `count` cards to throw."""
    if count == 1 and (four := four_card_hand(cards)):
        return tuple(card for card in cards if card not in four[1])
    ranks = [card[0] for card in cards]
    return tuple(sorted(cards, key=lambda card: (ranks.count(card[0]), RANK_OF[card]))[:count])
