"""Patience and Heaps in a room: the clock, restarts, hints, par and the high scores."""

import msgspec
import pytest

from cardd.games.game import Score
from tests.sim.habits import play_along
from tests.sim.world import NOON, World
from tests.solitaire import ROW_BY_ROW


@pytest.fixture
def world():
    with World(seed=2, practice=True) as world:
        yield world


def lay(client, actions=ROW_BY_ROW):
    for action in actions:
        client.act(msgspec.to_builtins(action))


def entries(client, board="normal"):
    return client.do("ask_scores", game="patience", board=board)["entries"]


@pytest.mark.parametrize("cleanly", [True, False])
def test_the_time_that_the_daemon_was_down_does_not_count(world, cleanly):
    (ada,) = world.seat("patience", "Ada")
    world.run(60)
    lay(ada, ROW_BY_ROW[:7])
    view = ada.view
    world.restart(cleanly=cleanly, down_s=2 * 3600)
    ada.rejoin()
    world.until(lambda: ada.legal)
    assert ada.view == view
    lay(ada, ROW_BY_ROW[7:])
    assert ada.view["time_ms"] == entries(ada)[0]["time_ms"] == pytest.approx(60_000, abs=5)


def test_heaps_survives_a_restart_with_its_turn_clock_stopped(world):
    ada, bo = world.seat("heaps", "Ada", "Bo", turn_seconds=30)
    ada.act()
    view = bo.view
    world.restart(down_s=3600)
    ada.rejoin(), bo.rejoin()
    world.run(20)
    assert (bo.view, bool(bo.legal), bo.events("timed_out")) == (view, True, [])


def test_the_daemons_clock_ends_the_game(world):
    (ada,) = world.seat("patience", "Ada")
    assert world.until(lambda: ada.phase == "over") == pytest.approx(20 * 60, abs=0.01)


@pytest.mark.parametrize(
    ("game", "action"),
    [
        ("patience", {"do": "place", "row": 5, "column": 0}),
        ("patience", {"do": "swap", "a": [0, 0], "b": [0, 1]}),
        ("heaps", {"do": "take", "heap": 0, "count": 0}),
        ("heaps", {"do": "take", "heap": 4, "count": 1}),
    ],
)
def test_a_bad_move_on_the_wire_is_refused_and_play_goes_on(world, game, action):
    (ada,) = world.seat(game, "Ada")
    before = ada.update
    assert ada.refusal("act", seq=ada.seq, action=action)["code"] in ("illegal", "bad_action")
    assert ada.update is before and ada.act()["seq"] > before["seq"]


def test_a_move_on_another_grid_makes_no_move_stale(world):
    ada, bo = world.seat("patience", "Ada", "Bo", seats=2)
    seq = ada.seq
    lay(bo, ROW_BY_ROW[:3])
    assert ada.do("act", seq=seq, action=ada.legal[0])["view"]["seats"][0]["placed"] == 1


def test_a_room_shares_its_high_scores_and_each_is_shown_their_own_new_entry(world):
    ada, bo = world.seat("patience", "Ada", "Bo", seats=3, pace="instant")
    lay(bo)
    world.run(5)
    lay(ada)
    assert [(each["name"], each["new"]) for each in entries(ada)] == [("Bo", False), ("Ada", True)]
    assert entries(ada, "extended") == []


def test_only_the_best_300_are_kept(world):
    for points in range(100, 400):
        world.store.scores.add("patience", Score(0, "normal", points, 1), "Bo", NOON, str(points))
    (ada,) = world.seat("patience", "Ada")
    lay(ada)
    assert [each["points"] for each in entries(ada)] == list(range(399, 99, -1))


def test_a_hint_or_a_seed_keeps_one_game_out_of_the_high_scores(world):
    (bo,) = world.seat("patience", "Bo", seed=4)
    lay(bo)
    (ada,) = world.seat("patience", "Ada")
    ada.do("advise")
    world.restart()
    ada.rejoin()
    world.until(lambda: ada.legal)
    lay(ada)
    assert entries(ada) == []
    ada.ready()
    lay(ada)
    assert [each["name"] for each in entries(ada)] == ["Ada"]


def test_par_is_what_following_every_hint_scores(world):
    (ada,) = world.seat("patience", "Ada", mode="extended")
    assert ada.refusal("ask_par")["code"] == "not_now"
    while ada.legal:
        ada.act(ada.do("advise")["action"])
    assert ada.do("ask_par")["score"] == ada.view["score"]


def test_six_seats_play_an_extended_duel_to_its_end(world):
    (ada,) = world.seat("patience", "Ada", seats=6, mode="extended", skill="easy")
    play_along(ada)
    world.until(lambda: ada.phase == "over")
    scores = [seat["score"] for seat in ada.view["seats"]]
    assert [scores[seat] for seat in ada.view["winners"]] == [max(scores)]


def test_a_high_score_goes_by_its_persons_present_name(world):
    (ada,) = world.seat("patience", "Ada")
    world.seat("heaps", "Bo")
    ada.do("rename_person", name="Ada", to="Adele")
    lay(ada)
    assert [each["name"] for each in entries(ada)] == ["Adele"]
    world.room.change_people(lambda: world.room.people.deeds.merge("Adele", "Bo"))
    assert [each["name"] for each in entries(ada)] == ["Bo"]
