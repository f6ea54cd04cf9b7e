"""Stud, with an ante and a bring-in of 10 and limits of 25 and 50."""

import pytest

from tests.daemon.poker.rules.playing import cash, check_down, legal, play, refusal, table, turn

DOORS = ("Ac Kc 9d", "Ad Kd 3h", "As Ks Qs")


@pytest.mark.parametrize(
    ("variant", "faces", "limits"),
    [
        ("stud5", "-uuuu", [25, 50, 50]),
        ("stud7", "--uuuu-", [25, 50, 50, 50]),
        ("stud7_hilo", "--uuuu-", [25, 50, 50, 50]),
    ],
)
def test_each_street_has_its_cards_and_its_limit(variant, faces, limits):
    game = table(seats=2, variant=variant)
    play(game, "c c")
    for limit in limits:
        assert legal(game) == f"k {limit}"
        cards = game.view(None).seats[0].cards
        play(game, "k k")
    assert "".join("u" if card else "-" for card in cards) == faces
    assert game.stage == "between"


@pytest.mark.parametrize(("doors", "first"), [("9d 3h Qs", 1), ("Ah 3h 2s", 2), ("3d 3s 3c", 2)])
def test_the_lowest_card_brings_it_in_with_aces_high_and_clubs_lowest(doors, first):
    hands = [f"{down} {up}" for down, up in zip(("2c", "2d", "2h"), doors.split(), strict=True)]
    assert turn(table(hands, variant="stud5")) == first


def test_the_bring_in_must_be_posted_or_completed():
    game = table(DOORS, variant="stud7")
    assert legal(game) == "c 15"
    assert "must post the bring-in" in refusal(game, "f")
    play(game, "15")
    assert (cash(game), legal(game)) == ([990, 965, 990], "f c 25")


def test_a_bring_in_that_is_only_called_gives_no_option_to_raise():
    game = table(DOORS, variant="stud7")
    play(game, "c c c")
    assert (game.view(None).street, game.view(None).pot) == (1, 60)


def test_completing_is_the_bet_and_lets_those_who_called_raise():
    game = table(DOORS, variant="stud7")
    play(game, "c c 15")
    assert (game.view(1).owed, legal(game)) == (15, "f c 25")
    play(game, "25 25 25")
    assert (game.view(None).bet, legal(game)) == (100, "f c")


def test_when_the_lowest_card_is_all_in_for_the_ante_the_next_brings_it_in():
    game = table(DOORS, stacks=[1000, 10, 1000], variant="stud7")
    assert (turn(game), legal(game)) == (2, "c 15")


def test_the_best_hand_showing_opens_each_later_street():
    hands = ("2c 2d 9d 4c 9c", "Ac Ad 3h Ah 5s", "2h 2s Qs Kd Jh")
    game = table(hands, variant="stud7")
    play(game, "c c c")
    assert turn(game) == 1
    play(game, "k k k")
    assert turn(game) == 0


def test_equal_up_cards_open_from_the_dealers_left():
    game = table(("2c Kc 9d", "2d Ks 9s"), variant="stud5")
    play(game, "c c")
    assert turn(game) == 0


KINGS_UP, LOW = "Kc Kd Qc Qd 9c 9d Js", "Ac 2c 3d 4d 7h Th Jh"


def high_low(*hands, **settings):
    game = table(hands, variant="stud7_hilo", **settings)
    check_down(game)
    return game


def test_the_best_low_takes_half():
    game = high_low(KINGS_UP, LOW, "2s 3s 4h 5h 8d Td Qh")
    assert cash(game) == [1010, 1010, 980]
    assert {shown.seat: shown.low_words for shown in game.view(None).shown}[1] == "7-4-3-2-A low"


def test_with_no_low_of_eight_or_better_the_high_takes_all():
    assert cash(high_low(KINGS_UP, "Ac 2c 3d 4d 9h Th Jh")) == [1020, 980]


def test_a_wheel_can_win_both_ways():
    assert cash(high_low(KINGS_UP, "Ac 2c 3d 4d 5h Th Jh")) == [980, 1020]


def test_two_equal_lows_are_quartered():
    assert cash(high_low(KINGS_UP, LOW, "As 2s 3h 4h 7d Td Qh")) == [1010, 995, 995]


def test_the_odd_chip_between_the_halves_goes_to_the_high():
    assert cash(high_low(LOW, KINGS_UP, "2s 3s 4h 5h 8d Td Qh", ante=1)) == [1005, 1006, 989]


def test_a_side_pot_with_no_low_in_it_goes_whole_to_the_high():
    game = high_low(LOW, KINGS_UP, "Ts Td Jd Qh 2s 2h 9s", stacks=[10, 1000, 1000])
    assert cash(game) == [15, 1015, 980]
