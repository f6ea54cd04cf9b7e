"""The terminal's clock, prompts and help, at a simulated room."""

import re

import pytest

from cardproto.games import GAMES
from cardscene import scene_kind


@pytest.mark.parametrize("game", ["poker", "heaps"])
@pytest.mark.parametrize(("limit", "left"), [(60, 15), (10, 5)])
def test_the_turn_clock_is_announced_and_warned_of_once(bo, game, limit, left):
    assert f"You have {limit} seconds to move." in bo.play(f"{game} turn_seconds={limit}")
    assert bo.wait(limit - left - 1) == ""
    assert bo.wait(2) == f"{left} seconds left to move.\n"
    assert "seconds" not in bo.type("say hm") + bo.wait(left - 2)
    assert "You ran out of time." in bo.wait(2)


def test_with_no_clock_none_is_spoken_of(bo):
    assert "second" not in bo.play("heaps") + bo.wait(120)


def test_a_pause_holds_the_warning_back_and_says_how_to_go_on(bo):
    bo.play("heaps turn_seconds=60")
    bo.wait(20)
    assert "Type resume to go on." in bo.type("pause")
    assert bo.wait(100) == ""
    assert "You have 40 seconds to move." in bo.type("resume") + bo.wait(5)
    assert "15 seconds left to move." in bo.wait(25)


def test_no_warning_comes_after_leaving(bo):
    bo.play("heaps turn_seconds=60")
    bo.type("leave now")
    assert bo.wait(100) == ""


def test_patience_warns_of_its_last_minute(bo):
    bo.play("patience")
    left_s = (bo.update.view.deadline_ms - bo.update.clock_ms) / 1000
    assert bo.wait(left_s - 62) == ""
    assert bo.wait(4) == "60 seconds left to finish.\n"


def test_sitting_out_names_sit_in(bo):
    bo.play("poker")
    assert "Type sit in to be dealt in again." in bo.type("sit out")
    assert "You are back." in bo.type("sit in")


def test_going_broke_names_rebuy(bo):
    told = bo.play("cash seats=6 seed=1 skill=good")
    for _ in range(500):
        if "You are out of chips" in told:
            break
        told = bo.type("all in" if bo.update.legal else "ready") + bo.wait(1)
    assert "Type rebuy to buy in again." in told
    assert "You buy in" in bo.type("rebuy")


@pytest.mark.parametrize("wish", ["heaps", "patience", "draw", "choice"])
def test_a_prompt_shows_once_how_its_move_is_typed_and_the_example_works(bo, wish):
    told = bo.play(f"{wish} seed=1")
    for _ in range(500):
        if example := re.search(r"Type (?!raise).*as in (.+?)(,| for |\.)", told):
            break
        owed = "call" if bo.update.view.owed else "check"
        told = bo.type(owed if bo.update.legal else "ready") + bo.wait(1)
    seq = bo.update.seq
    assert example[0] not in bo.type(example[1]) + bo.wait(5)
    assert bo.update.seq > seq


def test_every_command_at_any_table_has_help_at_the_start_and_in_a_lobby(bo):
    words = set()
    for game in GAMES:
        bo.play(game)
        words |= {" ".join(command.words) for command in bo.hall._stay.commands()}
        words |= {usage.split()[0].rstrip(",") for usage in scene_kind(game).words.commands}
        bo.type("leave")
    words |= {"clock", "split icm", "add on", "play", "continue", "tables", "watch", "phones"}
    for going in ("", "host"):
        bo.type(going)
        for word in words:
            assert re.match(rf"([^:]+: )?([^:]+, )?{word}\b[^:]*: ", bo.type(f"help {word}")), word


def test_help_says_where_a_command_works_and_a_command_comes_before_a_page(bo):
    assert bo.type("help raise").startswith("In Poker: raise to 100")
    told = bo.type("help start")
    assert "At a table: start: start, with AI" in told and "white ring" not in told
    assert told.endswith("type help topic start.\n")
    assert bo.type("help topic start").startswith("First steps.")
    assert bo.type("help tapes").startswith("Tapes")
    assert bo.type("help rebyu").endswith("Did you mean rebuy?\n")


def test_hearts_answers_for_its_scores_rules_and_tricks_and_can_be_ended(bo):
    bo.play("hearts passing=off target=50")
    assert "No deal has ended yet." in bo.type("scores")
    assert "No deal has ended yet." in bo.type("score")
    assert "Play to: 50" in bo.type("rules")
    assert re.match("Trick: two of clubs from|Nobody has led", bo.type("trick"))
    assert "No trick has been taken" in bo.type("last trick")
    assert "bid" not in bo.type("help")
    assert "the deal in play does not count. Type yes" in bo.type("finish")
    assert "The game is over." in bo.type("yes")
