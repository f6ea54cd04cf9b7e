"""A player with only a gamepad, some way from the screen."""

import pygame
import pytest
from msgspec.structs import replace

from cardc.gui.pages.sheets.page import SheetPage
from cardc.gui.pages.tapes.playback import watch
from cardc.gui.widgets import control, theme
from cardc.gui.widgets.canvas import Canvas
from cardc.tape import shelf
from cardc.tape.reader import Tape
from cardc.tape.time_line import Gap, TimeLine
from cardproto.games.poker import Call, Fold
from cardproto.notices import Advice
from cardproto.offers import Press
from cardproto.requests import AskHand
from cardproto.sheets import Cell, Column, Report, Row, Rows
from tests import gallery
from tests.clients.devices.hands import VirtualPad
from tests.poker_table import Table

LEFT_SHOULDER, RIGHT_SHOULDER = 9, 10


@pytest.fixture
def written(monkeypatch):
    """Gives the size of each text that a drawing writes."""
    sizes = {}

    def text(canvas, text, box, size=theme.BODY, *style, **more):
        sizes[text] = size
        return box

    def of(draw):
        sizes.clear()
        with monkeypatch.context() as patch:
            patch.setattr(Canvas, "text", text)
            draw()
        return dict(sizes)

    return of


@pytest.fixture
def sofa(open_den):
    den = open_den(pairs=("variant=holdem_nl", "seats=2", "skill=fair", "seed=3", "pace=instant"))
    den.pad = VirtualPad()
    den.wait()
    yield den
    den.pad.unplug()


@pytest.mark.parametrize("variant", ["holdem_nl", "omaha_pl", "holdem", "draw", "stud7"])
def test_facing_a_bet_the_focus_is_ringed_and_down_reaches_call(variant, monkeypatch):
    table, rings = Table(seed=3, seats=4, variant=variant), []
    table.until(lambda: Call() in table.screen.legal, table.move_at_random)
    monkeypatch.setattr(control, "draw_focus", lambda canvas, box: rings.append(box))
    table.draw()
    assert rings == [table.find("hand").box]
    table.tap("down", "button1")
    assert table.sent == [Call()]


def test_hints_follow_the_device_in_hand(sofa, written):
    sofa.solo("poker")
    sofa.until(lambda: sofa.screen.legal)
    keys = {"A", "X", "F", "Esc", "F1"}
    assert keys <= written(sofa.draw).keys()
    sofa.key("down")
    by_pad = written(sofa.draw).keys()
    assert "Start" in by_pad and not keys & by_pad
    sofa.key("tab")
    assert keys <= written(sofa.draw).keys()
    sofa.pad.lean(0.1, 0)
    sofa.wait()
    assert sofa.app.layer.key_label("button1") == "Enter"
    sofa.pad.lean(1, 0)
    sofa.wait()
    assert sofa.app.layer.key_label("button1") == "A"
    sofa.pad.unplug()
    sofa.wait()
    assert sofa.app.layer.key_label("button1") == "Enter"


def test_the_shoulders_turn_tabs(sofa, written):
    sofa.press("Preferences")
    assert "B" in written(sofa.draw)
    for button, tab in ((RIGHT_SHOULDER, "tab:look"), (LEFT_SHOULDER, "tab:general")):
        sofa.pad.tap(button)
        sofa.wait()
        assert sofa.page.tabs()[1] == tab


def test_the_coach_is_at_hand_and_its_time_is_left_off_the_tape(sofa, written):
    sofa.solo("poker")
    sofa.play_until(lambda: sofa.update.phase == "between", lambda legal: Fold())
    sofa.world.solves = True
    sofa.press("Coach")
    sofa.poll_until(lambda: sofa.page.sheet and not sofa.page.sheet.again_ms)
    assert "Press a row to play that decision again." in written(sofa.draw)
    sofa.wait(30)
    sofa.key("button2")
    sofa.app.close_above(sofa.app.pages[0])

    watch(sofa.app, lambda: Tape.open(shelf.tapes()[0]))
    index = sofa.page.replay.tape.index
    assert index.end_ms > 30_000 and index.time_line.length_ms < 10_000
    sofa.key(*["up"] * 4)
    sofa.poll_until(lambda: sofa.page.replay.next is None, within_s=1)


def test_a_time_line_leaps_its_gaps():
    line = TimeLine(100, 1000, (Gap(200, 500), Gap(600, 900)))
    assert [line.shown_ms(ms) for ms in (100, 300, 550, 1000)] == [0, 100, 150, 300]
    assert [line.tape_ms(ms) for ms in (0, 99, 100, 150, 300)] == [100, 199, 500, 550, 1000]


def test_recordings_tells_practice_from_play_in_the_order_of_their_times(sofa):
    table = sofa.solo("poker")
    sofa.until(lambda: sofa.screen.legal)
    recorder = table.deck.recorder
    recorder.header = replace(recorder.header, taken_over=True, date="2999-01-01 20:15")
    (shelf.automatic_folder() / "poker-2999.tape").write_bytes(recorder.hand())
    sofa.app.close_above(sofa.app.pages[0])
    sofa.press("Recordings")
    rows = [each.label for each in sofa.page.controls() if each.id.startswith("play:")]
    assert rows == ["Practice: No-limit hold'em", "No-limit hold'em"]


def test_a_hint_is_large_and_goes_with_the_move(written):
    table = Table(seed=3, variant="holdem_nl")
    table.my_turn()
    table.tap("ask")
    for skill in ("bonehead", "fair", "good", "expert"):
        table.stage.hear(table.ms, 1, Advice(table.seq, skill, {"do": "fold"}, "Weak."))
    table.stage.hear(table.ms, 1, Advice(table.seq, "expert", {"do": "fold"}, gallery.HINT))

    def sizes():
        shown = written(lambda: table.draw(pygame.Surface(gallery.SIZE)))
        return [size for text, size in shown.items() if "Expert says" in text]

    assert sizes() == [theme.SMALL]
    table.move()
    assert sizes() == []


def test_the_first_hand_of_omaha_gives_the_rule_of_two(written):
    assert "exactly two" in " ".join(written(Table(variant="omaha_pl").draw))
    assert "exactly two" not in " ".join(written(Table(variant="holdem_nl").draw))


def test_a_tournament_has_its_moments(written):
    expected = ("Blinds $25,000/$50,000, ante $50,000", "9:51", "✓ Agrees by ICM")
    for (name, draw), text in zip(gallery.tournament_screens(), expected, strict=True):
        assert text in written(lambda draw=draw: draw(gallery.SIZE, None)), name


def test_back_closes_the_advice_before_it_opens_the_menu(sofa):
    table = sofa.solo("poker")
    sofa.until(lambda: sofa.update.legal)
    sofa.press("Ask")
    sofa.key("button2")
    assert sofa.page is table and not sofa.screen.corner.panel
    sofa.key("button2")
    assert sofa.page is not table


def test_down_from_a_reports_last_row_brings_the_next_rows(sofa):
    rows = (Row((Cell(str(n)),), offer=Press(f"row:{n}", str(n), AskHand(n))) for n in range(1, 20))
    sofa.app.push(page := SheetPage(sofa.app))
    page.show(Report(title="Hands", blocks=(Rows((Column("Hand"),), tuple(rows)),)))
    assert "row:19" not in [control.id for control in page.controls()]
    for number in range(2, 20):
        sofa.key("down")
        assert page.focus == f"row:{number}"
