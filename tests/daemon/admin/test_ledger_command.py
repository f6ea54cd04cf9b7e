"""`cardd ledger`."""

import csv
import io
import json
import re
from contextlib import closing

import pytest

from cardd.cli import main
from cardd.store.database import Store
from tests.sim.habits import finish_round
from tests.sim.world import World


@pytest.fixture
def ledger(tmp_path, capsysbinary):
    def run(*words):
        code = main(["ledger", *words, "--state", str(tmp_path)])
        out, err = capsysbinary.readouterr()
        return (err if code else out).decode()

    with closing(Store.open(tmp_path)) as store, World(store=store) as world:
        assert "No night of poker" in run()
        people = world.seat("poker", "=1+1", "@Bo", seats=2, buy_in=20, currency="EUR")
        finish_round(people)
        run.cash = people[0].do("finish")["ledger"]
        run.world, run.people = world, people
        people = world.seat("poker", *"ABC", format="tournament", seats=2, entrants=4)
        run.second_table = people[0].tournament["tables"][1]
        yield run


def test_it_lists_nights_and_prints_one(ledger):
    _, first = ledger().splitlines()  # The tournament has no finished hand.
    assert "Five-card draw, won by" in first
    assert " pays " in ledger(ledger.cash["night"].upper())
    assert ledger("last") == ledger(ledger.cash["night"])
    assert "tournament so far" in ledger(ledger.second_table)
    assert "has no ledger" in ledger("nope")


def test_an_unfinished_game_is_dated_and_kept_apart_from_the_tab(ledger):
    (debt,), people = ledger.cash["payments"], ledger.people
    for person in people:
        person.ready()
    ledger.world.until(lambda: people[0].phase == "playing")
    rematch = people[0].do("ask_ledger")["night"]
    assert "Nobody owes anything for this game so far." in ledger(rematch)
    assert ledger("last") == ledger(ledger.cash["night"])
    finish_round(people)
    assert re.search(rf"{rematch} +\d{{4}}-.*, not ended", ledger())
    told = ledger("last")
    assert "for this game so far" in told
    assert told.endswith(f"without this game: {debt['from']} pays {debt['to']} €0.20.\n")
    rows = csv.DictReader(io.StringIO(ledger("last", "--csv")))
    owing = {row["name"][1:]: row["owes_now"] for row in rows if row["owes_now"]}
    assert owing == {debt["from"]: f"€0.20 to {debt['to']}"}


def test_it_asks_only_for_what_the_tab_asks_for(ledger):
    night, (debt,) = ledger.cash["night"], ledger.cash["payments"]
    payer, payee = debt["from"], debt["to"]
    paid = next(each for each in ledger.people if each.name == payee)
    paid.do("paid", **{"from": payer, "to": payee}, money=5, currency="EUR")
    told = ledger(night)
    assert told.startswith(f"Night {night}, played on ")
    assert f"{payer} pays {payee} €0.15." in told and f"pays {payee} €0.20" not in told
    assert told.endswith(f"This game alone: {payer} would pay {payee} €0.20.\n")
    assert ledger(night, "--csv").rstrip().endswith(f"€0.15 to {payee}")


def test_a_tournaments_buy_ins_and_prizes_are_exported_to_the_cent(ledger):
    settings = {"format": "tournament", "seats": 2, "entrants": 2, "buy_in": 12.5}
    people = ledger.world.seat("poker", "Di", "Ed", **settings)
    people[0].do("finish")
    finish_round(people)
    ledger.world.until(lambda: people[0].phase == "over")
    first, second = csv.DictReader(io.StringIO(ledger("last", "--csv")))
    assert [first[key] for key in ("bought_in", "prize", "net")] == ["12.50", "25", "12.50"]
    assert second["pays"] == f"12.50 to {first['name']}"


def test_json_is_the_wires_message_and_names_stay_text_in_csv(ledger):
    table = ledger.cash["night"].partition("-")[0]
    assert json.loads(ledger(table, "--json")) == ledger.cash
    rows = list(csv.DictReader(io.StringIO(ledger(table, "--csv"))))
    assert {row["name"] for row in rows} == {"'=1+1", "'@Bo"}
    assert sum(int(row["net"]) for row in rows) == 0 and " to " in rows[1]["pays"]
    assert [row["money"] for row in rows] == ["0.20", "-0.20"] and rows[0]["currency"] == "EUR"
    assert rows[1]["pays_money"] == f"€0.20 to {rows[0]['name'][1:]}"
