"""At a table whose stakes are money, the terminal gives sums as they are to be typed."""

from unittest.mock import Mock

import pytest

from cardc.text.poker_aids import PokerAids
from cardproto.base import Refused
from cardproto.framing import read_notice
from cardproto.games.poker import Raise
from cardscene import scene_of
from cardscene.poker import typed
from tests.sim.habits import mover
from tests.sim.world import World

TERMS = {"variant": "holdem_nl", "seats": 2, "buy_in": 5, "currency": "EUR"}


@pytest.fixture
def update():
    with World(1) as world:
        people = world.seat("poker", "Ada", "Bo", **TERMS, money_stakes=[0.01, 0.02])
        return read_notice(mover(people).update)


def test_the_tip_on_raising_gives_the_least_raise_as_it_is_typed(update):
    aids = PokerAids(console := Mock(), Mock())
    aids.follow(scene_of(update))
    (tip,) = console.say.call_args.args
    assert tip == "Type raise to 0.04 for that total, or raise 0.02 to add that much."
    assert typed._raise(["to", "0.04"], update) == typed._raise(["0.02"], update) == Raise(2)


def test_a_raise_that_is_too_large_is_told_its_bounds_in_money(update):
    with pytest.raises(Refused, match=r"by €0\.02 to €4\.98"):
        typed._raise(["10"], update)
