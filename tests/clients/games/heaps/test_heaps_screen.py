import pytest
from pygame import MOUSEMOTION
from pygame.event import Event

from cardc.devices.config import default_path
from cardc.gui.widgets.guard import HOLD_MS
from cardproto.games.heaps import Took


@pytest.fixture
def table(open_den):
    den = open_den(pairs=("seed=3", "skill=ingenious"), narrate=True)
    den.solo("heaps")
    my_turn(den)
    assert min(den.update.view.heaps) > 3
    return den


def my_turn(den):
    den.until(lambda: den.update.legal or den.update.phase == "over")
    den.wait(HOLD_MS / 1000)


def tray(den, heap):
    return den.find(f"heap_{heap + 1}").box


def match_place(den, heap, number):
    return den.screen.picker.spots[f"heap_{heap + 1}"][number].box


def point(den, box):
    den.events([Event(MOUSEMOTION, pos=den.app.canvas().at(box.centre), buttons=(0, 0, 0))])
    den.poll_for(0.1)


def test_a_click_takes_the_match_and_all_to_its_right(table):
    size = table.update.view.heaps[2]
    point(table, tray(table, 0))
    point(table, match_place(table, 2, size - 3))
    assert table.screen.focused().speech.endswith("Take 3.")
    table.draw()
    table.click(match_place(table, 2, size - 3).centre)
    assert table.update.view.last == Took(0, 2, 3)


def test_a_click_on_the_bare_tray_takes_nothing(table):
    table.click((tray(table, 1).right - 5, tray(table, 1).centre[1]))
    table.click((tray(table, 1).x + 5, tray(table, 1).centre[1]))
    assert table.update.view.last is None


@pytest.mark.parametrize(
    ("keys", "heap", "count"),
    [("1", 0, 1), ("4 4 4", 3, 3), ("4 4 2", 1, 1), ("down left left right", 1, 2)],
)
def test_keys_mark_matches_and_enter_takes_them(table, keys, heap, count):
    table.key(*keys.split(), "return")
    assert table.update.view.last == Took(0, heap, count)


def test_right_from_one_match_marks_the_heap_and_an_empty_heap_is_refused(table):
    table.key("right", "button1")
    my_turn(table)
    assert table.update.view.heaps[0] == 0
    table.key("1")
    assert "Heap 1 is empty." in table.ears.heard()


def test_a_press_out_of_turn_is_refused_in_words(table):
    table.key("return", "return")
    assert "It is not your turn." in table.ears.heard()


def test_following_the_hints_beats_ingenious(table):
    while table.update.phase == "playing":
        table.key("h", "return")
        table.draw()
        my_turn(table)
    table.draw()
    assert (table.update.view.winner, table.ears.effects[-1]) == (0, "applause")
    assert "That was the last match. You win." in table.ears.heard()


def test_keys_that_a_player_has_bound_to_a_heap_and_to_the_hint_work(open_den):
    default_path().parent.mkdir(parents=True, exist_ok=True)
    bindings = 'keys = { heap_2 = "z", advice = "x" }'
    default_path().write_text(f'version = 1\n[[heaps.port]]\ndevice = "keyboard"\n{bindings}')
    den = open_den(pairs=("seed=3",))
    den.solo("heaps")
    my_turn(den)
    den.key("x")
    assert den.screen.hint is not None
    den.key("1", "z", "z", "return")
    assert den.update.view.last == Took(0, 1, 2)
