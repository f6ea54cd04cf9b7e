"""`cardc bot`, as a process at the tables of a real daemon."""

import json
import signal
import subprocess
import sys

import pytest

from cardc.cli import main
from tests.bot_files import FIRST_MOVE, PATIENT, PLAIN, TYPED, doing, saved
from tests.real import PATIENCE_S, Daemon

AT_ONCE = ("--set", "fill=on", "--set", "pace=instant")


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    with Daemon(tmp_path_factory.mktemp("room"), "--practice") as daemon:
        yield daemon


@pytest.fixture
def start(room, tmp_path):
    bots = []

    def start(source, *options, program=("-m", "cardc")):
        arguments = ["bot", saved(tmp_path, source), str(room.address), *PATIENT, *options]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        bots.append(subprocess.Popen([sys.executable, *program, *arguments], text=True, **pipes))
        return bots[-1]

    yield start
    for bot in bots:
        with bot:
            bot.kill()


def ended(bot, typed=""):
    _, errors = bot.communicate(typed, PATIENCE_S)
    return bot.returncode, errors


def sit_down(room, game, **request):
    ada = room.client("Ada")
    settings = {"seats": 2, "fill": False, "pace": "instant"}
    table = ada.ask("update", type="open", game=game, settings=settings, **request)["table"]
    return ada, table


def play_until_it_leaves(ada):
    """Gives the updates in which the bot was seated."""
    update, updates = ada.expect("update", lambda update: update["players"][1]), []
    while not any(event["event"] == "departed" for event in update["events"]):
        updates.append(update)
        if update["legal"]:
            action = {"do": "call"} if {"do": "call"} in update["legal"] else update["legal"][0]
            ada.send(type="act", seq=update["seq"], action=action)
        elif update["phase"] != "playing" and not update["players"][0].get("ready"):
            ada.send(type="ready")
        while (update := ada.read())["type"] != "update":
            assert update["code"] == "stale"
    ada.send(type="leave")
    (departure,) = (event for event in update["events"] if event["event"] == "departed")
    # The room remembers the bots of earlier tests, and gives their namesake a number.
    assert departure["name"].startswith("mine")
    assert (departure["seat"], departure["why"]) == (1, "left")
    return updates


def test_the_manuals_bot_of_15_lines_plays_a_person_at_a_real_table(room, start):
    assert len(PLAIN.splitlines()) <= 15
    ada, _ = sit_down(room, "poker")
    bot = start(PLAIN, "--rounds", "12")
    updates = play_until_it_leaves(ada)
    assert ended(bot) == (0, "")
    assert {update["players"][1]["kind"] for update in updates} == {"bot"}
    assert len({update["round"] for update in updates if update["phase"] == "between"}) >= 12
    deeds = {deed for u in updates for _, seat, deed, _ in u["view"]["moves"] if seat == 1}
    assert {"check", "draw"} <= deeds


def test_the_typed_bot_opens_its_own_table_without_pygame(start):
    program = "import sys; sys.modules['pygame'] = None; import cardc.cli as c; sys.exit(c.main())"
    bot = start(TYPED, *AT_ONCE, "--rounds", "3", program=("-c", program))
    assert ended(bot) == (0, "")


def test_a_bot_plays_patience_and_sees_how_it_ended(start):
    watching = FIRST_MOVE + "def see(update):\n    print(update['phase'])\n"
    status, printed = ended(start(watching, "--game", "patience", *AT_ONCE, "--rounds", "1"))
    assert (status, printed.split()[-1]) == (0, "over")
    assert printed.split().count("playing") >= 25


def test_two_bots_race_a_game_of_speed_to_its_end(room, start):
    options = ("--game", "speed", "--set", "pace=instant", "--rounds", "1")
    first = start(FIRST_MOVE, *options)
    table = first.stdout.readline().split()[-1].rstrip(".")
    second = start(FIRST_MOVE, *options, "--name", "Other")
    assert table in second.stdout.readline()
    assert ended(first) == ended(second) == (0, "")


def test_a_bot_that_raises_or_plays_illegally_gets_the_default_and_is_told_why(start):
    source = (
        "turns = iter([lambda: 1 / 0, lambda: {'do': 'raise', 'by': 7}, lambda: 'fold'])\n"
        "def act(update):\n    return next(turns, lambda: update['legal'][0])()\n"
    )
    status, errors = ended(start(source, "--game", "poker", *AT_ONCE, "--rounds", "4"))
    raised, illegal, nonsense = errors.splitlines()
    assert status == 0
    assert raised.startswith("cardc: mine.py raised ZeroDivisionError: division by zero at line 1")
    assert 'played {"do":"raise","by":7}, which is illegal (' in illegal
    assert 'played "fold", which is illegal (' in nonsense
    assert errors.count("It gets the default action.") == 3


def test_a_bot_that_stalls_does_not_hold_up_the_hand(start):
    options = ("--game", "poker", *AT_ONCE, "--rounds", "1", "--think-seconds", "0.05")
    status, errors = ended(start(doing("time.sleep(600)"), *options, "--set", "seats=2"))
    assert status == 0
    assert "mine.py stalled: it took more than 0.05 s" in errors


def test_a_locked_table_takes_a_password_from_standard_input(room, start):
    ada, table = sit_down(room, "heaps", password="sesame")
    assert ended(start(FIRST_MOVE, "--table", table)) == (
        1,
        "cardc: This table needs a password. Add --password.\n",
    )
    bot = start(FIRST_MOVE, "--table", table, "--password", "--rounds", "1")
    bot.stdin.write("sesame\n")
    bot.stdin.flush()
    assert "over" in {update["phase"] for update in play_until_it_leaves(ada)}
    assert ended(bot) == (0, "")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_bot_waits_for_a_table_and_gives_up_its_seat_at_ctrl_c(room, start):
    bot = start(FIRST_MOVE)
    assert bot.stdout.readline().startswith("Waiting for a table")
    ada, _ = sit_down(room, "heaps")
    ada.expect("update", lambda update: update["players"][1])
    bot.send_signal(signal.SIGINT)
    update = ada.expect("update", lambda update: not update["players"][1])
    assert '"why": "left"' in json.dumps(update["events"])
    assert ended(bot) == (0, "")
    ada.send(type="leave")


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        ("GAME = 'chess'\n" + FIRST_MOVE, [], '"chess"'),
        (PLAIN, ["--game", "heaps"], 'plays "poker", not heaps'),
        (PLAIN, ["--set", "ante=0"], '"ante"'),
    ],
    ids=["unknown game", "another game", "bad setting"],
)
def test_a_mistake_is_told_in_one_line_before_joining(
    room, tmp_path, capsys, source, options, cause
):
    assert main(["bot", str(saved(tmp_path, source)), str(room.address), *options]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
