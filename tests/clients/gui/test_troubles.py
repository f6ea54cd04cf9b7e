"""What the window says and does when the way to a room is not smooth."""

from types import SimpleNamespace

import pytest

from cardc import history, paths
from cardc.gui.pages.table.page import LOST
from cardc.link.link import Link
from cardproto.base import Refused
from cardproto.notices import Error, History


@pytest.fixture
def table(den):
    """A friend's poker table in mid-hand, with the window in that room's lobby."""
    friend = den.world.client("Bo")
    friend.open("poker", fill=False, seats=3, turn_seconds=0)
    friend.ready(fill=True)
    den.press("Join a game", "type")
    den.type("127.0.0.1")
    den.press("I'm new")
    return friend


def test_a_latecomer_keeps_their_place_in_the_queue_when_the_link_drops(den, table):
    den.press("Join Five-card draw")
    assert "waiting for a seat" in den.app.canvas().status
    den.cables[-1].close()
    den.wait(1)
    while table.phase == "playing":
        table.act() if table.legal else den.wait(1)
    table.ready()
    den.wait(1)
    assert den.update.seat is not None
    assert "waiting" not in den.app.canvas().status


def test_a_watcher_is_still_only_watching_after_the_link_drops(den, table):
    den.press("Watch")
    den.cables[-1].close()
    den.wait(1)
    assert "dealt in" not in str(table.events("announced"))


def test_the_round_trip_shows_in_a_game_that_is_no_race(den, table):
    den.wait(10)
    assert "round trip" in den.app.canvas().status


def test_a_lost_connection_is_told_once_however_many_tries_it_takes(den, table, monkeypatch):
    den.press("Join Five-card draw")
    den.key("f2")
    with monkeypatch.context() as down:
        down.setattr(Link, "_dial", lambda link: link._lost(Refused("no_answer", "Nobody.")))
        den.cables[-1].close()
        den.wait(30)
        den.draw()
    den.wait(5)
    heard = den.ears.heard()
    assert (heard.count(LOST), heard.count("Connected again.")) == (1, 1)


def test_an_address_that_nobody_answers_is_offered_again_to_be_mended(den, monkeypatch):
    def refuse(link):
        den.reactor.callLater(0, link._lost, Refused("no_answer", "Nobody is listening."))

    monkeypatch.setattr(Link, "_dial", refuse)
    den.press("Join a game", "type")
    den.type("127.0.0.1:9")
    assert "Nobody is listening." in den.page.speech
    den.press("Back", "type")
    assert den.page.text == "127.0.0.1:9"


def test_a_second_press_of_ready_does_not_leave_the_table(den):
    den.world.client("Bo").open("poker", fill=False)
    den.press("Join a game", "type")
    den.type("127.0.0.1")
    den.press("I'm new", "Join Five-card draw", "Ready")
    den.key("return")
    assert den.update.players[den.update.seat].ready


def test_a_room_s_refusal_reaches_the_terminal_as_plain_text(den, capsys):
    den.press("Host a game")
    room = den.app.pages[-2]
    room._unproven = True
    room.visit.link._heard(Error("bad_setting", "No\x1b[2J\nway"))
    assert capsys.readouterr().err == "cardc: No[2J way\n"


def test_a_new_key_that_cannot_be_saved_is_a_failure_and_no_endless_wait(den, table):
    link = den.app.pages[-2].visit.link
    link._lost(Refused("key_changed", "The key has changed."))
    (paths.data() / "pins.json").write_text("{")
    den.press("Accept the new key")
    assert link.trouble.code == "bad_file"
    assert "pins.json" in den.page.speech


def history_link(seat, pages):
    def ask(request, reply):
        reply(pages.pop())

    return SimpleNamespace(update=SimpleNamespace(table="k3x9", seat=seat), ask=ask)


def test_two_windows_at_one_table_each_keep_their_own_hands():
    for seat in (0, 1):
        history.save(
            history_link(seat, [History(hands=(f"seat = {seat}",), last=1, more=False)]), print
        )
    assert len(list((paths.data() / "hands").iterdir())) == 2


def test_a_history_that_never_ends_is_given_up(monkeypatch):
    monkeypatch.setattr(history, "LIMIT_BYTES", 100, raising=False)
    told, pages = [], [History(hands=("x" * 60,), last=1, more=True)] * 9
    history.save(history_link(0, pages), told.append)
    assert len(pages) == 7 and "limit" in told[0]
