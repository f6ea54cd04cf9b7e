"""One hand of five-card draw. Seat 0 is on the dealer's left."""

import pytest

from cardd.games.chance import SeededChance
from cardd.games.game import Lineup, Now
from cardd.poker.rules.game import Poker
from cardproto.base import Refused
from cardproto.games.poker import Check, Choose, Discard, Drew, Settings
from tests.daemon.poker.rules.playing import (
    NOW,
    cash,
    check_down,
    events,
    everyone,
    legal,
    next_hand,
    play,
    refusal,
    table,
    turn,
)

KINGS, QUEENS, RUNT = "Kc Kd 9h 5s 2c", "Qc Qd 9s 5h 2d", "Jc 8d 6h 4s 2h"
THREE = (QUEENS, KINGS, RUNT)


def test_any_seat_may_be_the_first_dealer():
    def first_dealer(seed):
        game = Poker(Settings())
        game.start(everyone(game), Now(0, SeededChance(seed)))
        return game.view(None).dealer

    assert {first_dealer(seed) for seed in range(40)} == set(range(6))


def test_the_deal_moves_to_the_next_higher_seat_that_is_taken():
    game, lineup, dealers = Poker(Settings()), Lineup((0, 2, 5)), []
    game.start(lineup, NOW)
    for _ in range(4):
        dealers.append(game.view(None).dealer)
        check_down(game)
        game.deal(lineup, NOW)
    assert dealers in ([0, 2, 5, 0], [2, 5, 0, 2], [5, 0, 2, 5])


def test_everyone_antes_and_gets_five_cards():
    view = table(THREE, ante=7, starting_cash=500).view(1)
    assert (view.pot, [seat.cash for seat in view.seats]) == (21, [493] * 3)
    assert [seat.cards for seat in view.seats] == [(None,) * 5, tuple(KINGS.split()), (None,) * 5]


def test_betting_and_the_draw_go_round_from_the_dealers_left():
    game, order = table(THREE), []
    while game.stage == "playing":
        order.append((game.view(None).stage, turn(game)))
        game.act(turn(game), game.default(turn(game)), NOW)
    assert order == [(stage, n) for stage in ("betting", "drawing", "betting") for n in range(3)]


def test_with_no_bet_standing_there_is_no_call_and_a_fold_is_taken_though_not_offered():
    game = table(THREE)
    assert legal(game) == "k 10 25 50"
    assert "no bet to call" in refusal(game, "c")
    play(game, "f")
    assert game.view(None).seats[0].status == "folded"


def test_facing_a_bet_there_is_no_check():
    game = table(THREE)
    play(game, "25")
    assert legal(game) == "f c 10 25 50"
    assert "it is 25 to you" in refusal(game, "k")


def test_a_raise_is_by_one_of_the_three_sizes_on_top_of_the_call():
    game = table(THREE, min_bet=5, medium_bet=20, max_bet=200)
    assert "5, 20 or 200" in refusal(game, "10")
    play(game, "200 5")
    view = game.view(2)
    assert (cash(game), view.pot, view.owed) == ([790, 785, 990], 435, 205)


@pytest.mark.parametrize("most", [1, 3, 10])
def test_max_raises_does_not_count_the_first_bet_and_starts_afresh_each_round(most):
    game = table(THREE[:2], max_raises=most)
    for _ in range(2):
        play(game, "10 " * (1 + most))
        assert legal(game) == "f c"
        assert "all its raises" in refusal(game, "10")
        play(game, "c - -" if game.view(None).street == 0 else "c")
    assert game.stage == "between"


def test_a_check_raise_is_allowed_by_default():
    game = table(THREE)
    play(game, "k 10 c")
    assert legal(game) == "f c 10 25 50"


def test_with_check_raise_off_a_raise_may_follow_a_call_but_not_a_check():
    game = table(THREE, check_raise=False)
    play(game, "k k 10")
    assert "after a check" in refusal(game, "10")
    game = table(THREE, check_raise=False)
    play(game, "k 10 10")
    assert legal(game) == "f c"
    play(game, "c 10 c")
    assert (turn(game), legal(game)) == (0, "f c 10 25 50")


def test_a_check_in_the_opening_round_does_not_bar_a_raise_in_the_closing_one():
    game = table(THREE, check_raise=False)
    play(game, "k k k - - - 10")
    assert legal(game) == "f c 10 25 50"


def test_a_draw_swaps_the_cards_named_and_only_the_count_is_public():
    game = table((f"{QUEENS} Qh Ac", KINGS))
    told = play(game, "k k -2d5h")
    assert game.view(0).seats[0].cards == ("Qc", "Qd", "9s", "Qh", "Ac")
    assert [each for each in told if isinstance(each.event, Drew)] == [(Drew(("Qh", "Ac")), 0)]
    assert game.view(1).seats[0].cards == (None,) * 5
    play(game, "-")
    assert [seat.drew for seat in game.view(None).seats] == [2, 0]


def test_every_discard_of_up_to_three_cards_is_offered():
    game = table(THREE)
    play(game, "k k k")
    assert len({frozenset(move.cards) for move in game.legal(0)}) == 1 + 5 + 10 + 10


@pytest.mark.parametrize(
    ("move", "why"),
    [("-QcQd9s5h", "at most 3"), ("-As", "no As"), ("-2d2d", "no 2d"), ("k", "It is the draw")],
)
def test_a_bad_discard_is_refused(move, why):
    game = table(THREE)
    play(game, "k k k")
    assert why in refusal(game, move)


def test_a_move_out_of_turn_or_of_the_wrong_kind_is_refused():
    game = table(THREE)
    moves = [(1, Check(), "not_your_turn"), (0, Discard(()), "illegal")]
    for seat, move, code in [*moves, (0, Choose("stud5"), "illegal")]:
        with pytest.raises(Refused) as refused:
            game.act(seat, move, NOW)
        assert refused.value.code == code
    assert game.legal(1) == ()


def test_closing_bets_start_with_the_last_raiser_but_the_draw_does_not():
    game = table(THREE)
    play(game, "k 10 25 f c")
    assert turn(game) == 1
    play(game, "- -")
    assert turn(game) == 2


@pytest.mark.parametrize(
    ("opening", "closing", "order"),
    [
        ("k k k", "k k k", [0, 1, 2]),
        ("k 10 c c", "k k k", [1, 2, 0]),
        ("k 10 c c", "10 10 c c", [2, 0, 1]),
        ("k k k", "k 10 f c", [1, 0]),
    ],
)
def test_all_who_are_in_show_and_the_called_player_is_first(opening, closing, order):
    game = table(THREE)
    play(game, f"{opening} - - - {closing}")
    view = game.view(None)
    assert [shown.seat for shown in view.shown] == order
    assert [None not in seat.cards for seat in view.seats] == [n in order for n in range(3)]


def test_the_last_player_in_wins_and_shows_nothing():
    game = table(THREE)
    play(game, "k k 50 f f")
    view = game.view(0)
    assert (cash(game), view.shown, view.seats[2].cards) == ([990, 990, 1020], (), (None,) * 5)


def test_between_hands_the_pot_is_paid_and_the_next_hand_forgets_the_cards():
    game = table(THREE)
    check_down(game)
    view = game.view(None)
    assert (game.stage, view.pot, cash(game)) == ("between", 0, [990, 1020, 990])
    assert view.seats[1].cards == tuple(KINGS.split())
    next_hand(game)
    view = game.view(None)
    assert (view.shown, view.shares) == ((), ())
    assert {card for seat in view.seats for card in seat.cards} == {None}


def test_a_kicker_decides_and_is_named():
    game = table(("Kh Ks Td 5c 2d", KINGS, RUNT))
    check_down(game)
    words = [shown.words for shown in game.view(None).shown]
    assert words == ["pair of kings, ten kicker", "pair of kings, nine kicker", "jack high"]
    assert cash(game) == [1020, 990, 990]


def test_suits_break_no_tie_and_the_odd_chip_goes_to_the_dealers_left():
    game = table((RUNT, KINGS, "Kh Ks 9d 5c 2s"), ante=1)
    check_down(game)
    assert cash(game) == [999, 1001, 1000]


def test_a_four_card_label_ends_with_the_players_own_draw():
    game = table(("3c 4d 4h 5s 6c", "Ah Kh 9h 2h 7s"))
    play(game, "k k")
    assert [game.view(seat).label for seat in (0, 1)] == ["outside_straight", "baby_flush"]
    play(game, "-")
    assert [game.view(seat).label for seat in (0, 1, None)] == ["pair", "baby_flush", None]


def test_a_player_out_of_time_checks_folds_or_stands_pat():
    game, defaults = table(THREE), []
    for move in ("10", "c", "c", "-"):
        defaults.append(game.default(turn(game)))
        play(game, move)
    assert [type(move).__name__ for move in defaults] == ["Check", "Fold", "Fold", "Discard"]
    assert defaults[-1].cards == ()


def test_a_player_bets_into_debt_and_there_are_no_side_pots():
    game = table(THREE, stacks=[1000, 10, 1000])
    play(game, "50 50 c c")
    assert (cash(game), game.view(None).pots) == ([890, -100, 890], ())
    told = check_down(game)
    assert cash(game) == [890, 230, 890]
    assert not any(getattr(event, "all_in", False) for event in events(told, object))


def test_reveal_all_opens_the_computers_cards_to_the_one_person_alone():
    game = table(THREE, lineup=Lineup((0, 1, 2), computers=(1, 2)), reveal_all=True)
    assert [" ".join(seat.cards) for seat in game.view(0).seats] == list(THREE)
    assert game.view(1).seats[2].cards == game.view(None).seats[2].cards == (None,) * 5
    game.reseat(Lineup((0, 1, 2), computers=(2,)), NOW)
    assert [seat.cards for seat in game.view(0).seats[1:]] == [(None,) * 5] * 2


@pytest.mark.parametrize(("reveal_all", "computers"), [(True, (2,)), (False, (1, 2))])
def test_cards_stay_hidden_with_two_people_or_with_reveal_all_off(reveal_all, computers):
    game = table(THREE, lineup=Lineup((0, 1, 2), computers=computers), reveal_all=reveal_all)
    assert game.view(0).seats[2].cards == (None,) * 5


@pytest.mark.parametrize(
    ("key", "least", "default", "most"),
    [
        ("seats", 2, 6, 8),
        ("starting_cash", 100, 1000, 1_000_000),
        ("ante", 1, 10, 100),
        ("max_raises", 1, 3, 10),
        ("min_bet", 5, 10, 50),
        ("medium_bet", 10, 25, 100),
        ("max_bet", 15, 50, 200),
        ("turn_seconds", 10, None, 300),
    ],
)
def test_each_setting_has_its_range_and_default(key, least, default, most):
    assert getattr(Settings(), key) == default
    lowest = {"min_bet": 5, "medium_bet": 10, "max_bet": 15}
    highest = {"min_bet": 50, "medium_bet": 100, "max_bet": 200}
    for bets, bound, beyond in ((lowest, least, least - 1), (highest, most, most + 1)):
        assert getattr(Settings.parse(bets | {key: bound}), key) == bound
        with pytest.raises(Refused, match=key):
            Settings.parse(bets | {key: beyond})


@pytest.mark.parametrize(
    "wanted", [{"min_bet": 25}, {"medium_bet": 50}, {"variant": "holdem_nl", "stakes": "debt"}]
)
def test_settings_that_conflict_are_refused(wanted):
    with pytest.raises(Refused, match="must be"):
        Settings.parse(wanted)
