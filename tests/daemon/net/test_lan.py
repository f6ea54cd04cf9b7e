"""The daemon as a service on a network: socket activation, readiness and mDNS."""

import contextlib
import os
import socket
import subprocess
import sys

import pytest
from zeroconf import ServiceInfo

from cardc.link import nearby
from cardd.net import announce, systemd
from cardproto.address import Address
from cardproto.discovery import SERVICE_TYPE
from tests.daemon.net.lan import join, machine
from tests.needs import need, need_programs
from tests.real import CARDD, PATIENCE_S

FRIEND = """
from cardc.link.nearby import Nearby, lan_addresses
from tests.real import Client, wait_until

def visit(address):
    return Client(address).ask("welcome", type="hello", protocol=1)["room"]

print(visit(("192.168.77.1", 7052)), visit(("fd77::1", 7052)), *lan_addresses(), sep="|")
search = Nearby()
search.start()
[room] = wait_until(lambda: search.rooms)
print(room.name, room.address, visit(room.address), sep="|")
wait_until(lambda: not search.rooms)
"""


@contextlib.contextmanager
def running(command, **env):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    env = {**os.environ, "CARDD_DISCOVERY": "on", **env}
    with subprocess.Popen(command, env=env, text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def test_an_activated_service_is_ready_watched_found_and_joined_from_another_machine(tmp_path):
    need_programs("systemd-socket-activate")
    with contextlib.ExitStack() as stack:
        server = stack.enter_context(machine())
        laptop = stack.enter_context(machine(beside=server))
        join(server, laptop)
        manager = stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        manager.bind(str(tmp_path / "n"))
        manager.settimeout(PATIENCE_S)
        env = {"NOTIFY_SOCKET": tmp_path / "n", "WATCHDOG_USEC": 6_000_000}
        env |= {"STATE_DIRECTORY": tmp_path / "state", "CARDD_DISCOVERY": "on"}
        activate = ["systemd-socket-activate", "-l7052", *(f"-E{k}={v}" for k, v in env.items())]
        daemon = stack.enter_context(
            running([*server.prefix, *activate, *CARDD, "--name=Café 2.0"])
        )
        assert "Listening on" in daemon.stderr.readline()

        friend = stack.enter_context(running([*laptop.prefix, sys.executable, "-uc", FRIEND]))
        assert friend.stdout.readline() == "Café 2.0|Café 2.0|192.168.77.2|fd77::2\n"
        assert daemon.stdout.readline() == "listening on [::]:7052\n"
        assert friend.stdout.readline() == "Café 2.0|192.168.77.1:7052|Café 2.0\n"
        news = [manager.recv(999).split()[0] for _ in range(3)]
        assert news == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        assert (tmp_path / "state" / "key.pem").exists()

        daemon.terminate()
        while manager.recv(999) != b"STOPPING=1":
            pass
        assert (daemon.wait(PATIENCE_S), friend.wait(PATIENCE_S)) == (0, 0)


def test_with_no_network_it_still_listens_on_every_address():
    with machine() as alone, running([*alone.prefix, *CARDD, "--child"]) as daemon:
        assert daemon.stdout.readline() == "listening on [::]:7052\n"
        daemon.stdin.close()
        assert daemon.wait(PATIENCE_S) == 0
        assert "fault" not in daemon.stderr.read()


@pytest.mark.parametrize(
    ("host", "switch", "announced", "browsed"),
    [("::", "", 1, 1), ("127.0.0.1", "", 0, 1), ("::1", "", 0, 1), ("::", " Off", 0, 0)],
)
def test_nothing_is_announced_from_loopback_or_with_discovery_off(
    monkeypatch, host, switch, announced, browsed
):
    started = []
    monkeypatch.setattr("threading.Thread.start", lambda thread: started.append(thread))
    monkeypatch.setenv("CARDD_DISCOVERY", switch)
    announce.Announcer("Den", [Address(host)], "0" * 64).start()
    assert len(started) == announced
    nearby.Nearby().start()
    assert len(started) == announced + browsed


def test_an_announcement_is_plain_text_at_the_address_on_our_own_network(monkeypatch):
    monkeypatch.setattr(nearby, "lan_addresses", lambda: ["10.1.2.3", "fd00::3"])
    hosts = ["fd00::9", "192.168.0.9", "10.1.2.9"]
    info = ServiceInfo(
        SERVICE_TYPE,
        f"x.{SERVICE_TYPE}",
        99,
        properties={"name": "D\x00en\n"},
        parsed_addresses=hosts,
    )
    assert nearby.room_of(info) == ("Den", ("10.1.2.9", 99))


def test_a_manager_that_has_gone_or_watches_another_process_is_ignored(monkeypatch, tmp_path):
    need(os.name == "posix", "Unix sockets")
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "gone"))
    for name in ("LISTEN_FDS", "LISTEN_PID", "WATCHDOG_USEC", "WATCHDOG_PID"):
        monkeypatch.setenv(name, str(os.getpid() + 1))
    systemd.notify("READY=1")
    assert (systemd.inherited_sockets(), systemd.watchdog_s()) == ([], None)
