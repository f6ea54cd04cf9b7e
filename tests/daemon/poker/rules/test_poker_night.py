"""From hand to hand: going broke, rebuys, sitting out, rising stakes and dealer's choice."""

import pytest
from msgspec.structs import replace

from cardd.games.game import Lineup
from cardd.poker.rules.game import Poker
from cardproto.base import Refused
from cardproto.games.poker import BoughtIn, Broke, Choose, Crowned, Settings
from tests.daemon.poker.rules.playing import (
    NOW,
    VARIANTS,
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

HANDS = ("Kc Kd 9h 5s 2c", "Qc Qd 9s 5h 2d", "Jc 8d 6h 4s 2h")


@pytest.mark.parametrize(("stack", "status"), [(19, "out"), (20, "in")])
def test_whoever_cannot_pay_the_next_ante_is_out(stack, status):
    game = table(HANDS, stacks=[1000, stack, 1000])
    assert events(check_down(game), Broke) == [Broke(1)] * (status == "out")
    next_hand(game)
    assert game.view(None).seats[1].status == status


def test_the_last_player_left_is_champion_and_a_rematch_starts_afresh():
    game = table(HANDS[:2], stacks=[1000, 15])
    assert events(play(game, "50 c - - k k"), Crowned) == [Crowned(0)]
    assert (game.stage, game.view(1).champion, cash(game)) == ("over", 0, [1060, -45])
    game.start(everyone(game), NOW)
    assert (game.view(1).champion, game.view(1).hand, cash(game)) == (None, 1, [990, 990])


def test_a_rebuy_pays_off_a_debt_and_counts_in_the_standings():
    game = table(HANDS[:2], stacks=[1000, 15], rebuys=True)
    play(game, "50 c - - k k")
    assert game.stage == "between"
    assert events(game.buy_in(1, NOW, rebuy=True), BoughtIn) == [BoughtIn(1, 1000)]
    assert (cash(game), game.result().standings) == ([1060, 955], (1060, -45))


def test_the_last_player_with_chips_is_champion_only_once_rebuys_are_off():
    game = table(HANDS[:2], stacks=[1000, 15], rebuys=True)
    check_down(game)
    with pytest.raises(Refused, match="waits for a rebuy"):
        next_hand(game)
    game.amend(replace(game.settings, rebuys=False))
    assert events(next_hand(game), Crowned) == [Crowned(0)]
    assert game.result().tallies == ({"championships": 1}, {})


@pytest.mark.parametrize(
    ("rebuys", "seat", "why"), [(False, 1, "does not allow"), (True, 2, "only when you are broke")]
)
def test_a_rebuy_needs_the_setting_and_an_empty_stack(rebuys, seat, why):
    game = table(HANDS, stacks=[1000, 15, 1000], rebuys=rebuys)
    check_down(game)
    with pytest.raises(Refused, match=why):
        game.buy_in(seat, NOW, rebuy=True)


def test_a_player_who_sits_out_pays_nothing_and_comes_back_at_the_next_hand():
    game = table(HANDS, lineup=Lineup((0, 1, 2), sitting_out=(1,)))
    seat = game.view(None).seats[1]
    assert (seat.status, seat.cash, seat.cards) == ("away", 1000, ())
    check_down(game)
    with pytest.raises(Refused, match="needs two players"):
        next_hand(game, sitting_out=(0, 1))
    next_hand(game)
    assert game.view(None).seats[1].status == "in"


def test_a_latecomer_gets_a_stack_at_the_next_hand():
    game = Poker(Settings(seats=3))
    game.start(Lineup((0, 1)), NOW)
    check_down(game)
    assert events(next_hand(game), BoughtIn) == [BoughtIn(2, 1000)]
    assert cash(game)[2] == 990


@pytest.mark.parametrize(
    ("variant", "first_pot", "bet"), [("draw", 30, 50), ("stud7", 30, 15), ("holdem", 35, 25)]
)
def test_the_stakes_rise_on_their_schedule(variant, first_pot, bet):
    game = table(variant=variant, rise_every=2)
    for scale in (1, 1, 2, 2, 3):
        assert (game.view(None).pot, legal(game).split()[-1]) == (
            first_pot * scale,
            f"{bet * scale}",
        )
        check_down(game)
        next_hand(game)


def test_at_dealers_choice_each_dealer_picks_before_any_card_or_chip_moves():
    game = table(variant="dealers_choice")
    for number, variant in enumerate(VARIANTS[:6]):
        view = game.view(None)
        assert (view.stage, view.pot, turn(game)) == ("choosing", 0, (number + 2) % 3)
        assert game.legal(view.dealer) == tuple(map(Choose, VARIANTS[:6]))
        assert "Choose the variant" in refusal(game, "k")
        game.act(view.dealer, Choose(variant), NOW)
        assert (game.view(None).variant, game.view(None).stage) == (variant, "betting")
        check_down(game)
        next_hand(game)


def test_the_statistics_count_only_what_everyone_saw():
    game = table(HANDS)
    play(game, "25 c f - - k k")
    shown = {"hands": 1, "showdowns": 1, "held_pair": 1}
    assert game.result().tallies == (
        shown | {"raises": 1, "net": 45, "pots_won": 1, "best_pot": 80, "showdowns_won": 1},
        shown | {"calls": 1, "net": -35, "showdowns_lost": 1},
        {"hands": 1, "folds": 1, "net": -10},
    )
