"""The cases that hold the window's and the page's predictions in Speed to each other.

Each case in `speed_cases.json` lays out a table for seat 0, with stacks as `laid_out` takes them.
A step is a press and what it `sends`, a move that the room shows, or the player's coming back.
"""

import json
from pathlib import Path

from cardproto.events import Joined
from cardproto.games.speed import SPEC
from tests.speed_games import at, laid_out, update_of

CASES = json.loads(Path(__file__).with_suffix(".json").read_text("utf-8"))


def steps_of(case):
    """Gives pairs of a time and what happens then: an update, or the number of a pressed stack."""
    game, seq = laid_out(case["mine"], case["theirs"], case["piles"]), 1
    yield 0, update_of(game, 0)
    for step in case["steps"]:
        if "press" in step:
            yield step["at_ms"], step["press"]
            continue
        seq += 1
        if "plays" in step:
            told = game.act(step["seat"], SPEC.action(step["plays"]), at(1))
        else:
            told = [Joined("Ada", 0)]
        yield step["at_ms"], update_of(game, 0, seq, told)


def sends_of(case):
    return [step["sends"] for step in case["steps"] if "press" in step]
