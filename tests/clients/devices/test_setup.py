import pytest

from cardc.devices import kinds
from cardc.devices.config import Config, default_path
from cardc.devices.device import Device
from cardc.gui import skins
from cardc.gui.pages.demo import IDLE_MS, DemoPage
from cardc.gui.pages.devices.capture import PATIENCE_MS, Capture
from cardc.gui.pages.devices.define import DefinePage
from cardc.gui.pages.devices.ports import DevicesPage
from cardc.gui.pages.menu import MenuPage
from cardc.tape import shelf
from cardproto.games.poker import Raise
from tests.clients.devices.hands import DPAD, A, chord


@pytest.fixture
def den(open_den):
    den = open_den()
    den.press("Devices")
    return den


def saved(game=None):
    return Config.load(default_path(), skins.shortcuts).plan(game)


@pytest.mark.parametrize(("button", "in_speed"), [("all", "Ctrl+X"), ("one", "Backspace")])
def test_a_combination_is_captured_tested_and_kept_for_all_games_or_one(
    den, desk, button, in_speed
):
    den.press("Set up device 1", "Button 2")
    den.key("x+left ctrl")
    assert den.ears.effects == []
    den.key("right ctrl+x")
    assert den.ears.effects == ["beep"]
    den.draw()
    den.press("Done")
    assert den.find("Button 2").value == "✓ Ctrl+X"
    den.press("Back", button)
    restarted = desk()
    restarted.layer.use("poker")
    assert restarted.held(*chord("left ctrl", "x")) == [("button2",), ()]
    restarted.layer.use("speed")
    assert restarted.layer.key_label("button2") == in_speed


def test_a_clash_is_marked_on_both_controls_and_across_ports(den):
    den.press("Set up device 1", "Fold")
    den.key("k")
    den.press("Done")
    assert den.find("Check").hint == "This clashes with Fold."
    den.draw()
    den.press("Back", "Add a device", "Keyboard")
    assert den.find("Up").value == "–"
    den.press("Up")
    den.key("c")
    den.press("Done")
    assert den.find("Up").hint == "This clashes with Call on port 1."


def test_capturing_gives_up_by_itself_or_on_escape(den):
    den.press("Set up device 1", "Fold")
    den.world.run(PATIENCE_MS / 1000)
    den.wait()
    assert not isinstance(den.page, Capture)
    den.press("Fold")
    den.key("escape")
    assert den.find("Fold").value == "✓ F"


def test_a_pad_alone_calibrates_itself_and_it_holds_after_a_restart(den, plug, desk):
    pad = den.pad = plug()
    den.wait()
    den.press("port:3", "port:3", "calibrate", "Calibrate")
    pad.lean(0.1, 0)
    den.press("It is at rest")
    for x, y in ((0.7, 0), (0, 0.6), (-0.5, 0), (0, -0.6), (0.1, 0)):
        pad.lean(x, y)
    den.press("Finish")
    den.reach("threshold")
    den.key("right")
    den.draw()
    den.press("Back", "Back", "all")
    restarted = desk()
    seen = []
    for y in (-0.31, -0.34):
        pad.lean(0.7, y)
        _, reading = restarted.poll()[-1]
        seen.append((reading.right, reading.held))
    assert seen == [(100, ("right",)), (100, ("up", "right"))]
    den.pad = None
    pad.lean(0.1, 0)
    den.wait()
    den.press("port:3", "forget", "Back", "all")
    assert saved()[2].options["x"] == [-100, 0, 100]


def test_a_stick_that_was_not_moved_is_not_calibrated(den, plug):
    den.pad = plug()
    den.wait()
    den.press(
        "port:3", "port:3", "calibrate", "Calibrate", "It is at rest", "Finish", "Back", "Back"
    )
    assert "nothing has changed" in den.toasts[-1]
    assert not den.page.draft.unsaved


def test_ports_are_added_before_or_after_up_to_ten_and_removed(den):
    den.press("Add before device 1", "Tape")
    den.press("Back")
    for _ in range(6):
        den.press("Add a device", "Straight", "Back")
    assert not [each for each in den.page.live() if each.label.startswith("Add")]
    den.draw()
    den.press("Remove device 10", "all")
    assert [port.device for port in saved()[:3]] == ["tape", "keyboard", "mouse"]
    assert (len(saved()), saved()[0].watch, saved()[1].merge) == (9, 2, (3, 4))


def test_the_screen_still_works_after_saving_a_useless_plan(den):
    den.press("Add before device 1", "Straight", "Back", "all")
    assert den.page.title == "Save anyway?"
    den.press("Save", "Restore the defaults", "all")
    assert saved()[0].device == "keyboard"


def test_a_broken_file_is_named_and_replaced_only_when_asked(open_den, capsys):
    default_path().parent.mkdir(parents=True)
    default_path().write_text("\n[[port]\n")
    den = open_den()
    assert "line 2" in den.toasts[0] in capsys.readouterr().err
    den.press("Devices", "all", "Cancel")
    den.draw()
    assert default_path().read_text() == "\n[[port]\n"
    den.press("all", "Save")
    assert Config.load(default_path(), skins.shortcuts).trouble == ""


def test_leaving_asks_before_changes_are_lost(den):
    den.press("Remove device 1", "Back", "Keep editing")
    assert isinstance(den.page, DevicesPage)
    den.press("Back", "Discard them")
    assert isinstance(den.page, MenuPage)
    assert not default_path().exists()


@pytest.mark.parametrize(
    ("game", "pairs"),
    [("poker", ("seats=2", "starting_cash=100", "stakes=table")), ("speed", ())],
)
def test_a_pad_alone_gets_from_the_menu_by_an_address_to_the_end_of_a_game(
    open_den, plug, game, pairs
):
    def boldest(legal):
        return max(legal, key=lambda move: move.by if isinstance(move, Raise) else 0)

    den = open_den(pairs=("pace=fast", *pairs))
    den.pad = plug()
    den.wait()
    den.press("Join a game", "type", *"127.0.0.1", "Done")
    den.wait()
    den.press("open:draw" if game == "poker" else f"open:{game}", "Start with AI")
    den.poll_until(lambda: den.update.legal)
    den.pad.button(DPAD["left"])
    den.wait()
    den.pad.unplug()
    den.pad = plug()
    den.wait()
    den.play_until(lambda: den.update.phase == "over", boldest)
    assert den.dialled == ["127.0.0.1"]
    assert b'"track":"act"' in shelf.tapes()[0].read_bytes()


def test_the_demo_plays_when_the_menu_is_idle_and_any_button_ends_it(open_den, plug):
    den = open_den()
    pad = plug()
    den.world.run(IDLE_MS / 1000)
    den.poll_until(lambda: den.seated and den.update.acted)
    assert isinstance(den.app.pages[1], DemoPage)
    pad.tap(A)
    den.poll_for(1)
    assert (len(den.app.pages), shelf.tapes(), den.app.layer.lent) == (1, [], ())


def test_a_plugins_option_that_the_page_cannot_show_is_named(open_den, monkeypatch):
    class Pedal(Device):
        class Options(Device.Options, frozen=True, kw_only=True):
            pins: tuple[int, ...] = (4, 7)

    built_in = kinds.find
    monkeypatch.setattr(kinds, "find", lambda name: Pedal if name == "pedal" else built_in(name))
    default_path().parent.mkdir(parents=True, exist_ok=True)
    default_path().write_text('[[port]]\ndevice = "keyboard"\n[[port]]\ndevice = "pedal"\n')
    den = open_den()
    den.app.push(ports := DevicesPage(den.app))
    den.app.push(DefinePage(den.app, ports.draft, 2))
    den.press("set:pins")
    assert '"pins" in devices.toml' in den.toasts[-1]
