from pathlib import Path

import pygame
import pytest

from cardc.devices import keys
from cardc.devices.config import Config, default_path
from cardc.devices.plan import DEFAULT_PLAN, PortPlan
from cardc.gui import skins
from cardkit import files
from cardproto.base import Refused
from tests.clients.devices.hands import chord

SAMPLE = (Path(__file__).parents[2] / "formats" / "devices-1.toml").read_text()
KEYBOARD = '[[port]]\ndevice = "keyboard"\n'


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.encode(),
        SAMPLE.replace("\n", "\r\n").encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        SAMPLE.upper().encode(),
        SAMPLE.replace("version = 1", 'version = "1"').encode(),
    ],
    ids=["clean", "windows", "utf-16", "capitals", "quoted"],
)
def test_version_1_reads_however_it_was_saved(desk, saved):
    one = desk(saved)
    assert (one.layer.take_messages(), one.layer.key_label("help")) == ([], "Ctrl+H")
    one.layer.use("poker")
    assert one.held(*chord("f"), *chord("right ctrl", "x")) == [("fold",), ()]


@pytest.mark.parametrize(("text", "line", "words"), [
    (KEYBOARD + "threshold = = 3", 3, "Invalid value"),
    (KEYBOARD + "\n" + KEYBOARD + "threshold = 0", 6, "from 1 to 100"),
    (KEYBOARD + "treshold = 9", 3, "Did you mean threshold?"),
    (KEYBOARD + '[port.keys]\nup = "w"\nflod = "x"', 5, "Did you mean fold?"),
    (KEYBOARD + '[port.keys]\nup = "ctrl+wibble"', 4, "wibble"),
    (KEYBOARD + "[port.keys]\nup = 7", 4, "in quotes"),
    ('\n[[port]]\ndevice = "keybord"', 3, "Did you mean keyboard?"),
    ('[[port]]\ndevice = "joystick"\nbuttons.up = "z"', 3, "no button"),
    (KEYBOARD + "merge = [4]", 3, "there is none"),
    (KEYBOARD + 'merge = [2]\n[[port]]\ndevice = "tape"\nwatch = 1', 3, "loop"),
    ('[[port]]\ndevice = "tape"\nwatch = 1', 3, "loop"),
    (KEYBOARD * 11, 21, "at most 10"),
    ("\n\n[[chess.port]]", 3, "chess"),
    ("\nversion = 2", 2, "only version 1"),
    ("port = [1]", 1, "object"),
])  # fmt: skip
def test_a_broken_file_names_its_line_and_the_defaults_serve(desk, text, line, words):
    one = desk(text)
    (message,) = one.layer.take_messages()
    assert f"line {line}: " in message
    assert words in message
    assert one.held(*chord("up")) == [("up",), ()]
    assert default_path().read_text() == text


@pytest.mark.parametrize(("device", "typed", "clean"), [
    ("keyboard", 'threshold = "40"', "threshold = 40"),
    ("keyboard", "threshold = 40.0", "threshold = 40"),
    ("keyboard", 'default_keys = "Off"', "default_keys = false"),
    ("keyboard", 'merge = "2"', "merge = [2]"),
    ("keyboard", 'keys."Button 1" = "Spacebar"', 'keys.button1 = "space"'),
    ("straight", 'direction = " Up"', 'direction = "up"'),
    ("joystick", 'x = ["-20", "0", "60"]', "x = [-20, 0, 60]"),
    ("joystick", 'buttons.fold = ["LB", "D-pad up"]', 'buttons.fold = ["leftshoulder", "dpup"]'),
])  # fmt: skip
def test_an_ordinary_spelling_reads_like_the_clean_one(desk, device, typed, clean):
    file = f'[[port]]\ndevice = "{device}"\n%s\n[[port]]\ndevice = "mouse"'
    one, other = (desk(file % line).layer for line in (typed, clean))
    assert one.take_messages() == []
    assert one.config.plans == other.config.plans


@pytest.mark.parametrize(("typed", "pressed"), [
    ("Ctrl-F", ("left ctrl", "f")), ("Control F", ("right ctrl", "f")), ("⌘F", ("left gui", "f")),
    ("Ctrl--", ("left ctrl", "-")), ("ctrl++", ("left ctrl", "+")), ("Num 5", ("[5]",)),
    ("LShift-Page-Up", ("left shift", "page up")), ("Alt+Keypad +", ("left alt", "[+]")),
])  # fmt: skip
def test_a_combination_works_as_people_write_it(desk, typed, pressed):
    one = desk(f'{KEYBOARD}default_keys = false\nkeys.up = "{typed}"')
    assert one.held(*chord(*pressed)) == [("up",), ()]


def test_every_key_that_can_be_captured_reads_back_as_itself(desk):
    codes = {getattr(pygame, name) for name in dir(pygame) if name.startswith("K_")}
    names = {keys.name_of(pygame.Event(pygame.KEYDOWN, key=code)) for code in codes} - {""}
    assert {name for name in names if keys.split(f"alt+{name}") != ("alt", name)} == set()
    assert {name for name in names if keys.known(name) != name} == set()


def test_a_file_that_is_too_large_is_refused(desk):
    assert "1 MiB" in desk("#" * (2**20 + 1)).layer.take_messages()[0]


def test_a_key_in_two_spellings_is_refused(desk):
    (message,) = desk(KEYBOARD + "threshold = 5\nThreshold = 9").layer.take_messages()
    assert '"threshold" is given twice' in message


def test_saving_over_a_broken_file_keeps_a_copy(desk):
    desk("oops = ").layer.config.save({None: DEFAULT_PLAN})
    assert default_path().with_name("devices.toml.broken").read_text() == "oops = "
    assert Config.load(default_path(), skins.shortcuts).plans == {None: DEFAULT_PLAN}


def test_saving_one_game_keeps_the_rest_and_the_comments(desk):
    config = desk(SAMPLE).layer.config
    before = dict(config.plans)
    plan = (PortPlan("keyboard", {"keys": {"up": ("w",), "down": ()}}), PortPlan("mouse"))
    config.save({"speed": plan})
    assert Config.load(default_path(), skins.shortcuts).plans == before | {"speed": plan}
    assert default_path().read_text().startswith(SAMPLE)
    config.save({None: plan, "poker": None})
    assert Config.load(default_path(), skins.shortcuts).plans == {None: plan, "speed": plan}


def test_a_full_disk_leaves_the_old_file(desk, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    config = desk(SAMPLE).layer.config
    monkeypatch.setattr(files.os, "fsync", full)
    with pytest.raises(Refused, match="No space left"):
        config.save({None: DEFAULT_PLAN})
    assert default_path().read_text() == SAMPLE


def test_the_environment_names_another_file(desk, tmp_path, monkeypatch):
    (tmp_path / "mine.toml").write_text(SAMPLE)
    monkeypatch.setenv("CARDC_DEVICES", str(tmp_path / "mine.toml"))
    assert desk().layer.key_label("help") == "Ctrl+H"
