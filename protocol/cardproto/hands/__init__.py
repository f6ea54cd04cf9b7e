"""Poker hands: what beats what, and what a hand is called."""

from cardproto.hands.labels import arranged, book_discard, four_card_hand, label
from cardproto.hands.ranking import LABELS, best_five, best_low, label_of, low, strength
from cardproto.hands.variants import VARIANTS
from cardproto.hands.wording import label_name, low_words, words

__all__ = [
    "LABELS",
    "VARIANTS",
    "arranged",
    "best_five",
    "best_low",
    "book_discard",
    "four_card_hand",
    "label",
    "label_name",
    "label_of",
    "low",
    "low_words",
    "strength",
    "words",
]
