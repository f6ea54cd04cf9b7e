"""The guard against hasty presses, in real Chromium.

No test races a timer. Once a page's buttons are at rest, its guard is given an hour, so that
whatever changes from then on has only just changed.
"""

import pytest
from playwright.sync_api import expect

from tests.browser import acting, begin, play
from tests.real import wait_until

BLINDS = {"variant": "holdem_nl", "small_blind": 5, "big_blind": 10, "turn_seconds": 0}
AT_REST = """() => !document.querySelector("[aria-disabled]") && (guard.momentMs = 3_600_000)"""
#: A doubt lapses by itself after some seconds, and the results come by themselves too.
NO_LONG_TIMERS = """() => {
    const later = setTimeout;
    window.setTimeout = (then, ms) => (ms > 1000 ? 0 : later(then, ms));
}"""


def seated(regulars, names, **settings):
    """In the order in which they act."""
    phones = regulars.table("poker", names, **BLINDS | {"seats": len(names)} | settings)
    begin(*phones)
    first = phones.index(acting(phones))
    return phones[first:] + phones[:first]


def aim(phone, name):
    """Where a finger is about to come down. From now on, the guard holds whatever changes."""
    box = phone.button(name).bounding_box()
    phone.page.wait_for_function(AT_REST)
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def touch(phone, spot, lands_on):
    """Touches that spot, once the button named is what lies there."""
    expect(phone.button(lands_on)).to_be_visible()
    there = "(button, [x, y]) => button.contains(document.elementFromPoint(x, y))"
    assert phone.button(lands_on).evaluate(there, spot)
    phone.page.touchscreen.tap(*spot)


def armed(phone):
    return phone.page.locator(".early[aria-pressed=true]").count()


def test_a_double_tap_on_a_raise_arms_no_early_choice(regulars):
    phone, _ = seated(regulars, ["Ada", "Bo"])
    phone.tap("Raise…")
    phone.page.get_by_label("Amount", exact=True).fill("30")
    box = phone.button("Raise to $30").bounding_box()
    spot = box["x"] + box["width"] - 20, aim(phone, "Raise to $30")[1]
    touch(phone, spot, "Raise to $30")
    touch(phone, spot, "Call any")
    assert (phone.update["view"]["bet"], armed(phone)) == (30, 0)


def test_next_hand_as_the_deal_arrives_arms_no_early_choice(regulars):
    first, second = seated(regulars, ["Ada", "Bo"])
    first.tap("Fold")
    second.tap("Next hand")
    box = first.button("Next hand").bounding_box()
    spot = box["x"] + box["width"] - 20, aim(first, "Next hand")[1]
    touch(first, spot, "Next hand")
    touch(first, spot, "Call any")
    assert (first.update["round"], armed(first)) == (2, 0)


def test_a_tap_for_check_fold_as_the_hand_ends_shows_no_cards(regulars):
    first, second = seated(regulars, ["Ada", "Bo"])
    spot = aim(second, "Check/fold")
    first.tap("Fold")
    touch(second, spot, "Show cards")
    assert second.sent("show") == []


def test_a_double_tap_on_raise_makes_no_raise(regulars):
    phone, _ = seated(regulars, ["Ada", "Bo"])
    spot = aim(phone, "Raise…")
    touch(phone, spot, "Raise…")
    touch(phone, spot, "Raise to $20")
    assert phone.sent("act") == [] and phone.button("Raise to $20").count() == 1


def test_a_choice_that_stayed_is_never_held_up_and_one_with_a_new_price_is(regulars):
    first, small, big = seated(regulars, ["Ada", "Bo", "Cy"])
    call, call_any = aim(small, "Call $5"), aim(big, "Call any")
    first.tap("Raise…", "Raise to $20")
    touch(small, call, "Call $15")
    assert small.sent("act") == []
    touch(big, call_any, "Call any")
    assert armed(big) == 1


def test_safe_offers_work_at_once_and_what_a_closing_panel_uncovers_does_not(regulars):
    phone, _ = seated(regulars, ["Ada", "Bo"])
    fold = aim(phone, "Fold")
    phone.tap("Menu", "The ledger", "Close")
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    touch(phone, fold, "Fold")
    assert phone.sent("act") == []


def test_a_double_tap_does_not_answer_a_doubt(regulars):
    host, guest = regulars.table("poker", ["Ada", "Bo"], **BLINDS, seats=2)
    begin(host, guest)
    host.tamper(NO_LONG_TIMERS)
    host.tap("Menu")
    host.button("^End the night").scroll_into_view_if_needed()
    spot = aim(host, "^End the night")
    touch(host, spot, "^End the night")
    touch(host, spot, "Press again to end it.")
    assert host.sent("finish") == []


def test_a_tap_for_the_results_does_not_start_another_night(regulars):
    host, guest = regulars.table("poker", ["Ada", "Bo"], **BLINDS, seats=2)
    begin(host, guest)
    host.tamper(NO_LONG_TIMERS)
    host.send(type="finish")
    wait_until(lambda: guest.update.get("last_hand"))
    player = acting([host, guest])
    player.send(type="act", seq=player.update["seq"], action={"do": "fold"})
    box = host.button("See the results").bounding_box()
    spot = box["x"] + box["width"] - 20, aim(host, "See the results")[1]
    touch(host, spot, "See the results")
    touch(host, spot, "Ready for a rematch")
    assert len(host.sent("ready")) == 1


def test_a_held_button_works_once_its_moment_is_over(regulars):
    first, second = seated(regulars, ["Ada", "Bo"])
    second.page.evaluate("guard.momentMs = new guard.constructor().momentMs")
    first.tap("Call $5")
    second.tap("Check")
    wait_until(lambda: len(first.update["view"]["board"]) == 3)


@pytest.mark.parametrize("game", ["poker", "speed", "patience", "heaps"])
def test_nothing_that_is_enabled_lies_under_a_pause(regulars, game):
    host, guest = regulars.table(game, ["Ada", "Bo"], **{"seats": 2} if game != "speed" else {})
    begin(host, guest)
    watcher = regulars.bring("Cy", host)
    host.send(type="pause")
    for phone in (host, guest, watcher):
        phone.at("paused")
        for size in ((640, 360), (360, 640)):
            phone.resize(*size)
            assert phone.out_of_reach() == []
    watcher.shot(f"watching_{game}")
    play([host], ["^Resume"], lambda: guest.update["phase"] == "playing")


def test_the_browsers_back_closes_a_panel_and_stays_at_the_table(regulars):
    ada, _ = seated(regulars, ["Ada", "Bo"])
    for _ in range(2):
        ada.tap("Menu")
        expect(ada.page.get_by_role("dialog")).to_be_visible()
        ada.page.go_back()
        expect(ada.page.get_by_role("dialog")).to_have_count(0)
        expect(ada.button("Fold")).to_be_visible()
