"""People and their devices: PINs, codes, vouching, and what an owner may do."""

import re

import pytest

from cardd.room.people.proofs import CODE_GUESSES, CODE_LIFE_S, FREE_GUESSES
from cardproto.keys import short
from tests.sim import sheets
from tests.sim.habits import finish_round, next_round
from tests.sim.invariants import cards_in

CASH = {"variant": "holdem_nl", "seats": 3, "fill": False, "advice": True, "stand_ins": False}


def browser(world, name="", device=None):
    return world.client(name, identity=device or f"token-{len(world.clients)}", browser=True)


def night(world, **settings):
    """Bo hosts, and Ada is dealt in. Both are in browsers."""
    bo, ada = browser(world, "Bo"), browser(world, "Ada")
    bo.open("poker", **CASH | settings)
    ada.join(bo.table)
    bo.ready(now=True)
    return bo, ada


def vouched(world, host, name="Ada"):
    tab = browser(world)
    tab.do("be", name=name)
    host.do("give_back", name=name)
    tab.join(host.table)
    return tab


def own_cards(client):
    return client.view["seats"][client.seat]["cards"]


def who(client):
    return client.all("welcome")[-1]["name"]


def code_on(client):
    sheet = sheets.ask(client, "device")
    if sheet.offers:  # The last code has been used.
        sheet = sheets.ask(client, "device", sheet.offers[0].makes.about)
    return re.search(r"\b[A-Z]{6}\b", sheets.said(sheet))[0]


def everything_heard(client, cards):
    """Which of those cards the client has been sent, once it has asked all that it can."""
    for kind in ("ask_hands", "ask_history", "advise"):
        client.say(kind)
    client.say("ask_hand", number=1)
    for sheet in ("hands", "this_hand"):
        client.say("ask_sheet", sheet=sheet)
    exported = " ".join(hand for each in client.all("history") for hand in each["hands"])
    return {
        c
        for c in cards
        if c in cards_in(client.heard) or re.search(rf"{c}\W|[cdhs]{c}|{c}.[cdhs]", exported)
    }


def fold_out(people):
    next(each for each in people if each.legal).act({"do": "fold"})


def test_an_unknown_device_is_asked_who_it_is_only_where_the_room_has_people(world):
    ada = browser(world, "Ada")
    assert (ada.heard[0]["known"], ada.heard[0]["sheet"]) == (False, "")
    ada.open("heaps", fill=False)
    assert ada.reconnect()["known"]
    ada.drop()
    other = browser(world, "ada")
    assert (who(other), other.heard[0]["sheet"]) == ("ada 2", "who")
    assert [(each["name"], each["here"]) for each in other.do("ask_people")["people"]] == [
        ("Ada", False)
    ]
    assert other.refusal("be", name="ADA", new=True)["code"] == "name_taken"
    other.do("be", name="Ada B", new=True)
    assert who(other) == "Ada B"


def test_a_pin_gives_everything_at_once_and_outlives_a_kill(world):
    bo, ada = night(world)
    cards = own_cards(ada)
    ada.do("set_pin", pin="40719283")
    world.restart()
    phone = browser(world)
    assert phone.do("be", name="ada", pin="40719283")["tables"] == [bo.table]
    phone.join(bo.table)
    assert own_cards(phone) == cards
    assert "40719283" not in repr(world.store.people.all())


def test_wrong_pins_are_limited_for_the_person_across_devices_and_restarts(world):
    _, ada = night(world)
    assert ada.refusal("set_pin", pin="12")["code"] == "bad_pin"
    ada.do("set_pin", pin="4071")
    for _ in range(FREE_GUESSES):
        assert browser(world).refusal("be", name="Ada", pin="0000")["code"] == "wrong_pin"
    world.restart()
    phone = browser(world)
    assert phone.refusal("be", name="Ada", pin="4071")["code"] == "too_many_pins"
    world.run(61)
    assert phone.do("be", name="Ada", pin="4071")["name"] == "Ada"


def test_a_code_works_once_and_not_after_its_time_or_many_guesses(world):
    bo, ada = night(world)
    cards, code, phone, late = own_cards(ada), code_on(ada), browser(world), browser(world)
    phone.do("be", name="Ada", pin=code.lower())
    phone.join(bo.table)
    assert own_cards(phone) == cards
    assert late.refusal("be", name="Ada", pin=code)["code"] == "wrong_pin"
    code = code_on(ada)
    for _ in range(CODE_GUESSES):
        late.refusal("be", name="Ada", pin="AAAAAA")
    assert late.refusal("be", name="Ada", pin=code)["code"] == "wrong_pin"
    code = code_on(ada)
    world.run(CODE_LIFE_S + 1)
    assert late.refusal("be", name="Ada", pin=code)["code"] == "wrong_pin"


def test_a_host_who_vouches_for_his_own_tab_sees_no_card_until_the_night_is_over(world):
    bo, ada = night(world)
    cards = own_cards(ada)
    tab = vouched(world, bo)
    assert (tab.seat, tab.unseen, own_cards(tab)) == (1, True, [None, None])
    assert bo.told("Bo let a new device in as Ada") and "undo" in ada.all("note")[-1]["message"]
    tab.do("set_pin", pin="6666")
    (second := browser(world)).do("be", name="Ada", pin="6666")
    second.join(bo.table)
    ada.join(bo.table)
    assert own_cards(ada) == cards
    tab.join(bo.table)
    assert not everything_heard(tab, cards)
    fold_out([bo, tab])
    assert tab.refusal("show", cards=cards[:1])["code"] == "unseen"
    assert not everything_heard(tab, cards) and not everything_heard(second, cards)
    next_round([bo, tab])
    assert None not in own_cards(tab)
    bo.do("finish")
    fold_out([bo, tab])
    assert tab.do("ask_hands")["hands"][-1]["cards"] == cards


def test_an_unseen_hand_can_be_bet_but_its_cards_cannot_be_guessed_at(world):
    bo, ada = night(world, variant="draw")
    held = own_cards(ada)[0]
    tab = vouched(world, bo)
    while not (tab.view["stage"] == "drawing" and tab.legal):
        mover = next(each for each in (bo, tab) if each.legal)
        mover.act(next(move for move in mover.legal if move["do"] != "fold"))
    assert tab.legal == [{"do": "discard", "cards": []}]
    for card in (held, own_cards(bo)[0]):
        action = {"do": "discard", "cards": [card]}
        assert tab.refusal("act", seq=tab.seq, action=action)["code"] == "unseen"
    finish_round([bo, tab])


def test_an_older_device_undoes_a_vouching_and_its_pin_even_if_it_was_away(world):
    bo, ada = night(world)
    ada.drop()
    tab = vouched(world, bo)
    tab.do("set_pin", pin="6666")
    assert tab.refusal("undo_vouching")["code"] == "illegal"
    assert "Bo let another device in as you" in ada.reconnect()["message"]
    ada.do("undo_vouching")
    assert not tab.all("welcome")[-1]["known"] and tab.link.visitor.table is None
    assert tab.refusal("be", name="Ada", pin="6666")["code"] == "wrong_pin"
    assert bo.told("Ada put out the device")


def test_only_somebody_who_says_so_is_a_claimant_and_the_host_can_say_no(world):
    bo, ada = night(world)
    ada.drop()
    namesake = browser(world, "Ada")
    namesake.join(bo.table, watch=True)
    assert not bo.update.get("claims") and bo.refusal("give_back", name="Ada")["code"] == "illegal"
    assert "Waiting for Bo" in namesake.do("be", name="Ada")["message"]
    assert bo.claims == ["Ada"] and "127.0.0.1" in sheets.said(sheets.ask(bo, "people"))
    assert browser(world).refusal("be", name="Ada")["code"] == "not_now"
    (other_host := browser(world, "Cy")).open("heaps", fill=False)
    assert other_host.refusal("give_back", name="Ada")["code"] == "not_host"
    bo.do("give_back", name="Ada", allow=False)
    assert "did not agree" in namesake.all("note")[-1]["message"] and not bo.update.get("claims")
    assert namesake.refusal("be", name="Ada")["code"] == "not_now"


@pytest.mark.parametrize("protection", ["pin", "key"])
def test_for_somebody_with_a_pin_or_a_key_only_an_owners_word_will_do(world, protection):
    bo, ada = browser(world, "Bo"), world.client("Ada", browser=protection == "pin")
    bo.open("poker", **CASH)
    ada.join(bo.table)
    if protection == "pin":
        ada.do("set_pin", pin="4071")
    tab = browser(world)
    assert "has none yet" in tab.do("be", name="Ada")["message"]
    assert bo.refusal("give_back", name="Ada")["code"] == "not_owner"
    world.room.change_people(lambda: world.room.people.deeds.make_owner("Bo"))
    world.run()
    assert bo.claims == ["Ada"]
    bo.do("give_back", name="Ada")
    assert who(tab) == "Ada"


def test_a_ban_cannot_be_dodged_with_a_pin(world):
    _, ada = night(world)
    ada.do("set_pin", pin="4071")
    world.store.ban(short(ada.identity))
    assert browser(world).refusal("be", name="Ada", pin="4071")["code"] == "person_banned"


def test_only_an_owner_may_change_other_people_and_tables(world):
    bo, ada = night(world)
    deeds = {
        "rename_person": {"name": "Bo", "to": "Rob"},
        "merge_people": {"name": "Bo", "into": "Ada"},
        "forget_person": {"name": "Bo"},
        "make_owner": {"name": "Ada"},
        "close_table": {"table": bo.table},
        "take_over": {},
    }
    assert {ada.refusal(kind, **each)["code"] for kind, each in deeds.items()} == {"not_owner"}
    world.room.people.deeds.make_owner("Ada")
    assert ada.refusal("merge_people", name="Bo", into="Ada")["code"] == "not_now"
    ada.do("rename_person", name="Bo", to="Rob")
    assert (ada.players[0]["name"], who(bo), bo.reconnect()["name"]) == ("Rob",) * 3


def test_a_merge_in_mid_hand_moves_the_seat_and_shows_no_card(world):
    bo, ada = night(world)
    cards = own_cards(ada)
    (laptop := world.client("Adele")).do("be", name="Adele", new=True)
    world.room.change_people(lambda: world.room.people.deeds.merge("Ada", "Adele"))
    world.restart()
    for each in (bo, laptop):
        each.reconnect()
        each.join(bo.table)
    assert (laptop.players[laptop.seat]["name"], own_cards(laptop)) == ("Adele", [None, None])
    ada.rejoin()
    assert (who(ada), own_cards(ada)) == ("Adele", cards)
    fold_out([bo, ada])
    rows = bo.do("ask_ledger")["rows"]
    assert sorted(row["name"] for row in rows) == ["Adele", "Bo"]


def test_forgetting_somebody_keeps_the_others_sums(world):
    bo, ada = night(world)
    fold_out([bo, ada])
    bo.do("finish")
    ledger, (own,) = bo.ledger, [e for e in bo.do("ask_club")["all_time"] if e["name"] == "Bo"]
    world.room.change_people(lambda: world.room.people.deeds.forget("Ada"))
    assert bo.do("ask_club")["all_time"] == [own]
    assert bo.do("ask_ledger", night=ledger["night"])["rows"] == ledger["rows"]
    world.restart()
    ada.rejoin()
    assert ada.do("ask_stats")["career"] == {}


def test_the_table_is_told_when_a_seat_in_use_moves_to_another_device(world):
    ada, bo = world.seat("heaps", "Ada", "Bo")
    ada.do("set_pin", pin="4071")
    laptop = browser(world)
    laptop.do("be", name="Ada", pin="4071")
    laptop.join(bo.table)
    assert bo.told("Ada's seat has moved to another device.")
