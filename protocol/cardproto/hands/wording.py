"""Hands in words, to be read or spoken."""

from collections.abc import Iterable, Sequence
from typing import Final

from cardproto.cards import RANK_NAMES, RANK_OF, SUIT_NAMES, Card
from cardproto.hands.labels import four_card_hand
from cardproto.hands.ranking import ACE, KIND_SHIFT, best_low, label_of, ranks_of, strength

#: For each label, its words, and how many ranks they name.
_WORDS: Final = {
    "runt": ("{first} high", 1),
    "pair": ("pair of {firsts}", 1),
    "two_pair": ("two pair, {firsts} and {seconds}", 2),
    "three_of_a_kind": ("three {firsts}", 1),
    "straight": ("straight, {first} high", 1),
    "flush": ("flush, {first} high", 1),
    "full_house": ("full house, {firsts} over {seconds}", 2),
    "four_of_a_kind": ("four {firsts}", 1),
    "straight_flush": ("straight flush, {first} high", 1),
    "royal_flush": ("royal flush", 1),
}


def label_name(label: str) -> str:
    """A label as a heading: "Two pair". Four cards to a hand are named for that hand: "Flush"."""
    if label == "runt":
        return "High card"
    return label.removeprefix("baby_").replace("_", " ").capitalize()


def _plural(rank: int) -> str:
    return "sixes" if rank == 6 else f"{RANK_NAMES[rank]}s"


def _four_card_words(label: str, cards: Sequence[Card]) -> str:
    ranks = sorted(RANK_OF[card] for card in cards)
    if label == "baby_flush":
        return f"flush draw in {SUIT_NAMES[cards[0][1]]}, {RANK_NAMES[ranks[-1]]} high"
    if ranks[-1] == ACE and ranks[-2] <= 5:
        ranks.insert(0, ranks.pop())
    return f"{label_name(label).lower()} draw, {RANK_NAMES[ranks[0]]} to {RANK_NAMES[ranks[-1]]}"


def _kickers(power: int, named: int, rivals: Iterable[int]) -> list[int]:
    """The rank that parts this hand from the nearest rival that would have the same words.

    If another such rival holds that rank too, the rank that parts this hand from theirs goes first.
    """
    unnamed_bits = KIND_SHIFT - 4 * named
    alike = [rival for rival in rivals if 0 < rival ^ power < 1 << unnamed_bits]
    if not alike:
        return []
    nearest = min(alike, key=lambda rival: rival ^ power)
    last = _parting_rank(power, nearest)
    others = (rival for rival in alike if last in ranks_of(rival))
    return sorted({last, *(_parting_rank(power, rival) for rival in others)}, reverse=True)


def _parting_rank(power: int, rival: int) -> int:
    """Each rank has four bits, so the highest bit that differs lies in the first rank that does."""
    return power >> ((power ^ rival).bit_length() - 1) // 4 * 4 & 15


def words(cards: Sequence[Card], *, before_draw: bool = False, rivals: Iterable[int] = ()) -> str:
    """Such as "pair of kings". Given the strengths of `rivals`, it names a kicker that decides."""
    if not cards:
        return ""
    if before_draw and (four := four_card_hand(cards)):
        return _four_card_words(*four)
    return power_words(strength(cards), rivals)


def power_words(power: int, rivals: Iterable[int] = ()) -> str:
    pattern, named = _WORDS[label_of(power)]
    ranks = [rank if rank > 1 else ACE for rank in ranks_of(power)]
    first, second = ranks[0], ranks[named - 1]
    text = pattern.format(first=RANK_NAMES[first], firsts=_plural(first), seconds=_plural(second))
    kickers = "-".join(RANK_NAMES[rank] for rank in _kickers(power, named, rivals) if rank)
    return f"{text}, {kickers} kicker" if kickers else text


def low_words(cards: Sequence[Card]) -> str:
    """Such as "7-5-4-2-A low", or nothing without a low."""
    best = best_low(cards)
    return f"{'-'.join(card[0] for card in best)} low" if best else ""
