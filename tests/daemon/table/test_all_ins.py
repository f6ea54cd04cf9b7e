"""An all-in is run out a street at a time, and any hand can be gone through again."""

import pytest

from tests.sim.habits import finish_round, meekly, mover, next_round
from tests.sim.invariants import cards_in


def shoved(world, **settings):
    people = world.seat("poker", "Ada", "Bo", **{"variant": "holdem_nl", "seats": 2} | settings)
    for person in people:
        person.do("prefer", run_twice=True)
    for _ in people:
        (person := mover(people)).act(person.legal[-1])
    return people


@pytest.mark.parametrize(
    ("twice", "boards"), [(False, [0, 3, 4, 5, 5]), (True, [0, 3, 4, 5, 10, 10])]
)
def test_each_street_has_an_update_and_the_winner_comes_last(world, twice, boards):
    ada, _ = shoved(world, run_twice=twice)
    first = len(ada.all("update")) - 1
    assert 7 < world.until(lambda: ada.phase != "playing") < 10
    *run, last = ada.all("update")[first:]
    views = [each["view"] for each in (*run, last)]
    assert [len(view["board"]) + len(view["second_board"]) for view in views] == boards
    assert all(abs(sum(view["chances"]) - 100) <= 1 for view in views[:3])
    assert all(None not in seat["cards"] and not seat["cash"] for seat in views[-2]["seats"])
    assert not [e for each in run for e in each["events"] if e["event"] == "won"]
    assert (
        not any(each["view"]["shares"] or each["legal"] for each in run) and last["view"]["shares"]
    )


def test_at_instant_pace_it_is_one_update(world):
    assert shoved(world, pace="instant")[0].view["stage"] == "done"


def test_a_pause_holds_it_and_a_kill_does_not_change_its_cards(world):
    ada, bo = shoved(world)
    world.run(2.5)
    flop = ada.do("pause")["view"]["board"]
    world.run(60)
    world.restart()
    assert ada.rejoin()["view"]["board"] == bo.rejoin()["view"]["board"] == flop != []
    ada.do("pause", paused=False)
    world.until(lambda: ada.phase != "playing")
    assert ada.view["board"][:3] == flop


@pytest.mark.parametrize("variant", ["draw", "stud7_hilo", "holdem_nl", "deuce_triple"])
def test_an_earlier_hand_ends_as_it_did_and_shows_only_what_was_seen(world, variant):
    ada, *_ = people = world.seat("poker", *"ABC", variant=variant, seats=3, pace="instant")
    watcher, endings = world.client("W"), []
    watcher.join(ada.table, watch=True)
    for habit in (meekly, lambda _, legal: legal[0], meekly):
        finish_round(people, habit)
        endings.append([each.view for each in (ada, watcher)])
        next_round(people)
    listed = ada.do("ask_hands", skip=1)
    assert (listed["count"], [hand["number"] for hand in listed["hands"]]) == (3, [2, 1])
    assert sorted(listed["hands"][1]["cards"]) == sorted(endings[0][0]["seats"][0]["cards"])
    for number, views in enumerate(endings, start=1):
        for viewer, view in zip((ada, watcher), views, strict=True):
            steps = [each["view"] for each in viewer.do("ask_hand", number=number)["updates"]]
            assert len(steps) > 2 and steps[-1] == view
            assert set(cards_in(steps)) <= set(cards_in(view))
    assert "no hand 4" in ada.refusal("ask_hand", number=4)["message"]
