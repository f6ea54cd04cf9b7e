"""What a sound player throws away, in any variant with a draw."""

from collections.abc import Sequence
from typing import Final

from cardproto.cards import RANK_OF, Card
from cardproto.hands.labels import book_discard
from cardproto.hands.lowball import ACE_LOW, WORST, badugi_cards, deuce_to_seven
from cardproto.hands.ranking import KIND_SHIFT
from cardproto.hands.variants import Rules

#: By the draws that are left: the highest card to stand pat with, and the highest to draw to.
_DEUCE: Final = {1: (11, 9), 2: (9, 8), 3: (8, 8)}
_BADUGI: Final = {1: (13, 10), 2: (12, 8), 3: (10, 7)}


def usual_discard(rules: Rules, cards: Sequence[Card], draws_left: int = 1) -> tuple[Card, ...]:
    if rules.ranking == "badugi":
        pat, most = _BADUGI[min(draws_left, 3)]
        kept = badugi_cards(cards)
        if len(kept) < len(cards) or ACE_LOW[kept[0]] > pat:
            kept = badugi_cards([card for card in cards if ACE_LOW[card] <= most])
    elif rules.ranking == "deuce_to_seven":
        pat, most = _DEUCE[min(draws_left, 3)]
        if (WORST - deuce_to_seven(cards)) >> (KIND_SHIFT - 4) <= pat:
            return ()
        by_rank = {RANK_OF[card]: card for card in cards if RANK_OF[card] <= most}
        kept = tuple(by_rank[rank] for rank in sorted(by_rank)[:4])
    else:
        return book_discard(cards)
    return tuple(card for card in cards if card not in kept)
