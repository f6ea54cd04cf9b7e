"""Requests are charged for the reactor's time. Here that time is whatever a test says it is."""

import json
from math import inf

import pytest
from twisted.internet.defer import Deferred

from cardd import passwords
from cardd.net.time_budget import ADDRESS_SHARE, CLIENT_SHARE, SAVING_S, TimeBudget
from cardd.room.room import Room
from tests.daemon.net.porch import play_patience

QUESTION = b'{"type":"ask_club"}\n'
COST_S = 0.038
STEP_S = 0.02


@pytest.fixture
def costs(porch, monkeypatch):
    """How long each type of request takes, which a test may change."""
    costs, carry_out = {"ask_club": COST_S}, Room.carry_out

    def slowly(room, visitor, request):
        porch.worked_s += costs.get(request.__struct_config__.tag, 0)
        return carry_out(room, visitor, request)

    monkeypatch.setattr(Room, "carry_out", slowly)
    return costs


def most_s(share, seconds):
    """What that share allows in so long, with its savings and the requests that overdraw it."""
    return share * (SAVING_S + seconds) + 2 * COST_S


def wait(porch, seconds, *guests):
    for _ in range(round(seconds / STEP_S)):
        porch.turn(seconds=STEP_S)
        for guest in guests:
            guest.news()


def count(guest, kind):
    return sum(message["type"] == kind for message in guest.heard)


@pytest.mark.parametrize("address", ["10.0.0.1", "127.0.0.1"])
def test_costly_questions_take_a_tenth_of_the_time_and_none_is_lost(porch, costs, address):
    ada, bob = porch.enter("Ada", address), porch.enter("Bob", "10.0.0.2")
    ada.write(QUESTION * 60)
    wait(porch, 10, ada)
    assert CLIENT_SHARE * 10 < porch.worked_s <= most_s(CLIENT_SHARE, 10)
    (slowed,) = (message for message in ada.heard if message["type"] == "slowed")
    assert "share of the room's time" in slowed["message"]
    assert bob.say(type="ask_club") == ["club"]
    wait(porch, 10, ada)
    assert count(ada, "club") == 60


@pytest.mark.parametrize("address", ["10.0.0.1", "127.0.0.1"])
def test_an_address_gains_nothing_by_connecting_again(porch, costs, address):
    for _ in range(50):
        guest = porch.enter("Gus", address)
        guest.write(QUESTION * 10)
        wait(porch, 0.2, guest)
        guest.close()
    assert ADDRESS_SHARE * 10 < porch.worked_s <= most_s(ADDRESS_SHARE, 10)


def test_many_connections_with_cheap_questions_share_their_addresss_time(porch, costs):
    costs["ask_club"] = 0.002
    guests = [porch.enter("Gus") for _ in range(20)]
    for guest in guests:
        guest.write(QUESTION * 200)
    wait(porch, 4, *guests)
    assert ADDRESS_SHARE * 4 < porch.worked_s <= most_s(ADDRESS_SHARE, 4)


def test_on_loopback_one_clients_debt_does_not_delay_anothers_cheap_requests(porch, costs):
    ada, gus = porch.enter("Ada", "127.0.0.1"), porch.enter("Gus", "127.0.0.1")
    assert ada.say(type="browse") == ["lobby"]
    costs["ask_club"] = 5
    gus.write(QUESTION)
    assert [ada.say(type="browse") for _ in range(3)] == [["lobby"]] * 3


def test_questions_that_wait_behind_a_password_are_paid_for(porch, costs, monkeypatch):
    hashed = Deferred()
    monkeypatch.setattr(passwords, "hash_password", lambda _: hashed)
    ada = porch.enter()
    ada.write(b'{"type":"open","game":"heaps","password":"sesame"}\n' + QUESTION * 45)
    wait(porch, 1, ada)
    assert not count(ada, "club")
    hashed.callback("a hash")
    wait(porch, 1, ada)
    assert ada.heard[1]["type"] == "update"
    assert 0 < porch.worked_s <= most_s(CLIENT_SHARE, 1)


def test_play_is_never_slowed_however_long_it_takes(porch, costs):
    costs.update(act=0.05, ready=0.05)
    assert play_patience(porch.enter(), turns=100) == {"update"}


def test_starting_costly_games_over_and_over_is_paid_for(porch, costs):
    costs["ready"] = COST_S
    ada = porch.enter()
    requests = {"type": "open", "game": "heaps"}, {"type": "ready"}, {"type": "leave"}
    ada.write("".join(f"{json.dumps(request)}\n" for request in requests).encode() * 150)
    wait(porch, 5, ada)
    assert CLIENT_SHARE * 5 < porch.worked_s <= most_s(CLIENT_SHARE, 5)


def test_a_steady_stream_of_light_questions_is_never_slowed(porch, costs):
    costs["ask_club"] = 0.0019
    ada = porch.enter()
    for _ in range(500):
        assert ada.say(type="ask_club") == ["club"]
        porch.turn(seconds=0.021)


def test_an_address_is_forgotten_once_its_account_is_full_again():
    now_s = 0
    budget = TimeBudget(lambda: now_s, lambda: 0)
    budget.pay("10.0.0.1", 2)
    now_s = 1
    budget.pay("10.0.0.2", 0)
    assert budget.repaid_at_s("10.0.0.1") == 2 / ADDRESS_SHARE - SAVING_S
    now_s = 2 / ADDRESS_SHARE
    budget.pay("10.0.0.2", 0)
    assert budget.repaid_at_s("10.0.0.1") == -inf
