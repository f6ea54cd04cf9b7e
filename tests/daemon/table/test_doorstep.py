"""Newcomers from outside wait for a host's yes."""

import pytest

from cardd.room.people.claims import AFTER_NO_S, MOST_NEWCOMERS
from tests.daemon.table.test_identity import night, who
from tests.sim.sheets import ask, items_of
from tests.sim.walk import requests
from tests.sim.world import World


@pytest.fixture
def table():
    with World(seed=1) as world:
        yield world, *night(world)


def from_afar(world, name="", address="198.51.100.7", **kind):
    device = f"token-{len(world.clients)}"
    kind = kind or {"browser": True}
    return world.client(name, identity=device, address=address, outside=True, **kind)


def told(client):
    return client.all("note")[-1]["message"]


@pytest.mark.parametrize("kind", [{}, {"bot": True}, {"guest": True}, {"screen": True}], ids=str)
def test_a_stranger_can_ask_for_nothing_of_the_room(table, kind):
    world, bo, _ = table
    zed = from_afar(world, "Zed", **kind)
    for request, fields in requests(bo, "poker").items():
        if request not in ("pong", "be", "ask_people", "ask_sheet", "fill_in"):
            assert zed.refusal(request, **fields)["code"] in ("not_let_in", "bad_message"), request
    for sheet in {*world.room.sheet_names} - {"who", "be", "new_person"}:
        assert zed.refusal("ask_sheet", sheet=sheet)["code"] == "not_let_in"
    assert "Zed" not in str(bo.do("browse")["people"])


def test_a_newcomer_comes_in_with_their_pin_at_the_hosts_yes_and_is_known_from_then_on(table):
    world, bo, ada = table
    zed = from_afar(world)
    assert zed.all("welcome")[-1]["sheet"] == "who"
    zed.do("be", name="Zed", new=True, pin="2468")
    assert told(zed) == "Waiting for Bo to let you in."
    assert told(bo).startswith(
        "Somebody new from outside, at 198.51.100.7, asks to come in as Zed."
    )
    assert not world.room.people.directory.named("Zed")
    assert told(bo).startswith(world.room.people.claims.waiting()["Zed"])
    assert ada.refusal("give_back", name="Zed")["code"] == "not_host"
    bo.do("give_back", name="zed")
    assert told(bo) == "The room knows Zed from now on."
    assert who(zed) == "Zed" and ada.told("Bo let Zed in.") and not bo.update.get("claims")
    world.restart()
    assert zed.reconnect()["known"] and zed.join(bo.table)["type"] == "update"
    tablet = from_afar(world)
    tablet.do("be", name="Zed", pin="2468")
    assert tablet.do("browse")["type"] == "lobby"


def test_a_yes_reaches_a_phone_that_went_to_sleep_while_it_waited(table):
    world, bo, _ = table
    zed = from_afar(world)
    zed.do("be", name="Zed", new=True, pin="2468")
    zed.drop()
    bo.do("give_back", name="Zed")
    zed.reconnect()
    assert who(zed) == "Zed" and world.room.people.directory.find("Zed").pin


def test_after_a_no_nobody_at_that_address_can_ask_for_a_minute(table):
    world, bo, _ = table
    zed = from_afar(world)
    zed.do("be", name="Zed", new=True)
    bo.do("give_back", name="Zed", allow=False)
    assert zed.heard[-1]["message"] == "Bo did not let you in." and not zed.link.up
    again = from_afar(world)
    assert again.refusal("be", name="Yan", new=True)["code"] == "not_now"
    world.run(AFTER_NO_S)
    again.do("be", name="Yan", new=True)


def test_a_name_that_is_taken_meanwhile_is_not_given_to_the_newcomer(table):
    world, bo, _ = table
    zed = from_afar(world)
    zed.do("be", name="Zed", new=True)
    world.client("", identity="at home", browser=True).do("be", name="Zed", new=True)
    assert told(zed) == "Somebody else is now called Zed. Please ask again."
    assert bo.refusal("give_back", name="Zed")["code"] == "illegal"


def test_only_so_many_can_wait(table):
    world, bo, _ = table
    for n in range(MOST_NEWCOMERS):
        from_afar(world).do("be", name=f"New {n}", new=True)
    assert "Too many" in from_afar(world).refusal("be", name="Zed", new=True)["message"]
    assert len(bo.claims) == MOST_NEWCOMERS


def test_a_tv_asks_as_it_arrives_and_is_not_asked_again_after_a_break(table):
    world, bo, _ = table
    tv = from_afar(world, "TV", guest=True, screen=True)
    assert not tv.all("welcome") and told(bo).startswith("A TV at 198.51.100.7 asks to show")
    bo.do("give_back", name="TV")
    assert tv.all("welcome") and tv.reconnect()["type"] == "welcome"
    assert tv.join(bo.table, watch=True)["type"] == "update"
    assert not from_afar(world, "Zed", guest=True).all("welcome")
    assert not from_afar(world, "TV", "198.51.100.8", guest=True, screen=True).all("welcome")


def test_in_an_empty_room_the_owners_command_lets_a_newcomer_in():
    with World(seed=1) as world:
        zed = from_afar(world)
        zed.do("be", name="Zed", new=True)
        assert told(zed).endswith('cardd give-back "Zed"')
        world.room.give_back("Zed")
        world.run(0)
        assert who(zed) == "Zed"


def test_friends_with_no_table_are_told_that_opening_one_would_let_somebody_back_in(table):
    world, *people = table
    for person in people:
        person.do("leave")
    friend, name = people[0], people[1].name
    phone = world.client("", identity="token-lost", browser=True)
    phone.do("be", name=name)
    world.run(0.1)
    assert told(phone).startswith("Ask a friend to open a table. ")
    assert told(friend).endswith(
        f"asks to be {name}. Open a table, and as its host you can answer."
    )
    assert items_of(ask(phone, "who"))["prove"].offer.makes.about == name
    friend.open("poker")
    world.run(0.1)
    assert told(friend).endswith("Answer in the menu, under People.")


def test_with_no_table_open_friends_in_the_lobby_are_told_how_to_let_a_newcomer_in():
    with World(seed=1) as world:
        bea, zed, yan = world.client("Bea"), from_afar(world), from_afar(world, "Yan", "192.0.2.9")
        assert ask(zed, "who").subtitle == "The room knows nobody yet."
        zed.do("be", name="Zed", new=True)
        assert told(bea).endswith("Zed. Open a table, and as its host you can answer.")
        assert not yan.all("note")
        assert bea.refusal("give_back", name="Zed")["message"] == (
            "Only a table's host, or an owner, can answer Zed. "
            "Open a table, and as its host you can."
        )
