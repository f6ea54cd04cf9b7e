from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from cardd.games.chance import SeededChance
from cardd.games.speed.rules import Speed
from cardproto.base import Refused
from cardproto.cards import DECK
from cardproto.games import speed
from cardproto.games.speed import SPEC, Fill, Play, Settings, View
from tests.speed_games import BOTH, at, dead_position, laid_out, random_steps


def events(told):
    return [item.event for item in told]


def refusal(game, seat, move):
    before = game.snapshot()
    with pytest.raises(Refused) as caught:
        game.act(seat, move, at(10))
    assert game.snapshot() == before
    return caught.value.code


def test_moves_and_view_have_the_promised_wire_form():
    assert SPEC.action({"do": "play", "card": "5h", "pile": 0, "on": "4s"}) == Play("5h", 0, "4s")
    assert SPEC.action({"do": "fill", "card": "5h", "stack": 2}) == Fill("5h", 2)
    assert msgspec.to_builtins(Speed(Settings()).view(0))["piles"] == (None, None)


@pytest.mark.parametrize(
    "bad", [{"best_of": 2}, {"best_of": True}, {"lag_cap_ms": 251}, {"stall_seconds": 0}]
)
def test_a_setting_out_of_bounds_is_refused_by_name(bad):
    with pytest.raises(Refused, match=next(iter(bad))):
        Settings.parse(bad)


@pytest.mark.parametrize(("pace", "countdown_ms"), [("normal", 3000), ("instant", 0)])
def test_the_deal_is_five_stacks_and_eleven_and_a_countdown_to_the_first_flip(pace, countdown_ms):
    game = Speed(Settings(pace=pace))
    game.start(BOTH, at(500))
    view = game.view(0)
    assert [(hand.sizes, hand.side) for hand in view.seats] == [((1, 2, 3, 4, 5), 11)] * 2
    assert (view.piles, game.legal(0), game.alarm_ms) == ((None, None), (), 500 + countdown_ms)
    assert refusal(game, 0, Play(view.seats[0].tops[0], 0, "2c")) == "illegal"
    assert game.wake(at(game.alarm_ms - 1)) == []
    flipped = events(game.wake(at(game.alarm_ms)))[0]
    assert flipped.cards == game.view(0).piles
    assert [hand.side for hand in game.view(0).seats] == [10, 10]


def test_a_card_goes_one_rank_up_or_down_and_ace_and_king_are_neighbours():
    game = laid_out("Kh, 2d, Ad, 6c, 8s", "9c", "As, 7h")
    assert set(game.legal(0)) == {
        *(Play(card, 0, "As") for card in ("Kh", "2d")),
        *(Play(card, 1, "7h") for card in ("6c", "8s")),
    }
    assert refusal(game, 0, Play("Ad", 0, "As")) == "illegal"


def test_a_play_turns_up_the_card_beneath():
    game = laid_out(", Jd 5h", "9c", "4s, 8h")
    assert events(game.act(0, Play("5h", 0, "4s"), at(1))) == [speed.Played(0, "5h", 1, 0, "Jd")]
    assert game.view(1).piles == ("5h", "8h")


def test_a_buried_card_and_the_other_players_card_are_refused_alike():
    game = laid_out(", 5h Jd", "5c", "4s, 8h")
    assert {refusal(game, 0, Play(card, 0, "4s")) for card in ("5h", "5c", "5d")} == {"illegal"}


def test_the_second_to_a_pile_is_beaten_and_loses_nothing():
    game = laid_out("5h, Qc", "3c, Qd", "4s, 8h")
    game.act(1, Play("3c", 0, "4s"), at(1))
    assert refusal(game, 0, Play("5h", 0, "4s")) == "beaten"
    assert game.place(Play("5h", 0, "4s")) == game.place(Play("3c", 0, "4s"))


def test_play_on_the_other_pile_spoils_nothing():
    game = laid_out("5h, Qc", "9c, Qd", "4s, 8h")
    game.act(1, Play("9c", 1, "8h"), at(1))
    game.act(0, Play("5h", 0, "4s"), at(1))
    assert game.view(0).piles == ("5h", "9c")


def test_a_gap_is_filled_only_from_a_stack_of_two_or_more():
    game = laid_out("Qc, 9d Qh", "5c", "4s, 2h")
    assert refusal(game, 0, Fill("Qc", 2)) == refusal(game, 0, Fill("Qh", 0)) == "illegal"
    game.act(0, Fill("Qh", 4), at(1))
    assert game.view(0).seats[0].tops == ("Qc", "9d", None, None, "Qh")


def test_a_countdown_starts_when_nobody_can_play_and_a_fill_that_finds_a_play_cancels_it():
    game = laid_out("5h, , 6d Qs Qh", "Qd", "4s, 2h")
    assert events(game.act(0, Play("5h", 0, "4s"), at(100)))[1:] == [speed.Counting("stuck")]
    game.act(0, Fill("Qh", 0), at(900))
    assert game.alarm_ms == 3100
    assert events(game.act(0, Fill("Qs", 1), at(1500)))[1:] == [speed.Cancelled()]
    assert (game.view(0).countdown, game.alarm_ms) == (None, 16_500)


def test_nobody_can_hold_the_game_hostage_even_at_instant_pace():
    game = laid_out("5h, Qc", "9d", "4s, 2h", stall_seconds=7, pace="instant")
    assert game.alarm_ms == 7000
    assert events(game.wake(at(7000))) == [speed.Counting("idle")]
    assert events(game.wake(at(7000)))[0] == speed.Flipped(("Kc", "Kd"))


def test_a_move_cancels_the_idle_countdown():
    game = laid_out("5h, 6c", "9d", "4s, 2h")
    game.wake(at(15_000))
    assert speed.Cancelled() in events(game.act(0, Play("5h", 0, "4s"), at(16_000)))


def test_a_buried_neighbour_gets_the_centre_shuffled_and_an_odd_card_flips_alone():
    game = laid_out("5h", "5d", "4s 9c, 9d", sides=("", ""))
    assert events(game.wake(at(3000)))[0] == speed.Shuffled()
    assert [hand.side for hand in game.view(0).seats] == [1, 0]
    right, (odd,) = game.view(0).piles[1], game.view(0).shuffled
    while game.view(0).flips == 2:
        game.wake(at(game.alarm_ms))
    assert game.view(0).piles == (odd, right)


def test_the_dead_position_ends_in_a_draw():
    game = Speed.resume(Settings(), dead_position().view(0), 0, at(0))
    assert events(game.wake(at(game.alarm_ms))) == [speed.Finished(None)]
    assert (game.stage, game.view(0).outcome.ending, game.view(0).champion) == (
        "over",
        "dead",
        None,
    )


def test_in_a_dead_position_fewer_cards_win():
    game = laid_out("5h, 5c", "5d", "9c, 9d", sides=("", ""))
    game.wake(at(3000))
    assert game.view(0).champion == 1


def test_the_first_out_wins_and_a_move_behind_it_is_beaten():
    game = laid_out("5h", "9d", "4s, 8h")
    game.act(0, Play("5h", 0, "4s"), at(950, held_ms=50))
    assert game.view(0).outcome == speed.Outcome(0, "out", 900)
    assert (game.stage, game.alarm_ms, game.result().standings) == ("over", None, (1, 0))
    assert refusal(game, 1, Play("9d", 1, "8h")) == "beaten"


def test_a_reaction_runs_from_the_opening_to_the_referees_stamp_and_a_run_counts_once():
    game = laid_out("6h, 7h, Qc", "5d, Qd", "4s, 9h")
    game.act(1, Play("5d", 0, "4s"), at(1000))
    game.act(0, Play("6h", 0, "5d"), at(1520, held_ms=120))
    game.act(0, Play("7h", 0, "6h"), at(1560))
    hand = game.view(0).seats[0]
    assert (hand.reactions, hand.mean_reaction_ms, hand.quickest_ms) == (1, 400, 400)


@pytest.mark.parametrize("best_of", [1, 3, 5])
def test_a_match_ends_as_soon_as_it_is_decided(best_of):
    for seed in range(8):
        game = Speed(Settings(best_of=best_of))
        list(random_steps(game, Random(seed), SeededChance(seed)))
        view = game.view(0)
        assert view.seats[view.champion].wins == best_of // 2 + 1
        game.start(BOTH, at(10**6))
        assert (game.view(0).round, game.view(0).seats[view.champion].wins) == (1, 0)


def test_a_claim_takes_the_whole_match_whatever_the_score():
    game = laid_out("5h", "9d", "4s, 8h", best_of=5)
    game.act(0, Play("5h", 0, "4s"), at(1))
    game.forfeit(0, at(2))
    assert (game.stage, game.view(0).champion) == ("over", 1)


@pytest.mark.parametrize("seed", range(6))
def test_every_position_keeps_its_cards_and_restores_and_resumes(seed):
    game = Speed(Settings(best_of=3))
    for ms in random_steps(game, Random(seed), SeededChance(seed)):
        view = msgspec.json.decode(msgspec.json.encode(game.view(0)), type=View)
        resumed = Speed.resume(game.settings, view, 0, at(ms))
        for each in (game, resumed):
            heaps = [heap for side in each.state.sides for heap in (*side.stacks, side.side)]
            cards = [card for heap in (*heaps, *each.state.centre) for card in heap]
            assert sorted(cards) == sorted(DECK)
        # The resumed game has other cards face down, so this also shows that none of them leaks.
        assert (resumed.view(0), resumed.legal(0)) == (view, game.legal(0))
        assert Speed.restore(game.settings, game.snapshot()).state == game.state


def test_a_resumed_game_keeps_a_shuffled_centre_in_the_side_piles():
    game = dead_position()
    stack, pile = game.state.sides[0].stacks[1], game.state.centre[0]
    stack[0], pile[0] = pile[0], stack[0]
    game.wake(at(3000))
    resumed = Speed.resume(game.settings, game.view(0), 0, at(3000))
    assert len(game.view(0).shuffled) == 24
    assert resumed.view(0) == game.view(0)


def changed_hand(view, **changes):
    return replace(view, seats=(replace(view.seats[0], **changes), view.seats[1]))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda view: changed_hand(view, tops=view.seats[1].tops),
        lambda view: changed_hand(view, sizes=(1, 2, 3, 4, 2**50)),
        lambda view: changed_hand(view, tops=(None, *view.seats[0].tops[1:])),
        lambda view: changed_hand(view, side=1),
        lambda view: changed_hand(view, wins=1),
        lambda view: replace(view, piles=("5c", "5d")),
        lambda view: replace(view, due_ms=None),
        lambda view: replace(view, due_ms=10**9),
        lambda view: replace(view, countdown=None),
        lambda view: replace(view, round=2),
        lambda view: replace(view, flips=0),
        lambda view: replace(view, over=True),
    ],
)
def test_a_position_that_no_game_reaches_is_refused(spoil):
    with pytest.raises(Refused) as caught:
        Speed.resume(Settings(), spoil(dead_position().view(0)), 0, at(0))
    assert caught.value.code == "bad_position"
