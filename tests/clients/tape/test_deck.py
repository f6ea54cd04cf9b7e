import os
import shutil
from pathlib import Path

import pytest

from cardc.devices.config import default_path
from cardc.gui.pages.table.page import TablePage
from cardc.gui.replay import Replay
from cardc.tape import shelf
from cardc.tape.reader import Tape
from cardproto.base import Refused
from cardproto.games import GAMES
from cardproto.requests import Ready
from tests.clients.tape.reels import acts, picture, rewrite, verify
from tests.needs import need


def write_ports(toml):
    default_path().parent.mkdir(parents=True, exist_ok=True)
    default_path().write_text(toml)


def finish_hand(den, number):
    den.play_until(lambda: (den.update.round, den.update.phase) == (number, "between"))
    den.poll_for(0.4)


def test_a_recording_begun_in_mid_hand_verifies_from_that_hand(open_den):
    den = open_den(pairs=("pace=instant",))
    den.solo("poker")
    finish_hand(den, 1)
    den.key("n")
    den.poll_for(0.4)
    den.press(den.screen.control_for(den.update.legal[1]))
    assert (den.update.round, den.update.phase) == (2, "playing")
    den.key("f4")
    den.press("File")
    den.type("lesson")
    den.draw()
    den.press("record")
    finish_hand(den, 2)
    den.key("f4")
    den.press("stop")
    with Tape.open(shelf.named("lesson")) as tape:
        assert ([mark.round for mark in tape.index.hands], tape.flaw) == ([2], "")
        assert verify(tape) > 1


def test_replay_that_hand_shows_it_and_comes_back_to_the_table(open_den):
    den = open_den(pairs=("pace=instant",))
    den.app.choose(auto_tape=False)
    table = den.solo("poker")
    finish_hand(den, 2)
    den.press("replay")
    replay = den.page.replay
    assert (replay.stage.screen.view.hand, replay.stage.screen.playing) == (2, True)
    den.poll_until(lambda: replay.next is None)
    assert replay.stage.screen.update == table.update
    den.key("escape")
    assert (den.page, shelf.tapes()) == (table, [])

    den.wait(20)
    den.key("left", "right")
    den.press("replay")
    assert den.page.replay.tape.index.end_ms == replay.tape.index.end_ms
    assert "Hand 2  ·" in den.page.status and "« Start" in den.labels


@pytest.mark.parametrize("game", GAMES)
def test_the_replay_is_the_very_picture_that_was_lived(open_den, game):
    den = open_den(pairs=("pace=instant",), autopilot=True)
    table = den.solo(game)
    den.poll_until(lambda: den.update.phase in ("between", "over"))
    den.world.run(1)
    with Tape.open(shelf.tapes()[0]) as tape:
        replay = Replay(tape)
        replay.seek(tape.index.end_ms)
        assert picture(replay.stage, den.app.now_ms) == picture(table.stage, den.app.now_ms)


def test_what_is_typed_over_a_table_is_not_taped(open_den):
    den = open_den(pairs=("pace=instant",))
    den.solo("poker")
    den.key("f4")
    den.press("File")
    den.type("hunter2")
    assert den.find("File").value == "hunter2.tape"
    assert b"hunter2" not in shelf.tapes()[0].read_bytes()


def test_two_players_at_one_keyboard_verify(open_den):
    den = open_den(pairs=("pace=instant",))
    den.solo("speed", players=2)
    den.poll_for(0.2)
    den.key("n")
    for _ in range(30):
        for key in ("d", "f", "g", "right", ".", "/"):
            den.key(key)
        den.poll_for(0.3)
    assert {cue.port for cue in acts(shelf.tapes()[0])} == {1, 2}
    with Tape.open(shelf.tapes()[0]) as tape:
        assert verify(tape) > 0


def test_a_tape_port_records_and_then_plays_the_same_game_as_a_macro(open_den):
    def ports(start):
        write_ports(
            f'[[port]]\ndevice = "tape"\nwatch = 2\nfile = "drill"\nstart = "{start}"\n'
            '[[port]]\ndevice = "keyboard"'
        )

    ports("record")
    den = open_den(pairs=("pace=instant", "seed=3"))
    den.solo("poker")
    den.poll_for(1)
    finish_hand(den, 2)
    den.app.quit()
    shutil.rmtree(shelf.automatic_folder())
    ports("play")
    den = open_den(pairs=("pace=instant", "seed=3"))
    den.solo("poker")
    den.poll_until(lambda: "The tape has ended." in den.toasts)
    (newest,) = shelf.automatic_folder().iterdir()
    again, drill = ([cue.action for cue in acts(path)] for path in (newest, shelf.named("drill")))
    assert again == drill != []


def test_a_second_table_does_not_record_over_the_first(open_den, tmp_path):
    den = open_den(record=tmp_path / "t.tape")
    for game in ("heaps", "poker", "speed"):
        den.solo(game)
        den.app.close_above(den.app.pages[0])
    assert sorted(os.listdir(tmp_path)) == ["t-part2.tape", "t-part3.tape", "t.tape"]


def test_a_full_disk_stops_the_recording_and_not_the_game(open_den):
    need(os.path.exists("/dev/full"), "/dev/full")
    den = open_den(pairs=("pace=instant",), record=Path("/dev/full"))
    den.solo("poker")
    finish_hand(den, 1)
    assert den.toasts == ["Recording to full has stopped: No space left on device."]


def test_the_autopilot_says_so_and_stops_where_advice_is_off(open_den):
    den = open_den(pairs=("pace=instant", "advice=false"), autopilot=True)
    den.solo("poker")
    den.poll_for(2)
    assert den.toasts == ["Advice is off at this table, so the autopilot has stopped."]
    assert isinstance(den.page, TablePage)
    assert acts(shelf.tapes()[0]) == []


def test_an_autopilot_on_a_second_port_is_the_second_player(open_den):
    write_ports('[[port]]\ndevice = "keyboard"\n[[port]]\ndevice = "autopilot"')
    den = open_den(pairs=("pace=instant", "advice=true"))
    den.solo("speed", players=2)
    den.poll_for(0.2)
    den.key("n")
    den.play_until(lambda: den.update.phase == "over")
    assert {cue.port for cue in acts(shelf.tapes()[0])} == {1, 2}


def test_the_deck_plays_a_macro_until_the_player_overplays(open_den, taped):
    path = taped("heaps", "seed=3", "pace=normal", rounds=1)
    den = open_den(pairs=("seed=3",))
    table = den.solo("heaps")
    den.key("f4")
    den.press("File")
    den.type(str(path))
    den.press("Repeat its presses")
    den.poll_until(lambda: den.update.acted)
    assert acts(shelf.tapes()[0])[0].action == acts(path)[0].action
    den.key("f3")
    assert table.deck.playing
    den.key("left")
    assert (table.deck.playing, den.toasts[-1][-22:]) == (False, "You have the controls.")


def test_a_table_that_never_began_leaves_no_tape(den):
    den.solo("speed", players=2)
    assert len(shelf.tapes()) == 1
    den.app.close_above(den.app.pages[0])
    assert shelf.tapes() == []


def test_a_player_watching_a_replay_is_told_when_the_live_table_waits(open_den):
    den = open_den(pairs=("pace=instant",))
    table = den.solo("poker")
    finish_hand(den, 1)
    den.press("replay")
    table.link.send(Ready())
    den.until(lambda: table.update.legal)
    assert "It is your move at the live table." in den.toasts


def test_the_automatic_tape_is_never_stopped_recorded_over_or_deleted_in_mid_game(open_den):
    den = open_den(pairs=("pace=instant",))
    table = den.solo("poker")
    (path,) = shelf.tapes()
    den.key("f4")
    den.press("choose", f"delete:{path}")
    assert "still being recorded" in den.toasts[-1]
    den.press(f"play:{path}")
    assert "■ Stop" not in den.labels
    den.press("record")
    assert "automatic tape" in den.toasts[-1]
    den.press("play")
    den.app.close_above(table)
    finish_hand(den, 1)
    den.app.quit()
    with Tape.open(path) as tape:
        assert (verify(tape) > 0, tape.flaw) == (True, "")


def test_a_tape_of_another_layout_is_not_played_into_a_game(open_den, taped):
    rewrite(path := taped("heaps"), lambda line: line | {"layout": 0} if "layout" in line else line)
    table = open_den().solo("heaps")
    table.deck.path = path
    with pytest.raises(Refused, match="another layout"):
        table.deck.play_macro(True)


@pytest.mark.parametrize("name", ["a: b", "what?", "NUL", "con.tape"])
def test_a_name_that_windows_would_misread_is_refused_everywhere(name):
    with pytest.raises(Refused, match="cannot hold"):
        shelf.named(name)
