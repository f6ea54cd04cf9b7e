"""A club that 0.3.0 stored keeps its owner, its devices, its tab and its night in play."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from cardd.store.database import Store
from cardd.store.schema import DATABASE
from tests.daemon.store.sample import dump
from tests.daemon.table.test_ledger import fold_out
from tests.daemon.table.test_tab import debts, make_owner, pay, play_a_night
from tests.sim.habits import next_round
from tests.sim.world import World

SAMPLE = Path(__file__).parent / "room-3" / "database.sql"


def phone(world, token, name=""):
    return world.client(name, identity=f"token-{token}", browser=True)


def name_of(client):
    return client.all("welcome")[-1]["name"]


def come_back(client):
    client.join(client.all("welcome")[-1]["tables"][0])
    return client


@pytest.fixture
def club(tmp_path):
    with closing(sqlite3.connect(tmp_path / DATABASE)) as db:
        db.executescript(SAMPLE.read_text("utf-8"))
    with closing(Store.open(tmp_path)) as store, World(store=store) as world:
        yield world


def test_each_device_is_still_its_persons(club):
    tokens = ("ada", "bo", "bo-tablet", "cy-vouched", "bobby")
    assert [name_of(phone(club, token)) for token in tokens] == ["Ada", "Bo", "Bo", "Cy", "Bo"]
    people = {each.name: each for each in club.room.people.directory}
    assert sorted(people) == ["Ada", "Bo", "Cy"]
    assert [name for name, each in people.items() if each.owner] == ["Ada"]
    assert people["Cy"].devices["token-cy-vouched"].lineage.vouched_by == "Ada"


def test_the_tab_knows_what_was_undone_and_left_off(club):
    ada = phone(club, "ada")
    tab = ada.do("ask_tab")
    history = [(each["money"], each["undone_by"]) for each in tab["history"]]
    assert history == [(7, "Ada"), (5, None)]
    assert [each["left_off_by"] for each in tab["nights"]] == ["Ada", None]
    assert debts(ada) == [("Cy", "Ada", 20 - 5, "EUR")]


def test_the_night_in_play_goes_on_with_its_unread_results_and_its_purchase(club):
    ada, bo, cy = people = [come_back(phone(club, token)) for token in ("ada", "bo", "cy-vouched")]
    assert bo.update["results"] == "uj8ap-1" and not cy.update.get("results")
    assert tuple(ada.settings["money_stakes"]) == (0.1, 0.2)
    assert club.store.setting("main_table") == ada.table.encode()
    assert ada.update["players"][bo.seat]["purchase"]["amount"] == 5
    ada.do("approve", seat=bo.seat, amount=5)
    fold_out(people)
    next_round(people)
    assert [event["amount"] for event in ada.events("bought_in")] == [5]


def make():
    with World(seed=1) as world:
        ada, bo, cy, bobby = (phone(world, n.lower(), n) for n in ("Ada", "Bo", "Cy", "Bobby"))
        play_a_night([ada, bobby, cy])
        make_owner(world, "Ada")
        left_off = play_a_night([ada, bo, cy])["night"]
        ada.do("leave_off", night=left_off)
        bobby.drop()
        ada.do("merge_people", name="Bobby", into="Bo")
        payer, payee, *_ = debts(ada)[0]
        pay(ada, payer, payee, 5), pay(ada, payer, payee, 7)
        ada.do("undo_paid", number=2)

        bo.do("set_pin", pin="4071")
        tablet = phone(world, "bo-tablet")
        tablet.do("be", name="Bo", pin="4071")
        tablet.drop()
        cy.drop()
        cy = phone(world, "cy-vouched")
        cy.do("be", name="Cy")
        ada.do("give_back", name="Cy")
        cy.join(ada.table)

        stakes = {"money_stakes": [0.1, 0.2], "rebuys": True, "approve_rebuys": True}
        ada.do("restart", settings=stakes)
        ada.do("make_main", table=ada.table)
        cy.do("put_away", night=left_off)
        fold_out([ada, bo, cy])
        ada.do("correct", seat=bo.seat, stack=400)
        next_round([ada, bo, cy])
        bo.do("rebuy", amount=5)
        world.run(1)
        return "\n".join([*dump(world), ""])


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(make(), "utf-8")
