"""Follows every offer of every sheet, for each kind of viewer in a range of situations.

An offer of another sheet changes nothing, so those are all followed in one room. Each other offer
is taken in a fresh copy of that room, and must be accepted and do what its label says.
"""

from contextlib import contextmanager

import msgspec
import pytest

from cardproto.framing import read_notice
from cardscene import scene_of
from cardscene.sheets.sentences import sentences
from tests.sim import sheets
from tests.sim.habits import finish_round, next_round
from tests.sim.world import World

CASH = {"variant": "holdem_nl", "seats": 4, "fill": False, "rebuys": True, "advice": True}
CASH |= {"straddle": True, "run_twice": True, "stand_ins": False, "skill": "bonehead"}
EVENT = {"format": "tournament", "variant": "holdem_nl", "fill": False, "skill": "bonehead"}
#: What is typed into the forms that cannot be sent as they stand.
TYPED = {
    "password": {"password": "sesame"},
    "pin": {"pin": "4071"},
    "new_person": {"name": "Zoe"},
    "save_game": {"name": "Friday"},
}


def seated(world, game, **settings):
    """Ada is the host, Bo is her guest, and Wes watches."""
    ada, bo = world.seat(game, "Ada", "Bo", start=False, **settings)
    (wes := world.client("Wes")).join(ada.table, watch=True)
    return ada, bo, wes


def waiting(world):
    return seated(world, "poker", **CASH)


def playing(world, **changes):
    people = seated(world, "poker", **CASH | changes)
    people[0].ready(now=True)
    return people


def paused(world):
    people = playing(world)
    people[0].do("pause")
    return people


def between(world):
    people = playing(world)
    finish_round(people[:2])
    return people


def sitting_out(world):
    people = between(world)
    people[0].do("add_computer")
    people[1].do("sit_out")
    people[0].ready()
    return people


def over(world):
    people = between(world)
    people[0].do("finish")
    return people


def over_with_computers(world):
    (ada,) = world.seat("poker", "Ada", seats=3, skill="bonehead")
    ada.do("finish")
    while ada.phase != "over":
        world.until(lambda: ada.legal or ada.phase == "over")
        if ada.legal:
            ada.act()
    return (ada,)


def guest_away(world, **changes):
    ada, bo, wes = playing(world, **changes)
    bo.drop()
    world.run()
    return ada, wes


def guest_away_with_stand_ins(world):
    return guest_away(world, stand_ins=True)


def guest_back_in_a_new_browser(world):
    ada, _ = guest_away(world)
    world.room.people.deeds.make_owner("Ada")
    world.client("Bo", identity="new", browser=True).do("be", name="Bo")
    return (ada,)


def owner_as_guest(world):
    _, bo, _ = playing(world)
    world.room.people.deeds.make_owner("Bo")
    world.client("Cy").open("heaps", fill=False)
    world.client("Bo", identity="new", browser=True).do("be", name="Bo")
    world.room.give_back("Bo")
    return (bo,)


def entering(world):
    return seated(world, "poker", **EVENT, entrants=4)


def tournament(world):
    people = entering(world)
    people[0].ready(now=True)
    finish_round(people[:2])
    return people


def split_proposed(world):
    people = tournament(world)
    people[1].do("split", by="icm")
    return people


def tournament_over(world):
    people = tournament(world)
    people[0].do("finish")
    world.run(5)
    return people


def heaps_waiting(world):
    (ada,) = world.seat("heaps", "Ada", start=False, fill=False)
    (wes := world.client("Wes")).join(ada.table, watch=True)
    return ada, wes


def patience(world):
    people = seated(world, "patience", seats=2, advice=True)
    next_round(people[:2])
    return people


def speed_halted(world):
    ada, bo, wes = seated(world, "speed")
    next_round([ada, bo])
    bo.drop()
    world.run(1)
    return ada, wes


def speed_abandoned(world):
    people = speed_halted(world)
    world.run(30)
    return people


def deserted(world):
    ada, bo, wes = patience(world)
    ada.drop()
    bo.drop()
    world.run()
    return (wes,)


def lobby(world):
    ada, *_ = over(world)
    ada.do("leave")
    ada.open("heaps", fill=False)
    ada.do("leave", keep=True)
    world.client("Lou").do("open", game="speed", settings={"fill": False}, password="sesame")
    world.run(1)
    return ada, world.client("New", browser=True)


SITUATIONS = [
    *(waiting, playing, paused, between, sitting_out, over, over_with_computers),
    *(guest_away, guest_away_with_stand_ins, guest_back_in_a_new_browser, owner_as_guest),
    *(entering, tournament, split_proposed, tournament_over),
    *(heaps_waiting, patience, speed_halted, speed_abandoned, deserted, lobby),
]


@contextmanager
def staged(situation):
    with World(seed=1) as world:
        yield situation(world)


def explore(client, first):
    """Opens every sheet that can be reached. Returns their other open offers, and their forms."""
    to_open, opened, offers, forms = [(first, "")], set(), {}, []
    while to_open:
        name, about = place = to_open.pop()
        opened.add(place)
        message = sheets.answer(client, "ask_sheet", sheet=name, about=about)
        assert message["type"] == "sheet", (place, message)
        assert sentences(read_notice(message).body)
        if message["body"]["kind"] == "form":
            forms.append(place)
        for offer in sheets.offers_in(message):
            made = offer["makes"]
            if made and made["type"] != "ask_sheet":
                offers[offer["id"], offer["label"]] = offer
            elif name == "starting_hands":
                continue  # There are thousands of charts, which have a test of their own.
            elif made and (name != "help" or first == "lobby"):
                # The manual is the same everywhere, so only the lobby goes through all of it.
                other = made["sheet"], made.get("about", "")
                if other not in opened and other not in to_open:
                    to_open.append(other)
    return list(offers.values()), forms


def me(client):
    return client.players[client.seat]


def computers(update):
    return sum(1 for each in update["players"] if each and each["kind"] == "ai")


def has_effect(offer, client, before, heard):
    """Whether what the offer's label promises has happened."""
    label, made, now = offer["label"], offer["makes"], client.update
    types = {each["type"] for each in heard}
    player = now["players"][made["seat"]] if "seat" in made else None
    table, people = client.link.visitor.table, client.world.room.people.directory
    match label.split():
        case ["Pause"]:
            return before["phase"] != "paused" and now["phase"] == "paused"
        case ["Resume"]:
            return before["phase"] == "paused" and now["phase"] != "paused"
        case ["Hint"]:
            return "advice" in types
        case ["Hand", _]:
            return "recalled" in types
        case ["Sit", "out", *_]:
            return me(client).get("sitting_out")
        case ["Sit", "them", "out"]:
            return player["sitting_out"]
        case ["Deal", "me", "in"]:
            return not me(client).get("sitting_out")
        case [*_, "off"]:
            return offer["id"] in me(client)["prefers"]
        case ["Sit", "down"] | ["Join", *_] | ["Back", "to", "your", "seat:", *_]:
            return now["seat"] is not None or client.told("will take a seat")
        case ["Just", "watch"]:
            return now["seat"] is None and not now.get("queue")
        case ["Watch"]:
            return table.id == made["table"] and now["seat"] is None
        case ["Leave", "the", "table"] | ["Give", "it", "up"] | ["Back", "to", "the", "lobby"]:
            return table is None
        case ["Keep", "my", "seat"]:
            return table is None and client.join(before["table"])["seat"] == before["seat"]
        case ["Start", "now"] | ["Start", "without", "waiting"]:
            return now["phase"] == "playing" and computers(now) == 0
        case ["Start", "with", "AI"]:
            return computers(now) > computers(before)
        case ["Add", "a", "computer"]:
            return computers(now) == computers(before) + 1
        case ["Add", _] | ["Add", "up", "to", *_]:
            return any(each.get("done") for each in heard)
        case ["End", "the", "night" | "tournament"]:
            return now["phase"] == "over" or now.get("last_hand")
        case ["Remove"]:
            return client.events("departed")[-1]["why"] == "removed"
        case ["Free", "the", "seat"]:
            return player is None or player.get("gone")
        case ["Give", "the", "seat", "to", "AI"]:
            return player["kind"] == "ai"
        case ["Give", "it", "to", heir]:
            return player["name"] == heir
        case ["Let", name, "in", *_] | ["Yes,", "that", "is", name]:
            return len(people.find(name).devices) == 2
        case ["No"]:
            return not now.get("claims") and len(people.find(made["name"]).devices) == 1
        case ["That", "was", "not", "me"]:
            return len(client.link.visitor.person.devices) == 1
        case ["I'm", "new"]:
            return client.all("welcome")[-1]["known"]
        case ["Take", "over", "as", "host"]:
            return now["host"] == now["seat"] != before["host"]
        case ["Make", "an", "owner"]:
            return people.find(made["name"]).owner
        case ["Remove", "from", "the", "room"]:
            return people.named(made["name"]) is None
        case ["Close", *_]:
            return client.world.room.tables.get(made["table"]) is None
        case _ if made["type"] == "make_main":
            main = [each["table"] for each in client.do("browse")["tables"] if each["main"]]
            return main == [made["table"]] if "table" in made else "note" in types
        case _ if made["type"] == "merge_people":
            return people.named(made["name"]) is None and people.find(label).absorbed
        case ["Split", "by", *_]:
            agreed = [each["agreed"] for each in now["tournament"]["split"]]
            return made["by"] in agreed or now["phase"] == "over"
        case ["Propose", "a", "split"]:
            return now["tournament"]["split_asked_by"] == client.name
        case ["Cancel", _, "entry"]:
            return client.told(f"{made['name']}'s entry")
        case ["Next", "level"]:
            return now["tournament"]["level"] == before["tournament"]["level"] + 1
        case ["Play", "again"]:
            return before["phase"] == "over" and now["tournament"]["state"] == "entering"
        case ["Play", "on"]:
            return not any(each["agreed"] for each in now["tournament"]["split"])
    if made["type"] == "move_on":
        return now["game"] == made["game"] and client.world.room.tables.get(before["table"]) is None
    assert made["type"] == "open", f"Say here what {label!r} should do."
    return (now["game"], now["phase"], now["seat"]) == (made["game"], "waiting", 0)


def take(client, offer):
    before, heard_before = client.update, len(client.heard)
    seen = {"seq": client.seq} if client.link.visitor.table else {}
    client.post(**offer["makes"], **seen)
    client.world.run(0.01)
    heard = client.heard[heard_before:]
    assert not [each for each in heard if each["type"] == "error"], (offer, heard)
    assert has_effect(offer, client, before, heard), offer


def with_one_other_game(offers):
    """The offers to move on differ only in their game."""
    moving_on = [each for each in offers if each["makes"]["type"] == "move_on"]
    return [each for each in offers if each not in moving_on[1:]]


@pytest.mark.parametrize("situation", SITUATIONS, ids=lambda each: each.__name__)
def test_each_open_offer_is_accepted_and_does_what_it_says(situation):
    first = "lobby" if situation is lobby else "menu"
    with staged(situation) as viewers:
        found = [explore(viewer, first) for viewer in viewers]
    for place, (offers, forms) in enumerate(found):
        assert offers
        for offer in offers if situation is over else with_one_other_game(offers):
            with staged(situation) as viewers:
                take(viewers[place], offer)
        for name, about in forms:
            with staged(situation) as viewers:
                values = TYPED.get(name, {})
                if name == "be" and about in (viewers[place].update or {}).get("claims", ()):
                    # A name has one claimant at a time, so the one who waits is answered first.
                    viewers[place].do("give_back", name=about, allow=False)
                assert sheets.fill(viewers[place], name, about, **values).done, (name, about)


@pytest.mark.parametrize("situation", [heaps_waiting, playing, entering, over, deserted])
def test_a_watcher_has_a_way_on_at_the_table_itself(situation):
    with staged(situation) as viewers:
        offers = scene_of(read_notice(viewers[-1].update)).offers
    assert bool(offers["sit_down"].makes) == (situation is not deserted)
    for offer in (offers["sit_down"], offers["to_lobby"]):
        with staged(situation) as viewers:
            if offer.makes:
                take(viewers[-1], msgspec.to_builtins(offer))


def test_the_tables_menu_keeps_its_places_whoever_reads_it_and_whenever():
    menus = []
    for situation in (waiting, playing, paused, between, sitting_out, over, guest_away):
        with staged(situation) as viewers:
            menus += (list(sheets.items_of(sheets.ask(each, "menu"))) for each in viewers)
    # Sitting down and standing up share one place.
    menus = [[id.replace("just_watch", "sit_down") for id in each] for each in menus]
    hosts = max(menus, key=len)
    assert {len(each) for each in menus} == {len(hosts), hosts.index("start")}
    assert all(each == hosts[: len(each)] for each in menus)


def test_what_cannot_be_undone_asks_first():
    with staged(guest_away) as (ada, _):
        offers, _ = explore(ada, "menu")
        assert sheets.ask(ada, "restart").doubt
    doubted = {offer["label"] for offer in offers if offer["doubt"]}
    assert doubted == {"End the night", "Give it up", "Remove", "Free the seat", "Give it to Wes"}
