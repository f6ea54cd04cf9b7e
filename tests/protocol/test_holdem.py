"""The evaluator and the equity that bots are given."""

import random

import pytest

from cardproto.holdem import equity, strength


def test_the_better_hand_is_the_greater_number():
    board = ["Qh", "7h", "2c", "3d", "9h"]
    flush, trips, same = (
        strength([*each, *board]) for each in (["Ah", "Kh"], ["Qd", "Qc"], ["Qs", "Qc"])
    )
    assert flush > trips == same


@pytest.mark.parametrize(
    ("board", "rivals", "share"),
    [
        ([], 1, 0.852),
        ([], 3, 0.639),
        ([], [["Kd", "Kc"]], 0.813),
        (["Kh", "7c", "2d", "3s", "9s"], [["Kd"]], 30 / 44),
    ],
)
def test_aces_have_their_known_equity(board, rivals, share):
    random.seed(1)
    assert equity(["As", "Ah"], board, rivals, 20_000) == pytest.approx(share, abs=0.025)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("AsAh",), "a list of cards"),
        ((["As", "10h"],), "'10h' is not a card"),
        ((["As"],), "2 cards, not 1"),
        ((["As", "Ah"], ["As", "2c", "3c"]), "As is given twice"),
        ((["As", "Ah"], [], 0), "1 to 22 rivals"),
    ],
)
def test_a_mistake_is_named(arguments, words):
    with pytest.raises(ValueError, match=words):
        equity(*arguments)
