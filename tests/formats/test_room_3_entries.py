"""What 0.3.0 stored of cancelled entries, the tab's payments and each game's last settings."""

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
from tests.daemon.table.test_tournaments import enter
from tests.formats.test_room_3 import come_back
from tests.sim.habits import next_round
from tests.sim.sheets import ask, items_of
from tests.sim.world import World

SAMPLE = Path(__file__).parent / "room-3" / "entries.sql"


@pytest.fixture
def club(tmp_path):
    with closing(sqlite3.connect(tmp_path / DATABASE)) as db:
        db.executescript(SAMPLE.read_text("utf-8"))
    with closing(Store.open(tmp_path)) as store, World(store=store) as world:
        yield world


def test_the_tab_asks_for_the_payments_that_it_asked_for_then(club):
    asked = [("Ada", "Bo", 1), ("Di", "Cy", 1000), ("Di", "Bo", 300)]
    assert [debt[:3] for debt in debts(club.client("Ada"))] == asked


def test_entries_stay_cancelled_or_removed_and_one_goes_when_its_hand_ends(club):
    ada, bo = people = [come_back(club.client(name)) for name in ("Ada", "Bo")]
    assert club.client("Ed").refusal("join", table=ada.table)["code"] == "removed"
    ada.do("finish")
    fold_out(people)
    assert {row["name"] for row in bo.ledger["rows"]} == {"Ada", "Bo", "Ed"}
    assert [each["name"] for each in bo.ledger["cancelled"]] == ["Cy", "Di"]


def test_a_family_game_is_offered_as_it_was_last_played(club):
    ada = club.client("Ada")
    ada.open("heaps", fill=False)
    assert items_of(ask(ada, "next_game"))["next:hearts"].offer.makes.settings["target"] == 50


def make():
    with World(seed=1) as world:
        for player in world.seat("hearts", "Ada", "Bo", target=50):
            player.do("leave")
        ada, bo, cy, di = people = [world.client(name) for name in ("Ada", "Bo", "Cy", "Di")]
        play_a_night([ada, bo], buy_in=2000), play_a_night([cy, di], buy_in=1300)
        make_owner(world, "Ada")
        first, second = debts(ada)
        pay(ada, first[0], second[1], 300)
        payer, payee, owed, _ = max(debts(ada), key=lambda debt: debt[2])
        pay(ada, payer, payee, owed - 1)
        for person in people:
            person.do("leave")

        terms = {"buy_in": 20, "currency": "EUR", "late_levels": 0}
        ada, bo, cy, di, ed = people = enter(world, ["Ada", "Bo", "Cy", "Di", "Ed"], **terms)
        fold_out(people)
        ada.do("cancel_entry", name="Cy")
        ada.do("remove", seat=ed.seat)
        next_round([ada, bo, di])
        ada.do("cancel_entry", name="Di")
        world.run(1)
        return "\n".join([*dump(world), ""])


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(make(), "utf-8")
