import pytest

from tests.den import Den
from tests.sim.world import World


@pytest.fixture
def open_den(monkeypatch):
    """Opens the window program, with these command line options, beside a simulated room."""
    dens = []
    with World(seed=1, practice=True) as world:

        def make(**launch):
            dens.append(Den(world, monkeypatch, **launch))
            return dens[-1]

        yield make
        for den in dens:
            den.close()


@pytest.fixture
def den(open_den):
    return open_den()
