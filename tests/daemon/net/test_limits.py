import json

import pytest

from cardd.config import Config
from cardd.net.gate import SPARE_CONNECTIONS, SPARE_PER_ADDRESS
from tests.daemon.net.porch import play_patience


def padded(size):
    return b'{"type":"browse"}'.ljust(size)


@pytest.mark.parametrize("end", [b"\n", b"\r\n"])
def test_a_line_of_16_kib_is_read(porch, end):
    ada = porch.enter()
    ada.write(padded(16384) + end)
    assert ada.news() == ["lobby"]


@pytest.mark.parametrize("end", [b"\n", b""])
def test_a_longer_line_is_refused_and_ends_the_connection(porch, end):
    ada = porch.enter()
    ada.write(padded(16385) + end)
    assert ada.news() == ["line_too_long"]
    assert "16 KiB" in ada.told
    assert ada.hung_up
    assert not list(porch.room.visitors)
    porch.turn(seconds=1)
    assert not porch.gate.connected


def test_lines_may_arrive_in_any_pieces(porch):
    ada = porch.connect()
    for byte in '{"type":"hello","protocol":1,"name":"Zoë"}\r\n\n'.encode():
        ada.write(bytes([byte]))
    ada.write(b'{"type":"browse"}\n' * 9)
    news = ada.news()
    assert (news[0], news[1:].count("lobby"), ada.heard[0]["name"]) == ("welcome", 9, "Zoë")


def test_the_handshake_and_hello_get_ten_seconds(porch):
    mute, shy, ada = porch.socket(), porch.connect(), porch.enter()
    porch.turn(seconds=9.9)
    assert shy.say(type="browse") == ["hello_first"]
    porch.turn(seconds=0.1)
    assert mute.recv(1) == b""
    assert shy.news() == ["hello_timeout"]
    assert "10 s" in shy.told
    assert shy.hung_up
    assert ada.say(type="browse") == ["lobby"]


def test_a_flood_is_read_at_fifty_a_second_and_none_of_it_is_lost(porch):
    ada, bob = porch.enter(), porch.enter("Bob")
    ada.write(b"".join(b'{"type":"x","id":%d}\n' % n for n in range(300)))
    news = ada.news()
    assert (news.count("bad_message"), news.count("slowed")) == (50, 1)
    assert bob.say(type="browse") == ["lobby"]
    porch.turn(200, seconds=0.01)
    assert 90 <= len(ada.news()) <= 101
    for _ in range(4):
        porch.turn(100, seconds=0.01)
        ada.news()
    assert [each["id"] for each in ada.heard if each["type"] == "error"] == list(range(300))


def test_a_fast_honest_player_is_never_slowed(porch):
    assert play_patience(porch.enter(), turns=150) == {"update"}
    assert porch.reactor.seconds() == 0


def test_output_waits_in_order_for_a_slow_reader(porch):
    ada = porch.enter()
    [caller] = porch.gate.connected
    for n in range(900):
        caller.send(json.dumps({"type": "x", "n": n}).encode().ljust(1000) + b"\n")
    while ada.news():
        porch.turn()
    assert [each["n"] for each in ada.heard[1:]] == list(range(900))
    assert not porch.reactor.getWriters()


def test_a_client_that_leaves_1_mib_unread_is_dropped(porch, caplog):
    caplog.set_level("INFO")
    porch.enter()
    [caller] = porch.gate.connected
    for _ in range(1024):
        caller.send(b" " * 1024)
    porch.turn()
    assert porch.gate.connected
    for _ in range(512):
        caller.send(b" " * 1024)
    porch.turn()
    assert not porch.gate.connected
    assert not list(porch.room.visitors)
    assert "1 MiB" in caplog.text


def test_the_default_limits_are_the_documented_ones():
    limits = Config()
    assert (limits.connections, limits.connections_per_address) == (4096, 64)
    assert (limits.tables, limits.tables_per_address, limits.archive_days) == (1000, 20, 14)


def test_one_address_gets_64_connections_and_loopback_any_number(porch):
    for _ in range(63):
        porch.socket("10.0.0.1")
    for _ in range(100):
        porch.socket("::1")
    last = porch.enter("Ada", "10.0.0.1")
    extra = porch.connect("10.0.0.1")
    assert extra.news() == ["room_full"]
    assert "64 connections from one address" in extra.told
    porch.enter("Bob", "10.0.0.2")
    porch.enter("Cy", "::1")
    extra.close()
    last.close()
    porch.enter("Di", "10.0.0.1")


def test_a_full_room_says_so_even_to_loopback(porch):
    porch.gate.connections = 2
    porch.enter("Ada", "10.0.0.1")
    porch.enter("Bob", "10.0.0.2")
    extra = porch.connect("127.0.0.1")
    assert extra.news() == ["room_full"]
    assert "2 connections" in extra.told


@pytest.mark.parametrize(
    ("address", "most"), [("10.0.0.1", 1 + SPARE_PER_ADDRESS), ("::1", 2 + SPARE_CONNECTIONS)]
)
def test_those_who_are_being_refused_are_bounded_too(porch, address, most):
    porch.gate.connections, porch.gate.connections_per_address = 2, 1
    for _ in range(100):
        if porch.gate.has_space(address):
            porch.socket(address)
    assert len(porch.gate.connected) == most


def test_what_is_not_tls_is_dropped_at_once(porch):
    porch.socket(plain=True).send(b'{"type":"hello","protocol":1}\n')
    porch.turn()
    assert not porch.gate.connected


def test_a_failed_write_to_one_client_is_not_blamed_on_the_next(porch):
    """OpenSSL keeps its errors in a queue for the whole thread."""
    ada = porch.enter("Ada")
    [adas] = porch.gate.connected
    bob = porch.enter("Bob")
    ada.vanish()
    adas.send(b"\n")
    porch.turn()
    assert bob.say(type="browse") == ["lobby"]
