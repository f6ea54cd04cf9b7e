from pathlib import Path

import pytest

from cardc import games
from cardc.devices.config import Config, default_path
from cardc.devices.plan import DEFAULT_PLAN, PortPlan
from cardproto import files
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


def test_a_file_that_is_too_large_is_refused(desk):
    assert "1 MiB" in desk("#" * (2**20 + 1)).layer.take_messages()[0]


def test_a_key_in_two_spellings_is_refused(desk):
    (message,) = desk(KEYBOARD + "threshold = 5\nThreshold = 9").layer.take_messages()
    assert '"threshold" is given twice' in message


def test_saving_over_a_broken_file_keeps_a_copy(desk):
    desk("oops = ").layer.config.save({None: DEFAULT_PLAN})
    assert default_path().with_name("devices.toml.broken").read_text() == "oops = "
    assert Config.load(default_path(), games.shortcuts).plans == {None: DEFAULT_PLAN}


def test_saving_one_game_keeps_the_rest_and_the_comments(desk):
    config = desk(SAMPLE).layer.config
    before = dict(config.plans)
    plan = (PortPlan("keyboard", {"keys": {"up": ("w",), "down": ()}}), PortPlan("mouse"))
    config.save({"speed": plan})
    assert Config.load(default_path(), games.shortcuts).plans == before | {"speed": plan}
    assert default_path().read_text().startswith(SAMPLE)
    config.save({None: plan, "poker": None})
    assert Config.load(default_path(), games.shortcuts).plans == {None: plan, "speed": plan}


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
