"""Faults of the daemon's own, and nonsense from clients, harm nobody else."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardd.games import make_computer, rules
from cardproto.games import GAMES, spec
from cardproto.requests import REQUESTS
from tests.sim import invariants
from tests.sim.habits import finish_round, meekly, mover, next_round, play_along
from tests.sim.world import World


def broken(*_):
    raise RuntimeError("As Ks")


def break_after_acting(monkeypatch, game):
    act = rules(game).act
    monkeypatch.setattr(rules(game), "act", lambda *args: broken(act(*args)))


def test_a_fault_halfway_through_a_move_is_undone_and_the_player_is_told(world, monkeypatch):
    people = world.seat("poker", "Ada", "Bo", seats=2)
    person = mover(people)
    view = person.view
    with monkeypatch.context() as patch:
        break_after_acting(patch, "poker")
        person.say("act", id=9, seq=person.seq, action={"do": "raise", "by": 50})
    (error,) = person.all("error")
    assert (error["code"], error["id"], person.view) == ("fault", 9, view)
    assert "As Ks" not in error["message"]
    assert len(world.take_faults()) == 1
    finish_round(people)


def test_repeated_faults_void_the_hand_and_refund_it(world, monkeypatch):
    ada, _ = people = world.seat("poker", "Ada", "Bo", seats=2, pace="instant")
    finish_round(people)
    seats = ada.view["seats"]
    next_round(people)
    break_after_acting(monkeypatch, "poker")
    for _ in range(3):
        person = mover(people)
        person.say("act", seq=person.seq, action=person.legal[0])
    assert len(world.take_faults()) == 3
    assert (ada.phase, ada.view["seats"]) == ("between", seats)
    assert ada.told("void")


@pytest.mark.parametrize("method", ["act", "view", "legal", "movers", "snapshot"])
def test_a_table_whose_rules_are_broken_harms_no_other(world, monkeypatch, method):
    (ada,), (bo,) = world.seat("heaps", "Ada"), world.seat("patience", "Bo")
    monkeypatch.setattr(rules("heaps"), method, broken)
    play_along(ada, ready=("waiting", "over"))
    play_along(bo, think_s=1)
    world.until(lambda: bo.phase == "over")
    assert world.take_faults()
    assert not bo.all("error")
    assert "fault" in ada.all("left")[0]["message"]


@pytest.mark.parametrize("slow", [False, True])
def test_a_computer_that_fails_makes_the_default_move(world, monkeypatch, slow):
    kind = type(make_computer("heaps", spec("heaps").settings(), 1, "fair", "normal", world.rng))
    monkeypatch.setattr(kind, "slow", slow)
    monkeypatch.setattr(kind, "choose", broken)
    (ada,) = world.seat("heaps", "Ada")
    finish_round([ada])
    assert world.take_faults() and ada.phase == "over"


def test_a_slow_computer_holds_up_no_other_table(world, monkeypatch):
    kind = type(make_computer("heaps", spec("heaps").settings(), 1, "fair", "normal", world.rng))
    monkeypatch.setattr(kind, "slow", True)
    world.slow_s = 30
    (ada,), (bo,) = world.seat("heaps", "Ada"), world.seat("patience", "Bo")
    ada.act()
    finish_round([bo])
    assert not ada.legal
    assert world.until(lambda: ada.legal) == pytest.approx(30, abs=1)


SCRAPS = st.sampled_from(
    [None, True, -1, 0, 1, 2, 5, 25, 2**53, 10**30, 0.5, "", "As", "poker", "\0'\";", [], {}]
) | st.sampled_from([["As"], ["As", "As"], [0, 0], [4, 5], [[]], {"seats": 0}, {"seats": 2}])


def shapes(kinds, tag):
    return st.one_of(
        st.fixed_dictionaries(
            {tag: st.just(name)}, optional=dict.fromkeys(kind.__struct_fields__, SCRAPS)
        )
        for name, kind in kinds.items()
    )


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=5)
@given(data=st.data())
def test_nonsense_is_answered_and_spoils_nothing(game, data):
    acts = shapes(spec(game).action_kinds, "do").map(lambda move: {"type": "act", "action": move})
    with World() as world:
        ada, _ = people = world.seat(game, "Ada", "Bo", seats=2, pace="instant")
        (other,) = world.seat("heaps", "Cy")
        heard = len(other.heard)
        for request in data.draw(st.lists(acts | shapes(REQUESTS, "type"), min_size=20)):
            person = world.rng.choice(people)
            request = {"seq": person.seq, **request, "id": f"tag {len(person.heard)}"}
            person.link.write(json.dumps(request).encode())
            world.run(0.3)
            if request["type"] == "act":
                assert request["id"] in [m.get("id", m.get("acted")) for m in person.heard]
            if person.legal:
                person.say("act", seq=person.seq, action=meekly(person, person.legal))
        invariants.replay_equals_live_play(world)
        assert len(other.heard) == heard
        assert all(error["code"] != "fault" for error in ada.all("error"))
