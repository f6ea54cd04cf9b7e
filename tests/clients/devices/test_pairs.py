"""Every kind of device beside every other, and a tape beside each of them at a real table."""

from itertools import permutations

import pygame
import pytest
from pygame.event import Event

from cardc.devices import kinds, voice
from cardc.devices.config import default_path
from cardc.devices.device import Stop
from cardc.devices.reading import Choice, Reading
from cardc.devices.scanner import ASIDE_MS, SLIP_MS
from cardc.tape import shelf
from cardscene.spoken.common import QUESTIONS
from cardscene.spoken.vocabulary import Vocabulary
from tests.clients.devices.hands import A, chord, click, key
from tests.clients.tape.reels import acts, reel
from tests.clients.voice.conftest import TypedEar

KINDS = [*kinds.BUILT_IN, *kinds.RELAYS]
SETTINGS = {
    "straight": 'direction = "left"\n',
    "tape": 'file = "drill"\nstart = "play"\n',
}
TAKEN = Choice("press", "only")


@pytest.fixture(autouse=True)
def typed_ear(monkeypatch):
    monkeypatch.setattr(voice, "RecogniserProcess", TypedEar)
    monkeypatch.setattr(TypedEar, "text", "hint")


def port(kind, more=""):
    return f'[[port]]\ndevice = "{kind}"\n{SETTINGS.get(kind, "")}{more}\n'


def seen(desk, *events, after_ms=40):
    """Player 1's readings, over a few polls."""
    changes = desk.poll(*events)
    for _ in range(3):
        changes += desk.poll(after_ms=after_ms)
    return [reading for player, reading in changes if player == 1]


def works(kind, desk, pad):
    """Does what a device of this kind is for, and gives whether that reached the screen."""
    rig = desk.layer.rig
    match kind:
        case "keyboard":
            return any("up" in each.held for each in seen(desk, *chord("up")))
        case "mouse":
            return any(each.click for each in seen(desk, *click((5, 5))))
        case "joystick":
            pad.tap(A)
            return any("button1" in each.held for each in seen(desk))
        case "straight":
            return any("left" in each.held for each in seen(desk, *chord("up")))
        case "autopilot":
            taps = iter(["down"])
            rig.pilot = lambda player, now_ms: next(taps, None)
            return any("down" in each.held for each in seen(desk))
        case "tape":
            desk.layer.tape.play([(0, Reading(right=50))])
            played = any("right" in each.held for each in seen(desk))
            return played and desk.layer.tape.options.start == "play"
        case "voice":
            rig.words = lambda player: Vocabulary("", examples=QUESTIONS)
            return any(each.said for each in seen(desk, *chord("f9")))
        case "scanner":
            seen(desk, after_ms=ASIDE_MS)
            rig.stops = lambda player: (Stop("only", "Only", take=TAKEN),)
            seen(desk, after_ms=SLIP_MS)
            taken = any(each.choice == TAKEN for each in seen(desk, *chord("return")))
            rig.stops = lambda player: ()
            seen(desk)
            return taken
    raise AssertionError(f"This test does not know how to work a {kind}.")


@pytest.mark.parametrize(("first", "second"), [*permutations(KINDS, 2)])
def test_each_of_a_pair_of_devices_works_beside_the_other(desk, plug, first, second):
    pair = {first, second}
    # A voice and a scanner need a key to work them.
    keys = "" if "keyboard" in pair else port("keyboard")
    merged = "merge = [2, 3]" if keys else "merge = [2]"
    pad, at = plug(), desk(port(first, merged) + port(second) + keys)
    seen(at)
    if pair == {"autopilot", "scanner"}:
        # The scanner stands aside, or it would take the autopilot's presses for its switch.
        assert (works("autopilot", at, pad), works("scanner", at, pad)) == (True, False)
    else:
        assert (works(first, at, pad), works(second, at, pad)) == (True, True)
    assert not [told for told in at.layer.take_messages() if told != "The tape has ended."]


def at_heaps(open_den, start, beside, how):
    """At a seeded table, with a tape and a device that is on a port or given by the program."""
    watch = {"merged": "watch = 2", "lent": "watch = 2", "unwired": ""}[how]
    ports = f'[[port]]\ndevice = "tape"\nfile = "drill"\nstart = "{start}"\n{watch}\n'
    if how == "lent":
        ports += port("keyboard")
    else:
        ports += port("keyboard", "merge = [3]") + f'[[port]]\ndevice = "{beside}"\n'
    default_path().parent.mkdir(parents=True, exist_ok=True)
    default_path().write_text(ports)
    den = open_den(pairs=("seed=3", "pace=instant"))
    if how == "lent":
        den.app.layer.lend(beside)
    den.solo("heaps")
    return den


BESIDE = [
    *((kind, "merged") for kind in KINDS),
    *((kind, "lent") for kind in ("voice", "scanner", "autopilot")),
    ("mouse", "unwired"),
]


@pytest.mark.parametrize(("beside", "how"), BESIDE)
def test_a_tape_records_beside_any_device(open_den, beside, how):
    den = at_heaps(open_den, "record", beside, how)
    den.play_until(lambda: acts(shelf.tapes()[0]))
    (automatic,) = shelf.automatic_folder().iterdir()
    den.app.quit()
    assert acts(shelf.named("drill")) == acts(automatic) != []


@pytest.mark.parametrize(("beside", "how"), BESIDE)
def test_a_tape_plays_to_its_end_beside_any_device(open_den, beside, how):
    shelf.make_folder(shelf.own_folder())
    shelf.named("drill").write_bytes(reel("heaps", 1, "seed=3", "pace=instant"))
    den = at_heaps(open_den, "play", beside, how)
    den.poll_until(lambda: den.toasts, within_s=60)
    assert den.toasts == ["The tape has ended."]
    (automatic,) = shelf.automatic_folder().iterdir()
    again, drill = ([c.action for c in acts(path)] for path in (automatic, shelf.named("drill")))
    assert again == drill != []


@pytest.mark.parametrize(
    ("ports", "why"),
    [
        ('[[port]]\ndevice = "tape"\nstart = "record"', "names no file"),
        (port("keyboard") + port("tape", "watch = 3") + port("mouse"), "is not player 1's"),
        (port("tape", "watch = 2") + port("tape", "watch = 3") + port("mouse"), "only one tape"),
    ],
)
def test_a_tape_that_cannot_start_says_why_once(desk, ports, why):
    layer = desk(ports).layer
    layer.use("poker")
    (told,) = layer.take_messages()
    assert why in told


def motion(*places):
    return [Event(pygame.MOUSEMOTION, pos=place) for place in places]


def still_playing(at, *events):
    at.poll(*motion((100, 100)))
    at.layer.tape.play([(60_000, Reading(right=50))])
    seen(at, *events)
    return at.layer.tape.playing


@pytest.mark.parametrize("beside", [(), ("voice", "scanner")])
@pytest.mark.parametrize("name", ["up", "left", "tab", "return", "backspace", "n", "f", "f9"])
def test_any_key_that_moves_stops_a_macro(desk, name, beside):
    at = desk()
    at.layer.use("poker")
    at.layer.lend(*beside)
    at.layer.rig.stops = lambda player: (Stop("group", "Group", within=(Stop("only", "Only"),)),)
    assert not still_playing(at, key(name))


def test_a_stick_the_wheel_and_a_sweep_of_the_mouse_stop_a_macro(desk, plug):
    pad, at = plug(), desk()
    assert not still_playing(at, *motion((120, 100), (140, 100), (160, 100)))
    assert not still_playing(at, Event(pygame.MOUSEWHEEL, y=1))
    assert still_playing(at)
    pad.lean(1, 0)
    seen(at)
    assert not at.layer.tape.playing


def test_a_nudge_of_the_mouse_and_the_windows_own_keys_do_not_stop_a_macro(desk):
    keys = [event for name in ("escape", "f1", "f3", "f4", "f6") for event in chord(name)]
    assert still_playing(desk(), *motion((104, 97)), *keys)


def test_a_device_that_always_points_one_way_does_not_stop_a_macro(desk):
    at = desk(port("straight"))
    at.layer.tape.play([(60_000, Reading(right=50))])
    seen(at)
    assert at.layer.tape.playing
