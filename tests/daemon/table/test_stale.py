"""A request that names the update its sender saw never acts on a later state of the table."""

import pytest

from tests.sim.habits import finish_round, next_round

CASH = {"variant": "holdem_nl", "seats": 3, "fill": False, "pace": "instant", "rebuys": True}


def friends(world, **settings):
    people = world.seat("poker", "Ada", "Bo", start=False, **CASH | settings)
    people[0].ready(now=True)
    return people


def is_stale(client, kind, seq, **fields):
    return client.refusal(kind, seq=seq, **fields)["code"] == "stale"


@pytest.mark.parametrize("format", ["cash", "tournament"])
def test_a_late_next_hand_does_not_take_the_results_off_the_screens(world, format):
    ada, bo = people = friends(world, format=format)
    finish_round(people)
    saw = ada.seq
    ada.do("finish")
    world.run(30)
    assert is_stale(ada, "ready", saw) and bo.phase == "over"
    ada.ready(seq=ada.seq)
    bo.ready(seq=bo.seq)
    assert bo.phase != "over"


def test_chat_and_other_players_moves_make_nothing_stale(world):
    ada, bo = people = friends(world)
    saw = ada.seq
    finish_round(people)
    between = ada.seq
    bo.do("chat", text="Nice hand", seq=saw)
    bo.ready(seq=between)
    ada.ready(seq=between)
    assert ada.phase == "playing"
    ada.do("finish", seq=saw)
    assert ada.last_hand


def test_cards_are_not_shown_for_a_press_from_the_hand_before(world):
    ada, _ = people = friends(world)
    saw, cards = ada.seq, ada.view["seats"][0]["cards"]
    finish_round(people, lambda _, legal: legal[0])
    assert is_stale(ada, "show", saw, cards=cards)


def test_remove_does_not_hit_whoever_has_since_taken_the_seat(world):
    ada, bo = world.seat("poker", "Ada", "Bo", start=False, **CASH)
    saw = ada.seq
    bo.do("leave")
    world.client("Cy").join(ada.table)
    assert is_stale(ada, "remove", saw, seat=1) and ada.players[1]["name"] == "Cy"


def test_a_double_tap_adds_one_computer_and_buys_once(world):
    ada, _ = people = friends(world, seats=6)
    saw = ada.seq
    ada.do("add_computer", seq=saw)
    assert is_stale(ada, "add_computer", saw)
    finish_round(people)
    ada.do("correct", seat=0, stack=100)
    saw = ada.seq
    ada.do("rebuy", amount=50, seq=saw)
    assert is_stale(ada, "rebuy", saw, amount=50) and ada.view["seats"][0]["cash"] == 150


def test_leave_pressed_at_the_results_does_not_give_up_a_seat_in_the_rematch(world):
    ada, _ = people = world.seat("heaps", "Ada", "Bo", pace="instant")
    finish_round(people)
    saw = ada.seq
    next_round(people)
    assert is_stale(ada, "leave", saw) and ada.phase == "playing"


def test_a_request_meant_for_another_table_is_stale(world):
    ada, _ = people = friends(world)
    finish_round(people)
    saw = ada.seq
    ada.open("heaps")
    assert is_stale(ada, "ready", saw) and ada.phase == "waiting"
