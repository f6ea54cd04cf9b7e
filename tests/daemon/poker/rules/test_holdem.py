"""Hold'em, with blinds of 10 and 25. Seat 0 is on the dealer's left."""

import pytest

from tests.daemon.poker.rules.playing import cash, check_down, legal, play, refusal, table, turn

BOARD = "2c 7d 9h Js 3s"

both = pytest.mark.parametrize("variant", ["holdem", "holdem_nl"])


@both
def test_the_two_on_the_dealers_left_post_blinds_and_the_next_opens(variant):
    game = table(seats=4, variant=variant)
    assert (cash(game), turn(game)) == ([990, 975, 1000, 1000], 2)
    play(game, "c c c k")
    assert (turn(game), len(game.view(None).board)) == (0, 3)


@both
def test_heads_up_the_dealer_posts_the_small_blind_and_is_first_only_before_the_flop(variant):
    game = table(seats=2, variant=variant)
    assert (game.view(None).dealer, cash(game), turn(game)) == (1, [975, 990], 1)
    play(game, "c k")
    assert turn(game) == 0


def test_the_big_blind_may_raise_its_own_blind():
    game = table(variant="holdem")
    play(game, "c c")
    assert (turn(game), legal(game)) == (1, "k 25")


def test_the_board_comes_as_three_one_and_one_and_the_limit_doubles_on_the_turn():
    game, streets = table(board=BOARD, seats=2, variant="holdem"), []
    play(game, "c k")
    for _ in range(3):
        streets.append((" ".join(game.view(None).board), legal(game)))
        play(game, "k k")
    assert streets == [("2c 7d 9h", "k 25"), ("2c 7d 9h Js", "k 50"), (BOARD, "k 50")]


def test_at_a_fixed_limit_the_big_blind_counts_as_the_bet():
    game = table(variant="holdem")
    play(game, "25 25 25")
    assert legal(game) == "f c"


def test_with_no_limit_a_raise_is_at_least_the_last_and_at_most_the_stack():
    game = table(variant="holdem_nl")
    assert game.view(2).raise_bounds == (25, 975)
    assert "25 to 975" in refusal(game, "24")
    assert "25 to 975" in refusal(game, "976")
    play(game, "61")
    assert (game.view(0).raise_bounds, game.view(1).raise_bounds) == ((61, 914), None)
    play(game, "c c")
    assert game.view(0).raise_bounds == (25, 914)


def test_with_no_limit_raises_have_no_cap_and_the_moves_offered_are_examples():
    game = table(variant="holdem_nl", max_raises=1)
    play(game, "25 25 25 25 25 25")
    assert legal(game) == "f c 25 250 500 825"


def test_the_best_five_of_seven_play_and_are_named():
    game = table(("Ts 8s", "Jd Jh"), BOARD, variant="holdem")
    check_down(game)
    shown = game.view(None).shown[0]
    assert (shown.words, shown.best) == ("straight, jack high", ("Js", "Ts", "9h", "8s", "7d"))
    assert cash(game) == [1025, 975]


def test_when_the_board_plays_the_pot_is_split():
    game = table(("2d 2h", "4s 9c"), "Ts Jd Qh Kc Ac", variant="holdem")
    check_down(game)
    assert cash(game) == [1000, 1000]


def test_a_hand_that_is_already_beaten_is_mucked_unseen():
    game = table(("Ks Kh", "Qs Qh", "As Ah"), BOARD, variant="holdem")
    check_down(game)
    view = game.view(0)
    assert [(move.seat, move.deed) for move in view.moves[-3:]] == [
        (0, "show"),
        (1, "muck"),
        (2, "show"),
    ]
    assert view.seats[1].cards == (None, None)


def test_the_last_to_bet_on_the_river_shows_first():
    game = table(("Ks Kh", "Qs Qh", "As Ah"), BOARD, variant="holdem")
    play(game, "c c k  k k k  k k k  k 50 c c")
    assert [shown.seat for shown in game.view(None).shown] == [1, 2]


def test_nobody_mucks_when_a_player_is_all_in():
    game = table(("As Ah", "Ks Kh", "Qs Qh"), BOARD, [25, 1000, 1000], variant="holdem")
    check_down(game)
    assert len(game.view(None).shown) == 3
