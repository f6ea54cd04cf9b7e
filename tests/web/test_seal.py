"""What somebody on the Wi-Fi gets from real Chromium, on an origin that it does not trust."""

import json
import re

import pytest

from cardd.web.site import files
from tests.browser import INSECURE_HOST, Party, begin, play
from tests.real import wait_until
from tests.web.relay import Relay

#: Long enough not to turn up in random bytes by chance.
NAMES = ("Adalberta", "Bonifatius")
STAY = ("^Check$", "^Call")


@pytest.fixture
def party(browser, tmp_path):
    (config := tmp_path / "cardd.toml").write_text(f'web_hosts = ["{INSECURE_HOST}"]')
    with Party(browser, tmp_path / "state", "--config", config) as made:
        yield made
        assert made.faults == []


@pytest.fixture
def relay(party):
    with Relay(party.daemon.address) as made:
        party.link = f"http://{INSECURE_HOST}:{made.port}/#{party.link.partition('#')[2]}"
        yield made


def test_a_recording_of_a_whole_night_holds_no_name_card_token_or_invitation(party, relay):
    host, guest = phones = party.table("poker", NAMES, variant="holdem_nl", seats=2)
    party.tv().at("waiting")
    assert host.page.evaluate("isSecureContext") is False
    begin(*phones)
    guest.page.reload()
    wait_until(lambda: guest.update)
    play(phones, [*STAY, "^Next hand"], lambda: host.update["round"] == 2)
    host.tap("Menu", "^End the night", "Press again to end it.")
    play(phones, ["^See the results", *STAY], guest.page.locator(".closing").count)

    recording = []
    for passage in relay.passages:
        # The page's own files are the same for everybody, and name every suit and rank.
        head, _, body = bytes(passage.down).partition(b"\r\n\r\n")
        if not any(body in (file.whole, file.packed) for file in files().values()):
            recording.append(body)
        recording += [head, bytes(passage.up)]
    for passage in relay.sockets:
        recording += passage.messages(from_page=True)
    recorded = b"\n".join(recording)
    assert len(relay.sockets) >= 4 and len(recorded) > 100_000

    hellos = [phone.page.evaluate("sent[0]") for phone in phones]
    secrets = [hello[key] for hello in hellos for key in ("token", "invitation")]
    secrets += [phone.name for phone in phones]
    assert all(secrets) and not [each for each in secrets if each.encode() in recorded]
    # A card has so short a name that it is looked for with what stands around it.
    card = rb'"[2-9TJQKA][shdc]"[,\]] ?"[\w"]{3}|"cards?":| of (spades|hearts|diamonds|clubs)'
    assert re.search(card, json.dumps(host.heard("update")).encode())
    assert not re.search(card, recorded)
    requests = [each for passage in relay.sockets for each in passage.messages(from_page=True)[1:]]
    assert len({len(each) for each in requests}) == 1


@pytest.mark.parametrize("to_room", [True, False], ids=["to the room", "to the page"])
def test_a_false_frame_ends_the_connection_and_the_phone_is_back_by_itself(party, relay, to_room):
    (phone,) = party.table("poker", NAMES[:1], variant="holdem_nl", seats=2)
    tricks = {
        "replayed": lambda passage: passage.messages(from_page=to_room)[-1],
        "reflected": lambda passage: passage.messages(from_page=not to_room)[-1],
        "forged": lambda passage: bytes(len(passage.messages(from_page=to_room)[-1])),
        "unsealed": lambda _: '{"type":"leave"}' if to_room else '{"type":"left","message":"Out"}',
    }
    for name, make in tricks.items():
        passage = relay.sockets[-1]
        phone.page.evaluate("heard.length = 0")
        passage.add(make(passage), to_room=to_room)
        wait_until(lambda passage=passage: passage.ended)
        assert wait_until(lambda: phone.update)["seat"] == 0 and phone.heard("welcome"), name
        assert not phone.heard("left"), name
    assert not any(b" /play" in passage.up[:20] for passage in relay.passages)
