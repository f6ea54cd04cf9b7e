"""The first release's tapes, made with clicks, keys and a pad, through `cardc tape`."""

import json
import re
from pathlib import Path

import pytest

from cardc.cli import main

SAMPLES = Path(__file__).parent / "tapes-1"
ACTIONS = {
    "draw": 11, "stud7": 8, "holdem_nl": 13, "dealers_choice": 10,
    "speed": 11, "patience": 9, "heaps": 6,
}  # fmt: skip


def tape(*arguments):
    return main(["tape", *map(str, arguments)])


def lines_of(name):
    return [json.loads(line) for line in (SAMPLES / f"{name}.tape").read_bytes().splitlines()]


@pytest.mark.parametrize("name", ACTIONS)
def test_it_verifies_and_is_summarised(name, capsys):
    assert tape("verify", SAMPLES / f"{name}.tape") == 0
    assert re.search(rf"\b{ACTIONS[name]} actions", capsys.readouterr().out)
    assert tape("info", SAMPLES / f"{name}.tape") == 0
    assert "Ada" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "action"),
    [
        ("draw", {"do": "raise", "by": 11}),
        ("stud7", {"do": "discard", "cards": []}),
        ("holdem_nl", {"do": "raise", "by": 5000}),
        ("dealers_choice", {"do": "choose", "variant": "draw"}),
        ("speed", {"do": "play", "card": "Kc", "pile": 0, "on": "4d"}),
        ("patience", {"do": "finish"}),
        ("heaps", {"do": "take", "heap": 0, "count": 20}),
    ],
)
def test_it_does_not_verify_with_a_move_that_was_never_on_offer(name, action, tmp_path, capsys):
    lines = lines_of(name)
    next(line for line in lines if line.get("track") == "act")["action"] = action
    (path := tmp_path / "altered.tape").write_text("".join(f"{json.dumps(x)}\n" for x in lines))
    assert tape("verify", path) == 1
    assert re.search(r"action 1\b", capsys.readouterr().err)


@pytest.mark.parametrize("name", ACTIONS)
def test_it_seeks_to_each_moment_and_plays_to_its_end(name, tmp_path, capsys):
    def picture(*at):
        out = tmp_path / "moment.png"
        assert tape("picture", SAMPLES / f"{name}.tape", out, "--size", "320x180", *at) == 0
        return out.read_bytes()

    acts_s = [line["ms"] / 1000 for line in lines_of(name) if line.get("track") == "act"]
    moments = [picture("--at", at_s) for at_s in (acts_s[4], 0, acts_s[2])]
    assert len({*moments, picture()}) == 4
    assert capsys.readouterr().out == ""
