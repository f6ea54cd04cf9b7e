"""A room with a public address: who is from outside, and who they really are."""

import contextlib
import ipaddress

import pytest

from cardd.admin.orders import Order
from cardd.web import outside
from cardd.web.outside import Outside
from cardproto.address import public_url
from cardproto.base import Refused
from tests.daemon.net.porch import Porch
from tests.daemon.net.test_web import Browser

PUBLIC, PROXY, FAR = "https://far.example", "10.0.0.2", "198.51.100.7"


@pytest.fixture
def porch(tmp_path):
    options = {"web": True, "per_address": 2, "outside": Outside(PUBLIC, [PROXY])}
    with contextlib.closing(Porch(tmp_path / "state", **options)) as porch:
        yield porch


def through_proxy(porch, visitor=FAR):
    return Browser(porch, PUBLIC, PROXY, [("X-Forwarded-For", visitor)])


def invitation(porch):
    return porch.gate.site.links()[0].partition("#")[2]


@pytest.mark.parametrize(("peer", "name", "headers", "source"), [
    (PROXY, "far.example", {"x-forwarded-for": FAR}, (FAR, True)),
    (PROXY, "far.example", {"x-forwarded-for": f"10.0.0.5, {FAR}"}, (FAR, True)),
    (PROXY, "far.example", {"x-forwarded-for": f"{FAR}, {PROXY}"}, (FAR, True)),
    (PROXY, "far.example", {"x-forwarded-for": f"::ffff:{FAR}"}, (FAR, True)),
    (PROXY, "far.example", {"x-forwarded-for": f"{FAR}, unknown"}, (PROXY, True)),
    (PROXY, "localhost", {}, (PROXY, True)),
    ("10.0.0.3", "10.0.0.9", {"x-forwarded-for": FAR}, ("10.0.0.3", True)),
    ("10.0.0.3", "far.example", {}, ("10.0.0.3", True)),
    ("10.0.0.3", "10.0.0.9", {}, ("10.0.0.3", False)),
    ("2a00:1::7", "den.local", {}, ("2a00:1::7", False)),
    ("2a00:2::7", "den.local", {}, ("2a00:2::7", True)),
])  # fmt: skip
def test_only_a_trusted_proxy_is_believed_and_any_doubt_is_outside(
    monkeypatch, peer, name, headers, source
):
    monkeypatch.setattr(outside, "own_networks", lambda: [ipaddress.ip_network("2a00:1::/64")])
    assert Outside(PUBLIC, [PROXY]).source_of_request(peer, name, headers) == source
    assert Outside("", [PROXY]).source_of_request(peer, name, headers) == (peer, False)


def test_from_outside_the_invitation_is_needed_even_with_no_password(porch):
    assert through_proxy(porch).hello() == ["invitation_needed"]
    assert through_proxy(porch).hello(invitation="x" * 16) == ["invitation_needed"]
    assert Browser(porch).hello() == ["welcome"]
    porch.turn(2, seconds=2)
    far = through_proxy(porch)
    assert far.hello(token="a token from far away...", invitation=invitation(porch)) == ["welcome"]
    assert far.say(type="invite") == ["not_let_in"]


def test_the_public_address_leads_the_invitation_and_is_all_that_outsiders_get(porch):
    near = Browser(porch)
    near.hello(name="Ada")
    near.say(type="be", name="Ada", new=True)
    near.say(type="invite")
    secret = invitation(porch)
    assert (near.heard[-1]["link"], near.heard[-1]["needed"]) == (f"{PUBLIC}/#{secret}", True)
    assert near.heard[-1]["others"] == [f"http://10.0.0.9:7000/#{secret}"]
    far = through_proxy(porch)
    far.hello(invitation=secret)
    far.say(type="invite")
    assert far.heard[-1]["link"] == f"{PUBLIC}/#{secret}" and not far.heard[-1].get("others")


def test_limits_wrong_guesses_and_bans_fall_on_the_visitor_and_not_on_the_proxy(porch):
    secret = invitation(porch)
    assert [through_proxy(porch).hello(invitation=secret) for _ in range(2)] == [["welcome"]] * 2
    assert through_proxy(porch).heard[0]["code"] == "room_full"
    for n in range(6):
        guessed = through_proxy(porch, "198.51.100.8").hello(invitation=f"guess {n}")
        porch.turn(2, seconds=1)
    assert guessed == ["too_many_passwords"]
    porch.desk.serve(Order("ban", "198.51.100.9"))
    assert through_proxy(porch, "198.51.100.9").hello(invitation=secret) == ["banned"]
    assert through_proxy(porch, "198.51.100.10").hello(invitation=secret) == ["welcome"]


def test_a_forged_line_of_the_header_is_not_believed_over_the_proxys_own(porch):
    lines = [("X-Forwarded-For", "10.0.0.5"), ("X-Forwarded-For", FAR)]
    Browser(porch, PUBLIC, PROXY, lines).hello(invitation=invitation(porch))
    assert [each.address for each in porch.room.visitors] == [FAR]


@pytest.mark.parametrize(
    "typed", ["https://far.example", "Far.Example", " https://FAR.example:443/ ", "“far.example”"]
)
def test_a_public_address_is_read_as_people_type_it(typed):
    assert public_url(typed) == PUBLIC


@pytest.mark.parametrize(("typed", "why"), [
    ("http://far.example", "must begin with https"),
    ("https://far.example/cards", "nothing after the name"),
    ("https://far.example/#secret", "nothing after the name"),
    ("https://far example", "not an address"),
    ("https://far.example:port", "port's number"),
    ("https://fär.example", "xn--"),
])  # fmt: skip
def test_any_other_is_refused_with_the_cause(typed, why):
    with pytest.raises(Refused, match=why):
        public_url(typed)
