import re

import pygame
import pytest

from cardc.gui.skins.board.skin import BOUNCE_MS
from cardc.gui.widgets.guard import HOLD_MS
from cardc.tape.reader import Tape
from cardd.games.game import Score
from cardproto.games.patience import Finish, Swap
from cardscene.patience.names import cell_name
from tests.clients.devices.hands import VirtualPad
from tests.clients.tape.reels import verify
from tests.sim.world import NOON
from tests.solitaire import ROW_BY_ROW

CELLS = [cell_name((place.row, place.column)) for place in ROW_BY_ROW]


@pytest.fixture
def seat(open_den):
    def sit(*pairs, **launch):
        den = open_den(pairs=pairs, **launch)
        den.solo("patience")
        den.until(lambda: den.update.legal)
        settle(den)
        return den

    return sit


def settle(den):
    den.wait(HOLD_MS / 1000)


def fill(den):
    for cell in CELLS:
        den.click(cell)
    settle(den)


def shown_grid(den):
    cards = [den.screen.picker.spot(cell).place.piece or None for cell in CELLS]
    return tuple(tuple(cards[start : start + 5]) for start in range(0, 25, 5))


def picture(den):
    den.wait(1)
    return pygame.image.tobytes(den.draw(), "RGB")


def test_the_mouse_plays_a_game_and_is_shown_par_and_its_new_high_score(seat):
    den = seat(narrate=True)
    for points in range(100, 125):
        den.world.store.scores.add("patience", Score(0, "normal", points, 1), "Bo", NOON, "")
    fill(den)
    heard = den.ears.heard()
    par = re.search(r"expert scores (\d+)\.", heard)[1]
    assert "Number 26 in the" in heard
    assert den.screen.board.result.lines == (
        f"Expert scores {par} on the same cards.",
        "Number 26 in the high scores.",
    )
    assert den.screen.board.charts[-1].entries[-1].label == "26. Ada"
    den.draw()
    den.click("High scores")
    assert den.page.focused().label.startswith(f"26. Ada, {den.app.pages[-2].update.view.score} ")
    assert den.page.focused().label.endswith("This is your latest.")
    den.draw()
    den.click("Extended")
    assert "No high scores yet" in den.ears.heard()


def test_four_directions_and_two_buttons_play_the_extended_game(seat):
    den = seat("mode=extended")
    den.pad = VirtualPad()
    try:
        den.play_until(lambda: den.update.view.part == 2)
        settle(den)
        den.press("A1", "E5", "finish")
        settle(den)
        spare = den.update.view.grid[2][5]
        den.press("B2")
        den.key("button2")
        den.press("F3", "C3")
        den.draw()
        den.press("finish")
    finally:
        den.pad.unplug()
    view = den.update.view
    assert (den.update.phase, view.swaps, view.grid[2][2]) == ("over", 2, spare)


def test_picking_the_marked_card_again_unmarks_it(seat):
    den = seat("mode=extended")
    fill(den)
    den.click("A1")
    assert den.screen.focused().speech.endswith("marked")
    den.click("A1")
    den.click("B1")
    assert (den.update.view.swaps, den.screen.half_made()) == (0, "B1 is marked to swap.")
    assert den.screen.control_for(Swap((3, 3), (4, 4))) == "B1"


def test_a_21st_swap_is_refused_in_words(seat):
    den = seat("mode=extended", narrate=True)
    fill(den)
    for cell in ["A1", "B2"] * 21:
        den.click(cell)
    assert (den.update.view.swaps, den.ears.effects[-1]) == (20, "error")
    assert "No swaps are left" in den.ears.heard()


def test_a_double_press_neither_skips_part_three_nor_starts_a_new_game(seat):
    den = seat("mode=extended")
    fill(den)
    den.hasty = True
    den.key("f", "f")
    assert (den.update.view.part, den.update.phase) == (3, "playing")
    settle(den)
    den.key("f", "return")
    assert den.update.phase == "over"


def test_a_cell_out_of_reach_is_refused_in_words_and_the_card_stays_in_hand(seat):
    den = seat(narrate=True)
    den.click("A1")
    view = den.update.view
    den.click("E5")
    assert "must touch a placed card" in den.ears.heard()
    assert "must touch a placed card" in den.screen.message(den.app.canvas())[0]
    assert (den.update.view, den.screen.legal) == (view, den.update.legal)


def test_each_cell_is_read_out_with_the_cards_that_it_would_join(seat):
    den = seat("seed=1", narrate=True)
    den.key("return")
    assert den.ears.heard().endswith("You are on D3.")
    den.key("left")
    card = den.ears.heard().removeprefix("C3, ")
    den.key("right")
    assert den.ears.heard() == f"D3, open. Row: {card}."
    den.key("right")
    assert den.ears.heard() == "E3, out of reach"


def test_the_focus_moves_on_so_that_one_button_can_fill_the_grid_and_a_bounce_places_nothing(seat):
    den = seat()
    den.look()
    den.hasty = True
    for placed in range(1, 26):
        den.key("return", "return")
        assert den.update.view.seats[0].placed == placed
        den.wait(BOUNCE_MS / 1000)
    assert "error" not in den.ears.effects


def test_in_a_game_that_is_resumed_the_focus_starts_on_an_open_cell(den):
    den.press("Play the computer", "Poker Patience")
    den.until(lambda: den.seated and den.update.legal)
    den.click("C3")
    den.key("escape")
    den.press("Leave the table", "Keep the game", "Continue Poker Patience")
    den.until(lambda: den.seated and den.update.legal)
    assert den.screen.focused().id == "D3"


def test_a_click_leaves_the_focus_under_the_pointer(seat):
    den = seat()
    den.click("B2")
    assert den.screen.focus == "B2"


def test_chat_hides_neither_the_points_nor_a_refusal(seat):
    def shown(box):
        return pygame.image.tobytes(den.draw().subsurface(den.app.canvas().rect(box)), "RGB")

    den = seat()
    den.click("A1")
    layout = den.screen.picker.layout
    points, guidance = shown(layout.charts[0]), shown(layout.message)
    den.key("t")
    den.type("Good luck")
    chat = shown(layout.message)
    assert (shown(layout.charts[0]), chat != guidance) == (points, True)
    den.click("E5")
    assert shown(layout.message) not in (chat, guidance)


def test_only_a_new_best_score_is_applauded(seat):
    den = seat()
    fill(den)
    assert den.ears.effects.count("applause") == 1
    den.draw()
    den.world.store.scores.add("patience", Score(0, "normal", 500, 1), "Bo", NOON, "")
    den.key("n")
    settle(den)
    fill(den)
    assert (den.update.phase, den.ears.effects.count("applause")) == ("over", 1)


def test_a_hint_takes_the_focus_and_lasts_until_the_players_own_move(seat):
    den = seat("seats=3", narrate=True)
    den.key("return", "h")
    hint = den.screen.hint
    assert f"Place it at {den.screen.focus}. It " in den.ears.heard()
    den.wait(5)
    assert den.screen.hint == hint
    den.draw()
    den.key("return")
    assert den.update.view.grid[hint.row][hint.column] and den.screen.hint is None


def test_a_hint_that_comes_after_the_move_is_dropped(seat):
    den = seat()
    den.world.slow_s = 1
    den.key("h", "return")
    den.wait(2)
    assert den.screen.hint is None


def test_where_hints_are_off_the_key_says_so(seat):
    den = seat("advice=false", narrate=True)
    den.key("h")
    assert "Hints are off" in den.ears.heard()


def test_other_grids_open_only_once_the_player_has_finished(seat):
    den = seat("seats=2")
    den.wait(60)
    assert not [control for control in den.screen.live() if control.id.startswith("seat:")]
    den.draw()
    fill(den)
    own = picture(den)
    den.click("seat:1")
    assert shown_grid(den) == den.update.view.seats[1].grid != den.update.view.grid
    assert picture(den) != own


def test_a_watcher_sees_a_duel_and_cannot_move(den):
    bo, cy = den.world.seat("patience", "Bo", "Cy", seats=2)
    bo.act(), bo.act(), cy.act(cy.legal[-1])
    den.press("Host a game", "Watch")
    den.click("B2")
    den.click("seat:1")
    assert (bo.view["seats"][0]["placed"], shown_grid(den)[4][4]) == (2, bo.view["seen"][0])
    den.draw()


def test_the_high_scores_open_from_the_tables_menu_and_with_no_table(seat):
    den = seat()
    fill(den)
    den.key("escape")
    den.press("High scores")
    assert "1. Ada, " in den.page.speech
    den.app.close_above(den.app.pages[0])
    den.wait()
    den.press("Play the computer", "High scores")
    link = den.page.stack.link
    den.wait()
    assert "1. Ada, " in den.page.speech and den.dialled[-1] == "solo"
    den.key("escape")
    assert den.page.title == "Choose a game" and link.state == "closed"


def test_an_extended_duel_with_hints_and_clicks_verifies_on_tape(seat, tmp_path):
    den = seat("mode=extended", "seats=2", "skill=easy", record=tmp_path / "t.tape")
    fill(den)
    moves = 25
    while den.update.legal:
        den.key("h")
        hint, moves = den.screen.hint, moves + 1
        den.key("return")
        if hint != Finish():
            den.click(cell_name(hint.b))
        settle(den)
    assert den.update.view.swaps == moves - 27 > 0
    den.app.close_above(den.app.pages[0])
    with Tape.open(tmp_path / "t.tape") as tape:
        assert verify(tape) == moves
