"""The daemon as a process, spoken to by clients that share no code with it."""

import hashlib
import json
import os
import signal
import socket
import ssl
import subprocess
import sys

import pytest
from cryptography import x509

from cardproto.keys import fingerprint, short
from tests.needs import need, need_programs
from tests.real import PATIENCE_S, Daemon, cardd, client_context, make_key, wait_until

POKER = {"type": "open", "game": "poker", "settings": {"seats": 2, "pace": "instant"}}


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    with Daemon(tmp_path_factory.mktemp("room") / "state", "--name", "The Den") as daemon:
        yield daemon
        assert "fault" not in daemon.log()


def dealt(client):
    client.send(**POKER)
    client.send(type="ready")
    return client.expect("update", lambda update: update["legal"])


def test_the_fingerprint_that_it_shows_is_that_of_its_tls_1_3_key(daemon):
    ada = daemon.client()
    certificate = x509.load_der_x509_certificate(ada.socket.getpeercert(binary_form=True))
    assert (ada.socket.version(), fingerprint(certificate)) == ("TLSv1.3", daemon.fingerprint)
    assert (ada.welcome["room"], ada.welcome["guest"]) == ("The Den", True)
    wait_until(lambda: short(daemon.fingerprint) in daemon.log())


def test_a_session_cannot_be_resumed_in_place_of_showing_a_key(daemon, tmp_path):
    context, session = client_context(make_key(tmp_path / "ada.pem")), None
    for _ in range(2):
        sock = socket.create_connection(daemon.address, PATIENCE_S)
        with context.wrap_socket(sock, session=session) as tls:
            tls.sendall(b'{"type":"hello","protocol":1}\n')
            assert b'"guest":false' in tls.recv(999)
            assert not tls.session_reused
            session = tls.session


@pytest.mark.parametrize("kind", ["ed25519", "ec -pkeyopt ec_paramgen_curve:P-384", "rsa:2048"])
@pytest.mark.skipif(os.name != "posix", reason="needs an openssl that can write keys to a pipe")
def test_a_key_that_openssl_made_is_an_identity_that_gets_its_seat_back(daemon, tmp_path, kind):
    need_programs("openssl")
    make = f"openssl req -x509 -nodes -subj /CN=x -keyout - -newkey {kind}"
    key = tmp_path / "key.pem"
    key.write_bytes(subprocess.run(make.split(), capture_output=True, check=True).stdout)
    ada = daemon.client(key=key)
    before = dealt(ada)
    ada.close()
    again = daemon.client(key=key)
    assert again.welcome["tables"] == [before["table"]]
    after = again.ask("update", type="join", table=before["table"])
    assert (after["seat"], after["view"]) == (before["seat"], before["view"])


def test_openssl_s_client_is_enough_to_play(daemon):
    need_programs("openssl")
    command = ["openssl", "s_client", "-quiet", "-crlf", "-connect", str(daemon.address)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as client:

        def say(**message):
            print(json.dumps(message), file=client.stdin, flush=True)

        try:
            say(type="hello", protocol=1)
            say(**POKER)
            say(type="ready")
            for heard in map(json.loads, client.stdout):
                assert heard["type"] != "error"
                if heard.get("phase") == "between":
                    break
                if heard.get("legal"):
                    say(type="act", seq=heard["seq"], action=heard["legal"][0])
        finally:
            client.kill()
    assert heard["view"]["stage"] == "done"


def test_bad_input_gets_an_error_and_harms_neither_its_sender_nor_anyone_else(daemon):
    ada, eve = daemon.client("Ada"), daemon.client("Eve")
    turn = dealt(ada)
    seq = dealt(eve)["seq"]
    act = b'{"type":"act","id":1,"seq":%d,"action":%s}'
    for line, code in {
        b"{": "bad_json",
        b"\xff\x00": "bad_json",
        b"[" * 8000 + b"]" * 8000: "bad_",
        b'{"type":"join","table":5}': "bad_message",
        b'{"type":"pong","n":' + b"9" * 5000 + b"}": "bad_",
        b'{"type":"ask_scores","game":"chess","board":""}': "unknown_game",
        act % (seq, b'{"do":' + b"[" * 900 + b"]" * 900 + b"}"): "bad_",
        act % (seq, b'{"do":"raise","by":' + b"9" * 99 + b"}"): "bad_action",
        act % (seq, b'{"do":"raise","by":7}'): "illegal",
        act % (0, b'{"do":"check"}'): "stale",
    }.items():
        eve.socket.sendall(line + b"\n")
        assert eve.expect("error")["code"].startswith(code), line[:60]
    eve.socket.sendall(b"x" * 20_000)
    assert eve.rest()[-1]["code"] == "line_too_long"
    ada.send(type="act", id=2, seq=turn["seq"], action=turn["legal"][0])
    assert ada.expect("update")["acted"] == 2


def test_the_owners_port_serves_only_the_holder_of_its_key(daemon):
    desk_file = daemon.state / "desk.pem"
    port = int(desk_file.read_text().splitlines()[0].split()[-1])

    def answer(key):
        with client_context(key).wrap_socket(socket.create_connection(("127.0.0.1", port))) as tls:
            try:
                tls.sendall(b'{"verb":"status"}\n')
                return tls.recv(99)
            except (ConnectionError, ssl.SSLError):
                return b""

    assert answer(None) == answer(daemon.state / "key.pem") == b""
    assert b"The Den" in answer(desk_file)


def test_a_child_watches_its_parent_on_another_descriptor_than_stdin(daemon):
    need(sys.platform == "linux", "/proc")
    assert os.readlink(f"/proc/{daemon.process.pid}/fd/0") == os.devnull


def test_its_files_are_for_its_owner_alone(daemon):
    need(os.name == "posix", "file modes")
    modes = {path.stat().st_mode & 0o777 for path in daemon.state.iterdir()}
    assert (daemon.state.stat().st_mode & 0o777, modes) == (0o700, {0o600})


@pytest.mark.parametrize("cause", ["port", "state", "database"])
def test_a_failure_to_start_is_one_sentence(daemon, tmp_path, cause):
    (tmp_path / "cardd.db").write_bytes(junk := hashlib.sha256().digest() * 99)
    listen, state, words = {
        "port": (daemon.address, tmp_path / "new", "already in use"),
        "state": ("127.0.0.1:0", daemon.state, "already running"),
        "database": ("127.0.0.1:0", tmp_path, "damaged"),
    }[cause]
    done = cardd("--listen", listen, "--state", state)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert words in done.stderr
    assert (tmp_path / "cardd.db").read_bytes() == junk
    assert (daemon.state / "desk.pem").exists()


def test_a_game_outlives_sigterm_and_sigkill(tmp_path):
    need(os.name == "posix", "signals")
    key, before, port, keys = make_key(tmp_path / "ada.pem"), None, 0, set()
    for how, status in (signal.SIGTERM, 0), (signal.SIGKILL, -9), (signal.SIGINT, 0):
        with Daemon(tmp_path / "state", port=port) as daemon:
            ada, port = daemon.client(key=key), daemon.port
            keys.add(daemon.fingerprint)
            if before:
                ada.send(type="join", table=before["table"])
                now = ada.expect("update", lambda update: update["legal"])
                assert now["view"] == before["view"]
            else:
                now = dealt(ada)
            ada.send(type="act", seq=now["seq"], action=now["legal"][0])
            while not (before := ada.expect("update"))["legal"]:
                if before["phase"] == "between":
                    ada.send(type="ready")
            daemon.process.send_signal(how)
            ada.rest()
            ada.close()
            assert daemon.process.wait(PATIENCE_S) == status
            assert "fault" not in daemon.log()
    assert len(keys) == 1


def test_a_practice_child_ends_with_its_parent_and_leaves_nothing(tmp_path, home):
    with Daemon(None, "--practice", env={"TMPDIR": str(tmp_path)}) as daemon:
        assert list(tmp_path.iterdir())
        daemon.process.stdin.close()
        assert daemon.process.wait(PATIENCE_S) == 0
    assert [*tmp_path.iterdir(), *home.iterdir()] == []
