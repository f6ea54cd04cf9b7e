"""Tournaments in a real room."""

import pytest

from cardd.poker.night import seating
from tests.sim import nights
from tests.sim.habits import finish_round, meekly, mover, next_round, play_along

EVENT = {"format": "tournament", "variant": "holdem_nl", "pace": "instant", "fill": False}


def enter(world, names, *, start=True, **settings):
    people = world.seat("poker", *names, start=False, **EVENT | {"entrants": len(names)} | settings)
    if start:
        people[0].ready(now=True)
    return people


def knock_one_out(people):
    """Two at one table go all in until one is out. Returns that one."""
    two = [each for each in people if each.table == people[0].table and each.seat is not None]
    while not (out := [each for each in two if each.entry.get("place")]):
        if two[0].phase == "between":
            next_round(two)
        finish_round(two, lambda who, legal: legal[-1 if who in two[:2] else 0])
    return max(out, key=lambda each: each.entry["place"])


def test_more_than_a_table_enter_ready_and_are_drawn_evenly(world):
    people = enter(world, "ABCDEFG", seats=3, start=False)
    assert len({each.table for each in people}) == 3 and None not in [p.seat for p in people]
    (listing,) = (late := world.client("Late")).do("browse")["tables"]
    assert (len(listing["people"]), listing["free"], listing["stakes"]) == (7, 0, "7 entered")
    assert "full" in late.refusal("join", table=listing["table"])["message"]
    next_round(people)
    sizes = {each.table: sum(map(bool, each.players)) for each in people}
    assert sorted(sizes.values()) == [2, 2, 3] and all(p.phase == "playing" for p in people)
    assert not people[0].all("left") and people[0].tournament["left"] == 7


def test_a_solo_player_has_a_field_of_computers_and_ends_with_a_place(world):
    settings = {"entrants": 45, "seats": 4, "fill": True, "skill": "bonehead", "rise_every": 2}
    (ada,) = world.seat("poker", "Ada", **EVENT | settings | {"levels": [[100, 200]]})
    play_along(ada, meekly, think_s=0, ready=("between",))
    world.until(lambda: ada.phase == "over")
    nights.check_ledger(ada.ledger)
    assert len({row["name"] for row in ada.ledger["rows"]}) == 45
    assert sum(row["prize"] for row in ada.ledger["rows"]) == 45_000
    (own,) = (row for row in ada.ledger["rows"] if row["name"] == "Ada")
    assert own["place"] == ada.entry["place"]
    assert ada.ready()["phase"] == "waiting" and ada.seat is not None
    assert ada.ready()["phase"] == "playing" and ada.tournament["left"] == 45


def test_tables_of_computers_do_not_run_through_the_levels_while_a_person_thinks(world):
    settings = {"entrants": 12, "seats": 6, "fill": True, "skill": "fair", "rise_every": 2}
    (ada,) = world.seat("poker", "Ada", **EVENT | settings | {"starting_cash": 10_000})
    world.run(30)
    assert sum(table._play.journal.round for table in world.room.tables) > 4
    assert ada.tournament["level"] == 1


def test_levels_breaks_and_one_pause_for_every_table(world):
    settings = {"seats": 2, "level_minutes": 1, "break_every": 2, "turn_seconds": 0}
    host, *others = people = enter(
        world, "ABCD", **settings, pace="normal", levels=[[1, 2], [2, 4]]
    )
    assert others[0].refusal("pause")["code"] == "not_host"
    host.do("pause")
    world.run(600)
    assert {each.phase for each in people} == {"paused"}
    host.do("pause", paused=False)
    world.run(61)
    assert all(each.events("new_level")[-1]["level"] == 2 for each in people)
    assert host.view["level"] == [1, 2, 0] and host.tournament["blinds"] == [2, 4, 0]
    for person in people:
        play_along(person, lambda _, legal: legal[0], think_s=1)
    world.run(75)
    hand = host.view["hand"]
    world.run(200)
    assert (host.tournament["state"], host.view["hand"]) == ("break", hand)
    host.do("pause", paused=False)
    assert host.phase == "playing" and host.view["level"] == [3, 6, 0]


def test_the_absent_pay_blinds_are_folded_and_can_come_back(world):
    ada, bo = enter(world, "AB", levels=[[10, 20]], pace="normal")
    bo.do("leave")
    stop = play_along(ada, meekly)
    world.until(lambda: ada.view["hand"] == 5)
    stop()
    assert all(player["kind"] == "person" for player in filter(None, ada.players))
    assert not ada.events("timed_out")
    stack = bo.join(ada.table)["view"]["seats"][bo.seat]
    assert stack["cash"] + stack["staked"] == 940


def test_hands_among_the_absent_take_time_even_at_instant_pace(world):
    *absent, cy = enter(world, "ABC", levels=[[1, 2]])
    cy.do("sit_out")
    for person in absent:
        person.drop()
    world.until(lambda: cy.view["hand"] >= 3)
    most = cy.view["hand"] + 51
    world.run(1, lambda: cy.view["hand"] > most)
    assert cy.view["hand"] <= most


def test_a_table_breaks_and_its_old_id_leads_to_the_seat(world):
    people = enter(world, "ABCD", seats=3)
    ids = set(people[0].tournament["tables"])
    out = knock_one_out(people)
    for _ in range(2):
        for table in ids:
            if here := [each for each in people if each.table == table and each.seat is not None]:
                finish_round(here)
                next_round(here)
    assert {each.table for each in people} == {people[0].tournament["id"]}
    assert out.seat is None and out.entry["place"] == 4 and out.told("final table")
    moved = next(each for each in people if each.told(f"{each.name} has been moved"))
    world.restart()
    moved.reconnect()
    assert moved.join((ids - {moved.table}).pop())["seat"] is not None


def test_late_entry_rebuys_and_the_add_on_all_feed_the_pool(world):
    settings = {"late_levels": 1, "rebuy_levels": 1, "add_on": 500, "buy_in": 10, "entrants": 4}
    people = enter(world, "AB", **settings, level_minutes=1, turn_seconds=0)
    assert "out of chips" in people[0].refusal("rebuy")["message"]
    out = knock_one_out(people)
    assert out.phase == "between" and out.entry["may_buy"] == 1000
    out.do("rebuy")
    cy = world.client("C")
    assert cy.join(out.table)["seat"] is not None
    world.run(61)
    assert "closed" in world.client("D").refusal("join", table=cy.table)["message"]
    cy.do("rebuy")
    assert "had your add-on" in cy.refusal("rebuy")["message"]
    assert cy.tournament["prizes"] == [50] and cy.view["seats"][cy.seat]["cash"] == 1500


@pytest.mark.parametrize(("by", "prizes"), [("chips", [151, 149]), ("icm", [151, 149])])
def test_the_last_players_split_only_if_all_agree(world, by, prizes):
    ada, bo = people = enter(world, "AB", buy_in=150, payouts=[70, 30], levels=[[20, 40]])
    mover(people).act()
    ada.do("split", by=by)
    next_round(people)
    assert ada.phase == "between"
    bo.do("split", by=None)
    assert ada.phase == "playing"
    finish_round(people, lambda _, legal: legal[0])
    next_round(people)
    mover(people).act()
    for person in people:
        person.do("split", by=by)
    assert ada.ledger["split"] == by and [row["prize"] for row in ada.ledger["rows"]] == prizes


def test_the_host_ends_it_from_the_rail_and_places_go_by_chips(world):
    people = enter(world, "ABCDE", seats=2)
    people[0].do("finish")
    for table in {each.table for each in people}:
        if here := [each for each in people if each.table == table and each.phase == "playing"]:
            finish_round(here, lambda _, legal: legal[0])
    assert {(each.table, each.phase) for each in people} == {(people[0].tournament["id"], "over")}
    stacks = [row["stack"] for row in people[0].ledger["rows"]]
    assert stacks == sorted(stacks, reverse=True) and len(world.room.tables) == 1
    assert people[0].view["seats"][people[0].view["champion"]]["cash"] == stacks[0]


def test_a_waiting_table_becomes_a_tournament_and_back(world):
    ada, bo = world.seat("poker", "Ada", "Bo", start=False)
    assert ada.do("configure", settings={"format": "tournament"})["tournament"]["entered"] == 2
    assert "tournament" not in ada.do("configure", settings={"format": "cash"})
    next_round([ada, bo])
    assert ada.refusal("configure", settings={"format": "tournament"})["code"] == "not_now"


def test_the_owner_closes_all_of_it(world):
    people = enter(world, "ABCD", seats=2)
    world.room.close_table(people[0].tournament["tables"][1])
    world.run()
    assert not len(world.room.tables) and all(each.all("left") for each in people)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"payouts": [60, 30]}, "add up to 90"),
        ({"payouts": [30, 70]}, "lower place"),
        ({"levels": [[20, 10]]}, "level 1"),
        ({"add_on": 5}, "rebuy_levels"),
        ({"entrants": 201}, "2 to 200"),
        ({"hours": 0}, "0.25 to 12"),
    ],
)
def test_a_bad_setting_is_refused_in_words(world, settings, words):
    refusal = world.client().refusal("open", game="poker", settings=EVENT | settings)
    assert words in refusal["message"]


@pytest.mark.parametrize(("seed", "players"), [(1, 2), (2, 5), (3, 11)])
def test_a_tournament_of_mishaps_ends_whole(seed, players):
    assert nights.tournament(seed, players)["hands"]


def test_tables_that_are_left_uneven_are_noticed(monkeypatch):
    monkeypatch.setattr(seating.Seating, "even_out", lambda *_: [])
    with pytest.raises(AssertionError):
        nights.tournament(4, 23)


def test_a_winner_brought_to_the_first_table_is_not_shown_the_cards_of_that_seat(world):
    people = enter(world, "ABCDEFGHI", seats=3, levels=[[10, 20]])
    far = next(each.table for each in people if each.table != each.tournament["id"])
    for table in {each.table for each in people}:
        here = [each for each in people if each.table == table]
        if table == far:
            mover(here).act({"do": "raise", "by": 20})
        finish_round(here, lambda _, legal: legal[0])
    people[0].do("finish")
    (winner,) = (each for each in people if each.name == each.ledger["rows"][0]["name"])
    assert winner.table != far and winner.phase == "over"
    assert not any(card for seat in winner.view["seats"] for card in seat["cards"])


def test_the_add_on_cannot_save_somebody_who_is_all_in(world):
    people = enter(world, "AB", add_on=500, rebuy_levels=1, level_minutes=1, turn_seconds=0)
    world.run(61)
    (first := mover(people)).act(first.legal[-1])
    assert "all in" in first.refusal("rebuy")["message"]


def test_a_hand_dealt_while_rebuys_were_open_can_be_bought_back_until_the_next(world):
    people = enter(world, "ABC", rebuy_levels=1, level_minutes=1, turn_seconds=0)
    world.run(61)
    assert not people[0].tournament["rebuys"]
    finish_round(people, lambda who, legal: legal[-1 if who in people[:2] else 0])
    (out,) = (each for each in people if each.entry.get("place"))
    assert out.entry["may_buy"] == 1000 and not out.events("placed")
    next_round(people)
    assert "ended" in out.refusal("rebuy")["message"]
    finish_round([each for each in people if each is not out])
    assert [each["place"] for each in out.events("placed")] == [3]


def test_a_press_for_the_next_hand_does_not_take_the_results_away(world):
    people = enter(world, "AB", pace="normal", turn_seconds=0)
    mover(people).act({"do": "fold"})
    people[0].do("finish")
    people[0].post("ready")
    world.run(2)
    assert people[0].phase == "over"
    assert people[0].ready()["phase"] == "waiting"


@pytest.mark.parametrize("ending", ["knock-out", "host"])
def test_no_level_is_announced_that_will_not_be_played(world, ending):
    people = enter(world, "AB", rise_every=1)
    if ending == "host":
        people[0].do("finish")
        finish_round(people, lambda who, legal: legal[0])
    else:
        knock_one_out(people)
    assert people[0].phase == "over"
    assert people[0].events("new_level")[-1]["level"] == people[0].view["hand"]
