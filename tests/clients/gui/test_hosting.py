"""The hosting window from one week to the next, and as the TV."""

import re
from queue import Queue

from cardproto.notices import Invitation
from cardproto.requests import Configure, Finish
from tests.daemon.table.test_tab import play_a_night
from tests.daemon.table.test_tonight import CASH, WEEK_S, finished_night
from tests.real import PATIENCE_S
from tests.sim.habits import play_along
from tests.sim.sheets import said


def test_the_host_has_dealt_the_groups_game_within_three_presses(den):
    world = den.world
    _, bo = finished_night(world, "Ann", "Bo")
    world.restart(cleanly=True, down_s=WEEK_S)
    bo.reconnect()
    den.click("Host a game")
    den.poll_until(lambda: "The same as last time" in den.labels)
    den.key("return")
    den.until(lambda: den.seated)
    bo.join(den.update.table)
    den.click("Start now")
    den.until(lambda: den.update.phase == "playing")
    assert CASH.items() <= bo.settings.items() and den.app.preferences.games == {}


def test_a_table_for_friends_leaves_the_solo_settings_alone(den):
    den.click("Host a game")
    den.poll_until(lambda: "Cash game" in den.labels)
    assert "Stop serving phones" not in den.labels
    den.click("Cash game")
    den.until(lambda: den.seated)
    assert (den.update.settings.seats, den.app.preferences.games) == (9, {})


def test_a_window_goes_along_when_the_host_moves_the_table_on(den):
    (bo,) = den.world.seat("heaps", "Bo", start=False, fill=False)
    den.click("Host a game")
    den.poll_until(lambda: "Join Heaps" in den.labels)
    den.click("Join Heaps")
    den.until(lambda: den.seated)
    bo.do("move_on", game="speed")
    den.until(lambda: den.seated and den.update.game == "speed")
    assert den.update.seat == 1


def test_the_window_opens_the_tv_on_this_machine_and_takes_no_seat(den, monkeypatch):
    opened = Queue()
    monkeypatch.setattr("webbrowser.open", opened.put)
    den.world.room.phones.invite = lambda peer, start: Invitation("http://10.0.0.2:7052/#abc")
    den.click("Host a game")
    den.poll_until(lambda: "Stop serving phones" in den.labels)
    den.press("Be the TV")
    den.poll_until(lambda: "Open the TV" in den.labels)
    assert "lets a phone in as Ada" in said(den.page.sheet)
    phone = den.world.client("", identity="token-phone", browser=True)
    phone.do("be", name="Ada", pin=re.search(r"\b[A-Z]{6}\b", said(den.page.sheet))[0])
    den.poll_until(lambda: "Your other device is in" in said(den.page.sheet))
    den.press("Open the TV")
    den.poll_until(lambda: "Play here again" in den.labels and "Cash game" not in den.labels)
    assert "You are the TV." in den.toasts and "TV for tonight" not in str(den.toasts)
    assert opened.get(timeout=PATIENCE_S) == "http://127.0.0.1:7052/tv#abc"
    assert len(den.world.room.tables) == 0
    phone.open("poker", fill=False)
    den.poll_until(lambda: "Play here again" in den.labels and "Watch" in den.labels)
    assert not any("your seat" in label for label in den.labels)


def test_the_tabs_summary_is_put_on_the_clipboard(den, monkeypatch):
    copied = []
    monkeypatch.setattr("pygame.scrap.put_text", copied.append)
    (payment,) = play_a_night([den.world.client("Cy"), den.world.client("Bo")])["payments"]
    den.click("Host a game")
    den.poll_until(lambda: "The tab" in den.labels)
    den.press("The tab")
    den.poll_until(lambda: "Copy a summary" in den.labels)
    den.press("Copy a summary")
    (text,) = copied
    assert f"{payment['from']} pays {payment['to']} €{payment['money'] / 100:.2f}" in text
    assert "Copied." in den.toasts


def test_the_closing_screen_leads_a_host_with_company_on_to_another_game(den):
    den.click("Host a game")
    den.poll_until(lambda: "Cash game" in den.labels)
    den.click("Cash game")
    den.until(lambda: den.seated)
    den.page.link.send(Configure({"buy_in": 10}))
    bo = den.world.client("Bo")
    bo.join(den.update.table)
    den.until(lambda: den.update.settings.buy_in)
    den.click("Start now")
    den.until(lambda: den.update.phase == "playing")
    den.page.link.send(Finish())
    play_along(bo)
    den.play_until(lambda: den.update.phase == "over")
    den.poll_until(lambda: "Another game" in den.labels)
    den.press("The tab")
    den.poll_until(lambda: "Nights" in den.labels)
    den.key("escape")
    den.press("Another game")
    den.poll_until(lambda: "Tournament" in den.labels)
    den.key("page down")
    assert "Speed" in den.labels


def test_the_window_can_become_the_tv_from_its_table(den):
    den.world.room.phones.invite = lambda peer, start: Invitation("http://10.0.0.2:7052/#abc")
    den.click("Host a game")
    den.poll_until(lambda: "Cash game" in den.labels)
    den.click("Cash game")
    den.until(lambda: den.seated)
    den.key("escape")
    den.press("This window")
    den.poll_until(lambda: "Be the TV" in den.labels)
    den.press("Be the TV")
    den.poll_until(lambda: "Open the TV" in den.labels)
    assert [listing.people for listing in den.world.room.listings()] == [("Ada",)]


def test_a_host_who_has_chosen_no_name_is_asked_once(open_den, monkeypatch):
    monkeypatch.setattr("getpass.getuser", lambda: "root")
    den = open_den(name=None)
    den.press("Host a game")
    assert den.dialled == []
    den.type("Ada")
    den.wait(1)
    den.press("Heaps")
    assert den.update.players[0].name == "Ada"
    den.app.close_above(den.app.pages[0])
    den.press("Host a game")
    assert den.dialled == ["hosted", "hosted"]
