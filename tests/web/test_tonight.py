"""An evening in real Chromium: where the link and the TV lead, and what a reload keeps."""

import re

from playwright.sync_api import expect

from tests.browser import Party, acting, begin, play
from tests.real import cardd, wait_until

CASH = {"variant": "holdem_nl", "seats": 4, "stand_ins": False}


def end_the_night(host, *guests):
    host.send(type="finish")
    play([host, *guests], ["^Fold$", "^Check$"], lambda: host.update["phase"] == "over")


def test_the_link_and_the_tv_follow_the_evening_from_game_to_game(party):
    tv, bo = party.tv(), party.phone("Bo")
    bo.sees("Open a table")
    (ada,) = party.table("poker", ["Ada"], **CASH)
    bo.at("waiting")
    begin(ada, bo, button="Start now")
    bo.send(type="chat", text="good luck")
    end_the_night(ada, bo)
    bo.tap("See the results", "Ready for a rematch")
    ada.tap("See the results")
    ada.sees("Ready for a rematch: Bo.")
    ada.shot("rematch")
    ada.tap("Another game")
    ada.titled("Another game")
    ada.shot("next-game")
    ada.tap("^Poker Patience")
    wait_until(lambda: tv.update["game"] == bo.update["game"] == "patience")
    bo.tap("Chat")
    expect(bo.page.get_by_text("good luck", exact=True)).to_have_count(0)
    ada.tap("Start now")
    tv.at("playing")


def test_results_stay_on_the_tv_until_the_next_game(party):
    ada, bo = party.table("poker", ["Ada", "Bo"], **CASH)
    tv = party.tv()
    begin(ada, bo, button="Start now")
    end_the_night(ada, bo)
    assert cardd("close", ada.update["table"], "--state", party.folder).returncode == 0
    wait_until(lambda: tv.heard("left"))
    ada.sees("The same as last time")
    ada.shot("house-games")
    ada.tap("^The same as last time(?!: settings)")
    wait_until(lambda: any(each["main"] for each in tv.heard("lobby")[-1]["tables"]))
    tv.sees("Scan to join")
    tv.at("over")
    tv.shot("tv-results-kept")
    bo.tap("^Join")
    tv.at("waiting")


def test_a_reload_keeps_the_chat_a_move_chosen_in_advance_and_a_place_in_the_queue(party):
    phones = party.table("poker", ["Ada", "Bo"], **CASH)
    begin(*phones, button="Start now")
    late = party.phone("Cy")
    late.sees("Waiting for the next hand")
    late.page.reload()
    late.sees("Waiting for the next hand")
    late.tap("Just watch")
    wait_until(lambda: not phones[0].update["queue"])
    mover = acting(phones)
    (other,) = set(phones) - {mover}
    mover.send(type="chat", text="good luck")
    other.sees("good luck")
    other.tap("Call any")
    other.page.reload()
    expect(other.button("^.*Call any")).to_have_attribute("aria-pressed", "true")
    other.tap("Chat")
    expect(other.page.locator(".chat p")).to_contain_text("good luck")
    mover.tap("^Call")
    wait_until(lambda: other.sent("act"))


def test_an_old_link_neither_replaces_a_good_one_nor_locks_anybody_out(browser, tmp_path):
    assert cardd("password", "--state", tmp_path, input="sesame\n").returncode == 0
    with Party(browser, tmp_path) as party:
        old = f"{party.link.partition('#')[0]}#an-old-invitation"
        ada = party.phone(link=old)
        for tries in range(1, 8):
            wait_until(lambda tries=tries: len(ada.heard("error")) == tries)
            ada.tap("Try again")
        wait_until(lambda: len(ada.heard("error")) == 8)
        ada.page.goto(party.link)
        ada.page.get_by_label("Your name", exact=True).fill("Ada")
        ada.tap("Join")
        ada.sees("Open a table")
        welcomes = len(ada.heard("welcome"))
        ada.page.goto(old)
        wait_until(lambda: len(ada.heard("welcome")) > welcomes)
        ada.page.reload()
        ada.sees("Open a table")


def test_a_remote_control_lets_a_tv_into_a_room_with_a_password(browser, tmp_path):
    assert cardd("password", "--state", tmp_path, input="sesame\n").returncode == 0
    with Party(browser, tmp_path) as party:
        ada = party.phone("Ada")
        ada.tap("Invite a friend", "A short code for the TV")
        code = ada.page.get_by_text(re.compile(r"^\d{6}$")).inner_text()
        tv = party.phone(size=(640, 360), link=party.link.partition("#")[0] + "tv")
        tv.sees("six digits")
        tv.shot("tv-keypad")
        press = tv.page.keyboard.press
        press("ArrowDown")
        for digit in code:
            row, column = divmod("1234567890".index(digit), 6)
            for key in [
                "ArrowUp",
                *["ArrowLeft"] * 5,
                *["ArrowRight"] * column,
                *["ArrowDown"] * row,
            ]:
                press(key)
            press("Enter")
        tv.sees("Scan to join")
        tv.page.reload()
        tv.sees("Scan to join")
        assert party.faults == []


def test_somebody_who_turns_up_during_a_tournament_is_not_bought_in(party):
    event = {"format": "tournament", "entrants": 4, "late_levels": 2, "variant": "holdem_nl"}
    begin(*party.table("poker", ["Ada", "Bo"], **event), button="Start now")
    update = wait_until(lambda: party.phones[-1].update)
    late = party.phone("Cy")
    late.at("playing")
    assert late.update["tournament"]["entered"] == update["tournament"]["entered"] == 2


def test_a_newcomer_can_say_at_the_door_that_they_only_watch(party):
    (ada,) = party.table("poker", ["Ada"], **CASH)
    visitor = party.phone()
    visitor.page.get_by_label("Your name", exact=True).fill("Wes")
    visitor.button("Just watch").wait_for()
    visitor.shot("door-with-people")
    visitor.tap("Just watch")
    visitor.at("waiting")
    wait_until(lambda: ada.update["watchers"] == ["Wes"])
    assert visitor.update["seat"] is None


def test_a_restart_leaves_the_results_on_each_phone_and_on_the_tv(party):
    ada, bo = party.table("poker", ["Ada", "Bo"], **CASH, buy_in=20)
    tv = party.tv()
    begin(ada, bo, button="Start now")
    play([ada, bo], ["^Fold$"], lambda: ada.update["phase"] == "between")
    ada.send(type="restart", wait=True)
    for screen in (ada, bo, tv):
        screen.sees(re.compile("(Ada|Bo) pays"))
    bo.shot("results-kept")
    tv.shot("tv-results-kept")
    ada.tap("Put the results away", "Start now")
    tv.at("playing")
    bo.sees(re.compile("(Ada|Bo) pays"))
    bo.tap("Close")
    wait_until(lambda: not bo.update.get("results"))
