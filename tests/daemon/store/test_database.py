import os
import sqlite3
import stat
from contextlib import closing

import pytest

from cardd.games.game import Score
from cardd.store import backups, schema
from cardd.store.database import DATABASE, DiskTrouble, Store
from cardproto.base import Refused

NEXT_FORMAT = ("ALTER TABLE bans ADD COLUMN since INTEGER", "CREATE TABLE extra (x)")


@pytest.fixture
def state(tmp_path):
    with closing(Store.open(tmp_path / "state")) as store:
        for n in range(200):
            store.put_entry("abcde", n, b"entry" * 20)
        store.commit()
        store.ban("192.0.2.1", "rude")
    return tmp_path / "state"


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def sql(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return [db.execute(statement).fetchall() for statement in statements]


def shape(path):
    return sql(path, "SELECT sql FROM sqlite_schema ORDER BY name", "PRAGMA user_version")


def overwrite(path, at, data):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(data)


SPOILT = {
    "text": (lambda path: path.write_text("Dear diary"), "not a database"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
    "header": (lambda path: overwrite(path, 16, b"\xff" * 8), "damaged"),
    "last page": (lambda path: overwrite(path, path.stat().st_size - 4096, b"\7" * 99), "damaged"),
    "newer": (lambda path: sql(path, "PRAGMA user_version = 99"), "newer cardd"),
    "foreign": (lambda path: sql(path, "PRAGMA application_id = 1"), "other program"),
    "no journal": (lambda path: sql(path, "DROP TABLE journal"), "damaged"),
}


@pytest.mark.parametrize("how", SPOILT)
def test_a_corrupt_or_newer_database_is_refused_and_left_untouched(state, how):
    spoil, words = SPOILT[how]
    spoil(state / DATABASE)
    before = files(state)
    for _ in range(2):
        with pytest.raises(Refused, match=words):
            Store.open(state)
    assert files(state) == before


def test_a_second_daemon_on_the_same_state_is_refused(state):
    with closing(Store.open(state)), pytest.raises(Refused, match="already running"):
        Store.open(state)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX file modes")
def test_state_is_its_owners_alone(state):
    with closing(Store.open(state)) as store:
        store.ban("key")
        assert not any(stat.S_IMODE(p.stat().st_mode) & 0o77 for p in (state, *state.iterdir()))


def test_an_upgrade_takes_a_backup_first_and_equals_a_new_database(state, tmp_path, monkeypatch):
    old, found = shape(state / DATABASE), len(schema.MIGRATIONS)
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, NEXT_FORMAT])
    for folder in (state, tmp_path / "new"):
        Store.open(folder).close()
    assert shape(state / DATABASE) == shape(tmp_path / "new" / DATABASE) != old
    backup = state / f"{DATABASE}.format-{found}"
    assert shape(backup) == old
    for path in (backup, state / DATABASE):
        assert sql(path, "SELECT count(*) FROM journal") == [[(200,)]]


def test_an_upgrade_that_fails_changes_nothing(state, monkeypatch):
    before = files(state)[DATABASE]
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, NEXT_FORMAT, ("nonsense",)])
    with pytest.raises(Refused, match="Cannot open"):
        Store.open(state)
    assert files(state)[DATABASE] == before


def test_a_commit_that_does_not_fit_saves_nothing_and_can_be_tried_again():
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        schema.migrate(db)
        store = Store(db)
        db.execute("PRAGMA max_page_count = 1")
        store.put_table("abcde", b"{}")
        store.put_entry("abcde", 0, b"x" * 50_000)
        with pytest.raises(DiskTrouble, match="disk is full"):
            store.commit()
        assert not store.tables()
        db.execute("PRAGMA max_page_count = 1000")
        store.commit()
        assert store.tables() and len(store.entries("abcde")) == 1


def test_a_board_keeps_the_best_300_and_the_shorter_time_then_the_earlier_game_wins_a_tie(state):
    with closing(Store.open(state)) as store:
        games = [(f"p{n}", 10 + n // 2, 9000 - n) for n in range(310)] + [("late", 164, 8691)]
        for name, points, time_ms in games:
            store.scores.add("patience", Score(0, "normal", points, time_ms), name, 0, "")
        store.scores.add("patience", Score(0, "extended", 1, 1), "'; DROP --", 0, "")
        store.commit()
        names = [entry.name for entry in store.scores.board("patience", "normal")]
        assert (len(names), names[:3], names[-1]) == (300, ["p309", "late", "p308"], "p11")
        assert [entry.name for entry in store.scores.board("patience", "extended")] == [
            "'; DROP --"
        ]


def test_a_career_adds_up_counts_and_keeps_the_best(state):
    with closing(Store.open(state)) as store:
        store.add_to_career("key", "poker", {"hands": 1, "best_pot": 90})
        store.add_to_career("key", "poker", {"hands": 1, "best_pot": 40, "folds": 1})
        store.commit()
        assert store.career("key", "poker") == {"hands": 2, "best_pot": 90, "folds": 1}


def test_an_unreadable_career_starts_again_and_stops_no_other_write(state):
    sql(state / DATABASE, "INSERT INTO careers VALUES ('key', 'poker', x'00')")
    with closing(Store.open(state)) as store:
        assert store.career("key", "poker") == {}
        store.add_to_career("key", "poker", {"hands": 1})
        store.commit()
        assert store.career("key", "poker") == {"hands": 1}


def test_a_backup_of_a_running_store_restores_it_and_the_replaced_file_is_kept(state, tmp_path):
    copy = tmp_path / "copy.db"
    with closing(Store.open(state)) as store:
        store.ban("before")
        backups.backup(state, copy)
        store.ban("after")
        with pytest.raises(Refused, match="already running"):
            backups.restore(state, copy)
    kept = backups.restore(state, copy)
    with closing(Store.open(state)) as store:
        assert set(store.bans()) == {"192.0.2.1", "before"}
    assert sql(kept, "SELECT count(*) FROM bans") == [[(3,)]]
