"""Poker hands: what beats what, what a hand is called, and what it may become."""

from cardproto.hands.labels import arranged, book_discard, four_card_hand, label
from cardproto.hands.odds import draw_odds, equity, pot_odds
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
    "draw_odds",
    "equity",
    "four_card_hand",
    "label",
    "label_name",
    "label_of",
    "low",
    "low_words",
    "pot_odds",
    "strength",
    "words",
]
