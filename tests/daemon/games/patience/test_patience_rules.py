from itertools import permutations
from random import Random

import pytest
from msgspec.structs import replace

from cardd.games.game import Lineup
from cardd.games.patience.rules import Patience
from cardproto.base import Refused
from cardproto.cards import DECK
from cardproto.games.patience import POINTS, Finish, Finished, Place, Settings, Swap
from cardproto.games.patience.grid import hand, put
from tests.solitaire import NINETY_TWO, ROW_BY_ROW, at, dealt, play, stacked

MINUTE = 60_000
CORNERS = Swap((0, 0), (4, 4))


@pytest.mark.parametrize(
    ("cards", "name", "points"),
    [
        ("As Ks Qs Js Ts", "royal_flush", 50),
        ("Ah 2h 3h 4h 5h", "straight_flush", 30),
        ("9c Kc Qc Jc Tc", "straight_flush", 30),
        ("7s 7h 7d 7c 2s", "four_of_a_kind", 16),
        ("As Kh Qs Js Ts", "straight", 12),
        ("As 2h 3s 4s 5s", "straight", 12),
        ("7s 7h 7d 2c 2s", "full_house", 10),
        ("7s 7h 7d 3c 2s", "three_of_a_kind", 6),
        ("Qd Kd Ad 2d 3d", "flush", 5),
        ("7s 7h 3d 3c 2s", "two_pair", 3),
        ("7s 7h 4d 3c 2s", "pair", 1),
        ("Qs Kh Ad 2c 3s", "nothing", 0),
        ("7s 7h 7d 7c -", "four_of_a_kind", 16),
        ("7s 7h 7d - -", "three_of_a_kind", 6),
        ("7s 7h 3d 3c -", "two_pair", 3),
        ("7s 7h - - -", "pair", 1),
        ("As Ks Qs Js -", "nothing", 0),
    ],
)
def test_a_line_scores_the_same_in_any_order(cards, name, points):
    line = [None if card == "-" else card for card in cards.split()]
    assert {hand(order) for order in permutations(line)} == {name}
    assert POINTS[name] == points


def test_the_example_grid_scores_92_and_ends_the_normal_game():
    game = play(stacked(NINETY_TWO), ROW_BY_ROW, ms=5000)
    view = game.view(0)
    assert (view.score, view.time_ms, game.stage, game.legal(0)) == (92, 5000, "over", ())
    assert [(each.board, each.points) for each in game.result().scores] == [("normal", 92)]


def test_the_first_card_goes_anywhere_and_the_next_touches_by_a_side_or_a_corner():
    game = dealt()
    assert len(game.legal(0)) == 25
    assert play(game, [Place(0, 4)]).legal(0) == (Place(0, 3), Place(1, 3), Place(1, 4))


def test_the_extended_total_is_each_parts_grid_less_the_swaps():
    game = play(stacked([*NINETY_TWO, "6h", "8s", "8d", "9s", "Td"], mode="extended"), ROW_BY_ROW)
    assert (game.view(0).part, game.view(0).parts, len(game.view(0).seen)) == (2, (92,), 25)
    play(game, [CORNERS, CORNERS, Finish()])
    assert [row[5] for row in game.view(0).grid] == ["6h", "8s", "8d", "9s", "Td"]
    # The eight of spades breaks the bottom row's straight, and nothing else.
    view = play(game, [Swap((4, 4), (1, 5)), Finish()]).view(0)
    assert (view.parts, view.score, game.stage) == ((92, 92, 80), 92 + 92 + 80 - 3, "over")


@pytest.mark.parametrize(
    ("mode", "before", "action", "cause"),
    [
        ("normal", [Place(0, 0)], Place(0, 0), "already holds"),
        ("normal", [Place(0, 0)], Place(2, 0), "must touch"),
        ("normal", ROW_BY_ROW[:2], Swap((0, 0), (0, 1)), "only in parts two and three"),
        ("normal", [], Finish(), "Place all 25"),
        ("normal", ROW_BY_ROW, Place(0, 0), "has ended"),
        ("extended", ROW_BY_ROW, Place(0, 0), "Every card is placed"),
        ("extended", ROW_BY_ROW, Swap((1, 1), (1, 1)), "two different"),
        ("extended", ROW_BY_ROW, Swap((0, 0), (0, 5)), "only in part three"),
        ("extended", [*ROW_BY_ROW, *[CORNERS] * 20], CORNERS, "All 20 swaps"),
        ("extended", [*ROW_BY_ROW, CORNERS, Finish(), *[CORNERS] * 20], CORNERS, "All 20 swaps"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(mode, before, action, cause):
    game = play(dealt(mode=mode), before)
    saved = game.snapshot()
    with pytest.raises(Refused, match=cause):
        game.act(0, action, at())
    assert game.snapshot() == saved


@pytest.mark.parametrize(
    ("mode", "placed", "minutes", "score"),
    [("normal", 5, 20, 50), ("extended", 5, 60, 50), ("extended", 25, 60, 184)],
)
def test_when_time_runs_out_parts_not_reached_score_nothing(mode, placed, minutes, score):
    game = play(stacked(NINETY_TWO, mode=mode), ROW_BY_ROW[:placed])
    assert (game.alarm_ms, game.wake(at(minutes * MINUTE - 1))) == (minutes * MINUTE, [])
    assert game.wake(at(minutes * MINUTE + 40))[0].event == Finished(0, out_of_time=True)
    view = game.view(0)
    assert (game.stage, view.score, view.time_ms) == ("over", score, minutes * MINUTE)


def test_a_duel_deals_the_same_cards_and_the_quicker_wins_a_tie():
    game = dealt(seats=3)
    for seat, ms in enumerate((9000, 7000, 8000)):
        assert game.stage == "playing"
        play(game, ROW_BY_ROW, seat, ms)
    assert len({standing.grid for standing in game.view(0).seats}) == 1
    assert game.view(None).winners == (1,)


def test_nobody_learns_a_coming_card_from_a_faster_seat():
    views = []
    for rest in (NINETY_TWO[3:], NINETY_TWO[:2:-1]):
        game = play(stacked([*NINETY_TWO[:3], *rest], seats=2), ROW_BY_ROW[:2])
        told = [each for action in ROW_BY_ROW for each in game.act(1, action, at())]
        views.append((game.view(0), game.view(None), [t for t in told if t.audience != 1]))
    assert views[0] == views[1]
    assert game.view(1).seats[0].grid == game.view(0).grid


def test_a_rerun_has_the_same_cards_and_is_offered_only_at_the_end():
    game = dealt(3, seats=2)
    assert play(game, ROW_BY_ROW).rerun() is None
    assert play(play(game, ROW_BY_ROW, 1).rerun(), ROW_BY_ROW).view(0).grid == game.view(0).grid


@pytest.mark.parametrize("seed", range(4))
def test_every_position_can_be_saved_and_resumed_from_its_view(seed):
    game, rng = dealt(seed, mode="extended"), Random(seed)
    while game.stage == "playing":
        game.act(0, rng.choice(game.legal(0)), at())
        view = game.view(0)
        assert Patience.restore(game.settings, game.snapshot()).view(0) == view
        resumed = Patience.resume(game.settings, view, 0, at(seed=99))
        assert (resumed.view(0), resumed.legal(0)) == (view, game.legal(0))


def test_resuming_deals_the_unseen_cards_afresh():
    view = play(dealt(), ROW_BY_ROW[:9]).view(0)
    ends = [
        play(Patience.resume(Settings(), view, 0, at(seed=seed)), ROW_BY_ROW[9:]).view(0).seen
        for seed in (1, 2)
    ]
    assert ends[0][:10] == ends[1][:10] == view.seen and ends[0] != ends[1]
    assert len(set(ends[0])) == 25


_EARLY = play(stacked(DECK), ROW_BY_ROW[:2]).view(0)


@pytest.mark.parametrize(
    "change",
    [
        {"score": 500},
        {"part": 2},
        {"part": 0},
        {"swaps": 1},
        {"parts": (50,)},
        {"grid": ()},
        {"seen": ()},
        {"seen": (*DECK[:2], DECK[0])},
        {"grid": put(_EARLY.grid, (0, 1), "As")},
        {"grid": put(put(_EARLY.grid, (0, 1), None), (0, 4), DECK[1])},
    ],
)
def test_a_position_that_no_game_reaches_is_refused(change):
    with pytest.raises(Refused) as refused:
        Patience.resume(Settings(), replace(_EARLY, **change), 0, at())
    assert refused.value.code == "bad_position"


def test_an_empty_seat_takes_no_part():
    game = Patience(Settings(seats=3))
    game.start(Lineup((0, 2)), at())
    assert (game.movers(), game.view(0).seats[1]) == ([0, 2], None)
