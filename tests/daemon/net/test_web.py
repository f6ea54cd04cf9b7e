"""HTTP and the WebSocket at the real gate, on a fake clock."""

import contextlib
import gzip
import json
import re
import shutil
from contextlib import suppress
from email.utils import parsedate_to_datetime
from pathlib import Path

import pytest
from wsproto import ConnectionType, WSConnection, events

import cardweb
from cardc.gui.widgets.art.sprites import sprites
from cardd import passwords
from cardd.web.joining import joined_script
from cardd.web.site import files
from cardproto.faces import FACES
from cardproto.notices import Update
from tests.daemon.net.porch import Porch

TOKEN = "a token of enough letters"
SAMPLES = Path(__file__).parents[2] / "formats"


@pytest.fixture
def porch(tmp_path):
    with contextlib.closing(Porch(tmp_path / "state", web=True)) as porch:
        yield porch


def drain(sock):
    """What has come, and whether the daemon has then hung up."""
    data = b""
    with contextlib.suppress(BlockingIOError):
        while more := sock.recv(2**16):
            data += more
        return data, True
    return data, False


def ask(porch, path="/", method="GET", **headers):
    sock = porch.socket(plain=True)
    lines = [
        f"{key.replace('_', '-')}: {value}"
        for key, value in ({"Host": "localhost"} | headers).items()
    ]
    sock.sendall("\r\n".join([f"{method} {path} HTTP/1.1", *lines, "", ""]).encode())
    porch.turn(3)
    head, _, body = drain(sock)[0].partition(b"\r\n\r\n")
    return int(head.split()[1]), head.decode(), body


class Browser:
    def __init__(self, porch, origin="http://localhost", address="10.0.0.1", headers=()):
        self.porch, self.socket = porch, porch.socket(address, plain=True)
        self.wire, self.heard, self.hung_up = WSConnection(ConnectionType.CLIENT), [], False
        extra = [(name.encode(), value.encode()) for name, value in (("Origin", origin), *headers)]
        self.write(events.Request("localhost", "/play", extra_headers=extra))

    def write(self, event):
        self.socket.sendall(self.wire.send(event))
        self.porch.turn(4)
        return self.news()

    def say(self, **message):
        return self.write(events.TextMessage(json.dumps(message)))

    def hello(self, **fields):
        return self.say(type="hello", protocol=1, **{"token": TOKEN} | fields)

    def news(self):
        data, self.hung_up = drain(self.socket)
        self.wire.receive_data(data)
        self.events = list(self.wire.events())
        new = [json.loads(e.data) for e in self.events if isinstance(e, events.TextMessage)]
        self.heard += new
        return [each.get("code", each["type"]) for each in new if each["type"] != "ping"]


def test_no_http_is_answered_unless_it_is_asked_for(porch):
    porch.gate.site.on = False
    (sock := porch.socket(plain=True)).sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
    porch.turn(3)
    with suppress(ConnectionResetError):
        assert b"HTTP" not in sock.recv(99)
    assert not porch.gate.connected
    assert porch.enter().say(type="invite", start=True) == ["no_web"]


def test_the_page_is_served_packed_under_a_strict_policy_and_only_once(porch):
    status, head, body = ask(porch, "/tv?x", Accept_Encoding="gzip")
    assert status == 200 and gzip.decompress(body) == ask(porch)[2]
    assert "default-src 'self'" in head and "unsafe" not in head
    assert ask(porch, If_None_Match=re.search(r"ETag: (\S+)", head)[1])[::2] == (304, b"")


@pytest.mark.parametrize(("path", "status"), [("/", 200), ("/nothing", 404)])
def test_head_is_answered_as_get_is_but_with_no_body(porch, path, status):
    got, head, body = ask(porch, path, "HEAD")
    undated = [re.sub(r"Date: .*", "", each) for each in (head, ask(porch, path)[1])]
    assert (got, undated[0], body) == (status, undated[1], b"")


@pytest.mark.parametrize("path", ["/", "/nothing", "/play"])
def test_every_answer_is_dated(porch, path):
    assert parsedate_to_datetime(re.search(r"Date: (.* GMT)", ask(porch, path)[1])[1]).year > 2000


@pytest.mark.parametrize("path", ["/play", "/sealed"])
def test_only_get_opens_a_socket(porch, path):
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec_WebSocket_Version": 13}
    upgrade["Sec_WebSocket_Key"] = "A" * 22 + "=="
    assert [ask(porch, path, method, **upgrade)[0] for method in ("GET", "HEAD")] == [101, 400]


def test_a_file_can_be_fetched_in_parts_as_safari_fetches_a_video(porch):
    whole = ask(porch)[2]
    status, head, body = ask(porch, Range="bytes=0-1", Accept_Encoding="gzip")
    assert (status, body) == (206, whole[:2]) and f"bytes 0-1/{len(whole)}" in head
    assert ask(porch, Range="bytes=5-")[2] == ask(porch, Range="bytes=5-999999")[2] == whole[5:]
    for ignored in ("bytes=999999-", "bytes=5-1", "bytes=0-1,4-5", "lines=1-2"):
        assert ask(porch, Range=ignored)[::2] == (200, whole)


def test_lists_of_tags_and_a_refused_encoding_are_understood(porch):
    assert ask(porch, If_None_Match=f'"old", {files()["/"].etag}')[0] == 304
    assert ask(porch, Accept_Encoding="br, gzip;q=0")[2] == files()["/"].whole


def test_the_room_gives_a_local_name_to_which_it_answers(porch):
    for announced in ("", "cardd-3f9a07c2b41e.local"):
        porch.gate.site.announced_name = lambda announced=announced: announced
        name = ask(porch, "/name")[2].decode().strip()
        assert name.endswith(announced or ".local") and ask(porch, Host=f"{name}:7000")[0] == 200


@pytest.mark.parametrize(
    ("serving", "words"), [(True, b'href="http://10.0.0.9:7000/tv"'), (False, b"with --web")]
)
def test_a_browser_that_comes_by_https_is_told_where_to_go(porch, serving, words):
    porch.gate.site.on = serving
    guest = porch.connect()
    guest.write(b"GET /tv HTTP/1.1\r\nHost: 10.0.0.9:7000\r\n\r\n")
    answer = guest._tls.recv(2**16)
    assert answer.startswith(b"HTTP/1.1 200") and words in answer


def test_a_refusal_names_the_method_or_version_that_would_do(porch):
    assert "Allow: GET, HEAD" in ask(porch, method="POST")[1]
    upgrade = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec_WebSocket_Key": "A" * 22 + "==",
    }
    status, head, _ = ask(porch, "/play", **upgrade, Sec_WebSocket_Version=8)
    assert status == 426 and "Sec-WebSocket-Version: 13" in head


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        ({"path": "/../__init__.py"}, 404),
        ({"path": "/vendor/preact.d.ts"}, 404),
        ({"method": "POST"}, 405),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "http://localhost:81"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "elsewhere.example"}, 421),
        ({"Host": "localhost@elsewhere.example"}, 421),
        ({"Host": "203.0.113.9"}, 421),
        ({"Host": "CARDS.example:443", "Origin": "https://cards.example"}, 200),
        ({"Host": "[::1]:7000"}, 200),
        ({"Cookie": "x" * 9000}, 431),
        ({"path": "/play"}, 400),
        ({"path": "http://localhost/tv?x"}, 200),
        ({"path": "HTTP://localhost", "Host": "elsewhere.example"}, 200),
        ({"path": "http://elsewhere.example/"}, 421),
    ],
)
def test_only_the_rooms_own_names_pages_and_files_are_answered(porch, request_, status):
    assert ask(porch, **request_)[0] == status


def test_a_foreign_page_gets_no_socket(porch):
    assert Browser(porch, "http://elsewhere.example").events[0].status_code == 403


def test_a_slow_request_has_ten_seconds_and_an_endless_one_eight_kib(porch):
    slow, endless = porch.socket(plain=True), porch.socket(plain=True)
    endless.sendall(b"GET / HTTP/1.1\r\n" + b"X: y\r\n" * 2000)
    for letter in b"GET / HTTP":
        slow.sendall(bytes([letter]))
        porch.turn(seconds=0.99)
        assert drain(slow) == (b"", False)
    assert drain(endless)[0].startswith(b"HTTP/1.1 431")
    porch.turn(3, seconds=0.1)
    assert drain(slow)[0].startswith(b"HTTP/1.1 408")


def test_requests_count_towards_the_limit_from_their_first_byte(porch):
    porch.gate.connections_per_address = 2
    for _ in range(2):
        porch.socket(plain=True).sendall(b"G")
    assert Browser(porch).heard[0]["code"] == "room_full"


@pytest.mark.parametrize("finished", [True, False])
def test_an_oversized_message_ends_the_connection_even_if_it_never_ends(porch, finished):
    (ada := Browser(porch)).hello()
    assert ada.write(events.TextMessage("x" * 17_000, message_finished=finished)) == [
        "line_too_long"
    ]
    assert not list(porch.room.visitors)


def test_a_browser_that_never_reads_is_dropped(porch):
    Browser(porch).hello()
    [caller] = porch.gate.connected
    for _ in range(100):
        caller.send(b" " * 100_000 + b"\n")
        porch.turn()
    assert not porch.gate.connected


def test_a_line_break_cannot_make_two_messages_of_one(porch):
    (ada := Browser(porch)).hello()
    assert ada.write(events.TextMessage('{"type":\n"browse"}')) == ["lobby"]


def test_a_request_and_a_goodbye_in_one_breath_are_no_fault(porch, caplog):
    browser = Browser(porch)
    browser.hello(name="Ada")
    last = (events.TextMessage('{"type":"browse"}'), events.CloseConnection(1001))
    browser.socket.sendall(b"".join(map(browser.wire.send, last)))
    porch.turn(4)
    assert drain(browser.socket)[1] and "Traceback" not in caplog.text


def test_a_token_keeps_a_seat_and_is_stored_only_as_a_hash(porch):
    (ada := Browser(porch)).hello(scenes=True)
    ada.say(type="open", game="heaps")
    assert ada.heard[-1]["scene"]["title"] == "Heaps"
    again, other = Browser(porch), Browser(porch)
    again.hello()
    other.hello(token=TOKEN.upper())
    assert (again.heard[0]["tables"], other.heard[0]["tables"]) == ([ada.heard[1]["table"]], [])
    assert not any(TOKEN.encode() in file.read_bytes() for file in porch.folder.iterdir())


def test_an_update_with_a_scene_leaves_out_no_field_that_has_its_default(porch):
    (ada := Browser(porch)).hello(scenes=True)
    ada.say(type="open", game="poker")
    assert set(ada.heard[-1]) == {"type", "scene", *Update.__struct_fields__} - {
        "acted",
        "entry",
        "own_seat",
        "results",
        "unseen",
    }


@pytest.mark.parametrize("origin", ["https://cards.example", "http://cards.example"])
def test_a_page_is_given_the_link_by_which_it_came_with_a_warning_if_plain(porch, origin):
    (ada := Browser(porch, origin)).hello(scenes=True)
    ada.say(type="invite")
    assert ada.heard[-1]["link"].startswith(f"{origin}/#")
    assert ("plain HTTP" in str(ada.heard[-1]["scene"]["blocks"])) == origin.startswith("http:")


def test_the_stored_invitation_opens_a_locked_room_and_its_password_does_not(porch):
    (porch.folder / "password").write_text(passwords.hash_password("sesame"))
    shutil.copy(SAMPLES / "invitation-1", porch.folder / "invitation")
    assert Browser(porch).hello(password="sesame") == ["invitation_needed"]
    assert Browser(porch).hello(invitation="sample-invitation") == ["welcome"]
    porch.gate.site.renew()
    assert Browser(porch).hello(invitation="sample-invitation") == ["invitation_needed"]


def test_the_page_is_one_script_and_one_style_sheet_that_leave_no_file_out():
    folder = Path(cardweb.__file__).parent / "data"
    script, styles = (files()[path].whole.decode() for path in ("/main.js", "/styles.css"))
    joined = set(re.findall(r'^modules\["(.*?)"\] =', script, re.MULTILINE))
    modules = {each.relative_to(folder).as_posix() for each in folder.rglob("*.js")}
    assert joined == modules - {"stalled.js"}
    listed = re.findall(r'@import "\./(.*)";', (folder / "styles.css").read_text("utf-8"))
    sheets = {each.relative_to(folder).as_posix() for each in folder.rglob("*.css")}
    assert {*listed, "styles.css"} == {*sheets, "design.css"}
    assert "@import" not in styles


@pytest.mark.parametrize(
    "line", ["export let count = 0;", "export default 1;", 'import * as all from "./other.js";']
)
def test_a_module_that_would_mean_something_else_once_joined_is_refused(line):
    with pytest.raises(ValueError, match=r"main\.js imports or exports"):
        joined_script("main.js", {"main.js": line}.__getitem__)


def test_the_page_has_the_windows_faces_courts_and_backs():
    served = {path: file.whole.decode(errors="replace") for path, file in files().items()}
    stale = [name for name, svg in sprites().items() if served[f"/{name}"].split() != svg.split()]
    assert not stale, "run: python -m cardc.gui.widgets.art.sprites clients/cardweb/data"
    assert " ".join(FACES) in served["/main.js"]
