"""Each game's entry names parts that exist and agree, and none is loaded before it is needed."""

import subprocess
import sys

import pytest

from cardd.games import rules
from cardd.games.chip_game import ChipGame
from cardd.games.real_time_game import RealTimeGame
from cardproto.games import spec
from cardproto.registry import REGISTRY, load


@pytest.mark.parametrize("game", REGISTRY)
def test_every_part_loads_and_the_rules_have_the_interfaces_that_the_spec_promises(game):
    assert all(load(part) for part in REGISTRY[game] if part)
    assert issubclass(rules(game), ChipGame) == spec(game).drop_in
    assert issubclass(rules(game), RealTimeGame) == spec(game).real_time


def test_the_room_imports_the_rules_of_no_game():
    program = "import sys, cardd.room.room; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "cardd.table.table" in loaded
    assert {each.rules.split(":")[0] for each in REGISTRY.values()}.isdisjoint(loaded)
