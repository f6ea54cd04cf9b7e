"""Devices that are left lying about, go to sleep, or were let in on somebody's word."""

import pytest

from cardd.room.people import directory
from cardd.room.people.claims import ASLEEP_S
from cardd.room.people.identities import TV_S
from cardd.room.people.proofs import FREE_GUESSES
from cardproto.framing import read_notice
from cardscene import scene_of
from tests.daemon.table.test_identity import (
    CASH,
    browser,
    code_on,
    everything_heard,
    night,
    own_cards,
    vouched,
    who,
)
from tests.sim import sheets
from tests.sim.world import World


@pytest.fixture
def tv():
    """Ada's laptop holds the room and is the TV. She is dealt in on her phone."""
    with World(seed=1, owner="laptop") as world:
        laptop, phone = world.client("Ada", identity="laptop"), browser(world)
        phone.do("be", name="Ada", pin=code_on(laptop))
        laptop.do("be_tv")
        phone.open("poker", **CASH)
        browser(world, "Bo").join(phone.table)
        phone.ready(now=True)
        yield world, laptop, phone


def test_a_laptop_left_as_the_tv_gets_no_seat_card_or_power_even_after_a_restart(tv):
    world, laptop, phone = tv
    cards, table = own_cards(phone), phone.table
    for _ in range(2):
        laptop.join(table, watch=True)
        assert (laptop.seat, phone.seat) == (None, 0)
        assert not everything_heard(laptop, cards)
        for kind, fields in {
            "set_pin": {"pin": "6666"},
            "ask_sheet": {"sheet": "device"},
            "be": {"name": "Eve", "new": True},
            "forget_person": {"name": "Bo"},
            "join": {"table": table},
            "open": {"game": "heaps"},
        }.items():
            assert "left as the TV" in laptop.refusal(kind, **fields)["message"]
        assert "Waiting for Ada" in laptop.do("be", name="Ada")["message"]
        world.restart()
        phone.rejoin()
        assert laptop.reconnect()["sheet"] == "who"


def test_the_tv_is_its_owners_again_by_a_pin_or_next_day(tv):
    world, laptop, phone = tv
    cards = own_cards(phone)
    phone.do("set_pin", pin="4071")
    laptop.do("be", name="Ada", pin="4071")
    laptop.join(phone.table)
    assert own_cards(laptop) == cards
    laptop.do("be_tv")
    assert who(laptop) == "the TV"
    world.restart(cleanly=True, down_s=TV_S)
    assert laptop.reconnect()["name"] == "Ada"


def test_with_a_dead_phone_and_no_pin_the_tv_gets_the_seat_but_not_its_cards(tv):
    _, laptop, phone = tv
    cards, table = own_cards(phone), phone.table
    phone.drop()
    laptop.do("be", name="Ada")
    laptop.join(table)
    assert laptop.seat == 0
    assert not everything_heard(laptop, cards)


def test_a_new_phone_is_told_the_way_back_through_the_tv_and_that_way_works(tv):
    world, laptop, phone = tv
    cards, table = own_cards(phone), phone.table
    laptop.do("be", name="Ada")  # While the phone still seems to be awake.
    phone.drop()
    assert "Pick Ada again" in sheets.ask(laptop, "who").subtitle
    spare = browser(world)
    assert "People, Play here again, Ada" in spare.do("be", name="Ada")["message"]
    assert "ask an owner" not in sheets.said(sheets.ask(laptop, "be", "Ada"))
    assert sheets.fill(laptop, "be", "Ada").done == "Welcome back, Ada."
    assert "give_back:Ada" in sheets.items_of(sheets.ask(laptop, "people"))
    laptop.do("give_back", name="Ada")
    assert "Choose a PIN" in [each.label for each in sheets.ask(laptop, "device").offers]
    laptop.do("be_tv")
    spare.join(table)
    assert (spare.seat, who(laptop)) == (0, "the TV")
    assert not everything_heard(spare, cards) and not everything_heard(laptop, cards)


def test_the_tv_is_offered_no_seat_and_no_table(tv):
    world, laptop, phone = tv
    cy = browser(world, "Cy")
    cy.open("poker", format="tournament", entrants=4, late_levels=2, buy_in=5, fill=False)
    browser(world, "Di").join(cy.table)
    cy.ready(now=True)
    for table in (phone.table, cy.table):
        laptop.join(table, watch=True)
        scene = scene_of(read_notice(laptop.update))
        assert not (scene.allows("sit_down") or scene.allows("enter"))
    items = sheets.items_of(sheets.ask(laptop, "lobby"))
    assert not any(id.startswith("open:") for id in items)
    assert items[f"join:{cy.table}"].offer.makes.watch


def test_a_laptop_with_no_phone_is_not_told_that_it_is_the_tv(world):
    _, ada = night(world)
    assert "still plays as you" in ada.do("be_tv")["message"]


def test_a_new_name_that_is_taken_leads_to_that_person(world):
    night(world)
    (offer,) = sheets.fill(browser(world), "new_person", name="ada ").body.offers
    assert (offer.label, offer.makes.sheet, offer.makes.about) == ("I am Ada", "be", "Ada")


def test_a_spent_code_is_taken_off_the_screen_and_another_can_be_asked_for(world):
    _, ada = night(world)
    spent = code_on(ada)
    browser(world).do("be", name="Ada", pin=spent)
    done = sheets.ask(ada, "device")
    assert "Your other device is in" in sheets.said(done)
    assert code_on(ada) != spent


def let_in_with_own_pin(world):
    bo, ada = night(world)
    ada.do("set_pin", pin="4071")
    tab = browser(world)
    tab.do("be", name="Ada")
    world.room.give_back("Ada")
    tab.do("set_pin", pin="6666")
    return bo, ada, tab


def test_the_older_pin_outlasts_a_vouched_devices_and_puts_that_device_out(world):
    bo, ada, tab = let_in_with_own_pin(world)
    cards, table = own_cards(ada), bo.table
    world.restart()
    second, phone = browser(world), browser(world)
    second.do("be", name="Ada", pin="6666")
    second.join(table)
    assert not everything_heard(second, cards)
    phone.do("be", name="Ada", pin="4071")
    phone.join(table)
    assert own_cards(phone) == cards
    phone.do("undo_vouching")
    assert not tab.reconnect()["known"]
    assert tab.refusal("be", name="Ada", pin="6666")["code"] == "wrong_pin"


def test_a_newer_pin_buys_no_guesses_at_the_older(world):
    _, ada, tab = let_in_with_own_pin(world)
    for _ in range(FREE_GUESSES - 1):
        tab.refusal("be", name="Ada", pin="1111")
    tab.do("set_pin", pin="4071")
    tab.do("be", name="Ada", pin="4071")
    tab.join(ada.table, watch=True)
    assert not everything_heard(tab, own_cards(ada))
    tab.refusal("be", name="Ada", pin="1111")
    assert tab.refusal("be", name="Ada", pin="1111")["code"] == "too_many_pins"


def test_a_claim_waits_for_a_phone_that_sleeps_but_not_for_ever(world):
    bo, _ = night(world)
    first, second = browser(world), browser(world)
    first.do("be", name="Ada")
    first.drop()
    world.run(ASLEEP_S + 1)
    assert bo.refusal("give_back", name="Ada")["code"] == "illegal"
    second.do("be", name="Ada")
    second.drop()
    world.run(60)
    bo.do("give_back", name="Ada")
    assert second.reconnect()["name"] == "Ada"


def test_a_vouching_is_announced_once(world):
    bo, ada = night(world)
    ada.drop()
    vouched(world, bo)
    assert sum("let a new device in" in each["text"] for each in bo.events("announced")) == 1


def test_whoever_is_removed_goes_from_every_device_and_is_offered_no_way_back(world):
    bo, ada = night(world)
    tablet = browser(world)
    tablet.do("be", name="Ada", pin=code_on(ada))
    tablet.join(bo.table, watch=True)
    bo.do("remove", seat=ada.seat)
    world.run(1)
    assert tablet.all("left")
    row = sheets.ask(tablet, "lobby").groups[0].items[0]
    assert "removed you" in row.offer.label
    assert row.offer.makes is None


def test_a_room_that_knows_its_most_refuses_only_newcomers(world, monkeypatch):
    monkeypatch.setattr(directory, "MOST_PEOPLE", 2)
    bo, ada = night(world)
    cy = browser(world, "Cy")
    assert cy.refusal("join", table=bo.table)["code"] == "too_many_people"
    assert cy.refusal("be", name="Cy", new=True)["code"] == "too_many_people"
    cy.do("be", name="Ada", pin=code_on(ada))
    assert who(cy) == "Ada"


def test_a_room_with_no_owner_says_how_to_name_one(world):
    bo, _ = night(world)
    assert "cardd people owner NAME" in sheets.said(sheets.ask(bo, "people"))
    world.room.change_people(lambda: world.room.people.deeds.make_owner("Ada"))
    assert "no owner" not in sheets.said(sheets.ask(bo, "people"))
