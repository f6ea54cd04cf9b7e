import pytest

from cardc.cli import main
from cardc.gui.replay import Replay, verified
from cardc.tape.reader import Tape
from cardproto.base import Refused
from cardproto.games import GAMES
from cardscene import scene_kind
from tests.clients.tape.reels import SAMPLES, acts, rewrite, updates, verify, without_input
from tests.real import FIRST_GAMES


def without_acts(line):
    return line.get("track") != "act" and line


def without_directions(line):
    steering = {"left", "right", "up", "down"} & {*line.get("reading", ())}
    return line | {"reading": {}} if steering else line


@pytest.mark.parametrize("game", GAMES)
def test_five_rounds_by_the_autopilot_verify_and_are_summarised(taped, game, capsys):
    path = taped(game)
    assert main(["tape", "verify", str(path)]) == main(["tape", "info", str(path)]) == 0
    out = capsys.readouterr().out
    assert f"the same {len(acts(path))} actions" in out
    assert f"5 {scene_kind(game).ROUND}s" in out
    assert "Ada (at this screen)" in out


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("change", [without_input, without_acts, without_directions])
def test_an_altered_tape_fails_at_its_first_difference(taped, game, change, capsys):
    rewrite(path := taped(game), change)
    assert main(["tape", "verify", str(path)]) == 1
    assert (
        f"differs at {'action' if change is without_acts else 'intent'}" in capsys.readouterr().err
    )


def test_a_tape_with_no_actions_does_not_verify(taped):
    rewrite(path := taped("heaps"), lambda line: line.get("track", "update") == "update" and line)
    with Tape.open(path) as tape, pytest.raises(Refused, match="no actions"):
        verify(tape)


def test_a_cut_tape_verifies_as_far_as_it_goes_and_a_damaged_one_does_not(taped, capsys):
    whole = (path := taped("heaps")).read_bytes()
    path.write_bytes(whole[: whole.rindex(b'{"track":"act"') + 9])
    assert main(["tape", "verify", str(path)]) == 0
    assert "cut short" in capsys.readouterr().out
    path.write_bytes(path.read_bytes() + b"\n")
    assert main(["tape", "verify", str(path)]) == 1


def test_on_another_layout_a_tape_says_so_and_plays_from_its_actions(taped):
    def elsewhere(line):
        return line | {"layout": 0} if "layout" in line else without_input(line)

    rewrite(path := taped("poker"), elsewhere)
    with Tape.open(path) as tape:
        assert "layout has changed, so its input was not checked" in verified(tape)
        replay = Replay(tape)
        replay.seek(acts(path)[-1].ms)
        assert (bool(replay.move), tape.flaw) == (True, "")


@pytest.mark.parametrize("game", FIRST_GAMES)
def test_version_1_still_plays_and_its_acts_are_on_offer(game, tmp_path):
    path = SAMPLES / f"{game}-1.tape"
    assert main(["tape", "picture", str(path), str(tmp_path / "end.png"), "--size", "320x180"]) == 0
    with Tape.open(path) as tape:
        replay = Replay(tape)
        replay.run_to(tape.index.end_ms)
        shown = replay.stage.screen.update
        assert (shown, tape.flaw) == (updates(path)[-1].notice, "")
        assert shown.phase in ("between", "over")
        assert f"each of its {len(acts(path))} actions was on offer" in verified(tape)


def test_on_another_layout_an_intent_that_makes_another_act_is_still_found(taped):
    def changed(line):
        if line.get("offer", "").startswith("heap") and line["value"] > 1:
            return line | {"value": 1}
        return line | {"layout": 0} if "layout" in line else line

    rewrite(path := taped("heaps"), changed)
    with Tape.open(path) as tape, pytest.raises(Refused, match="differs at action"):
        verified(tape)
