"""A database of each released format must open whole, and its games must go on."""

import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from cardd.store import history
from cardd.store.database import DATABASE, Store
from tests.real import FIRST_GAMES
from tests.sim import sheets
from tests.sim.habits import finish_round, play_along
from tests.sim.world import World

SAMPLE = Path(__file__).parents[2] / "formats/database-1.sql"


def test_a_database_of_format_1_opens_whole_and_plays_on(tmp_path):
    with closing(sqlite3.connect(tmp_path / DATABASE)) as db:
        db.executescript(SAMPLE.read_text("utf-8"))
    with closing(Store.open(tmp_path)) as store, World(store=store) as world:
        assert store.bans() == {"192.0.2.1": "a note"}
        assert [entry.name for entry in store.scores.board("patience", "normal")] == ["Ada", "Bo"]
        assert [(each.game, each.rounds) for each in history.tables(tmp_path)] == [
            ("poker", 1),
            ("patience", 1),
        ]
        ada, _ = people = world.client("Ada"), world.client("Bo")
        assert tuple(listing.game for listing in world.room.listings()) == FIRST_GAMES
        for listing in world.room.listings():
            assert [person.join(listing.table)["seat"] for person in people] == [0, 1]
            assert ada.phase == "playing" and not ada.events("announced")
            finish_round(people)
            if listing.game == "poker":
                assert sum(seat["cash"] for seat in ada.view["seats"]) == 3000
                assert len(ada.do("ask_history")["hands"]) == 2
                assert ada.do("ask_stats")["career"]["hands"] == 2
                rows = ada.do("ask_ledger")["rows"]
                assert len(rows) == 3 and all(row["net"] == row["stack"] - 1000 for row in rows)


@pytest.mark.parametrize("format", [2, 3, 4, 5, 6])
def test_a_later_database_has_its_nights_and_its_tournament_goes_on(tmp_path, format):
    with closing(sqlite3.connect(tmp_path / DATABASE)) as db:
        db.executescript(SAMPLE.with_stem(f"database-{format}").read_text("utf-8"))
    with closing(Store.open(tmp_path)) as store, World(store=store) as world:
        ed, *_ = people = [world.client(name) for name in ("Ed", "Flo", "Gus", "Hal")]
        club = ed.do("ask_club")
        assert [rank["nights"] for rank in club["all_time"]] == [1, 1]  # Two games, one evening.
        ledgers = [ed.do("ask_ledger", night=night["night"]) for night in club["past"]]
        assert [(each["format"], len(each["payments"])) for each in ledgers] == [
            ("tournament", 1),
            ("cash", 1),
        ]
        for person in people:
            person.join(person.all("welcome")[0]["tables"][0])
            play_along(person, lambda _, legal: legal[-1], ready=("between",))
        world.until(lambda: ed.phase == "over")
        assert [row["prize"] for row in ed.ledger["rows"]] == [80, 0, 0, 0]


def test_a_database_of_format_4_has_its_pins_its_house_game_and_its_tab(tmp_path):
    with closing(sqlite3.connect(tmp_path / DATABASE)) as db:
        db.executescript(SAMPLE.with_stem("database-4").read_text("utf-8"))
    with closing(Store.open(tmp_path)) as store, World(store=store) as world:
        phone = world.client("A new phone", browser=True)
        phone.do("be", name="Cy", pin="4071")
        assert phone.all("welcome")[-1]["name"] == "Cy"
        assert "Friday" in [each["name"] for each in phone.do("browse")["house_games"]]
        assert [each["money"] for each in phone.do("ask_tab")["payments"]] == [2000 - 50 - 5]


@pytest.mark.parametrize("format", [1, 2, 3, 4, 5, 6])
def test_old_high_scores_and_nights_follow_a_rename(tmp_path, format):
    with closing(sqlite3.connect(tmp_path / DATABASE)) as db:
        db.executescript(SAMPLE.with_stem(f"database-{format}").read_text("utf-8"))
    with closing(Store.open(tmp_path)) as store, World(store=store) as world:
        people = world.room.people
        for name in [each.name for each in people.directory]:
            world.room.change_people(partial(people.deeds.rename, name, f"New {name}"))
        names = [each.name for each in store.scores.board("patience", "normal")]
        names += [each.winner for each in store.club.past(0, 10)]
        assert names and all(name.startswith("New ") for name in names)


def test_a_database_of_format_6_has_its_progress_and_its_drills(tmp_path):
    with closing(sqlite3.connect(tmp_path / DATABASE)) as db:
        db.executescript(SAMPLE.with_stem("database-6").read_text("utf-8"))
    with closing(Store.open(tmp_path)) as store, World(store=store) as world:
        cy = world.client("Cy")
        assert "1 time, 2.5 big blinds" in sheets.said(sheets.ask(cy, "progress"))
        assert "Learnt. Spots: 1" in sheets.said(sheets.ask(cy, "drills"))
