"""What sets each of the newer variants apart."""

import pytest

from cardd.poker.rules.results import read_record
from cardproto.base import Refused
from cardproto.games.poker import Discard
from cardproto.hands import VARIANTS, judging
from tests.daemon.poker.rules.playing import NOW, cash, check_down, play, random_hand, table, turn


@pytest.mark.parametrize(
    ("variant", "better", "worse", "board"),
    [
        ("omaha_pl", "2c 2d 7s 8s", "Ah Kd 9c 4d", "Qh Jh 6h 3h 5c"),
        ("omaha_pl", "2h 4h 7s 8s", "Qc Qd Js Jc", "Qh 9h 6h 3d 5c"),
        ("short_deck", "6h 7h", "Kc Kd", "Kh Qh Qd 9h 8c"),
        ("short_deck", "As 6d", "Kc Kd", "7h 8h 9d Qs Jc"),
        ("razz", "Ac 2c 3c 4c 5c Kd Ks", "Ad 2d 3d 4d 6d 7d 8d", ""),
        ("razz", "Kc Qc Jc Tc 9d 9h 9s", "Ad Ah 2d 2h 3d 3h 4d", ""),
        ("deuce_triple", "7c 5d 4c 3c 2c", "6d 5c 4d 3d 2d", ""),
        ("deuce_single", "Kc Qd Jc Tc 8c", "Ad 5c 4d 3d 2d", ""),
        ("deuce_single", "2c 2d 4c 5c 7c", "7h 5h 4h 3h 2h", ""),
        ("badugi", "Kc Qd Jh Ts", "Ac 2d 3h 4h", ""),
        ("badugi", "Ac 2d 3h 3s", "As 2c 4d 4h", ""),
    ],
)
def test_each_game_ranks_hands_its_own_way(variant, better, worse, board):
    powers = [
        judging.power(VARIANTS[variant], each.split(), board.split()) for each in (better, worse)
    ]
    assert powers[0] > powers[1]


def test_in_razz_the_highest_card_brings_in_and_an_ace_is_low():
    for seed in range(40):
        view = next(random_hand(seed, "razz", stakes="debt")).view(None)
        ranks = ["A23456789TJQK".index(seat.cards[2][0]) for seat in view.seats]
        assert ranks[view.turn] == max(ranks)


def test_eight_who_stay_to_the_end_in_stud_share_the_last_card():
    game = table(stacks=[1000] * 8, variant="stud7")
    check_down(game)
    view = game.view(None)
    assert (len(view.board), {len(hand) for hand in game.state.hand.cards}) == (1, {6})
    assert sum(cash(game)) == 8000


def test_when_the_stock_runs_out_the_discards_come_back_but_never_the_drawers_own():
    game, draws = table(stacks=[1000] * 6, variant="deuce_triple"), 0
    while game.stage == "playing":
        seat = turn(game)
        view = game.view(seat)
        if view.stage == "drawing":
            thrown = view.seats[seat].cards
            game.act(seat, Discard(thrown), NOW)
            held = [card for cards in game.state.hand.cards for card in cards]
            assert len(set(held)) == 30 and not set(thrown) & set(game.state.hand.cards[seat])
            draws += 1
        else:
            play(game, "c" if view.owed else "k")
    assert draws == 18


def test_after_the_hand_a_player_shows_any_of_their_own_cards_to_everyone():
    game = table(("Ac Kd", "7h 2s"), variant="holdem_nl")
    with pytest.raises(Refused, match="once the hand is over"):
        game.reveal(1, ["7h"])
    play(game, "50 f")
    with pytest.raises(Refused, match="no Ac"):
        game.reveal(1, ["Ac"])
    game.reveal(1, ["7h"])
    assert game.view(0).seats[1].cards == ("7h", None)
    assert read_record(game.result().record).revealed == {1: ("7h",)}
