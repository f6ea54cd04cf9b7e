"""Typing on a page that asks for text begins that text, with no press first."""

import pygame
import pytest
from pygame.event import Event

from cardc.devices.config import default_path
from cardc.gui.pages.entry import Entry
from cardc.gui.pages.join import JoinPage
from tests.clients.devices.hands import key


def strokes(text):
    """What a real keyboard sends: the key, its text, and then its release."""
    events = []
    for letter in text:
        name = "space" if letter == " " else letter
        events += [key(name), Event(pygame.TEXTINPUT, text=letter), key(name, False)]
    return events


@pytest.mark.parametrize("address", ["127.0.0.1", "ntp.test"])
@pytest.mark.parametrize("focus", ["type", "back"])
def test_typing_on_join_a_game_begins_the_address(den, address, focus):
    den.press("Join a game")
    den.reach(focus)
    for letter in address:
        den.events(strokes(letter))
    den.key("return")
    assert den.dialled == [address]


def test_an_address_and_enter_that_come_all_at_once_are_not_lost(den):
    den.press("Join a game")
    den.events([*strokes("127.0.0.1"), key("return"), key("return", False)])
    assert den.dialled == ["127.0.0.1"]


def test_pasting_begins_the_address(den, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "room.test\n")
    den.press("Join a game")
    den.key("left ctrl+v")
    assert den.page.text == "room.test"


def test_keys_that_steer_or_press_type_nothing(open_den):
    default_path().parent.mkdir(parents=True, exist_ok=True)
    default_path().write_text('[[port]]\ndevice = "keyboard"\nkeys = { down = ["s", "down"] }')
    den = open_den()
    den.press("Join a game")
    den.events(strokes("s"))
    assert (type(den.page), den.page.focused().id) == (JoinPage, "back")
    den.reach("type")
    den.events(strokes(" "))
    assert (type(den.page), den.page.text) == (Entry, "")


@pytest.mark.parametrize(
    ("way", "row"),
    [
        ((), "name"),
        (("Preferences", "tab:poker"), "ante"),
        (("Recordings",), "other"),
        (("Host a game", "settings:heaps"), "password"),
    ],
)
def test_typing_on_a_row_that_opens_a_field_begins_that_field(den, way, row):
    den.press(*way)
    den.reach(row)
    den.events(strokes("25"))
    assert (type(den.page), den.page.text) == (Entry, "25")


def test_typing_on_any_other_control_does_nothing(den):
    page = den.page
    den.events(strokes("25"))
    assert den.page is page
