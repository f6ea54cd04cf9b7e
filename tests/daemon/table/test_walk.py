"""The random walk, and proof that each of its checks can fail."""

from math import inf

import pytest

from cardd.poker.rules import pots
from cardd.table.computers import Computers
from cardd.table.edition import Edition
from cardproto.games import GAMES
from cardproto.requests import REQUESTS
from tests.sim.walk import requests, walk


@pytest.mark.parametrize(("game", "seed"), [*((game, 3) for game in GAMES), ("poker", 4)])
def test_chips_add_up_and_nothing_sticks_fails_or_leaks(game, seed):
    _, witness = walk(game, seed, steps=150)
    assert witness.inputs > 20 and witness.updates > 100 and witness.sheets > 20


def test_it_makes_every_request(world):
    assert requests(world.client(), "poker").keys() == REQUESTS.keys()


def test_a_seed_repeats_a_whole_walk():
    first, second = (walk("poker", 5, steps=25)[0].clients[0].lines for _ in range(2))
    assert first == second


def test_a_lost_chip_is_noticed(monkeypatch):
    split = pots._split
    monkeypatch.setattr(pots, "_split", lambda chips, *rest: split(max(chips - 1, 0), *rest))
    with pytest.raises(AssertionError):
        for seed in range(10):
            walk("poker", seed)


def test_a_stuck_table_is_noticed(monkeypatch):
    monkeypatch.setattr(Computers, "due_ms", inf)
    with pytest.raises(AssertionError, match="turn="):
        walk("heaps", 3)


def test_a_card_that_reaches_a_device_that_has_not_proved_itself_is_noticed(monkeypatch):
    assert walk("poker", 4)[1].unseen
    monkeypatch.setattr("cardd.table.publisher.is_hidden_from", lambda *_: False)
    with pytest.raises(AssertionError, match="'type': 'update'"):
        walk("poker", 4)


def test_a_card_that_is_shown_to_the_wrong_seat_is_noticed(monkeypatch):
    def leak(edition, viewer):
        return edition._game.view(0)

    monkeypatch.setattr(Edition, "_view_of", leak)
    monkeypatch.setattr("tests.sim.invariants.saved_before_sent", lambda *_: None)
    with pytest.raises(AssertionError, match="'type': 'update'"):
        walk("poker", 4)
