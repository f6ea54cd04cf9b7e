"""RangeTracker PHH, and playing it through our rules."""

import json

import pytest

from cardproto.base import Refused
from tests.daemon.poker.history.oracle import ours

HOLDEM = {
    "variant": "NT",
    "antes": [0, 0, 0],
    "blinds_or_straddles": [1, 2, 0],
    "min_bet": 2,
    "starting_stacks": [100, 100, 100],
}
STUD = {"variant": "F7S", "antes": [1, 1, 1], "bring_in": 2, "small_bet": 5, "big_bet": 10}
DEAL = "d dh p1 AcKd; d dh p2 AhKs; d dh p3 7c2d"
BOARD = "d db 3h8s9d; d db Jc; d db 4s"
CHECKED_DOWN = "; ".join(f"{street}; p1 cc; p2 cc" for street in BOARD.split("; "))
TO_A_SHOWDOWN = f"p3 f; p1 cc; p2 cc; {CHECKED_DOWN}"


def text(actions, **fields):
    fields = HOLDEM | fields | {"actions": actions.split(";")}
    lines = (f"{key} = {json.dumps(value)}\n" for key, value in fields.items() if value is not None)
    return "".join(lines).replace("Infinity", "inf").replace("NaN", "nan")


def stacks(actions, **fields):
    return ours(text(actions, **fields))[0]


def complaint(actions, **fields):
    with pytest.raises(Refused) as refused:
        stacks(actions, **fields)
    return refused.value.message


def test_the_stacks_are_computed_and_never_copied():
    assert stacks(f"{DEAL}; p3 cbr 6; p1 f; p2 f", finishing_stacks=[1, 2, 3]) == [99, 98, 103]


def test_comments_blank_actions_spaces_and_letter_case_change_nothing():
    actions = (
        "# shuffle;  D DH P1 ac kd ; d dh p2 10h 10s; d dh p3 ????;; p3 cbr 6 # 3.0x; p1 f; p2 F"
    )
    assert stacks(actions, variant=" nt") == [99, 98, 103]


def test_heads_up_the_antes_and_blinds_are_reversed():
    fields = {"antes": [0, 5], "blinds_or_straddles": [1, 2], "starting_stacks": [100, 100]}
    assert stacks("d dh p1 ????; d dh p2 ????; p2 cbr 6; p1 f", **fields) == [93, 107]


@pytest.mark.parametrize(
    ("blinds", "actions", "result"),
    [
        ([1, 2, 4], "p1 f; p2 cc; p3 cbr 12; p2 f", [99, 96, 105]),
        ([1, 2, -2], "p3 cbr 6; p1 f; p2 f", [99, 98, 103]),
    ],
)
def test_a_straddle_acts_last_but_a_late_post_does_not(blinds, actions, result):
    assert stacks(f"{DEAL}; {actions}", blinds_or_straddles=blinds) == result


@pytest.mark.parametrize(("trimmed", "result"), [(False, 23), (True, 9)])
def test_ante_trimming_decides_whether_a_short_stack_wins_whole_antes(trimmed, result):
    actions = f"d dh p1 7c2d; d dh p2 AhKs; d dh p3 JdJh; p1 f; {BOARD}"
    fields = {"antes": [10, 10, 10], "starting_stacks": [100, 100, 3]}
    assert stacks(actions, ante_trimming_status=trimmed, **fields)[2] == result


def test_whole_chips_are_never_cut_but_amounts_written_as_floats_divide():
    actions = f"{DEAL}; {TO_A_SHOWDOWN}; p1 sm AcKd; p2 sm -"
    assert stacks(actions, antes=[1, 1, 1]) == [101, 100, 99]
    assert stacks(actions, antes=[1.0, 1.0, 1.0]) == [100.5, 100.5, 99]
    assert stacks(actions, antes=[1, 1, 1], finishing_stacks=[0.5] * 3) == [100.5, 100.5, 99]


@pytest.mark.parametrize("amount", ["1,000", "1 000", "1,000.00"])
def test_an_amount_may_have_its_thousands_set_apart(amount):
    assert stacks(f"{DEAL}; p3 cbr {amount}", starting_stacks=[2000] * 3)[2] == 1000


def test_cents_add_up_exactly():
    fields = {"blinds_or_straddles": [0.1, 0.2, 0], "min_bet": 0.2, "starting_stacks": [10.1] * 3}
    assert stacks(f"{DEAL}; p3 cbr 0.7; p1 f; p2 f", **fields) == [10, 9.9, 10.4]


def test_an_unknown_stack_stays_unknown():
    fields = {"starting_stacks": [float("inf"), 100, 100]}
    assert stacks(f"{DEAL}; p3 cbr 6; p1 cbr 5000; p2 f; p3 f", **fields) == [None, 98, 94]


@pytest.mark.parametrize(
    ("showdown", "result", "phase"),
    [
        ("p1 sm 2c2h; p2 sm AhAs", [98, 102, 100], "done"),
        ("p2 sm AhAs; p1 sm 2c2h", [98, 102, 100], "done"),
        ("p1 sm 2c2h; p2 sm", [102, 98, 100], "done"),
        ("p1 sm; p2 sm", [98, 102, 100], "done"),
        ("p1 sm", [98, 102, 100], "done"),
        ("p1 sm 2c2h", [102, 98, 100], "done"),
        ("p1 sm ??Ad; p2 sm 2c2h", [98, 102, 100], "done"),
        ("p1 sm ????; p2 sm", [102, 98, 100], "done"),
        ("p1 sm ????; p2 sm ????", [98, 98, 100], "showing"),
        ("", [98, 98, 100], "showing"),
    ],
)
def test_unknown_cards_are_learned_at_the_showdown_and_never_guessed(showdown, result, phase):
    deal = "d dh p1 ????; d dh p2 ????; d dh p3 ????"
    found, hand = ours(text(f"{deal}; {TO_A_SHOWDOWN}; {showdown}"))
    assert (found, hand.phase) == (result, phase)


def test_a_mucked_winner_forfeits_the_pot():
    actions = f"d dh p1 2c2h; d dh p2 AhAs; d dh p3 ????; {TO_A_SHOWDOWN}; p1 sm -; p2 sm"
    assert stacks(actions) == [102, 98, 100]


@pytest.mark.parametrize(
    "ending", [f"p3 sm -; p1 sm -; {BOARD}", f"{BOARD}; p3 sm -; p1 sm -", BOARD]
)
def test_all_in_hands_may_be_shown_before_the_board_after_it_or_not_at_all(ending):
    assert stacks(f"{DEAL}; p3 cbr 100; p1 cc; p2 f; {ending}") == [202, 98, 0]


@pytest.mark.parametrize("check", ["", "p2 cc"])
def test_a_check_that_is_the_only_move_left_may_be_written_or_not(check):
    actions = f"{DEAL}; p3 cc; p1 f; {check}; {BOARD}"
    assert stacks(actions, starting_stacks=[100, 100, 2]) == [99, 103, 0]


def test_the_winner_may_show_after_all_have_folded():
    assert stacks(f"{DEAL}; p3 cbr 6; p1 f; p2 f; p3 sm 7c2d") == [99, 98, 103]


def test_a_history_that_stops_early_gives_the_stacks_as_they_stand():
    assert stacks(f"{DEAL}; p3 cbr 6") == [99, 98, 94]


def test_other_rooms_allow_a_fold_to_no_bet_and_a_raise_cut_to_what_can_be_called():
    assert stacks(f"{DEAL}; p3 f; p1 cc; p2 f") == [102, 98, 100]
    fields = {"variant": "FT", "small_bet": 2, "big_bet": 4, "starting_stacks": [100, 3, 100]}
    assert stacks(f"{DEAL}; p3 f; p1 cbr 3; p2 f", **fields) == [102, 1, 100]


def test_in_stud_an_unknown_up_card_may_be_the_lowest():
    actions = "d dh p1 ????9c; d dh p2 ??????; d dh p3 ????4d; p2 pb; p3 cbr 5; p1 f; p2 f"
    assert stacks(actions, **STUD) == [99, 97, 104]


@pytest.mark.parametrize(
    ("actions", "why"),
    [
        ("p1 f", 'Action 4, " p1 f": It is the turn of p3 to bet.'),
        ("p3 cbr 3", "The amount must be 4 to 100."),
        ("p3 cbr 101", "The amount must be 4 to 100."),
        ("p3 cbr lots", "not a whole number"),
        ("p3 cbr 2,5", "a comma counts only between groups of three"),
        ("p3 cbr 0,50", "a comma counts only between groups of three"),
        ("p3 cbr 1,0.5", "a comma counts only between groups of three"),
        ("p3 cbr 1.000,50", "not a number, such as 2.50"),
        ("p3 cbr", "The amount is missing."),
        ("p3 f; p1 cc; p2 cc; d db", "The cards are missing."),
        ("p3 f; p1 cc; p2 cc; d db ,", "The cards are missing."),
        ("d dh p1 ,", "The cards are missing."),
        ("p3 cbr -4", "must be from 0"),
        ("p3 cbr " + "9" * 5000, "too large"),
        ("p3 cbr 1.e999", "must be from 0"),
        ("p4 f", "The players are p1 to p3."),
        ("p3 jumps", "no such action"),
        ("p3 pb", "No bring-in is due."),
        ("p3 sd", "turn of p3 to bet"),
        ("p3 sm 7c2d", "turn of p3 to bet"),
        ("d db 3h8s9d", "turn of p3 to bet"),
        ("p3 f; p1 f; p2 cc", "The hand is over."),
        ("p3 f; p1 cc; p2 cc; p1 cc", "Cards are still to be dealt (the flop)."),
        ("p3 f; p1 cc; p2 cc; d db 3h8sAc", "Ac is already in play."),
        ("p3 f; p1 cc; p2 cc; d db 3h8s9x", '"9x" is not a card.'),
        ("p3 f; p1 cc; p2 cc; d db 3h8s9dTd", "due 3 cards"),
        (f"{TO_A_SHOWDOWN}; p1 sm AcQd", "p1 was not dealt Qd."),
        (f"{TO_A_SHOWDOWN}; p3 sm 7c2d", "p3 is out of the hand."),
    ],
    ids=lambda value: value[-24:],
)
def test_an_illegal_action_is_named_with_its_place(actions, why):
    assert why in complaint(f"{DEAL}; {actions}")


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"variant": "XX"}, '"XX" is unsupported'),
        ({"variant": 7}, "is unsupported"),
        ({"variant": None}, '"variant" is missing'),
        ({"antes": None}, "antes"),
        ({"antes": [0, 0]}, '"antes" must have an amount for each of the 3'),
        ({"antes": [0, "x", 0]}, "antes"),
        ({"antes": [0, -1, 0]}, '"antes" must be from 0'),
        ({"min_bet": None}, 'needs "min_bet"'),
        ({"min_bet": float("nan")}, '"min_bet" must be from 0'),
        ({"min_bet": 1e-9}, '"min_bet"'),
        ({"starting_stacks": [100, 0, 100]}, "each above 0"),
        ({"starting_stacks": [100, 1e-9, 100]}, "each above 0"),
        ({"starting_stacks": [100]}, "two or more"),
        (STUD | {"bring_in": 5}, '"bring_in" must be less'),
    ],
)
def test_a_bad_field_is_named(fields, why):
    assert why in complaint(DEAL, **fields)
