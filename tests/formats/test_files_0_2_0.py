"""The preferences, the devices file and the hand histories that 0.2.0 wrote mean what they did."""

import json
import shutil
from pathlib import Path

import pygame
import pytest

from cardc import preferences_file
from cardc.devices.config import Config
from cardc.gui import skins
from cardd.cli import main

SAMPLES = Path(__file__).parent / "files-0.2.0"


def test_the_preferences_open_without_a_warning():
    preferences_file.path().parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(SAMPLES / "preferences.toml", preferences_file.path())
    preferences, warnings = preferences_file.load()
    assert not warnings
    general, look, rival = preferences.general, preferences.look, preferences.opponents[1]
    assert (general.name, general.face, general.volume) == ("Zoë", "owl", 60)
    assert general.narration and not general.auto_tape and look.four_colour and look.large_text
    assert (rival.name, rival.skill, rival.style) == ("Max", "expert", "tight")
    assert preferences.games["speed"] == {"pace": "fast"}
    assert preferences.games["poker"] == {
        "format": "tournament",
        "entrants": 12,
        "variant": "rotation",
        "choices": ("holdem_nl", "razz"),
        "starting_cash": 5000,
        "buy_in": 20,
        "hours": 2.5,
        "levels": ((10, 20), (25, 50, 50)),
        "payouts": (50, 30, 20),
        "rebuy_levels": 2,
        "add_on": 1000,
        "turn_seconds": 45,
        "bank_seconds": 30,
    }


def test_the_devices_file_opens_with_every_port():
    pygame.display.init()  # SDL knows the names of keys only after this.
    config = Config.load(SAMPLES / "devices.toml", skins.shortcuts)
    assert not config.trouble
    assert [(port.device, port.merge, port.options) for port in config.plan("poker")] == [
        ("keyboard", (2, 3, 4), {"keys": {"talk": ("f10",), "fold": ("ctrl+f",)}}),
        ("joystick", (), {"threshold": 40, "buttons": {"call": ("x",)}}),
        ("voice", (), {"microphone": "USB"}),
        ("scanner", (), {"every_ms": 900, "click": True}),
    ]
    assert [(port.device, port.options) for port in config.plan("heaps")] == [
        ("tape", {"watch": 2, "file": "heaps.tape", "start": "record"}),
        ("mouse", {}),
    ]


@pytest.mark.parametrize(
    ("file", "stacks"),
    [("debt.phh", [920, -310, -310]), ("run-twice.phh", [1000, 2280, 3260, 3080])],
)
def test_a_hand_history_replays_to_the_same_stacks(file, stacks, capsys):
    assert main(["replay", "--json", str(SAMPLES / file)]) == 0
    assert json.loads(capsys.readouterr().out)["finishing_stacks"] == stacks
