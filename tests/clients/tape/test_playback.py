import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cardc.cli import main
from cardc.gui.pages.tapes import transport
from cardc.gui.pages.tapes.playback import SPEEDS, PlaybackPage
from cardc.gui.replay import Replay
from cardc.tape import shelf
from cardc.tape.reader import Tape
from cardproto.games import GAMES
from tests.clients.tape.reels import SAMPLES, picture, playing, rewrite
from tests.clients.tape.test_format import mangled
from tests.real import FIRST_GAMES


@pytest.mark.parametrize("game", GAMES)
def test_seeking_gives_the_same_picture_as_playing(taped, game):
    with Tape.open(taped(game)) as tape:
        played, sought = Replay(tape), Replay(tape)
        just_dealt = played.hands[3].ms + 90
        moments = sorted([just_dealt, *(tape.index.end_ms * n // 7 for n in (1, 4, 5, 7))])
        pictures = {}
        for ms in moments:
            played.run_to(ms)
            pictures[ms] = picture(played.stage, ms)
        for ms in moments[::-2] + moments[1::2]:
            sought.seek(ms)
            assert picture(sought.stage, ms) == pictures[ms]
        assert len(set(pictures.values())) == len(moments)


def test_directions_work_the_transport_with_no_connection(taped, den):
    replay = playing(den, taped("poker"))
    den.key("right")
    assert replay.hand == 2
    den.key("p")
    seq, ms = replay.stage.screen.update.seq, replay.ms
    den.poll_for(0.2)
    assert replay.ms == ms
    den.key("right", "right", "left")
    assert replay.stage.screen.update.seq == seq + 1
    den.key("page down", "left")
    assert (replay.hand, replay.stage.screen.update.phase) == (2, "between")
    den.key("button1")
    assert replay.hand == 3
    den.click((transport.LINE.right, transport.LINE.y))
    assert (replay.hand, replay.next) == (5, None)
    den.draw()
    assert den.dialled == []


def test_every_speed_is_what_it_says_and_the_tape_stops_at_its_end(taped, den):
    replay = playing(den, taped("poker"))
    den.key("down", "down")
    for speed in SPEEDS:
        before_ms = replay.ms
        den.poll_for(0.2)
        assert replay.ms - before_ms == pytest.approx(200 * speed, rel=0.03)
        den.key("up")
    den.poll_until(lambda: den.page.paused)
    assert (replay.ms, den.toasts) == (replay.tape.index.end_ms, [])
    assert den.page.status.startswith("End of the tape")


def test_with_narration_each_step_is_told(taped, open_den):
    den = open_den(narrate=True)
    replay = playing(den, taped("heaps"))
    den.key("p")
    den.ears.heard()
    den.key("right")
    assert "heap" in replay.told() in den.ears.heard()


def test_a_cut_tape_plays_as_far_as_it_goes_and_says_so(taped, den):
    whole = (path := taped("heaps")).read_bytes()
    path.write_bytes(whole[: len(whole) // 2])
    replay = playing(den, path)
    den.poll_until(lambda: den.page.paused)
    assert "cut short" in den.toasts[-1]
    assert 0 < replay.hand < 5


def test_a_view_that_no_game_could_reach_ends_playback_with_a_sentence(taped, den):
    def impossible(line):
        if line.get("notice", {}).get("round") == 2:
            line["notice"].setdefault("view", {})["seats"] = []
        return line

    rewrite(path := taped("poker"), impossible)
    playing(den, path)
    den.key("right")
    den.draw()
    den.wait()
    assert "cannot be shown past" in den.toasts[-1]


@pytest.mark.parametrize("game", FIRST_GAMES)
@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_a_mangled_game_ends_every_command_with_a_status(game, tmp_path, data):
    lines = (SAMPLES / f"{game}-1.tape").read_bytes().splitlines()
    n = data.draw(st.integers(1, len(lines) - 1))
    path = tmp_path / "t.tape"
    path.write_bytes(b"\n".join([*lines[:n], mangled(lines[n], data.draw)]))
    drawing = ("picture", str(tmp_path / "t.png"), "--size", "160x100")
    for verb, *rest in (("verify",), ("info",), drawing):
        assert main(["tape", verb, str(path), *rest]) in (0, 1)


def test_recordings_plays_keeps_and_deletes(open_den):
    den = open_den(pairs=("pace=instant",))
    den.solo("heaps")
    den.until(lambda: den.screen.playing)
    den.app.close_above(den.app.pages[0])
    den.press("Recordings", "Heaps")
    assert isinstance(den.page, PlaybackPage)
    den.key("escape")
    den.press("Keep")
    den.draw()
    assert [path.parent for path in shelf.tapes()] == [shelf.own_folder()]
    den.press("Delete", "Delete")
    assert shelf.tapes() == []


def test_recordings_lists_a_bad_tape_and_says_what_is_wrong(den):
    shelf.make_folder(shelf.own_folder())
    shelf.named("notes").write_text("Buy milk")
    den.press("Recordings")
    den.draw()
    den.press("notes")
    assert den.toasts == ["notes.tape is not a cardc tape."]
