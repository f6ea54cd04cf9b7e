"""The tab carries unpaid money from night to night, and the club adds like to like."""

import csv
import io
import json
import re
from collections import Counter
from contextlib import closing
from datetime import datetime, timedelta

import pytest

from cardd.cli import main
from cardd.poker.night import stored
from cardd.poker.table.tab import tab_of
from cardd.store.database import Store
from tests.daemon.table.test_ledger import fold_out
from tests.sim.habits import finish_round
from tests.sim.sheets import answer, ask, errors_of, fill, rows_of, said
from tests.sim.world import World

TABLE = {"variant": "holdem_nl", "pace": "instant", "fill": False, "seats": 4, "buy_in": 20}
TOURNAMENT = {"format": "tournament", "entrants": 4, "buy_in": 12.5, "currency": "EUR"}


def play_a_night(people, play=fold_out, **settings):
    """One hand, with the first of the people as its host. Returns the closing ledger."""
    host, *others = people
    for person in people:
        if answer(person, "ask_sheet", sheet="this_hand")["type"] == "sheet":
            person.do("leave")
    table = host.open("poker", **TABLE | {"currency": "EUR"} | settings)["table"]
    for other in others:
        other.join(table)
    host.ready(now=True, fill=settings.get("fill", False))
    play(people)
    if host.phase != "over":
        host.do("finish")
    return host.ledger


def debts(client):
    payments = client.do("ask_tab")["payments"]
    return [(each["from"], each["to"], each["money"], each["currency"]) for each in payments]


def pay(client, payer, payee, money, currency="EUR"):
    return answer(client, "paid", **{"from": payer, "to": payee}, money=money, currency=currency)


def make_owner(world, name):
    world.room.change_people(lambda: world.room.people.deeds.make_owner(name))


@pytest.fixture
def pair(world):
    """The loser and the winner of a night, who owe and are owed 20 cents."""
    people = [world.client("Ada"), world.client("Bo")]
    winner = play_a_night(people)["rows"][0]["name"]
    return sorted(people, key=lambda each: each.name == winner)


def test_only_whoever_was_paid_ticks_it_off(pair):
    loser, winner = pair
    assert debts(loser) == [(loser.name, winner.name, 20, "EUR")]
    assert pay(loser, loser.name, winner.name, 20)["code"] == "not_owner"
    assert "played for USD" in pay(winner, loser.name, winner.name, 5, "USD")["message"]
    assert pay(winner, loser.name, winner.name, 15)["type"] == "note"
    assert debts(loser) == [(loser.name, winner.name, 5, "EUR")]


def test_a_payment_is_ticked_off_once_and_undone_through_the_sheets(pair):
    loser, winner = pair
    assert rows_of(ask(loser, "tab"))[0].offer is None
    report = ask(winner, "tab")
    assert report.to_copy.startswith(f"The poker tab\n{loser.name} pays {winner.name} €0.20\n")
    assert re.search(r"the night of \d\d? [A-Z][a-z]{2} \d{4},", report.to_copy)
    about = rows_of(report)[0].offer.makes.about
    assert "at least €0.01" in errors_of(fill(winner, "paid", about, money="0").body)["money"]
    assert " €0.05. " in fill(winner, "paid", about, money="0,05").done
    assert ask(loser, "tab").to_copy.endswith(f": {loser.name} to {winner.name}, €0.05.")
    again = answer(winner, "fill_in", sheet="paid", about=about, values={"money": "0,05"})
    assert again["code"] == "not_now"
    undo = rows_of(ask(winner, "tab", "history"))[0].offer.makes
    assert answer(loser, "undo_paid", number=undo.number)["code"] == "not_owner"
    assert answer(winner, "undo_paid", number=undo.number)["type"] == "note"
    assert debts(loser)[0][2] == 20 and "Undone" in said(ask(loser, "tab", "history"))


def test_the_host_can_leave_a_night_off_and_put_it_back(pair):
    ada, bo = sorted(pair, key=lambda each: each.name)
    night = ada.ledger["night"]
    assert answer(bo, "leave_off", night=night)["code"] == "not_host"
    answer(ada, "leave_off", night=night)
    assert debts(bo) == [] and "Left off by Ada" in said(ask(bo, "tab", "nights"))
    answer(ada, "leave_off", night=night, off=False)
    assert len(debts(bo)) == 1


def test_forgetting_a_debtor_leaves_the_others_sum_as_it_was(world, pair):
    loser, winner = pair
    world.room.change_people(lambda: world.room.people.deeds.forget(loser.name))
    assert debts(winner) == [("A former player", winner.name, 20, "EUR")]
    assert pay(winner, "A former player", winner.name, 20)["type"] == "note"


def test_the_club_keeps_currencies_and_chips_apart_and_leaves_out_solo_nights(world):
    ada, bo = people = [world.client("Ada"), world.client("Bo")]
    nights = [{}, {"buy_in": 30}, {"currency": "JPY", "buy_in": 500}, {"buy_in": None}]
    rows = [
        next(row for row in play_a_night(people, **each)["rows"] if row["name"] == "Ada")
        for each in nights
    ]
    bo.do("leave")
    play_a_night([ada], finish_round, fill=True, skill="bonehead")
    (own,) = (rank for rank in ada.do("ask_club")["all_time"] if rank["yours"])
    assert own["money"] == {"EUR": rows[0]["money"] + rows[1]["money"], "JPY": rows[2]["money"]}
    assert (own["play_chips"], own["nights"]) == (rows[3]["net"], 1)
    headings = [column.heading for column in ask(ada, "club").blocks[0].columns]
    assert headings[2:5] == ["Result in EUR", "Result in JPY", "Play chips"]


def test_the_command_exports_the_tab_and_names_stay_text(tmp_path, capsys):
    def run(*options):
        assert main(["tab", *options, "--state", str(tmp_path)]) == 0
        return capsys.readouterr().out

    with closing(Store.open(tmp_path)) as store, World(store=store) as world:
        assert "Nobody owes anything." in run()
        play_a_night(people := [world.client("=1+1"), world.client("@Bo")])
        assert json.loads(run("--json")) == people[0].do("ask_tab") | {"id": None}
    (row,) = csv.DictReader(io.StringIO(run("--csv")))
    assert {row["from"], row["to"]} == {"'=1+1", "'@Bo"} and row["money"] == "0.20"


def check_tab_on_disk(world, merged):
    """The payments that it asks for clear the stored nights, less the payments made."""
    tab, owed = tab_of(world.store.tab, 0, 1000), Counter()
    left_off = {each.night for each in tab.nights if each.left_off_by}
    for id, data in world.store.club.every():
        if (ledger := stored.read(data).ledger(id)).over and id not in left_off:
            assert sum(row.money for row in ledger.rows) == 0
            for row in ledger.rows:
                owed[merged.get(row.name, row.name), ledger.currency] += row.money
    for each in (*tab.payments, *(entry for entry in tab.history if not entry.undone_by)):
        assert each.money > 0
        owed[each.payer, each.currency] += each.money
        owed[each.payee, each.currency] -= each.money
    assert not any(owed.values())
    return tab


@pytest.mark.parametrize("seed", range(4))
def test_the_tab_is_the_nights_less_the_payments_through_a_kill_at_any_write(seed):
    with World(seed) as world:
        rng, merged = world.rng, {}
        owner, *others = people = [world.client(name) for name in ("Ada", "Bo", "Cy", "Di")]

        def at_random(company):
            finish_round(company, lambda _, legal: rng.choice(legal))

        def risking_a_kill(client, type, **fields):
            world.disk.fuse = rng.randint(1, 14) if rng.random() < 0.7 else None
            client.post(type, **fields)
            world.run(0.1)
            world.disk.fuse = None
            check_tab_on_disk(world, merged)
            world.restart()
            for person in people:
                person.reconnect()
            return check_tab_on_disk(world, merged)

        play_a_night(people, at_random)
        make_owner(world, "Ada")
        for person in people:
            person.do("leave")
        for number in range(5):
            company = [owner, *rng.sample(others, rng.randint(1, 2))]
            currency, buy_in = rng.choice((("EUR", 12.5), ("JPY", 777), ("KWD", 1.125)))
            terms = {"currency": currency, "buy_in": buy_in, "skill": "bonehead", "rebuys": True}
            table = owner.open("poker", **TABLE | terms)["table"]
            for other in company[1:]:
                other.join(table)
            owner.ready(now=True, fill=rng.random() < 0.5)
            at_random(company)
            company[-1].do("leave")
            tab = risking_a_kill(owner, "finish")
            if world.room.tables.get(table):
                answer(owner, "close_table", table=table)
            for debt in tab.payments[:2]:
                whose = {"from": debt.payer, "to": debt.payee, "currency": debt.currency}
                asked, cents = tab_of(world.store.tab).payments, rng.randint(1, debt.money)
                tab = risking_a_kill(owner, "paid", **whose, money=cents)
                if debt in asked and len(tab.payments) == len(asked):
                    assert set(asked) - set(tab.payments) <= {debt}
            if number == 2:
                risking_a_kill(owner, "undo_paid", number=1)
                risking_a_kill(owner, "leave_off", night=tab.nights[0].night)
        table = owner.open("poker", **TABLE | TOURNAMENT)["table"]
        for other in others:
            other.join(table)
        owner.ready(now=True)
        if seed % 2:  # The entry is then cancelled on the closing screen, and otherwise in a hand.
            owner.do("finish")
            fold_out(people)
        risking_a_kill(owner, "cancel_entry", name="Bo")
        owner.join(table)
        owner.say("cancel_entry", name="Bo")  # The kill may have come first.
        answer(owner, "close_table", table=table)
        (cancelled,) = owner.do("ask_ledger", night=f"{table}-1")["cancelled"]
        assert cancelled["name"] == "Bo"
        world.room.change_people(lambda: world.room.people.deeds.merge("Di", "Cy"))
        tab = check_tab_on_disk(world, {"Di": "Cy"})
        assert tab.history and tab.payments and world.crashes
        for debt in tab.payments:
            pay(owner, debt.payer, debt.payee, debt.money, debt.currency)
        assert debts(owner) == []


def test_the_games_of_one_evening_are_one_night_though_it_goes_past_midnight(world):
    ada, _ = people = [world.client("Ada"), world.client("Bo")]
    now = datetime.fromtimestamp(world.room._services.today())
    world.sleep((now.replace(hour=23, minute=0) + timedelta(days=1) - now).total_seconds())
    for hours_later, nights in ((0, 1), (2, 1), (19, 2)):
        world.sleep(hours_later * 3600)
        play_a_night(people)
        assert [rank["nights"] for rank in ada.do("ask_club")["all_time"]] == [nights] * 2


def test_past_nights_go_by_present_names_after_a_merge(world):
    cy = world.client("Cy")
    cy.open("heaps", fill=False)
    ledger = play_a_night([world.client("Ada"), world.client("Bo")])
    winner = ledger["rows"][0]["name"]
    world.room.change_people(lambda: world.room.people.deeds.merge(winner, "Cy"))
    assert cy.do("ask_club")["past"][0]["winner"] == "Cy"
    told = said(ask(cy, "ledger", ledger["night"]))
    assert "pays Cy" in told and winner not in told


def test_an_empty_leaderboard_says_which_nights_count(world):
    ada = world.client("Ada")
    play_a_night([ada], finish_round, fill=True, skill="bonehead")
    assert "two or more people" in said(ask(ada, "club"))


def test_the_payer_hears_that_a_payment_was_ticked_off_or_undone():
    with World(seed=1) as world:
        people = {name: world.client(name) for name in ("Ada", "Bo")}
        play_a_night(list(people.values()))
        ((payer, payee, cents, _),) = debts(people["Ada"])
        pay(people[payee], payer, payee, cents)
        assert people[payer].all("note")[-1]["message"].startswith(f"{payee} ticked off €")
        people[payee].do("undo_paid", number=1)
        assert people[payer].all("note")[-1]["message"].startswith(f"{payee} undid a payment")


def test_the_list_of_tables_names_somebody_who_left_before_the_last_hand(tmp_path, capsys):
    with closing(Store.open(tmp_path)) as store, World(seed=1, store=store) as world:
        people = ada, bo, cy = [world.client(name) for name in ("Ada", "Bo", "Cy")]

        def play(people):
            fold_out(people)
            cy.do("leave")
            ada.ready(), bo.ready()
            fold_out([ada, bo])

        play_a_night(people, play, stand_ins=False)
    assert main(["history", "--state", str(tmp_path)]) == 0
    assert capsys.readouterr().out.endswith("Ada, Bo, Cy\n")
    assert main(["tab", "--state", str(tmp_path)]) == 0
    assert capsys.readouterr().out.endswith("less all that has been paid.\n")
