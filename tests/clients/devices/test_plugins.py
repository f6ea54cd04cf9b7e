"""The sample plugin, installed by pip, set up on the screen and played with."""

import shutil
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from cardc.devices.config import default_path
from cardc.devices.reading import CONTROLS
from cardc.gui import skins
from cardproto.games import GAMES

ROOT = Path(__file__).parents[3]
PUSH = pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(0, 0), button=pygame.BUTTON_MIDDLE)
CLUMSY = """
from cardc.devices.device import Device

class Clumsy(Device):
    opened = 0

    def open(self):
        Clumsy.opened += 1
        assert Clumsy.opened == 1, "in use"

    def close(self):
        Clumsy.opened -= 1

    def set_up(self):
        yield "Ready?"
        {}
"""


def turn(notches):
    return pygame.Event(pygame.MOUSEWHEEL, x=0, y=notches)


def add(den, name):
    den.press("Devices", "Add a device", name)


def test_the_sample_is_installed_set_up_and_plays_a_whole_game(open_den, tmp_path, monkeypatch):
    source = shutil.copytree(ROOT / "examples/cardc-dial", tmp_path / "source")
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "--target", tmp_path / "site", source], check=True, capture_output=True)
    monkeypatch.syspath_prepend(tmp_path / "site")
    den = open_den(pairs=("pace=instant",))
    add(den, "Dial")
    den.press("steps", "Next")
    assert den.toasts[-1] == "The dial did not turn, so nothing has changed."
    den.press("steps")
    assert den.page.speech.startswith("Dial: step 1. Turn the dial onward")
    den.events([turn(1), turn(1), PUSH])
    assert (den.page._live.words, den.page._live.lit("button1")) == ("At 2  ·  previous", True)
    den.draw()
    den.press("Next", "Back", "Save for all games", "Back")
    assert "stride = 2" in default_path().read_text()

    def choose(name):
        for _ in range(20):
            if name in (den.screen.focused().id, den.screen.focused().label):
                den.look()
                return den.events([PUSH])
            den.events([turn(1), turn(1)])
        pytest.fail(f"The dial never came to {name}")

    choose("Play the computer")
    choose("heaps")
    while den.update.phase != "over":
        choose(f"heap_{den.update.legal[0].heap + 1}") if den.update.legal else den.wait()
    assert den.update.view.heaps == (0, 0, 0, 0)


@pytest.mark.parametrize(("ending", "told"), [
    ("return {'threshold': 70}", "It is set up"), ("1 / 0", "ZeroDivisionError"),
    ("return {'threshold': 700}", "cannot be used"), ("return {'colour': 1}", '"colour"'),
    ("return [object()]", "cannot be used"),
])  # fmt: skip
def test_only_a_sound_set_up_changes_a_device_and_none_is_opened_twice(
    desk, install, open_den, ending, told
):
    install("clumsy", CLUMSY.format(ending), "clumsy = clumsy:Clumsy")
    desk('[[port]]\ndevice = "keyboard"\nmerge = [2]\n[[port]]\ndevice = "clumsy"').layer.close()
    den = open_den()
    den.press("Devices", "port:2", "port:2", "steps", "Next")
    (toast,) = den.toasts
    assert told in toast
    assert den.page.draft.port(2).options == ({"threshold": 70} if "70}" in ending else {})


def test_an_older_plugin_may_have_its_own_use_for_the_new_names(install, den):
    source = """if True:
        from cardc.devices.device import Device

        class Old(Device):
            status = property(lambda self: 200)

            def set_up(self):
                pass
    """
    install("old", source, "old = old:Old")
    add(den, "Old")
    den.draw()
    assert ([each.id for each in den.page.controls()], den.toasts) == (
        ["merge", "back", "advanced"],
        [],
    )


def test_a_built_in_device_is_shown_live_too(den):
    den.press("Devices", "Set up device 1")
    den.key("f5", "down")
    live = den.page._live
    assert (live.words, live.lit("down"), live.lit("up")) == ("say_hand", True, False)
    den.poll_for(3)
    assert (live.words, live.lit("down")) == ("", False)


def test_the_docs_name_every_control_and_shortcut():
    docs = (ROOT / "docs/devices.md").read_text("utf-8")
    names = {*CONTROLS, *(each.name for game in GAMES for each in skins.shortcuts(game))}
    assert {name for name in names if f"`{name}`" not in docs} == set()


def test_a_plugin_may_say_a_move_and_it_is_read_back(desk, install, open_den):
    source = """if True:
        from cardc.devices.device import Device
        from cardc.devices.reading import Reading

        class Pad(Device):
            def handle(self, event):
                if hasattr(event, "words"):
                    self.report(Reading(said=event.words))
    """
    install("pad", source, "pad = pad:Pad")
    desk('[[port]]\ndevice = "keyboard"\nmerge = [2]\n[[port]]\ndevice = "pad"').layer.close()
    den = open_den(pairs=("pace=instant",))
    den.solo("heaps")
    den.until(lambda: den.update.legal)
    for words, told in (("fold", "That is no move"), ("take all from 2", "Take ")):
        den.events([pygame.Event(pygame.USEREVENT, words=words)])
        assert den.app.assistant.told.startswith(told)
    den.wait(0.5)
    den.key("return")
    assert den.update.view.heaps[1] == 0
