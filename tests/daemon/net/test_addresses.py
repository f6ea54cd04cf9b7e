"""Which of a machine's addresses the QR code names, and how the host picks another."""

import contextlib

import ifaddr
import pytest

from cardd.admin import invite
from cardd.cli import main
from cardproto import discovery
from cardproto.address import Address
from cardproto.discovery import lan_addresses
from tests.daemon.net.porch import Porch


@pytest.fixture
def plug_in(monkeypatch, tmp_path):
    """Gives the machine adapters, each as its name, its address and the length of its prefix."""
    monkeypatch.setattr(discovery, "_LINUX_ADAPTERS", tmp_path, raising=False)

    def plug(*found):
        adapters = [
            ifaddr.Adapter(name, name, [ifaddr.IP(address, prefix, name)])
            for name, address, prefix in found
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    return plug


@pytest.fixture
def porch(tmp_path, plug_in):
    """A room on every IPv4 address of a machine that has Wi-Fi and a tunnel."""
    plug_in(("wg0", "10.2.0.2", 24), ("wlan0", "10.9.0.5", 24), ("wlan0", ("fd00::5", 0, 0), 64))
    with contextlib.closing(Porch(tmp_path / "state", web=True)) as porch:
        porch.gate.site._bound = Address("0.0.0.0", 7052)
        yield porch


@pytest.mark.parametrize("real", ["wlan0", "en0", "Intel(R) Wi-Fi 6 AX201", "Some Maker 8821"])
@pytest.mark.parametrize(
    ("tunnel", "prefix"),
    [
        ("proton0", 24),
        ("WireGuard Tunnel", 24),
        ("ZeroTier Virtual Port", 24),
        ("feth4089", 24),
        ("LogMeIn Hamachi Virtual Ethernet Adapter", 8),
        ("office", 32),
    ],
)
def test_the_real_network_comes_before_a_tunnel(plug_in, real, tunnel, prefix):
    plug_in((tunnel, "192.168.0.2", prefix), (real, "10.9.0.5", 24))
    assert lan_addresses() == ["10.9.0.5", "192.168.0.2"]


def test_linux_is_asked_about_a_tunnel_that_has_an_ordinary_name(plug_in, tmp_path):
    for name, kind in (("england", "65534\n"), ("lan", "1\n")):
        (tmp_path / name).mkdir()
        (tmp_path / name / "type").write_text(kind)
    plug_in(("england", "192.168.0.2", 24), ("lan", "10.9.0.5", 24))
    assert lan_addresses() == ["10.9.0.5", "192.168.0.2"]


def test_an_invitation_offers_each_other_address_at_which_the_room_listens(porch):
    (ada := porch.connect()).hello(scenes=True)
    assert ada.say(type="invite") == ["invitation"]
    answer = ada.heard[-1]
    assert answer["link"].startswith("http://10.9.0.5:7052/#")
    assert answer["others"] == [answer["link"].replace("10.9.0.5", "10.2.0.2")]
    (another,) = answer["scene"]["pages"]
    assert ada.say(**another["makes"]) == ["sheet"]
    blocks = ada.heard[-1]["body"]["blocks"]
    assert "http://10.2.0.2:7052/tv" in str(blocks) and blocks[0] != answer["scene"]["blocks"][0]


def test_the_invite_command_names_the_other_addresses_and_takes_one(porch, monkeypatch, capsys):
    def run(*options):
        main(["invite", "--state", str(porch.folder), *options])
        return "".join(capsys.readouterr())

    monkeypatch.setattr(invite, "give", lambda _folder, order: porch.desk.serve(order))
    first = run()
    assert "phones at http://10.9.0.5:7052/#" in first and "--address one of: 10.2.0.2" in first
    assert "phones at http://10.2.0.2:7052/#" in run("--address", "10.2.0.2")
    assert "It is at 10.9.0.5, 10.2.0.2." in run("--new", "--address", "10.0.0.1")
    assert run() == first
