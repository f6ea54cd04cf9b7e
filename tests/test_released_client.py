"""The first release's own programs, installed from its commit, beside today's."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.clients.text.test_text import Terminal
from tests.needs import need, need_programs
from tests.real import FIRST_GAMES, PATIENCE_S, Daemon

RELEASE = "773a3f9"
ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """The environment in which Python finds that release first."""
    need_programs("git", "tar")
    source, target = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("release")
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    need(not archive.returncode, f"the commit {RELEASE}, which a shallow clone lacks")
    subprocess.run(["tar", "-x", "-C", source], input=archive.stdout, check=True)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-deps"]
    subprocess.run([*pip, "--no-build-isolation", "--target", target, source], check=True)
    env = {"PYTHONPATH": str(target)}
    where = run(env, "-c", "import cardc, cardproto; print(cardc.__file__, cardproto.__file__)")
    assert where.stdout.count(str(target)) == 2
    return env


def run(env, *arguments):
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        env=os.environ | env,
        capture_output=True,
        text=True,
        timeout=PATIENCE_S,
    )


@pytest.mark.parametrize("game", FIRST_GAMES)
def test_its_window_plays_a_round_of_each_game_at_todays_daemon(released, game, tmp_path):
    # It starts a private daemon with `python -m cardd`, so today's is put in that one's place.
    target = Path(released["PYTHONPATH"])
    for name in ("cardc", "cardproto"):
        (tmp_path / name).symlink_to(target / name)
    (tmp_path / "cardd").mkdir()
    (tmp_path / "cardd/__main__.py").write_text(
        "import os, sys\ndel os.environ['PYTHONPATH']\n"
        "os.execv(sys.executable, [sys.executable, '-m', 'cardd', *sys.argv[1:]])\n"
    )
    (tmp_path / "cardd/__init__.py").touch()
    tape = tmp_path / "round.tape"
    skill = "expert" if game == "speed" else "fair"  # Whichever ends the round soonest.
    options = ("--autopilot", "--rounds", 1, "--set", "pace=instant", "--set", f"skill={skill}")
    env = {"PYTHONPATH": str(tmp_path)}
    done = run(env, "-m", "cardc", "--solo", game, *options, "--record", tape)
    assert (done.returncode, done.stderr) == (0, "")
    header, *lines = map(json.loads, tape.read_text("utf-8").splitlines())
    assert header["version"] == 1 and any(line["track"] == "update" for line in lines)
    assert re.search('"(between|over)"', tape.read_text("utf-8"))


@pytest.mark.parametrize("older", ["client", "room"])
def test_a_terminal_joins_a_friends_table_and_plays_a_hand(released, tmp_path, older):
    room, client = (released, {}) if older == "room" else ({}, released)
    with Daemon(tmp_path, env=room) as daemon:
        friend = daemon.client("Bo")
        settings = {"variant": "holdem", "pace": "instant", "skill": "fair"}
        friend.ask("update", type="open", game="poker", settings=settings)
        friend.ask("update", type="sit_out")
        with Terminal(daemon.address, "--name", "Ada", env=client) as ada:
            ada.expect("Table 1: Poker with Bo")
            ada.type("join 1\nready")
            ada.expect("Hand 1, limit hold'em")
            ada.play(lambda prompt: "check" if "check" in prompt else "call", until="to go on")
        assert friend.expect("update", lambda update: update["phase"] == "between")["view"][
            "shares"
        ]
