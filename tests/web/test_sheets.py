"""Reports, forms and menus on the page, in real Chromium."""

import msgspec
import pytest
from playwright.sync_api import expect

from cardproto import sheets
from cardscene.sheet_parts import opens, person
from tests.browser import acting, begin, play
from tests.real import wait_until

BLINDS = {"variant": "holdem_nl", "small_blind": 5, "big_blind": 10, "turn_seconds": 0}
#: From now on, any sheet that the page asks for has one of these bodies, by its `about`.
REPLACE_SHEETS = """async (bodies) => {
    const { Seal } = (await import("/main.js")).modules["seal.js"];
    const open = Seal.prototype.open;
    Seal.prototype.open = function (sealed) {
        const bytes = open.call(this, sealed);
        const message = JSON.parse(new TextDecoder().decode(bytes));
        if (message.type !== "sheet") return bytes;
        const replaced = { ...message, body: bodies[message.about] };
        return new TextEncoder().encode(JSON.stringify(replaced));
    };
}"""
SCROLLED = "(body) => body.scrollTop"


@pytest.fixture
def phones(regulars):
    """A host and a guest, in their first hand."""
    seated = regulars.table("poker", ["Ada", "Bo"], **BLINDS, seats=3, stakes="table")
    begin(*seated, button="Start now")
    return seated


def test_a_report_that_the_page_has_never_met_is_drawn_with_its_tabs_and_pages(party):
    columns = sheets.Column("Who"), sheets.Column("Tricks", True), sheets.Column("Lead", minor=True)
    row = sheets.Row((person("<b>Cy"), sheets.Cell("13"), sheets.Cell(cards=("Qs",))), "A slam.")
    blocks = (
        sheets.Progress(1, 4, "Counting"),
        sheets.Heading("Whist"),
        sheets.Rows(columns, (row,)),
        sheets.Chart((1, 2), (sheets.Series("Cy", (0, 13)),), "", "Cy rises."),
    )
    turns = {
        "tabs": (opens("club", "Rubbers", "ever"),),
        "pages": (opens("club", "More", "nights"), opens("club", "Less", when=False)),
    }
    bodies = {
        "": sheets.Report(title="Tricks", blocks=blocks, **turns),
        "ever": sheets.Report(title="Rubbers won", **turns),
        "nights": sheets.Report(title="Page two", offers=(opens("club", "On top"),)),
    }
    phone = party.phone("Ada")
    phone.page.evaluate(REPLACE_SHEETS, msgspec.to_builtins(bodies))
    phone.tap("The club")
    for text in ("Counting", "Whist", "<b>Cy", "13", "A slam."):
        phone.sees(text)
    for picture in ("queen of spades", "Cy rises."):
        expect(phone.page.get_by_role("img", name=picture)).to_be_visible()
    expect(phone.button("Less")).to_be_disabled()
    for offer, title in (("Rubbers", "Rubbers won"), ("More", "Page two")):
        phone.tap(offer)
        phone.titled(title)
        assert phone.button("Back").count() == 0
    phone.tap("On top")
    phone.titled("Tricks")
    phone.tap("Back")
    phone.titled("Page two")


def test_the_manual_and_the_invitation_reach_the_phone(party):
    phone = party.phone("Ada")
    phone.tap("Invite a friend")
    phone.sees(party.link)
    phone.shot("invite")
    phone.tap("Close", "Help")
    phone.titled("Help")
    phone.shot("help_topics")
    phone.tap("Phones and the TV")
    phone.sees("Look at your cards")
    phone.shot("help_phones")


def test_a_live_menu_keeps_its_places_its_scroll_and_its_focus(phones):
    host, _ = phones
    host.tap("Menu")
    restart, body = host.button("^Restart"), host.page.locator("dialog .body")
    expect(restart).to_be_disabled()
    host.button("Players").focus()
    host.button("Players").scroll_into_view_if_needed()
    box, scrolled = restart.bounding_box(), body.evaluate(SCROLLED)
    player = acting(phones)
    player.send(type="act", seq=player.update["seq"], action={"do": "fold"})
    expect(restart).to_be_enabled()
    expect(host.button("Players")).to_be_focused()
    assert (restart.bounding_box(), body.evaluate(SCROLLED)) == (box, scrolled)
    host.page.keyboard.press("Enter")
    host.titled("Players")
    host.tap("Back")
    restart.wait_for()
    assert body.evaluate(SCROLLED) == scrolled > 0


def test_a_sheet_that_has_lost_its_subject_says_so_and_goes(phones):
    host, guest = phones
    host.tap("Menu", "Players", r"^2\. Bo")
    host.titled("Bo")
    host.shot("player")
    guest.tap("Menu", "Leave the table", "^Give it up", "Press again to give up your seat.")
    host.titled("Players")
    host.sees("Nobody called")


def test_a_request_from_a_sheet_names_the_update_that_the_sheet_was_asked_at(phones):
    host, guest = phones
    host.tap("Menu")
    host.button("Pause").wait_for()
    seen = host.update["seq"]
    # The menu is asked for again, but that answer never comes.
    host.tamper("""() => {
        const send = link.send.bind(link);
        link.send = (message) => message.type === "ask_sheet" || send(message);
    }""")
    guest.send(type="chat", text="Hello")
    wait_until(lambda: host.update["seq"] > seen)
    host.tap("Pause")
    guest.at("paused")
    assert host.sent("pause")[0]["seq"] == seen
    assert host.page.get_by_role("dialog").count() == 0


def test_fields_come_with_a_choice_and_typed_text_is_kept_and_sent_as_it_is(party):
    phone = party.phone("Ada")
    phone.tap("Cash game: settings and password")
    field, cash = phone.page.get_by_label, phone.page.locator("#field-starting_cash")
    cash.fill("50")
    field("Format").select_option("tournament")
    expect(field("Levels", exact=True)).to_be_visible()
    expect(cash).to_have_value("50")
    phone.sees("must be a whole number")
    cash.fill("2,000")
    field("Password", exact=True).fill("sesame")
    phone.tap("Open the table")
    phone.at("waiting")
    assert phone.update["settings"]["starting_cash"] == 2000
    assert phone.sent("fill_in")[-1]["values"]["starting_cash"] == "2,000"

    watcher = party.phone("Wes")
    watcher.button("^Watch ").wait_for()
    watcher.shot("lobby_tables")
    watcher.tap("^Watch ")
    watcher.page.get_by_label("Password", exact=True).fill("sesame")
    watcher.tap("Watch")
    watcher.at("waiting")
    watcher.page.evaluate("heard.length = 0, socket.close()")
    assert wait_until(lambda: watcher.update)["seat"] is None


def test_the_sum_typed_for_a_raise_is_read_by_the_room(phones):
    phone = acting(phones)
    phone.tap("Raise…")
    phone.page.get_by_label("Amount", exact=True).fill("20.5")
    phone.tap("Whole numbers only")
    phone.page.get_by_label("Amount", exact=True).fill("$1,000")
    phone.button("All in $1,000").wait_for()
    assert phone.update["view"]["bet"] == 10
    phone.tap("All in $1,000")
    wait_until(lambda: phone.update["view"]["bet"] == 1000)


def test_a_watcher_can_sit_down_or_go_back_to_the_lobby(party):
    phones = party.table("poker", ["Ada", "Bo"], **BLINDS, seats=3)
    begin(*phones, button="Start now")
    watcher = party.phone("Wes")
    watcher.tap("Just watch")
    watcher.at("playing")
    watcher.shot("watching")
    watcher.tap("Back to the lobby", "^Watch ", "Sit down")
    watcher.sees("at the next hand")
    play(phones, ["^Fold", "^Next hand"], lambda: watcher.update["seat"] == 2)


def test_a_coachs_row_opens_its_hand_just_before_that_decision(regulars):
    phones = regulars.table("poker", ["Ada", "Bo", "Cy"], **BLINDS, seats=3)
    begin(*phones)
    play(phones, ["^Check$", "^Call"], lambda: phones[0].update["phase"] == "between")
    phone = phones[0]
    phone.tap("Menu", "This hand")
    phone.sees("The river")
    phone.shot("this_hand")
    phone.tap("Back", "Statistics")
    phone.titled("Statistics")
    phone.shot("statistics")
    phone.page.locator(".tabs button").nth(1).tap()
    phone.sees("Your career")
    phone.shot("statistics_figures")
    phone.tap("Back", "The coach", r"^Hand 1\. The river")
    expect(phone.page.locator(".replay .board [role=img]")).to_have_count(5)
    expect(phone.page.locator(".replay .acting")).to_have_attribute("aria-label", "Ada")
    phone.tap("Start")
    expect(phone.page.locator(".replay .board [role=img]")).to_have_count(0)
    phone.tap("Back")
    phone.titled("The coach")


def test_the_door_asks_again_for_a_missing_name_and_keeps_the_face(party):
    phone = party.phone()
    phone.tap("owl", "Join")
    phone.sees("Give a name")
    phone.page.get_by_label("Your name", exact=True).fill("Ada")
    phone.page.keyboard.press("Enter")
    phone.tap("Options", "A colour for each suit")
    expect(phone.page.locator("html")).to_contain_class("four")
    phone.shot("options")
    assert [each["name"] for each in phone.sent("be")] == ["Ada"]
    assert phone.sent("hello")[-1]["face"] == "owl"
