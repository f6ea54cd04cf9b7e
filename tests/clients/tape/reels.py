"""Tapes for the tests, made by the autopilot through the real screens at a simulated room."""

import contextlib
import json
import re
import tempfile
from functools import cache
from pathlib import Path

import pygame
import pytest

from cardc.gui.pages.tapes.playback import PlaybackPage, watch
from cardc.gui.replay import verified
from cardc.gui.widgets.canvas import Canvas
from cardc.tape.format import Heard, Sent
from cardc.tape.reader import Tape
from cardproto.notices import Update
from tests.den import Den
from tests.sim.world import World

SAMPLES = Path(__file__).parents[2] / "formats"


@contextlib.contextmanager
def studio(**launch):
    """A den with a room and a home of its own."""
    with (
        tempfile.TemporaryDirectory() as home,
        pytest.MonkeyPatch.context() as patch,
        World(seed=2, practice=True) as world,
    ):
        patch.setenv("HOME", home)
        patch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", home)  # Windows ignores HOME.
        for kind in ("config", "data", "state", "cache"):
            patch.setenv(f"XDG_{kind.upper()}_HOME", f"{home}/{kind}")
        with contextlib.closing(Den(world, patch, **launch)) as den:
            yield den


@cache
def reel(game, rounds, *pairs):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "t.tape")
        with studio(pairs=pairs, autopilot=True, rounds=rounds, record=path) as den:
            den.solo(game)
            den.poll_until(lambda: den.stopped)
            assert den.status == 0
        return path.read_bytes()


def rewrite(path, change):
    """Passes each line through `change`, which drops it by returning something false."""
    lines = [change(json.loads(line)) for line in path.read_text("utf-8").splitlines()]
    path.write_text("".join(json.dumps(line) + "\n" for line in lines if line))


def without_input(line):
    return line.get("track") != "input" and line


def acts(path):
    with Tape.open(path) as tape:
        return [cue for cue in tape.cues() if isinstance(cue, Sent)]


def updates(path):
    with Tape.open(path) as tape:
        heard = (cue for cue in tape.cues() if isinstance(cue, Heard))
        return [cue for cue in heard if isinstance(cue.notice, Update)]


def picture(stage, now_ms):
    canvas = Canvas(pygame.Surface((320, 180)), now_ms=now_ms)
    stage.draw(canvas)
    return pygame.image.tobytes(canvas.surface, "RGB")


def playing(den, path):
    watch(den.app, lambda: Tape.open(path))
    assert isinstance(den.page, PlaybackPage), den.toasts
    return den.page.replay


def verify(tape):
    """How many actions today's screens make of its input, if they are those on the tape."""
    return int(re.search(r"the screens sent the same (\d+) action", verified(tape))[1])
