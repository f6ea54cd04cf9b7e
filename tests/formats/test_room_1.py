"""A room that the first release saved in mid-play goes on just as it did there."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from cardd.cli import main
from cardd.store.database import Store
from tests.sim.world import World

SAMPLE = Path(__file__).parent / "room-1"
TABLES = (
    *("draw", "stud5", "stud7", "stud7_hilo", "holdem", "holdem_nl", "dealers_choice"),
    *("speed", "patience", "patience_extended", "heaps"),
)


@pytest.fixture
def state(tmp_path):
    with closing(sqlite3.connect(tmp_path / "cardd.db")) as db:
        db.executescript((SAMPLE / "database.sql").read_text("utf-8"))
    return tmp_path


def known(now, then):
    """`now` without the fields that have been added since `then`, as an older client reads it."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: known(now[name], then[name]) for name in then if name in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [known(*pair) for pair in zip(now, then, strict=True)]
    return now


def follow(line, person, first):
    """Does what a line says that this person did, and returns the line as it would be now."""
    now = {**line, "sees": person.update, "legal": person.update and person.legal}
    before = len(first.heard)
    if "ask" in line:
        now["answer"] = person.do(**line["ask"])
    elif "sees" not in line:
        person.act(line["act"]) if "act" in line else person.do(**line["send"])
        person.world.run(0.25)
    now["events"] = [event for each in first.heard[before:] for event in each.get("events", ())]
    return now


@pytest.mark.parametrize("table", TABLES)
def test_a_table_opens_to_the_same_views_and_its_round_ends_the_same_way(state, table):
    lines = [json.loads(line) for line in (SAMPLE / f"{table}.jsonl").read_bytes().splitlines()]
    with closing(Store.open(state)) as store, World(seed=3, store=store) as world:
        names = dict.fromkeys(line["by"] for line in lines)
        people = {name: world.client(name) for name in names}
        first = people[lines[0]["by"]]
        for number, line in enumerate(lines, 1):
            assert known(follow(line, people[line["by"]], first), line) == line, f"line {number}"
        assert first.phase in ("between", "over")


def test_every_table_is_listed_and_the_locked_one_still_wants_its_password(state):
    with closing(Store.open(state)) as store, World(store=store) as world:
        stranger = world.client("Di")
        tables = stranger.do("browse")["tables"]
        assert len(tables) == len(TABLES)
        (locked,) = (each["table"] for each in tables if each["locked"])
        assert stranger.refusal("join", table=locked, watch=True)["code"] == "table_password_needed"
        assert stranger.join(locked, watch=True, password="sesame")["game"] == "heaps"


@pytest.mark.parametrize(
    "opened", [False, True], ids=["as it was left", "once a daemon has had it"]
)
def test_histories_and_standings_are_exported_as_they_were(state, opened, capsys):
    if opened:
        with closing(Store.open(state)) as store, World(store=store):
            pass
    for export in json.loads((SAMPLE / "exports.json").read_bytes()):
        # Its nights are still in play, so every hidden card has to be asked for.
        whole = export["history"] and "--player" not in export["history"]
        asked = [*export["history"], *(["--reveal"] if whole else [])]
        assert main(["history", *asked, "--state", str(state)]) == 0
        assert capsys.readouterr().out.splitlines() == export["prints"].splitlines()
