"""The sealed WebSocket at the real gate, on a fake clock."""

import contextlib
import json
from collections import Counter, defaultdict
from typing import NamedTuple

import pytest
from nacl.public import Box, PrivateKey, PublicKey
from wsproto import ConnectionType, WSConnection, events

from cardd.web.seal import BLOCK_BYTES, LEAST_BYTES, padded_size
from cardproto.patches import patched
from tests.daemon.net.porch import Porch
from tests.daemon.net.test_web import drain

BOX_BYTES = 16


@pytest.fixture
def porch(tmp_path):
    with contextlib.closing(Porch(tmp_path / "state", web=True, practice=True)) as porch:
        yield porch


class Page:
    """Follows docs/protocol.md, and shares no code with the room's seal."""

    def __init__(self, porch, meet=True):
        self.porch, self.socket = porch, porch.socket(plain=True)
        self.wire, self.hung_up, self.sent = WSConnection(ConnectionType.CLIENT), False, 0
        #: Each whole binary message from the room, the first of which is its key.
        self.frames, self._unfinished = [], b""
        self.write(events.Request("localhost", "/sealed"))
        if meet:
            key = PrivateKey.generate()
            self.write(events.BytesMessage(bytes(key.public_key)))
            self.box = Box(key, PublicKey(self.frames[0]))

    def write(self, event):
        self.socket.sendall(self.wire.send(event))
        self.porch.turn(4)
        self.listen()

    def listen(self):
        data, self.hung_up = drain(self.socket)
        self.wire.receive_data(data)
        for event in self.wire.events():
            assert not isinstance(event, events.TextMessage)
            if isinstance(event, events.BytesMessage):
                self._unfinished += event.data
                if event.message_finished:
                    self.frames.append(self._unfinished)
                    self._unfinished = b""

    def sealed(self, **message):
        nonce, self.sent = self.sent.to_bytes(24, "big"), self.sent + 1
        return self.box.encrypt(json.dumps(message).encode() + b"\x80\0\0", nonce).ciphertext

    def say(self, **message):
        self.write(events.BytesMessage(self.sealed(**message)))

    def hello(self, name="Ada"):
        wants = {"scenes": True, "patches": True}
        self.say(type="hello", protocol=1, name=name, token=name * 22, **wants)
        return self

    def line(self, number):
        padded = self.box.decrypt(self.frames[number + 1], b"\1" + number.to_bytes(23, "big"))
        return padded.rstrip(b"\0").removesuffix(b"\x80")

    def lines(self):
        return [self.line(number) for number in range(len(self.frames) - 1)]

    def heard(self):
        messages = map(json.loads, self.lines())
        return [each.get("code", each["type"]) for each in messages if each["type"] != "ping"]


def test_the_documented_wire_is_spoken_with_a_new_key_for_each_connection(porch):
    ada, bo = Page(porch).hello(), Page(porch).hello("Bo")
    ada.say(type="ask_club")
    assert ada.heard() == ["welcome", "club"] and ada.frames[0] != bo.frames[0]
    assert {len(frame) for frame in ada.frames[1:]} == {LEAST_BYTES + BOX_BYTES}


@pytest.mark.parametrize("trick", ["replay", "reflect", "skip", "flip", "cut", "text", "foreign"])
def test_any_frame_but_the_next_true_one_ends_the_connection_unheard(porch, trick, caplog):
    ada, other = Page(porch).hello(), Page(porch).hello("Bo")
    for page in (ada, other):
        page.write(events.BytesMessage(earlier := page.sealed(type="browse")))
        page.earlier = earlier
    opening = {"type": "open", "game": "heaps"}
    true, after = ada.sealed(**opening), ada.sealed(**opening)
    # The room's third message has the count of the page's third, so only its direction differs.
    [connection] = [each.peer for each in porch.room.visitors if each.name == "Ada"]
    connection.send(json.dumps(opening).encode() + b"\n")
    ada.listen()
    frame = {
        "replay": events.BytesMessage(ada.earlier),
        "reflect": events.BytesMessage(ada.frames[3]),
        "skip": events.BytesMessage(after),
        "flip": events.BytesMessage(true[:-1] + bytes([true[-1] ^ 1])),
        "cut": events.BytesMessage(true[:5]),
        "text": events.TextMessage(json.dumps(opening)),
        "foreign": events.BytesMessage(other.sealed(**opening)),
    }[trick]
    ada.write(frame)
    assert ada.hung_up and not list(porch.room.listings()) and "Traceback" not in caplog.text


@pytest.mark.parametrize("first", [b"", bytes(32), b"short", b"x" * 33])
def test_a_first_message_that_is_no_key_is_answered_with_nothing(porch, first):
    page = Page(porch, meet=False)
    page.write(events.BytesMessage(first))
    assert page.hung_up and page.frames == []


def test_a_page_that_sends_no_key_has_ten_seconds(porch):
    page = Page(porch, meet=False)
    porch.turn(3, seconds=4)
    page.listen()
    assert page.hung_up and page.frames == []


def test_a_full_room_says_so_under_the_seal(porch):
    porch.gate.connections = 0
    assert Page(porch).heard() == ["room_full"]


def test_a_sealed_request_has_the_same_limit_and_an_endless_one_is_cut_off(porch):
    long, endless = Page(porch).hello(), Page(porch).hello("Bo")
    long.say(type="chat", text="x" * 17_000)
    endless.write(events.BytesMessage(bytes(30_000), message_finished=False))
    assert long.heard()[-1] == "line_too_long" and endless.hung_up


def telling_apart(length, other_length):
    """How often, at best, the padded size shows which of two lengths a message had."""
    one, other = (
        Counter(padded_size(each, slack) for slack in range(BLOCK_BYTES))
        for each in (length, other_length)
    )
    return (one - other).total() / BLOCK_BYTES


@pytest.mark.parametrize("length", [0, 1000, 2047, 2048, 4080, 4095, 8191, 100_000])
def test_no_length_lies_at_an_edge_where_a_few_more_bytes_show(length):
    assert padded_size(length, 0) > length
    assert telling_apart(length, length + 20) <= 20 / BLOCK_BYTES
    assert telling_apart(0, BLOCK_BYTES) == 0


class Deal(NamedTuple):
    cards: list[str]
    #: Of the line that brought the cards, and of the frame in which it travelled.
    length: int
    size: int


def deals(porch, variant, seats, count):
    """One player's deals, grouped by what an onlooker may know: who is the dealer or must act."""
    grouped = defaultdict(list)
    ada, read = Page(porch).hello(), 0
    for seed in range(count):
        terms = {"variant": variant, "seats": seats, "seed": seed, "fill": False, "skill": "fair"}
        ada.say(type="open", game="poker", settings=terms)
        ada.say(type="ready", fill=True)
        update, found = {}, None
        for number in range(read, len(ada.frames) - 1):
            message = json.loads(line := ada.line(number))
            if message["type"] in ("update", "patch"):
                update = patched(update, message)
                found = found or (update["phase"] == "playing" and (update, line, number))
        update, line, number = found
        view, size = update["view"], len(ada.frames[number + 1])
        grouped[view["dealer"], view["turn"]].append(
            Deal(view["seats"][0]["cards"], len(line), size)
        )
        ada.say(type="leave")
        porch.turn(seconds=0.1)
        ada.listen()
        read = len(ada.frames) - 1
    return grouped.values()


@pytest.mark.parametrize(("variant", "seats"), [("holdem_nl", 2), ("draw", 2)])
def test_the_size_of_a_deal_does_not_tell_hands_apart(porch, variant, seats):
    for alike in deals(porch, variant, seats, 40):
        lengths = sorted(deal.length for deal in alike)
        assert lengths[0] < lengths[-1], "unpadded, hands do differ"
        assert telling_apart(lengths[0], lengths[-1]) < 0.1
        for deal in alike:
            possible = {padded_size(deal.length, slack) for slack in (0, BLOCK_BYTES - 1)}
            assert deal.size - BOX_BYTES in possible
