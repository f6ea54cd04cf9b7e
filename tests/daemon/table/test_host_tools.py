"""The host's role, and what the host can do for the whole table."""

import pytest

from cardd.table.host_role import LEND_AFTER_S
from tests.daemon.table.test_tonight import cash_game, finished_night, names
from tests.sim.habits import finish_round, mover, next_round
from tests.sim.sheets import ask, fill, items_of


@pytest.mark.parametrize("format", ["cash", "tournament"])
def test_the_role_is_lent_only_after_a_minute_and_its_holder_is_told(world, format):
    ada, bo, cy = world.seat("poker", "Ada", "Bo", "Cy", seats=3, variant="holdem", format=format)
    ada.do("pause")
    ada.drop()
    world.run(LEND_AFTER_S - 1)
    assert bo.refusal("finish")["code"] == "not_host"
    world.run(2)
    assert bo.host == bo.seat and bo.told("Bo is the host for now")
    bo.drop()
    world.run(1)
    assert cy.refusal("finish")["code"] == "not_host"
    ada.rejoin(), bo.rejoin()
    assert bo.host == ada.seat


def test_the_first_to_come_back_to_a_deserted_table_waits_the_minute_too(world):
    ada, bo = cash_game(world, "Ada", "Bo")
    ada.drop(), bo.drop()
    world.run(10 * LEND_AFTER_S)
    bo.rejoin()
    assert bo.refusal("finish")["code"] == "not_host"


def test_the_whole_table_goes_on_to_another_game_in_one_press(world):
    ada, bo, cy = finished_night(world, "Ada", "Bo", "Cy")
    tv, old = world.client("TV", guest=True, screen=True), ada.table
    tv.join(old, watch=True)
    assert bo.refusal("move_on", game="heaps")["code"] == "not_host"
    offer = items_of(ask(ada, "next_game"))["next:patience"].offer.makes
    ada.do("move_on", game=offer.game, settings=offer.settings)
    assert {each.table for each in (ada, bo, cy, tv)} == {cy.all("left")[-1]["to"]} != {old}
    assert (tv.game, names(tv)[:3], len(world.room.tables)) == ("patience", ["Ada", "Bo", "Cy"], 1)
    assert len(ada.do("ask_club")["past"]) == 1


def test_whoever_finds_no_seat_at_the_next_game_watches_and_the_password_stays(world):
    ada, bo, cy = (world.client(name) for name in ("Ada", "Bo", "Cy"))
    ada.do("open", game="poker", settings={"seats": 4}, password="x")
    bo.join(ada.table, password="x"), cy.join(ada.table, password="x")
    ada.do("move_on", game="speed")
    assert (cy.game, names(cy), cy.seat) == ("speed", ["Ada", "Bo"], None)
    assert world.client("Di").refusal("join", table=ada.table)["code"] == "table_password_needed"


def test_a_table_goes_on_to_a_tournament_and_back(world):
    ada, bo = finished_night(world, "Ada", "Bo")
    ada.do("move_on", game="poker", settings={"format": "tournament", "variant": "holdem_nl"})
    assert bo.tournament["entered"] == 2
    ada.do("move_on", game="heaps")
    assert (bo.game, names(bo), len(world.room.tables)) == ("heaps", ["Ada", "Bo"], 1)


def test_an_unfinished_game_is_neither_left_behind_nor_reseated(world):
    ada, _ = cash_game(world, "Ada", "Bo")
    assert ada.refusal("move_on", game="heaps")["code"] == "not_now"
    assert ada.refusal("arrange", names=["Bo"])["code"] == "not_now"


def test_the_host_puts_the_seats_in_order_and_stays_the_host(world):
    ada, _, cy = finished_night(world, "Ada", "Bo", "Cy")
    assert "twice" in ada.refusal("arrange", names=["Bo", "bo"])["message"]
    assert "Nobody called" in ada.refusal("arrange", names=["Di"])["message"]
    assert fill(ada, "seats", place_1="Cy").done
    assert (names(ada)[:3], cy.seat, ada.host) == (["Cy", "Ada", "Bo"], 0, 1)


def test_the_host_sits_somebody_out_and_only_they_can_undo_it(world):
    ada, bo, cy = people = cash_game(world, "Ada", "Bo", "Cy")
    assert bo.refusal("sit_out", seat=2)["code"] == "not_host"
    assert items_of(ask(ada, "player", "Cy"))["sit_out:2"].offer.makes.seat == 2
    ada.do("sit_out", seat=2)
    finish_round(people)
    next_round([ada, bo])
    assert cy.told("sat Cy out") and not cy.view["seats"][2]["cards"]
    assert ada.refusal("sit_out", seat=2, out=False)["code"] == "illegal"
    cy.do("sit_out", out=False)
    assert not ada.players[2].get("sitting_out")


def test_with_no_turn_clock_the_table_does_not_wait_for_ever_for_somebody_sat_out(world):
    people = world.seat("poker", "Ada", "Bo", "Cy", variant="holdem_nl", seats=3, turn_seconds=0)
    slow = mover(people)
    world.run(300)
    assert slow.legal
    people[0].do("sit_out", seat=slow.seat)
    world.run(2)
    assert not slow.legal


def test_a_seat_that_is_in_use_moves_to_another_device_only_at_a_second_press(world):
    ada, _ = cash_game(world, "Ada", "Bo")
    laptop = world.client("Ada", identity=ada.identity)
    item = items_of(ask(laptop, "lobby"))[f"join:{ada.table}"]
    assert item.offer.doubt and item.beside.makes.watch
    ada.drop()
    world.run(1)
    assert not items_of(ask(laptop, "lobby"))[f"join:{ada.table}"].offer.doubt
