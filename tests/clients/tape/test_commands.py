"""The commands as a user types them: real processes, a real daemon, and once a real display."""

import subprocess
import sys

import pygame
import pytest

from cardc.cli import main
from cardc.gui.replay import Replay
from cardc.tape.format import Input
from cardc.tape.reader import Tape
from cardproto.base import Refused
from cardproto.games.poker import Call, Check, Discard
from tests.clients.tape.reels import acts, updates, verify
from tests.desk import Desk
from tests.needs import need_programs
from tests.real import Daemon, wait_until


@pytest.mark.parametrize(
    ("game", "rounds", "options"), [("heaps", 2, ()), ("speed", 1, ("--set", "skill=expert"))]
)
def test_the_autopilot_plays_its_rounds_and_exits_0(tmp_path, game, rounds, options):
    """A game of turns and a race. The autopilot plays every game in memory, for `taped`."""
    path = tmp_path / "t.tape"
    command = [
        *(sys.executable, "-m", "cardc", "--solo", game, "--set", "pace=instant", *options),
        *("--size", "320x180", "--autopilot", "--rounds", str(rounds), "--record", path),
    ]
    played = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert (played.returncode, played.stderr) == (0, "")
    with Tape.open(path) as tape:
        assert (verify(tape) > 0, tape.index.hands[-1].round, tape.flaw) == (True, rounds, "")


def test_a_picture_is_of_the_moment_and_size_asked_for(taped, tmp_path, capsys):
    def drawn(*options):
        assert main([*command, "--size", "320x200", *options]) == 0
        surface = pygame.image.load(out)
        assert surface.size == (320, 200)
        return pygame.image.tobytes(surface, "RGB")

    out = tmp_path / "t.png"
    command = ["tape", "picture", str(taped("poker")), str(out)]
    assert drawn("--at", "2.5") == drawn("--at", "0:02.5") != drawn()
    assert main([*command, "--at", "1:00:00"]) == 1
    assert "is only" in capsys.readouterr().err


@pytest.mark.parametrize("verb", ["play", "verify", "info"])
@pytest.mark.parametrize(("data", "words"), [
    (None, "Cannot read"), (b"", "is empty"), (b"\x89PNG\r\n", "not a cardc tape"),
    (b'{"tape":"cardc","version":3}', "newer release"),
])  # fmt: skip
def test_a_bad_file_gets_one_sentence(tmp_path, capsys, verb, data, words):
    if data is not None:
        (tmp_path / "t").write_bytes(data)
    assert main(["tape", verb, str(tmp_path / "t")]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert words in line


def screen_on(path):
    """The window's table screen, rebuilt from the tape that it is writing."""
    try:
        with Tape.open(path) as tape:
            replay = Replay(tape)
            replay.seek(tape.index.end_ms)
            return replay.stage.screen
    except Refused:
        return None


def test_real_mouse_and_keys_against_another_client_verify(tmp_path):
    def dull(move):
        return isinstance(move, Call | Check) or (isinstance(move, Discard) and not move.cards)

    def take_turns():
        bo.ask("lobby", type="browse")
        update = next(each for each in reversed(bo.heard) if each["type"] == "update")
        moves = [each for each in update["legal"] if each["do"] in ("check", "call", "discard")]
        if moves:
            bo.send(type="act", seq=update["seq"], action=moves[0])
        screen = screen_on(path)
        if move := next(filter(dull, screen.legal), None):
            goal = screen.control_for(move)
            for control in screen.live():
                if control.id == goal:
                    ada.click(*control.box.centre)
        return screen.update.phase == "between"

    need_programs("Xvfb", "xdotool")
    path = tmp_path / "t.tape"
    with Desk() as desk, Daemon(tmp_path / "room") as daemon:
        bo = daemon.client("Bo")
        settings = {"seats": 2, "fill": False, "pace": "instant"}
        table = bo.ask("update", type="open", game="poker", settings=settings)["table"]
        bo.ask("update", type="ready")
        ada = desk.cardc(daemon.address, "--size", "800x450", "--record", path, reporting=True)
        ada.press(f"join:{table}")
        wait_until(lambda: screen_on(path))
        wait_until(lambda: screen_on(path).playing or ada.key("n"))
        wait_until(take_turns)
    with Tape.open(path) as tape:
        readings = [cue.reading for cue in tape.cues() if isinstance(cue, Input)]
        assert any(each.click for each in readings)
        assert any(each.shortcuts for each in readings)
        assert verify(tape) == len(acts(path)) >= 2
    assert [each.kind for each in updates(path)[-1].notice.players] == ["person"] * 2
