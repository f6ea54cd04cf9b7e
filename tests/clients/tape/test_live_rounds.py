"""With advice off, no tape leads to advice on a round that is still being played."""

import shutil

import pytest

from cardc.gui.pages.room import RoomPage
from cardc.gui.pages.tapes.playback import PlaybackPage
from cardc.link import venue
from cardc.plan import VisitPlan, opening
from cardc.tape import shelf
from cardproto.games import GAMES
from cardproto.requests import Pause
from tests.clients.tape.reels import playing, updates


def at_my_move(open_den, game="poker", advice="false"):
    """In a solo game that is kept, as the menu opens it."""
    den = open_den(pairs=("pace=instant", f"advice={advice}"))
    table = opening(game, den.app.preferences, den.app.launch.pairs, shared=False)
    den.app.push(RoomPage(den.app, venue.solo(den.app.profile), VisitPlan(table)))
    den.until(lambda: den.seated and den.update.legal)
    return den


def copy_of_tape(tmp_path):
    return shutil.copy(shelf.tapes()[0], tmp_path / "copy.tape")


def takes_over(den, path):
    """Tries to at the last turn on the tape, and goes back to where it was."""
    beneath, dialled = den.page, len(den.dialled)
    playing(den, path).seek(max(cue.ms for cue in updates(path) if cue.notice.legal))
    den.page.paused = True
    den.key("button1")
    taken = den.dialled[dialled:] == ["practice"]
    assert taken or "still being played with advice off" in den.toasts[-1]
    den.app.close_above(beneath)
    return taken


def finish(den):
    den.play_until(lambda: den.update.phase in ("between", "over"))


def test_record_stop_play_and_take_over_is_refused_in_a_live_hand(open_den):
    den = at_my_move(open_den)
    den.key("f4")
    den.press("record")
    den.key("f4")
    den.press("stop", "play")
    den.poll_until(lambda: den.page.paused)
    assert "Take over" not in den.labels
    assert "still being played with advice off" in den.app.canvas().status
    den.key("f", "button1", "button2")
    den.press("Take over")
    assert (isinstance(den.page, PlaybackPage), den.dialled) == (True, ["solo"])


@pytest.mark.parametrize("game", GAMES)
def test_the_same_tape_can_be_taken_over_once_its_round_has_ended(open_den, tmp_path, game):
    den = at_my_move(open_den, game)
    path = copy_of_tape(tmp_path)
    assert not takes_over(den, path)
    finish(den)
    assert takes_over(den, path)


def test_a_second_window_is_refused_too(open_den, tmp_path):
    at_my_move(open_den)
    assert not takes_over(open_den(), copy_of_tape(tmp_path))


def test_closing_the_window_does_not_end_the_hand_but_playing_on_does(open_den, tmp_path):
    den = at_my_move(open_den)
    path = copy_of_tape(tmp_path)
    den.close()
    den = open_den()
    assert not takes_over(den, path)
    den.press("Continue Poker")
    den.until(lambda: den.seated and den.update.legal)
    finish(den)
    assert takes_over(den, path)


def test_giving_up_the_seat_ends_the_hand_for_that_player(open_den, tmp_path):
    den = at_my_move(open_den)
    path = copy_of_tape(tmp_path)
    den.key("escape")
    den.press("Leave the table", "Give it up", "Press again")
    assert takes_over(den, path)


def test_a_pause_neither_ends_a_hand_nor_brings_one_back(open_den, tmp_path):
    den = at_my_move(open_den)
    path, link = copy_of_tape(tmp_path), den.page.link
    link.send(Pause())
    den.until(lambda: den.update.phase == "paused")
    assert not takes_over(den, path)
    link.send(Pause(False))
    finish(den)
    link.send(Pause())
    den.until(lambda: den.update.phase == "paused")
    assert takes_over(den, path)


def test_an_earlier_hand_can_be_taken_over_while_the_next_is_live(open_den, tmp_path):
    den = at_my_move(open_den)
    path = copy_of_tape(tmp_path)
    den.play_until(lambda: den.update.round == 2 and den.update.legal)
    assert takes_over(den, path)


def test_with_advice_on_a_live_hand_can_be_taken_over(open_den, tmp_path):
    den = at_my_move(open_den, advice="true")
    assert takes_over(den, copy_of_tape(tmp_path))


def test_a_practice_game_ends_with_its_room(open_den, tmp_path):
    den = open_den(pairs=("pace=instant", "advice=false"))
    den.solo("poker")
    den.until(lambda: den.update.legal)
    path = copy_of_tape(tmp_path)
    assert not takes_over(den, path)
    den.app.close_above(den.app.pages[0])
    assert takes_over(den, path)
