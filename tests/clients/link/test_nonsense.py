"""The client against a daemon that sends nonsense."""

import copy
import json
from random import Random

import pytest

from cardproto.games import GAMES

ODD = [None, -1, 7, 10**30, 1.5, "", "\x1b[2J", "x" * 500, [], [None] * 9, [7], {}, True]


def places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def spoiled(message, rng):
    message = copy.deepcopy(message)
    holder, key = rng.choice(list(places(message)))
    holder[key] = rng.choice(ODD)
    return json.dumps(message).encode() + b"\n"


@pytest.mark.parametrize("line", [b"\xff\xfe", b"[" * 9000, b"7", b"x" * (2**20 + 9)], ids=len)
def test_a_line_that_is_no_message_ends_the_visit_with_a_sentence(den, line):
    den.press("Host a game")
    den.cables[-1].send(line + b"\n")
    den.wait()
    assert "cannot read" in den.page.speech
    den.press("Back")
    assert den.page is den.app.pages[0]


def test_what_only_a_later_release_knows_is_passed_over(den):
    den.press("Host a game", "Heaps")
    watcher = den.world.client("Bo")
    update = {**watcher.join(den.update.table, watch=True), "seq": 99, "weather": "fine"}
    update["events"] = [{"event": "confetti"}]
    den.cables[-1].send(b'{"type":"gossip"}\n' + json.dumps(update).encode() + b"\n")
    den.wait()
    assert den.update.seq == 99


@pytest.mark.parametrize("game", GAMES)
def test_a_spoiled_update_is_shown_or_explained_and_the_window_lives(den, game, monkeypatch):
    monkeypatch.delenv("CARDC_DEBUG")
    rng = Random(1)
    (player,) = den.world.seat(
        game, "Bo", pace="instant", **{"poker": {"skill": "fair"}}.get(game, {})
    )
    den.world.until(lambda: player.legal)
    real = player.update
    player.do("leave")
    for _ in range(40):
        if len(den.app.pages) == 1:
            den.click("Host a game")
        den.cables[-1].send(spoiled(real, rng))
        den.wait()
        den.app._guarded(den.draw)
        if not hasattr(den.page, "stage"):
            told = " ".join([den.page.speech, *den.toasts])
            assert "cannot read" in told or "went wrong" in told
            den.app.close_above(den.app.pages[0])
        assert not den.stopped
