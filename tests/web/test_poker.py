"""Poker by touch, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import acting, begin, play
from tests.desk import Desk
from tests.needs import need_programs
from tests.real import wait_until

NAMES = ("Ada", "Bo", "Cy")
BLINDS = {"variant": "holdem_nl", "small_blind": 5, "big_blind": 10}
STAY = ("^Check$", "^(Call|Bring in)", "^Keep them all")


@pytest.fixture
def desk():
    need_programs("Xvfb", "xdotool")
    with Desk() as made:
        yield made


class Company:
    """Two phones, a TV, and a window whose player only ever stays in."""

    def __init__(self, party, desk, **settings):
        self.phones = party.table("poker", NAMES[:2], seats=3, turn_seconds=0, **settings)
        self.host, self.tv = self.phones[0], party.tv()
        options = ("--size", "640x360", "--set", "pace=instant", "--name", "Di")
        self.window = desk.cardc(party.daemon.address, *options, reporting=True)
        self.window.press("new")
        self.window.press(f"join:{self.host.update['table']}")
        wait_until(lambda: self.host.update["players"][2])
        wait_until(lambda: self.window.key("n") or self.host.update["players"][2].get("ready"))
        begin(*self.phones)

    def until(self, condition, *patterns):
        def looked():
            update = self.tv.update
            seats = update["players"]
            if update["view"]["turn"] is not None and seats[update["view"]["turn"]]["name"] == "Di":
                self.window.key("k", "c", "d")
            elif update["phase"] == "between" and "^Next hand" in patterns:
                self.window.key("n")
            return condition()

        wait_until(lambda: self.tv.update)
        play(self.phones, patterns, looked)


def acts(phone):
    return phone.page.evaluate("sent.filter((each) => each.action).map((each) => each.action)")


def between(phone):
    return lambda: phone.update["phase"] == "between"


def test_phones_a_window_and_a_tv_play_a_hand_of_each_kind_of_betting_and_drawing(party, desk):
    company = Company(party, desk, **BLINDS, stakes="table")
    host, phones, tv = company.host, company.phones, company.tv

    def turn_of(phone):
        company.until(lambda: phone.update["legal"], *STAY)

    def deal(variant):
        hand = host.update["round"]
        host.tap("Menu", "Settings")
        host.page.get_by_label("Variant", exact=True).select_option(label=variant)
        host.tap("Save")
        host.sees("Saved, from the next hand.")
        company.until(lambda: host.update["round"] > hand, "^Next hand")
        turn_of(host)

    def finish(name):
        host.shot(name)
        tv.shot(f"tv_{name}")
        company.until(between(host), *STAY)
        host.shot(f"{name}_done")
        assert sum(seat["cash"] for seat in host.update["view"]["seats"]) == 3000

    turn_of(host)
    host.tap("^(Raise|Bet)…")
    host.page.get_by_label("Amount", exact=True).fill("35")
    host.tap("Raise to $35")
    wait_until(lambda: tv.update["view"]["bet"] == 35)
    finish("no_limit")

    deal("pot-limit Omaha")
    most = host.update["view"]["raise_bounds"][1]
    host.tap("^(Raise|Bet)…", "Pot", r"^Raise to \$")
    assert acts(host)[-1] == {"do": "raise", "by": most}
    finish("pot_limit")

    deal("seven-card stud")
    host.tap("^(Raise|Complete|Bet)")
    assert acts(host)[-1]["do"] == "raise"
    finish("stud")

    deal("draw")
    company.until(lambda: host.update["view"]["stage"] == "drawing", *STAY[:2])
    company.phones = phones[1:]
    company.until(lambda: host.update["legal"], *STAY)
    company.phones = phones
    host.tap("Press to look")
    before = host.update["scene"]["own_picture"]["controls"]["markable"]
    for place in (0, 3):
        host.page.locator(".hand button").nth(place).tap()
    host.shot("marked")
    host.tap("Discard 2")
    assert acts(host)[-1] == {"do": "discard", "cards": [before[0], before[3]]}
    finish("draw")

    for update in tv.heard("update"):
        picture = update["scene"].get("picture")
        if picture and update["view"]["stage"] != "done":
            up = 4 * (update["view"]["variant"] == "stud7")
            seen = [[each for each in seat["cards"] if each["card"]] for seat in picture["seats"]]
            assert max(map(len, seen)) <= up


def test_a_short_tournament_is_played_to_its_closing_screen(party, desk):
    short = {"format": "tournament", "entrants": 3, "starting_cash": 100, "rise_every": 1}
    # At instant pace, a late tap by the host on Next hand could land on Play again.
    short["pace"], levels = "fast", [[25, 50], [200, 400]]
    company = Company(party, desk, variant="holdem_nl", levels=levels, buy_in=20, **short)
    company.tv.shot("tv_tournament")
    going_on = (*STAY, "^Next hand", "^Watch the rest")
    company.until(lambda: company.tv.update["phase"] == "over", *going_on)
    winner = company.tv.update["ledger"]["rows"][0]["name"]
    for phone in company.phones:
        play([phone], ["^See the results"], phone.page.locator(".closing").count)
        phone.sees(f"{winner} wins the tournament")
        expect(phone.page.locator(".report section:has(h3:text('Standings')) li")).to_have_count(3)
    company.tv.sees("Settling up")
    expect(company.tv.page.locator(".podium .place1")).to_contain_text(winner)
    company.host.shot("closing")
    company.tv.shot("tv_closing")


def test_cards_lie_face_down_among_friends_until_pressed_and_the_turn_is_announced(regulars):
    phones = regulars.table("poker", NAMES[:2], seats=2, **BLINDS)
    begin(*phones)
    first = acting(phones)
    other = phones[first is phones[0]]
    faces = first.page.locator(".hand").get_by_role("img")
    expect(faces).to_have_count(0)
    first.tap("Press to look")
    expect(faces).to_have_count(2)
    assert "Your turn" in first.page.title() and "Your turn" not in other.page.title()
    expect(first.page.get_by_role("log")).to_contain_text("Your")
    first.tap("Fold")
    play(phones, ["^Next hand"], lambda: first.update["round"] == 2)
    expect(faces).to_have_count(0)


def test_only_cards_that_are_shown_down_turn_up_by_themselves(regulars):
    phones = regulars.table("poker", NAMES[:2], seats=2, **BLINDS)
    begin(*phones)
    play(phones, STAY, between(phones[0]))
    for phone in phones:
        wait_until(between(phone))
        shown = [each["seat"] for each in phone.update["view"]["shown"]]
        assert shown
        faces = phone.page.locator(".hand").get_by_role("img")
        expect(faces).to_have_count(2 * (phone.update["seat"] in shown))


def test_a_move_chosen_early_is_made_unless_the_price_has_changed(regulars):
    phones = regulars.table("poker", NAMES, seats=3, **BLINDS)
    begin(*phones)
    first = acting(phones)
    small, big = (phones[(phones.index(first) + n) % 3] for n in (1, 2))
    small.tap("Call any")
    big.tap("Check")
    first.tap("Raise…", "Raise to $20")
    big.button("Raise…").wait_for()
    assert (acts(small), acts(big)) == ([{"do": "call"}], [])


def test_a_whole_cash_night_needs_only_phones(party):
    host = party.phone("Ada")
    host.sees("Open a table")
    host.shot("lobby")
    host.tap("^Cash game ")
    host.tap("Settings")
    host.page.get_by_label("Pace").select_option(label="instant")
    host.page.get_by_label("Big blind", exact=True).fill("ten")
    host.tap("Save")
    expect(host.page.get_by_role("alert")).to_contain_text("Big blind must be a whole number")
    host.shot("settings")
    host.page.get_by_label("Big blind", exact=True).fill("20")
    host.page.keyboard.press("Enter")
    host.sees("Saved.")
    guest = party.phone("Bo")
    begin(host, guest, button="Start now")
    (loser := acting([host, guest])).tap("Fold")
    host.at("between")
    host.tap("Menu")
    host.titled("No-limit hold'em")
    host.shot("menu")
    host.tap("Pause")
    guest.sees("paused")
    guest.shot("paused")
    host.tap("Resume")
    host.at("between")
    loser.tap("Menu", "Top up")
    loser.page.get_by_label("Chips to add").fill("5")
    loser.shot("top_up")
    loser.tap("Top up")
    wait_until(lambda: loser.update["view"]["seats"][loser.update["seat"]]["cash"] == 1000)
    loser.sees("You added $5.")
    guest.tap("Menu", "The ledger")
    guest.sees("The ledger so far")
    host.tap("Menu", "Correct a stack")
    host.titled("Correct a stack")
    host.shot("players")
    host.tap(r"^2\. Bo")
    host.page.get_by_label("The right stack").fill("1,500")
    host.tap("Correct it")
    wait_until(lambda: host.update["view"]["seats"][1]["cash"] == 1500)
    guest.sees("Ada changed Bo's stack from")
    expect(guest.page.locator(".report")).to_contain_text("Ada changed Bo's stack")
    guest.shot("ledger")

    guest.tap("Back", "Earlier hands")
    guest.button("^Hand 1: ").wait_for()
    guest.shot("hands")
    guest.tap("^Hand 1: ", "End")
    expect(guest.page.locator(".told")).to_contain_text("win")
    guest.shot("replay")
    guest.tap("Close")
    loser.tap("Menu", "The coach")
    loser.sees("1 decision in 1 hand")
    loser.shot("coach")
    loser.tap("Close")
    guest.tap("Menu", "Help")
    guest.titled("Poker variants")
    guest.shot("help")
    guest.tap("Close")
    host.tap("Menu", "^End the night", "Press again to end it.")
    play([host, guest], ["^See the results", *STAY], guest.page.locator(".closing").count)
    guest.sees("nobody owes anything")
    guest.shot("closing_2")
    guest.tap("Menu")
    guest.sees("Come and go")  # The closing screen under it has a Leave of its own.
    guest.tap("Leave the table", "The club")
    guest.titled("The club")
    guest.shot("club")
    guest.tap("Past nights (poker)", "^.*won by")
    guest.sees("Settling up")


def test_the_top_bar_runs_a_tournaments_clock_between_updates(regulars):
    terms = {"format": "tournament", "entrants": 2, "turn_seconds": 0}
    phones = regulars.table("poker", ["Ada", "Bo"], variant="holdem_nl", **terms)
    begin(*phones, button="Start now")
    line = phones[0].page.locator("main > header h1 span")
    expect(line).to_have_text(re.compile(r"^Level 1 · \d+:\d\d$"))
    expect(line).not_to_have_text(line.inner_text())
    expect(phones[0].page.locator("main > header h1 small")).to_contain_text("Blinds")
