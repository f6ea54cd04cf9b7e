import random
from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pokerkit
import pytest

from cardproto import hands
from cardproto.cards import DECK, RANKS
from cardproto.hands import batch

MADE = {
    "royal_flush": 4,
    "straight_flush": 36,
    "four_of_a_kind": 624,
    "full_house": 3744,
    "flush": 5108,
    "straight": 10_200,
    "three_of_a_kind": 54_912,
    "two_pair": 123_552,
}
AFTER_THE_DRAW = MADE | {"pair": 1_098_240, "runt": 1_302_540}
BEFORE_THE_DRAW = MADE | {
    "baby_straight_flush": 1476,
    "baby_flush": 109_464,
    "outside_straight": 73_872,
    "pair": 1_050_528,
    "inside_straight": 203_520,
    "runt": 961_920,
}


def strength(text):
    return hands.strength(text.split())


def test_all_2_598_960_hands_fall_into_their_labels_and_7_462_strengths():
    powers = Counter(map(hands.strength, combinations(DECK, 5)))
    labels = Counter()
    for power, count in powers.items():
        labels[hands.label_of(power)] += count
    assert (len(powers), labels) == (7462, AFTER_THE_DRAW)


def hands_but_for_their_suits():
    """One of each set of hands that differ only by a swap of suits, with the size of the set."""
    by_size = [list(combinations(RANKS, size)) for size in range(6)]

    def holdings(left, most):
        """Each suit's ranks, in falling order."""
        if not left:
            yield ()
        for size in range(min(left, most[0]), 0, -1):
            for index in range(most[1] + 1 if size == most[0] else len(by_size[size])):
                for rest in holdings(left - size, (size, index)):
                    yield (by_size[size][index], *rest)

    for suits in holdings(5, (6, 0)):
        if len(suits) <= 4:
            swaps = 24
            for alike in Counter((*suits, (), (), ())[:4]).values():
                swaps //= (1, 1, 2, 6)[alike]
            yield (
                [rank + s for ranks, s in zip(suits, "cdhs", strict=False) for rank in ranks],
                swaps,
            )


def test_before_the_draw_all_2_598_960_hands_fall_into_their_labels():
    labels, rng = Counter(), random.Random(1)
    for cards, count in hands_but_for_their_suits():
        rng.shuffle(cards)
        labels[hands.label(cards, before_draw=True)] += count
    assert labels == BEFORE_THE_DRAW


def test_each_hand_beats_the_one_before():
    ladder = [
        "7c 5d 4h 3s 2c",
        "Qc Kd Ah 2s 3c",
        "Ac Kd Qh Js 9c",
        "2c 2d 5h 4s 3c",
        "2c 2d 6h 4s 3c",
        "Ac Ad Kh Qs Jc",
        "3c 3d 2h 2s Ac",
        "4c 4d 2h 2s 3c",
        "4c 4d 3h 3s 2c",
        "2c 2d 2h 4s 3c",
        "Ac 2d 3h 4s 5c",
        "2c 3d 4h 5s 6c",
        "Tc Jd Qh Ks Ac",
        "7c 5c 4c 3c 2c",
        "2c 2d 2h As Ac",
        "3c 3d 3h 2s 2c",
        "2c 2d 2h 2s 3c",
        "Ac 2c 3c 4c 5c",
        "9c Tc Jc Qc Kc",
        "Tc Jc Qc Kc Ac",
    ]
    for weaker, stronger in pairwise(ladder):
        assert strength(weaker) < strength(stronger)


def sevens(count):
    """Half are from a stripped deck, to make the rare hands common."""
    rng = random.Random(1)
    stripped = [[card for card in DECK if card[0] in ranks] for ranks in ("A23456", "9TJQKA")]
    decks = (DECK, DECK, *stripped, [card for card in DECK if card[1] in "cd"])
    return [rng.sample(rng.choice(decks), 7) for _ in range(count)]


def test_seven_cards_are_as_strong_as_their_best_five():
    for cards in sevens(3000):
        best = hands.best_five(cards)
        assert len(set(best) & set(cards)) == 5
        most = max(map(hands.strength, combinations(cards, 5)))
        assert hands.strength(cards) == hands.strength(best) == most


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(hands.strength, pokerkit.StandardHighHand), (hands.low, pokerkit.EightOrBetterLowHand)],
)
def test_pokerkit_puts_hands_in_the_same_order(ours, theirs):
    ranked = []
    for cards in sevens(300):
        hand = theirs.from_game_or_none("".join(cards))
        assert bool(ours(cards)) == (hand is not None)
        if hand is not None:
            ranked.append((ours(cards), hand))
    for (a, their_a), (b, their_b) in pairwise(sorted(ranked, key=lambda pair: pair[0])):
        assert their_a == their_b if a == b else their_a < their_b


@pytest.mark.parametrize("size", [5, 6, 7])
def test_a_batch_gives_the_same_strengths_and_lows(size):
    dealt = [cards[:size] for cards in sevens(8000)]
    numbers = np.array([sum(batch.bits(cards)) for cards in dealt])
    assert batch.strengths(numbers).tolist() == list(map(hands.strength, dealt))
    assert batch.lows(numbers).tolist() == list(map(hands.low, dealt))
