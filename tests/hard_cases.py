"""Hands from outside the project whose last move is hard to grade, and the right grade of each."""

from pathlib import Path

from cardd.poker.coach import decisions, verdicts
from cardd.poker.history import phh_reader, phh_replay
from tests.hand_files import hands_in

FILES = sorted((Path(__file__).parents[2] / "shared" / "cases" / "coach").glob("*.phh"))
_ORDER = ("good", "inaccuracy", "mistake", "blunder")
#: Every other file's move is good.
_RIGHT = {
    "plo_4bet_2227": "blunder",
    "plo_fold_AAKK": "blunder",
    "slip_min3bet_QQ": "mistake",
    "slip_open_shove_AKs": "blunder",
    "slip_turn_shove_top_set": "blunder",
    "stud_fold_rolled_aces": "blunder",
    "stud_raise_drawing_dead": "blunder",
}


def last_verdict(path):
    """Of the hero's last move, or where the file is about a raise, of the last raise."""
    script = phh_reader.script(hands_in(path)[None])
    seats, ended = [script.names.index("Hero")], phh_replay.replay(script)
    found = [each for _, each in decisions.decisions(phh_replay.choices(script), ended, seats)]
    about_a_raise = path.stem in ("plo_4bet_2227", "stud_raise_drawing_dead")
    return verdicts.verdict(found[-2 if about_a_raise else -1])


def grades_out(name, grade):
    if grade == "unjudged":
        return len(_ORDER)
    return abs(_ORDER.index(grade) - _ORDER.index(_RIGHT.get(name, "good")))
