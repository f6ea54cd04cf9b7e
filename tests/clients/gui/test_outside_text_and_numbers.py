"""Nothing that a room, a tape or another player says can make the window work without bound."""

import contextlib
import sys

import msgspec
import pygame
import pytest

from cardc.gui.skins.stage import Stage
from cardc.gui.widgets import fonts, system_fonts
from cardc.gui.widgets.canvas import Canvas
from cardproto.base import Refused
from cardproto.events import Said
from cardproto.framing import read_notice
from cardproto.games import GAMES
from cardproto.text import CHAT_LENGTH, tidy
from cardscene.narration import Narrator
from tests.clients.tape.reels import updates
from tests.clients.tape.sampler import sample_of
from tests.needs import need
from tests.poker_table import Table

HARD_TEXTS = {
    "one emoji": "🤣" * CHAT_LENGTH,
    "many emoji": "".join(map(chr, range(0x1F900, 0x1F900 + CHAT_LENGTH))),
    "every script": "".join(map(chr, range(0x370, 0xD000, 170))),
    "ideographs": "".join(map(chr, range(0x4E00, 0x4E00 + CHAT_LENGTH))),
    "both directions": "aאbع" * (CHAT_LENGTH // 4),
    "stacked marks": "a" + "\u0301" * (CHAT_LENGTH - 1),
    "the widest glyph": "﷽" * CHAT_LENGTH,
}


@contextlib.contextmanager
def at_most(calls):
    """A measure of work that does not hang on the machine."""

    def count(*_):
        nonlocal calls
        if (calls := calls - 1) < 0:
            pytest.fail("it takes too much work")

    sys.setprofile(count)
    try:
        yield
    finally:
        sys.setprofile(None)


@pytest.mark.parametrize("text", HARD_TEXTS)
def test_any_line_of_chat_is_cheap_to_show(text):
    table = Table()
    table.draw()
    with at_most(400_000):
        table.hear(events=(Said("Bo", 1, tidy(HARD_TEXTS[text])[:CHAT_LENGTH]),))
        table.draw()


def test_ordinary_text_in_any_script_is_left_as_it_is():
    need(system_fonts.holding("山"), "a font with Chinese characters")
    for text in ("Привет, Zoë!", "שלום 123 abc", "你好，世界。" * 30, "a\nb é"):
        assert fonts.drawable(text) == text


def swollen(data, huge):
    """Each way to make one number huge, among the first two items of every list."""
    if type(data) is int:
        yield huge
    elif isinstance(data, dict):
        yield from (data | {key: new} for key in data for new in swollen(data[key], huge))
    elif isinstance(data, list):
        for n, item in enumerate(data[:2]):
            yield from ([*data[:n], new, *data[n + 1 :]] for new in swollen(item, huge))


@pytest.mark.parametrize("game", GAMES)
def test_no_number_in_an_update_sizes_a_loop_or_a_list(game):
    taped = [cue.notice for cue in updates(sample_of(game))]
    moments = taped[len(taped) // 2], next(u for u in taped if u.phase in ("between", "over"))
    surface, tried = pygame.Surface((320, 180)), 0
    for update in moments:
        for data in swollen(msgspec.json.decode(msgspec.json.encode(update)), 2**50):
            # What no game could reach may be refused, or fail: the window catches both.
            tried += 1
            with at_most(400_000), contextlib.suppress(Refused, LookupError, ValueError):
                stage, notice = Stage(), read_notice(data)
                stage.hear(0, 1, notice)
                stage.draw(Canvas(surface, now_ms=5000))
                Narrator().tell(notice, "")
    assert tried > 20
