"""The daemon's connection to its database.

The tables' writes gather in memory and `commit` saves them together, so a crash keeps all of one
reactor turn or none of it. When a commit fails they stay gathered, to be tried again.

The store itself keeps the open tables and their rounds. The club, the tab, the people, the grades
and the high scores each have a book, whose writes join the same commit.
"""

import os
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from itertools import islice
from pathlib import Path
from typing import Final, NamedTuple, Self

import msgspec

from cardd.store import backups, grades, schema
from cardd.store.club import Club
from cardd.store.grades import GradeBook
from cardd.store.history import ROUNDS, Dealt, Round, add_up, dealt_to, sound_rounds
from cardd.store.log_keeper import LogKeeper
from cardd.store.people import PeopleBook
from cardd.store.schema import DATABASE
from cardd.store.scores import ScoreBook
from cardd.store.tab import TabBook
from cardd.store.wins import WinsBook
from cardproto.base import Refused

__all__ = ["DATABASE", "DiskTrouble", "Note", "Store"]

_PUT_TABLE: Final = """INSERT INTO tables VALUES (?, ?)
    ON CONFLICT (id) DO UPDATE SET sheet = excluded.sheet"""

_PUT_NIGHT: Final = """INSERT INTO nights VALUES (?, ?)
    ON CONFLICT (id) DO UPDATE SET record = excluded.record"""

#: A round that is written again keeps its rowid, which is its place in the order of play.
_PUT_ROUND: Final = """INSERT INTO rounds VALUES (?, ?, ?, ?, ?, ?)
    ON CONFLICT (table_id, round) DO UPDATE SET record = excluded.record"""

_encode = msgspec.json.encode


def _read_tally(saved: bytes) -> dict[str, int]:
    """A spoilt one counts as empty: as an error it would fail every table's commit for ever."""
    try:
        return msgspec.json.decode(saved, type=dict[str, int])
    except msgspec.DecodeError:
        return {}


class DiskTrouble(Refused):
    def __init__(self, error: sqlite3.Error) -> None:
        full = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        cause = "its disk is full" if full else f"its disk is full or failing ({error})"
        super().__init__("disk", f"The card room cannot save, because {cause}.")


class Note(NamedTuple):
    """What an owner's command did to a table while the daemon was stopped."""

    table: str
    #: What its players are to be told.
    text: str = ""
    #: Whether the table has come from a backup.
    restored: bool = False


class Store:
    def __init__(
        self, db: sqlite3.Connection, lock: ExitStack | None = None, log: LogKeeper | None = None
    ) -> None:
        self._db = db
        self._lock = lock
        self._log = log
        self._writes: list[tuple[str, tuple[object, ...]]] = []
        self._tables: dict[str, bytes] = {}
        self._nights: dict[str, object] = {}
        self._standings_changed = False
        self.club = Club(db, self._write_standings)
        self.wins = WinsBook(db)
        self.tab = TabBook(db, self._write_standings)
        self.people = PeopleBook(db, self._write_standings)
        self.grades = GradeBook(db, self._write)
        self.scores = ScoreBook(db, self._write)
        #: The room's running time, as it was last written.
        self.ran_s: int = db.execute("SELECT seconds FROM running_time").fetchone()[0]
        db.create_function(
            "add_up", 2, lambda old, new: _encode(add_up(_read_tally(old), _read_tally(new)))
        )

    @classmethod
    def open(cls, folder: Path) -> Self:
        """Locks the folder, then checks, backs up and migrates its database as needed."""
        lock, db = backups.lock(folder), None
        path = folder / DATABASE
        try:
            # SQLite gives its side files the mode of this one.
            os.close(os.open(path, os.O_RDONLY | os.O_CREAT, 0o600))
            found = schema.check(path)
            if 0 < found < len(schema.MIGRATIONS):
                backups.backup(folder, folder / f"{DATABASE}.format-{found}")
            db = sqlite3.connect(path, isolation_level=None, timeout=1)
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA synchronous = NORMAL")
            # On macOS, a plain fsync leaves the data in the drive's cache.
            db.execute("PRAGMA checkpoint_fullfsync = ON")
            if found < len(schema.MIGRATIONS):
                schema.migrate(db)
            log = LogKeeper(db, path)
        except (Refused, OSError, sqlite3.Error) as error:
            if db:
                db.close()
            lock.close()
            if isinstance(error, Refused):
                raise
            cause = schema.unwritable(folder) or getattr(error, "strerror", None) or error
            raise Refused("bad_database", f"Cannot open {path}: {cause}.") from None
        return cls(db, lock, log)

    def close(self) -> None:
        (self._log or self._db).close()
        if self._lock:
            self._lock.close()

    def commit(self) -> None:
        if not (self._writes or self._tables or self._nights):
            return
        if self._log:
            self._log.before_commit()
        try:
            self._transact()
        except sqlite3.Error:
            try:
                # It may be our own log that has filled the disk.
                if self._log:
                    self._log.let_go()
                self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                self._transact()
            except sqlite3.Error as error:
                raise DiskTrouble(error) from None
        if self._log:
            self._log.after_commit(len(self._writes) + len(self._tables) + len(self._nights))
        if self._standings_changed:
            self._standings_changed = False
            self.club.forget_leaders()
            self.tab.forget_balances()
        self._writes.clear()
        self._tables.clear()
        self._nights.clear()

    def _transact(self) -> None:
        with self._db as db:
            # Most commits are of one move, and one statement is a transaction by itself.
            if len(self._writes) + len(self._tables) + len(self._nights) > 1:
                db.execute("BEGIN")
            for row in self._tables.items():
                db.execute(_PUT_TABLE, row)
            for id, night in self._nights.items():
                db.execute(_PUT_NIGHT, (id, _encode(night)))
            for statement, values in self._writes:
                db.execute(statement, values)

    def _write(self, statement: str, *values: object) -> None:
        self._writes.append((statement, values))

    def _write_standings(self, statement: str, *values: object) -> None:
        """Once it is committed, the leaderboards and the tab have to be added up again."""
        self._standings_changed = True
        self._write(statement, *values)

    def put_running_time(self, seconds: int) -> None:
        self.ran_s = seconds
        self._write("INSERT OR REPLACE INTO running_time (rowid, seconds) VALUES (1, ?)", seconds)

    def put_setting(self, name: str, value: bytes) -> None:
        self._write("INSERT OR REPLACE INTO room_settings VALUES (?, ?)", name, value)

    def setting(self, name: str) -> bytes | None:
        """One of the room's own settings, as it was last committed."""
        row = self._db.execute("SELECT value FROM room_settings WHERE name = ?", (name,)).fetchone()
        return row[0] if row else None

    # Open tables

    def put_table(self, table: str, saved: bytes) -> None:
        self._tables[table] = saved

    def put_entry(self, table: str, n: int, entry: bytes) -> None:
        """Entry 0 is a snapshot, which makes all that went before it needless."""
        if n == 0:
            self._write("DELETE FROM journal WHERE table_id = ?", table)
        self._write("INSERT OR REPLACE INTO journal VALUES (?, ?, ?)", table, n, entry)

    def archive(self, table: str) -> None:
        """Forgets all of a table but its finished rounds."""
        self._tables.pop(table, None)
        self._write("DELETE FROM journal WHERE table_id = ?", table)
        self._write("DELETE FROM tables WHERE id = ?", table)

    def tables(self) -> dict[str, bytes]:
        return dict(self._db.execute("SELECT id, sheet FROM tables ORDER BY rowid"))

    def entries(self, table: str) -> list[bytes]:
        query = "SELECT entry FROM journal WHERE table_id = ? ORDER BY n"
        return [entry for (entry,) in self._db.execute(query, (table,))]

    def knows(self, table: str) -> bool:
        query = (
            "SELECT 1 FROM rounds WHERE table_id = ?1 UNION ALL SELECT 1 FROM tables WHERE id = ?1"
        )
        return self._db.execute(f"{query} LIMIT 1", (table,)).fetchone() is not None

    def add_note(self, note: Note) -> None:
        self._write("INSERT INTO table_notes VALUES (?, ?, ?)", *note)

    def notes(self) -> list[Note]:
        return [Note(*row) for row in self._db.execute("SELECT * FROM table_notes ORDER BY rowid")]

    def clear_notes(self, table: str) -> None:
        self._write("DELETE FROM table_notes WHERE table_id = ?", table)

    # Results

    def add_round(self, table: str, game: str, played: Round) -> None:
        if game == grades.GAME:
            self.grades.add_hands(table, played)
        row = (table, played.round, game, played.ended, _encode(played), self.ran_s)
        self._write(_PUT_ROUND, *row)

    def rounds_after(self, table: str, after: int, most: int) -> list[Round]:
        query = f"{ROUNDS} AND round > ? ORDER BY round"
        with closing(self._db.execute(query, (table, after))) as rows:
            return list(islice(sound_rounds(rows), most))

    def rounds_among(self, table: str, numbers: Sequence[int]) -> Iterator[Round]:
        marks = ",".join("?" * len(numbers))
        query = f"{ROUNDS} AND round IN ({marks}) ORDER BY round"
        return sound_rounds(self._db.execute(query, (table, *numbers)))

    def rounds_since(self, lasts: Mapping[str, int]) -> list[Dealt]:
        """The rounds of those tables that come after each one's number, in the order of play."""
        query = """SELECT table_id, round, record FROM json_each(?) JOIN rounds
            ON table_id = key AND round > value ORDER BY rounds.rowid"""
        return [dealt_to(*row) for row in self._db.execute(query, (_encode(lasts).decode(),))]

    def first_played(self, table: str, first_round: int) -> int | None:
        """When the first saved round from that one on ended, in Unix seconds."""
        query = "SELECT ended FROM rounds WHERE table_id = ? AND round >= ? ORDER BY round LIMIT 1"
        row = self._db.execute(query, (table, first_round)).fetchone()
        return row[0] if row else None

    def prune(self, ended_before: int, ran_before_s: int, most: int) -> int:
        """Deletes up to `most` of the first rounds, if they are old by the calendar and by the
        room's running time too. Returns how many."""
        first = "SELECT rowid, ended, ran_s FROM rounds ORDER BY rowid LIMIT ?"
        old = [
            row
            for row, ended, ran_s in self._db.execute(first, (most,))
            if ended < ended_before and ran_s < ran_before_s
        ]
        for row in old:
            self._write("DELETE FROM rounds WHERE rowid = ?", row)
        return len(old)

    def add_to_career(self, identity: str, game: str, tally: dict[str, int]) -> None:
        statement = """INSERT INTO careers VALUES (?, ?, ?)
            ON CONFLICT (identity, game) DO UPDATE SET tally = add_up(tally, excluded.tally)"""
        self._write(statement, identity, game, _encode(tally))

    def career(self, identity: str, game: str) -> dict[str, int]:
        query = "SELECT tally FROM careers WHERE identity = ? AND game = ?"
        row = self._db.execute(query, (identity, game)).fetchone()
        return _read_tally(row[0]) if row else {}

    def put_night(self, id: str, night: object) -> None:
        """It is written as it stands at the commit."""
        self._nights[id] = night

    # Who gets in. These are saved at once, or refused.

    def bans(self) -> dict[str, str]:
        return dict(self._db.execute("SELECT who, note FROM bans"))

    def ban(self, who: str, note: str = "") -> None:
        self._save("INSERT OR REPLACE INTO bans VALUES (?, ?)", who, note)

    def unban(self, who: str) -> bool:
        return self._save("DELETE FROM bans WHERE who = ?", who)

    def _save(self, statement: str, *values: object) -> bool:
        try:
            return self._db.execute(statement, values).rowcount > 0
        except sqlite3.Error as error:
            raise DiskTrouble(error) from None
