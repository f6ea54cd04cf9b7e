"""What happens to phones, and what other people may send them, in real Chromium."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cardscene.sheets.you import link_with_code
from tests.browser import Party, begin, play
from tests.real import cardd, wait_until

HOLDEM = {"variant": "holdem_nl", "seats": 2}


@pytest.fixture
def phones(party):
    seated = party.table("poker", ["Ada", "Bo"], **HOLDEM)
    begin(*seated)
    return seated


def standing(phone):
    update = wait_until(lambda: phone.update)
    return update["seat"], update["round"], update["view"]["seats"]


def finish_the_hand(phones):
    play(phones, ["^Check$", "^Call"], lambda: phones[0].update["phase"] == "between")


def test_a_reload_and_a_killed_daemon_bring_a_player_back_with_no_press(party, phones):
    tv = party.tv()
    before = [*map(standing, [*phones, tv])]
    dialled = []
    phones[1].page.on("websocket", lambda socket: dialled.append(socket.url))
    phones[1].page.reload()
    assert standing(phones[1]) == before[1] and len(dialled) == 1
    for phone in (*phones, tv):
        phone.page.evaluate("heard.length = 0")
    party.daemon.kill()
    phones[0].sees("The room cannot be reached. Your game is kept. Reconnecting…")
    tv.sees("Reconnecting…")
    assert "kept" not in tv.page.locator(".lost").inner_text()
    party.restart()
    assert [*map(standing, [*phones, tv])] == before
    finish_the_hand(phones)


def test_a_page_that_wakes_with_a_dead_socket_dials_again_at_once(party, phones):
    page, before = phones[1].page, standing(phones[1])
    # As on an iPhone: time has passed, and the socket says nothing, not even that it has closed.
    # The page's timers would dial too, in the end, so only its waking is left to do it.
    page.evaluate("""() => {
        socket.onmessage = socket.onclose = null;
        socket.close();
        const latestTimer = setTimeout(() => {});
        for (let timer = 0; timer < latestTimer; timer++) clearTimeout(timer);
        const now = Date.now;
        Date.now = () => now() + 60_000;
        heard.length = 0;
    }""")
    wait_until(lambda: phones[0].update["players"][1].get("away"))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    wait_until(lambda: phones[1].heard("welcome"))
    wait_until(lambda: not phones[0].update["players"][1].get("away"))
    assert standing(phones[1]) == before
    finish_the_hand(phones)


def test_a_phone_that_was_locked_when_the_game_began_is_dealt_in_at_the_next_hand(party):
    host, guest = party.table("poker", ["Ada", "Bo"], variant="holdem_nl", seats=3)
    guest.page.goto("about:blank")
    wait_until(lambda: host.update["players"][1].get("away"))
    host.tap("Start with AI")
    wait_until(lambda: host.update["phase"] != "waiting")
    guest.page.goto(party.link.partition("#")[0])
    guest.sees("Waiting for the next hand")
    play([host], ["^Fold$", "^Check$", "^Next hand$"], lambda: guest.update["seat"] is not None)


def test_the_host_gives_a_seat_back_to_somebody_with_a_new_phone(party, phones):
    host, before = phones[0], standing(phones[1])
    phones[1].page.close()
    wait_until(lambda: host.update["players"][1].get("away"))
    borrowed = party.phone()
    borrowed.tap("^Bo")
    borrowed.shot("ask-the-host")
    borrowed.tap("I am Bo")
    borrowed.sees("Waiting for Ada to say that you are Bo.")
    host.shot("claim")
    host.tap("Who asks?")
    host.sees("asks to be Bo")
    host.shot("people")
    host.tap("^Yes, that is Bo")
    host.tap("^Press again|^Yes, that is Bo")
    wait_until(lambda: borrowed.update and borrowed.update["seat"] == 1)
    assert not any(borrowed.update["view"]["seats"][1]["cards"])
    borrowed.shot("unseen")
    borrowed.page.reload()
    assert standing(borrowed)[0] == before[0]


def test_a_name_that_is_somebodys_is_never_taken_by_accident(party):
    (bo,) = party.table("poker", ["Bo"], **HOLDEM)
    namesake = party.phone("Bo")
    namesake.sees("Somebody is already called Bo. If that is you")
    namesake.shot("door")
    assert namesake.update is None and not bo.update["claims"]


def test_a_pin_or_a_scanned_code_brings_a_player_back_to_their_cards(party):
    host = party.phone("Ada")
    host.sees("Open a table")
    host.send(type="open", game="poker", settings={"fill": False, **HOLDEM})
    host.at("waiting")
    first = party.phone()
    first.tap("Join")
    first.sees("Give a name, so that the others know you.")
    first.page.get_by_label("Your name", exact=True).fill("Bo")
    # It goes while the field still has the focus, so no button moves from under the next tap.
    first.page.get_by_role("alert").filter(has_text="Give a name").wait_for(state="hidden")
    first.page.get_by_label("A PIN, if you like").fill("407")
    first.tap("Join")
    first.sees("A PIN has 4 to 12 digits. You may also leave it empty.")
    assert not first.sent("be")
    first.page.get_by_label("A PIN, if you like").fill("4071")
    first.tap("Join")
    first.at("waiting")
    begin(host, first)
    before = standing(first)
    second = party.phone()
    second.tap("^Bo")
    second.page.get_by_role("dialog").get_by_label("PIN").fill("4071")
    second.shot("pin")
    second.tap("Come in")
    assert standing(second) == before
    second.tap("Menu", "People", "^Add another device")
    second.sees("Point your own phone")
    second.shot("code")
    blocks = second.heard("sheet")[-1]["body"]["blocks"]
    (code,) = (each["text"] for each in blocks if each.get("style") == "literal")
    assert standing(party.phone(link=link_with_code(party.link, "Bo", code))) == before


def test_names_and_chat_stay_text(party):
    name, line = "<img src=x>", "<img src=x onerror=alert(1)><b>&amp;"
    phones, tv = party.table("poker", [name, "Bo"], **HOLDEM), party.tv()
    begin(*phones)
    tv.sees(name)
    phones[0].tap("Chat")
    phones[0].page.get_by_label("Say something").fill(line)
    phones[0].tap("Send")
    tv.sees(line)
    phones[1].tap("Chat")
    expect(phones[1].page.locator(".chat p")).to_have_text(f"{name} {line}")
    phones[1].shot("chat")
    assert [each.page.locator("img").count() for each in (*phones, tv)] == [0, 0, 0]


def test_a_room_with_a_password_takes_only_its_latest_invitation(browser, tmp_path):
    assert cardd("password", "--state", tmp_path, input="sesame\n").returncode == 0
    with Party(browser, tmp_path) as party:
        party.phone("Ada").sees("Open a table")
        party.phone(link=party.link.partition("#")[0]).sees("Scan the host's code")
        printed = cardd("invite", "--new", "--state", tmp_path).stdout
        late = party.phone()
        late.sees("Scan the host's code")
        late.page.goto(next(word for word in printed.split() if word.startswith("http://")))
        late.page.get_by_label("Your name", exact=True).fill("Cy")
        late.tap("Join")
        late.sees("Open a table")
        assert party.faults == []


def test_what_a_browser_stored_in_format_1_still_lets_it_in(party):
    stored = (Path(__file__).parents[1] / "formats/browser-1.json").read_text()
    phone = party.phone()
    phone.page.evaluate("(text) => localStorage.setItem('cardd', text)", stored)
    phone.page.reload()
    phone.sees("Open a table")
    hello, kept = phone.page.evaluate("sent[0]"), json.loads(stored)
    assert all(hello[key] == kept[key] for key in ("token", "name", "face", "invitation"))

    with_looks = (Path(__file__).parents[1] / "formats/files-0.3.0/browser.json").read_text()
    phone.page.evaluate("(text) => localStorage.setItem('cardd', text)", with_looks)
    phone.page.reload()
    phone.sees("Open a table")
    assert phone.page.locator("html.large[data-table=claret][data-back=rays]").count() == 1


def test_a_browser_from_before_pins_is_offered_one_and_can_skip_it(browser, tmp_path):
    sample = Path(__file__).parents[1] / "formats/room-2"
    assert cardd("restore", sample / "backup.zip", "--state", tmp_path).returncode == 0
    cy = json.loads((sample / "devices.json").read_text())["cy"]
    stored = json.dumps({"name": cy["name"], "token": cy["token"]})
    with Party(browser, tmp_path) as party:
        phone = party.phone(script=f"localStorage.setItem('cardd', {stored!r})")
        phone.titled("Choose a PIN")
        phone.page.keyboard.press("Escape")
        phone.page.get_by_role("dialog").wait_for(state="detached")
        assert party.faults == []
