"""Whole games through the real commands. `make test-windows` runs these first, under Wine."""

import re
import socket
import subprocess
import sys

from tests.clients.text.test_text import Terminal
from tests.real import PATIENCE_S, wait_until

CARDC = (sys.executable, "-m", "cardc")
QUICK = ("--set", "pace=instant", "--set", "skill=fair")
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}


def run(*arguments, lines=()):
    typed = "".join(f"{line}\n" for line in lines)
    return subprocess.run([*CARDC, *map(str, arguments)], input=typed, timeout=PATIENCE_S, **PIPES)


def test_a_solo_game_in_the_window_is_taped_and_verifies(tmp_path):
    tape = tmp_path / "Łukasz.tape"
    done = run("--solo", "poker", "--autopilot", "--rounds", 1, *QUICK, "--record", tape)
    assert (done.returncode, done.stderr) == (0, "")
    assert run("tape", "verify", tape).stdout.startswith("Łukasz.tape verifies")


def test_the_terminal_plays_a_hand_from_a_pipe_and_gives_odds():
    lines = ["odds", *["call", "check"] * 12, "ready"] * 3
    settings = ("--set", "variant=stud5", "--set", "seats=2", "--set", "skill=bonehead")
    done = run("text", "--solo", "poker", "--name", "Łukasz", *QUICK, *settings, lines=lines)
    assert (done.returncode, done.stderr) == (0, "")
    assert " you win about " in done.stdout


def empty_a_heap(prompt):
    sizes = re.findall(r"\d+|none", prompt)
    return next(f"take all from {n}" for n, size in enumerate(sizes, 1) if size != "none")


def test_a_friend_joins_a_hosted_game_and_plays_it_out():
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = free.getsockname()

    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(address) == 0

    where = "{}:{}".format(*address)
    hosting = ("--host", "heaps", "--listen", where, "--name", "Ada", "--set", "advice=on")
    command = [*CARDC, *hosting, *QUICK, "--autopilot", "--rounds", "1"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, **PIPES) as host:
        try:
            wait_until(listening)
            with Terminal(where, "--name", "Bo") as friend:
                friend.expect("Heaps with Ada")  # In the list, or as news if it opens later.
                friend.type("join 1\nready")
                friend.play(empty_a_heap, until="That was the last match")
            assert host.wait(PATIENCE_S) == 0
        finally:
            host.kill()
