import pytest

from tests.sim.world import World


@pytest.fixture
def world():
    with World(seed=1, practice=True) as world:
        yield world
