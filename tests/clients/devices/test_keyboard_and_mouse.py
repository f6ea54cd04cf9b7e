import pygame
import pytest
from pygame.event import Event

from cardc.devices import keys
from cardc.devices.feed import REPEAT_AFTER_MS, REPEAT_EVERY_MS
from cardc.gui import skins
from cardproto.games import GAMES
from tests.clients.devices.hands import chord, click, key


def test_a_press_and_release_between_two_polls_is_not_lost(desk):
    assert desk().held(*chord("return"), *chord("space")) == [("button1",), ()] * 2


def test_a_pressed_key_reads_as_the_threshold(desk):
    (_, reading), *_ = desk('[[port]]\ndevice = "keyboard"\nthreshold = 70').poll(key("up"))
    assert (reading.analog("up"), reading.direction, reading.diagonal) == (70, "up", None)


def test_the_longest_combination_wins(desk):
    assert desk().held(*chord("left shift", "tab"), *chord("tab")) == [
        *(("previous",), (), ("next",), ())
    ]


def test_a_key_does_nothing_under_a_modifier_that_it_does_not_name(desk):
    one = desk()
    one.layer.use("poker")
    assert one.held(*chord("left ctrl", "f"), key("tab", mod=pygame.KMOD_LALT)) == []


def test_any_two_keys_make_a_combination(desk):
    one = desk('[[port]]\ndevice = "keyboard"\nkeys.button2 = "Z + X"')
    assert one.held(*chord("z"), *chord("x")) == []
    assert one.held(*chord("x", "z")) == [("button2",), ()]


def test_a_modifier_that_is_a_button_blocks_no_other_key(desk):
    one = desk('[[port]]\ndevice = "keyboard"\nkeys.button1 = "left ctrl"')
    assert one.held(key("left ctrl"), key("up")) == [("button1",), ("up", "button1")]


def test_shortcuts_work_on_a_cyrillic_layout(desk):
    one = desk()
    one.layer.use("poker")
    event = Event(pygame.KEYDOWN, key=ord("а"), scancode=pygame.KSCAN_F, mod=0)
    assert one.held(event) == [("fold",)]


def test_text_is_reported_only_while_typing_and_then_its_keys_are_not(desk):
    one = desk()
    typed = (key("n"), Event(pygame.TEXTINPUT, text="n"), key("n", False))
    assert [(r.held, r.text) for _, r in one.poll(*typed)] == [(("ready",), ""), ((), "")]
    one.layer.take_text(typing=True)
    assert [(r.held, r.text) for _, r in one.poll(*typed, *typed)] == [((), "n")] * 2
    assert one.held(*chord("backspace"), *chord("return")) == [("erase",), (), ("enter",), ()]


def test_pasted_text_is_one_plain_line(desk, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "10.0.0.7\x1b\r\n")
    one = desk()
    one.layer.take_text(typing=True)
    assert [r.text for _, r in one.poll(*chord("left ctrl", "v"))] == ["10.0.0.7"]


def test_a_held_direction_repeats_and_a_held_button_does_not(desk):
    one = desk()
    one.poll(key("down"))
    assert one.held(after_ms=REPEAT_AFTER_MS - 1) == []
    assert one.held(after_ms=1) == one.held(after_ms=REPEAT_EVERY_MS) == [(), ("down",)]
    one.poll(key("down", False), key("return"))
    assert one.held(after_ms=5000) == []


def test_losing_the_focus_releases_everything(desk):
    one = desk()
    one.poll(key("up"), click((5, 5))[0])
    _, last = one.poll(Event(pygame.WINDOWFOCUSLOST))[-1]
    assert (last.held, last.click, one.held(after_ms=5000)) == ((), False, [])


def test_the_pointer_is_logical_and_arrives_before_the_click(desk):
    one = desk()
    one.layer.to_logical = lambda point: (point[0] // 3, point[1] // 3)
    seen = [(r.pointer, r.click) for _, r in one.poll(*click((300, 600)))]
    assert seen == [((100, 200), False), ((100, 200), True), ((100, 200), False)]


def test_the_right_button_and_the_wheel(desk):
    wheel = Event(pygame.MOUSEWHEEL, y=-1)
    assert desk().held(*click((0, 0), 3), wheel) == [(), ("button2",), (), ("page_down",), ()]


def test_fast_motion_is_thinned_but_its_last_place_is_kept(desk):
    one = desk()
    moves = [Event(pygame.MOUSEMOTION, pos=(x, 0)) for x in range(160)]
    seen = [r for move in moves for _, r in one.poll(move, after_ms=1)]
    seen += [r for _, r in one.poll()]
    assert (len(seen), seen[-1].pointer) == (6, (159, 0))


@pytest.mark.parametrize("game", GAMES)
def test_no_default_keys_clash(desk, game):
    bindings = keys.default_keys(skins.shortcuts(game))
    assert keys.clashes(bindings) == {}
    assert all(keys.known(k) == k for own in bindings.values() for c in own for k in keys.split(c))


def test_two_players_share_the_keyboard_and_no_key(desk):
    one = desk()
    one.layer.use("speed", players=2)
    assert [(port, r.held) for port, r in one.poll(key("w"), key("up"))] == [
        *((1, ("up",)), (2, ("up",)))
    ]
    halved = [s.name for s in skins.shortcuts("speed") if s.halves] + ["button1", "button2"]
    labels = [one.layer.key_label(name, port) for name in halved for port in (1, 2)]
    assert all(labels)
    assert len(set(labels)) == len(labels)


@pytest.mark.parametrize(
    ("text", "parts"),
    [("Ctrl + F", ("ctrl", "f")), ("ctrl++", ("ctrl", "+")), ("keypad +", ("keypad +",))],
)
def test_a_plus_sign_is_a_key_too(text, parts):
    assert keys.split(text) == parts
