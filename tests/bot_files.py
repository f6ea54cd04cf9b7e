"""Bots for tests: those of the manual, and ones that go wrong."""

import re
from pathlib import Path

MANUAL = (Path(__file__).parents[1] / "docs" / "bots.md").read_text()
PLAIN, TYPED, HOLDEM = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)

FIRST_MOVE = "def act(update):\n    return update['legal'][0]\n"
#: No load on the machine makes a bot that answers take this long.
PATIENT = ("--think-seconds", "60")


def doing(statement):
    return f"import os, time\ndef act(update):\n    {statement}\n"


def saved(folder, source, name="mine.py"):
    (folder / name).write_text(source, encoding="utf-8")
    return folder / name
