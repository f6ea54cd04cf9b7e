import ctypes
import gc
import os
import signal
import sys

import pytest
from hypothesis import settings

os.environ.update(
    CARDD_DISCOVERY="off",
    CARDC_DEBUG="1",
    OPENBLAS_NUM_THREADS="1",
    SDL_VIDEODRIVER="dummy",
    SDL_AUDIODRIVER="dummy",
    PYGAME_HIDE_SUPPORT_PROMPT="1",
)
if sys.platform == "win32":
    # Wine starts its desktop at first need. From a child, that would keep the child's pipes open.
    ctypes.windll.user32.GetDesktopWindow()
# Tests press Ctrl+C at programs, which would inherit a background job's deafness to it.
signal.signal(signal.SIGINT, signal.default_int_handler)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
# Collection makes a great many objects and hardly any garbage.
gc.disable()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Keeps every test, and every process that it starts, out of the user's own files."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(folder))  # Windows ignores HOME.
    for kind in ("config", "data", "state", "cache"):
        monkeypatch.setenv(f"XDG_{kind.upper()}_HOME", str(folder / kind))
    for name in ("CARDC_DEVICES", "STATE_DIRECTORY", "NOTIFY_SOCKET"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture
def hasty_solver(monkeypatch):
    """Hold'em is solved in two steps, for tests that do not ask how good the answer is."""
    from cardd.poker.players.holdem_expert import plans, range_tracker

    monkeypatch.setattr(plans, "_DUEL_STEPS", (2,) * 4)
    monkeypatch.setattr(plans, "_CROWD_STEPS", (2,) * 4)
    monkeypatch.setattr(range_tracker, "_PLANS", range_tracker._Plans())


def pytest_collection_finish():
    """Spares the garbage collector from walking through thousands of tests again and again."""
    gc.freeze()
    gc.set_threshold(20_000)
    gc.enable()


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, because tests of real programs spend much time waiting."""
    return (os.cpu_count() or 1) + 1
