"""On Windows a pipe is cp1252 unless the program says otherwise. The variable does the same."""

import os
import subprocess
import sys

import pytest

from tests.real import PATIENCE_S, Daemon


def run(*args, typed=""):
    done = subprocess.run(
        [sys.executable, "-m", *map(str, args)],
        input=typed.encode(),
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        timeout=PATIENCE_S,
    )
    return (done.stdout + done.stderr).decode()


@pytest.mark.parametrize("command", [("cardc", "tape", "verify"), ("cardd", "replay")])
def test_both_commands_write_utf8(command):
    assert "Łukasz" in run(*command, "Łukasz")


def test_a_bot_reads_its_password_and_prints_in_utf8(tmp_path):
    (bot := tmp_path / "bot.py").write_text(
        'print("Żubr")\ndef act(update): return update["legal"][0]', "utf-8"
    )
    run("cardd", "password", "--state", tmp_path / "state", typed="Łódź\n")
    with Daemon(tmp_path / "state") as daemon:
        table = "--table", "none"
        said = run("cardc", "bot", bot, daemon.address, "--password", *table, typed="\ufeffŁódź\n")
    assert "Żubr" in said and "table" in said and "password" not in said
