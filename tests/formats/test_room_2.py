"""A room that 0.2.0 kept for six weeks opens with the same chips, names, cards, places and dates.

The record beside the sample has 0.2.0's whole answers. These tests compare only the facts in
them, so a later release is free to add fields and to change its wording.
"""

import csv
import json
import sqlite3
import time
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from cardd.admin.announcements import announce
from cardd.cli import main
from cardd.store.database import Store
from tests.real import Daemon
from tests.sim.world import World

SAMPLE = Path(__file__).parent / "room-2"
DEVICES, PEOPLE, NIGHTS, TABLES = (
    json.loads((SAMPLE / f"{name}.json").read_bytes())
    for name in ("devices", "people", "nights", "tables")
)
POKER_TABLES = [name for name, table in TABLES.items() if "ledger" in table]
TABLES_IN_PLAY = [name for name, table in TABLES.items() if "then" in table]
#: Those who have finished a night with other people.
REGULARS = ("ada", "bo", "cy", "di-old", "di-new")

LEDGER_FACTS = ("night", "format", "over", "hands", "first_stack", "buy_in")
ROW_FACTS = ("name", "player", "bought_in", "stack", "net", "place", "prize")
VIEW_FACTS = {
    "poker": ("hand", "variant", "street", "dealer", "turn", "pot", "board", "moves", "seats"),
    "heaps": ("heaps", "turn", "wins"),
    "patience": ("grid", "card", "seen", "score"),
    "speed": ("piles", "centre", "seats"),
}
SEAT_FACTS = {
    "poker": ("cash", "cards", "status", "bet", "staked"),
    "speed": ("tops", "sizes", "side"),
}


@pytest.fixture(autouse=True)
def in_the_samples_time_zone():
    """Every night ended at noon in UTC, which is already the next day in New Zealand."""
    # Windows cannot change a process's time zone.
    read_time_zone = getattr(time, "tzset", lambda: None)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "UTC")
        read_time_zone()
        yield
    read_time_zone()


@pytest.fixture
def state(tmp_path):
    with closing(sqlite3.connect(tmp_path / "cardd.db")) as db:
        db.executescript((SAMPLE / "database.sql").read_text("utf-8"))
    return tmp_path


@pytest.fixture
def world(state):
    """The simulator's clock starts on the day that the sample was left."""
    with closing(Store.open(state)) as store, World(store=store) as world:
        yield world


@pytest.fixture(params=["as it was left", "once a daemon has had it"])
def cardd(request, state, capsys):
    """Runs one of the owner's commands on the sample, and returns what it printed."""
    if request.param == "once a daemon has had it":
        with closing(Store.open(state)) as store, World(store=store):
            pass

    def run(*args):
        assert main([*args, "--state", str(state)]) == 0
        return capsys.readouterr().out

    return run


def come_back(world, device):
    """A client of the simulator, with the identity of one of the sample's keys or tokens."""
    known = DEVICES[device]
    return world.client(
        known["name"], identity=known["identity"], face=known["face"], browser="token" in known
    )


def sit_down(world, table):
    """Brings back everybody who has a seat at one of the open tables. Returns them by device."""
    people = {device: come_back(world, device) for device in table["devices"]}
    for person in people.values():
        person.join(table["table"])
    return people


def only(record, names):
    return {name: record[name] for name in names}


def each_only(records, names):
    return [only(record, names) for record in records]


def view_facts(game, view):
    facts = only(view, VIEW_FACTS[game])
    if game in SEAT_FACTS:
        facts["seats"] = each_only(view["seats"], SEAT_FACTS[game])
    return facts


def table_facts(update):
    facts = only(update, ("table", "game", "seat", "phase", "round"))
    facts["names"] = [player and player["name"] for player in update["players"]]
    facts["view"] = view_facts(update["game"], update["view"])
    if "tournament" in update:
        names = ("id", "tables", "entered", "left", "level", "blinds", "due_ms")
        facts["tournament"] = only(update["tournament"], names)
    return facts


def as_named_then(data):
    """Two people were called Di, and a ledger goes by the name that each has now."""
    return json.loads(json.dumps(data).replace('"Di 2"', '"Di"'))


def check_ledger(now, then):
    now = as_named_then(now)
    assert only(now, LEDGER_FACTS) == only(then, LEDGER_FACTS)
    assert each_only(now["rows"], ROW_FACTS) == each_only(then["rows"], ROW_FACTS)
    corrected = ("name", "by", "after_hand", "was", "now")
    assert each_only(now["corrections"], corrected) == each_only(then["corrections"], corrected)
    # Who pays whom is a fact only where the night was for money, and 0.2.0 could settle it.
    if then["buy_in"] and then["payments"]:
        paid = ("from", "to", "amount")
        assert each_only(now["payments"], paid) == each_only(then["payments"], paid)


def own_rank(club):
    (rank,) = (each for each in club["all_time"] if each["yours"])
    return only(rank, ("nights", "wins", "places"))


def past_nights(club):
    return each_only(club["past"], ("night", "date", "players", "winner"))


def table_of(night):
    return NIGHTS[night]["ledger"]["night"].rpartition("-")[0]


def test_the_club_has_each_night_on_its_date(world):
    club = come_back(world, "ada").do("ask_club")
    assert past_nights(club) == past_nights(PEOPLE["ada"]["club"])
    assert len(club["past"]) == len(NIGHTS)


@pytest.mark.parametrize("device", REGULARS)
def test_each_regular_keeps_their_nights_wins_and_places(world, device):
    assert own_rank(come_back(world, device).do("ask_club")) == own_rank(PEOPLE[device]["club"])


@pytest.mark.parametrize("device", DEVICES)
def test_each_device_is_welcomed_to_its_seats_and_keeps_its_career(world, device):
    person, then = come_back(world, device), PEOPLE[device]
    (welcome,) = person.all("welcome")
    assert set(welcome["tables"]) == set(then["welcome"]["tables"])
    person.open("poker")
    career = then["stats"]["career"]
    assert only(person.do("ask_stats")["career"], career) == career


def test_each_identity_is_one_person_and_the_two_dis_can_be_merged(cardd, state):
    def people():
        return {each["name"]: each["devices"] for each in json.loads(cardd("people", "--json"))}

    before = people()
    assert sorted(before) == ["Ada", "Bo", "Cy", "Di", "Di 2", "Ed", "Hal"]
    cardd("people", "merge", "Di 2", "Di")
    assert sorted(people()["Di"]) == sorted(before["Di"] + before["Di 2"])
    both = [PEOPLE[device] for device in ("di-old", "di-new")]
    with closing(Store.open(state)) as store, World(store=store) as world:
        di = come_back(world, "di-old")
        assert set(di.heard[0]["tables"]) == {t for e in both for t in e["welcome"]["tables"]}
        club = di.do("ask_club")
        assert [each["name"] for each in club["all_time"] if "Di" in each["name"]] == ["Di"]
        assert own_rank(club)["places"] == sum(own_rank(each["club"])["places"] for each in both)
        di.open("poker")
        hands = sum(each["stats"]["career"]["hands"] for each in both)
        assert di.do("ask_stats")["career"]["hands"] == hands


def test_a_browser_from_before_pins_is_offered_one_once(world):
    cy = come_back(world, "cy")
    assert [cy.heard[0]["sheet"], cy.reconnect()["sheet"]] == ["pin", ""]


def test_changing_people_in_a_stopped_room_keeps_what_its_players_are_to_be_told(state):
    table = TABLES[TABLES_IN_PLAY[0]]
    announce(state, [table["table"]], "The owner has seen the cards.")
    assert main(["people", "owner", "Ada", "--state", str(state)]) == 0
    with closing(Store.open(state)) as store, World(store=store) as world:
        assert all(each.told("seen the cards") for each in sit_down(world, table).values())


def test_the_high_score_stands(world):
    scores = come_back(world, "hal").do("ask_scores", game="patience", board="normal")
    facts, then = ("name", "points", "time_ms", "date"), PEOPLE["hal"]["scores"]
    assert each_only(scores["entries"], facts) == each_only(then["entries"], facts)


@pytest.mark.parametrize("night", NIGHTS)
def test_a_finished_night_has_the_same_ledger(world, night):
    then = NIGHTS[night]["ledger"]
    check_ledger(come_back(world, "ada").do("ask_ledger", night=then["night"]), then)


@pytest.mark.parametrize("name", TABLES)
def test_each_player_at_an_open_table_sees_the_same_cards_and_chips(world, name):
    for device, person in sit_down(world, TABLES[name]).items():
        assert table_facts(person.update) == table_facts(TABLES[name][f"{device} sees"])


@pytest.mark.parametrize("name", POKER_TABLES)
def test_an_open_table_has_the_same_ledger_hands_and_statistics(world, name):
    table = TABLES[name]
    people = sit_down(world, table)
    host = people[table["devices"][0]]
    check_ledger(host.do("ask_ledger"), table["ledger"])
    for now, then in zip(host.do("ask_stats")["seats"], table["stats"]["seats"], strict=True):
        assert only(now, then) == then
    facts = ("number", "winners", "pot", "board", "cards", "net")
    for device, person in people.items():
        now, then = person.do("ask_hands"), table[f"{device} hands"]
        assert each_only(now["hands"], facts) == each_only(then["hands"], facts)


@pytest.mark.parametrize("name", TABLES_IN_PLAY)
def test_the_same_moves_lead_to_the_same_cards_and_chips(world, name):
    table = TABLES[name]
    people = sit_down(world, table)
    host = people[table["devices"][0]]
    round_in_play = host.round
    if host.phase == "paused":
        host.do("pause", paused=False)
    for device, action in table["then"]:
        world.until(lambda device=device: people[device].legal)
        people[device].act(action)
        world.run(0.25)
    *_, last = (each for each in host.all("update") if each["round"] == round_in_play)
    assert view_facts(host.game, last["view"]) == view_facts(host.game, table["view afterwards"])


def test_the_ledger_command_lists_each_night_with_its_date(cardd):
    def nights_and_dates(listing):
        """A night that is still in play had no date in that release's listing."""
        rows = [line.split() for line in listing.splitlines()[1:]]
        return {row[0]: row[1] if "won" in row else None for row in rows}

    then = (SAMPLE / "ledger.txt").read_text("utf-8")
    assert nights_and_dates(cardd("ledger")) == nights_and_dates(then)


def test_the_ledger_command_exports_the_same_sums(cardd):
    for night, then in NIGHTS.items():
        now = cardd("ledger", table_of(night), "--json")
        check_ledger(json.loads(now), json.loads(then["cardd ledger --json"]))
        rows_now = csv.DictReader(cardd("ledger", table_of(night), "--csv").splitlines())
        rows_then = csv.DictReader(then["cardd ledger --csv"].splitlines())
        assert as_named_then(each_only(rows_now, ROW_FACTS)) == each_only(rows_then, ROW_FACTS)


def test_the_hands_of_each_night_are_exported_with_the_same_deals_and_results(
    cardd, tmp_path, capsys
):
    def deals(history):
        hands = tomllib.loads(history).values()
        return [
            (hand["players"], hand["starting_stacks"], [a for a in hand["actions"] if "d dh" in a])
            for hand in hands
        ]

    for night in NIGHTS:
        now, then = cardd("history", table_of(night)), NIGHTS[night]["cardd history"]
        assert deals(now) == deals(then)
        (exported := tmp_path / f"{night}.phhs").write_text(now, "utf-8")
        assert main(["replay", "--json", str(exported)]) == 0
        replayed = map(json.loads, capsys.readouterr().out.splitlines())
        results = each_only(tomllib.loads(then).values(), ["finishing_stacks"])
        assert each_only(replayed, ["finishing_stacks"]) == results


def test_a_real_daemon_restored_from_the_backup_knows_each_key_and_token(tmp_path):
    """It runs on today's date, so this asks only for what never grows too old to be kept."""
    assert main(["restore", str(SAMPLE / "backup.zip"), "--state", str(tmp_path)]) == 0
    with Daemon(tmp_path) as daemon:
        for device in REGULARS:
            known = DEVICES[device]
            if "key" in known:
                person = daemon.client(known["name"], key=SAMPLE / known["key"])
            else:
                person = daemon.client(known["name"], token=known["token"])
            club = person.ask("club", type="ask_club")
            # The nights that were in play join the club once their tables are archived.
            assert own_rank(club)["places"] >= own_rank(PEOPLE[device]["club"])["places"]
        for night in NIGHTS.values():
            then = night["ledger"]
            check_ledger(person.ask("ledger", type="ask_ledger", night=then["night"]), then)


def test_its_nights_count_as_paid_even_those_that_end_after_the_upgrade(world):
    for name in POKER_TABLES:
        if table := world.room.tables.get(TABLES[name]["table"]):
            world.room.groups.organiser(table).close(table, "Closed.")
    ada = come_back(world, "ada")
    club, tab = ada.do("ask_club"), ada.do("ask_tab")
    ledgers = [ada.do("ask_ledger", night=night["night"]) for night in club["past"]]
    assert any(ledger["payments"] for ledger in ledgers)
    assert (tab["payments"], tab["nights"]) == ([], [])
    won = sum(row["money"] for each in ledgers for row in each["rows"] if row["name"] == "Ada")
    assert [rank["money"] for rank in club["all_time"] if rank["yours"]] == [{"USD": won}]


def test_the_tab_command_finds_nobody_in_debt(cardd):
    assert json.loads(cardd("tab", "--json"))["payments"] == []
