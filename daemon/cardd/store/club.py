"""Nights of poker as they are stored, and the club's lists. These only read."""

import sqlite3
from collections.abc import Iterator
from typing import Final, NamedTuple

#: The first format of the database that has these tables.
SINCE_FORMAT: Final = 2
LEADERS: Final = 100
_RANKS: Final = f"""SELECT identity, name, sum(net), count(*), sum(place = 1), sum(place <= 3),
    max(ended) FROM placings WHERE ended >= ? GROUP BY identity
    ORDER BY 3 DESC, 5 DESC, 2 LIMIT {LEADERS}"""


class Placing(NamedTuple):
    identity: str
    name: str
    net: int
    place: int


class Past(NamedTuple):
    night: str
    #: In Unix seconds.
    ended: int
    title: str
    players: int
    winner: str


class Leader(NamedTuple):
    identity: str
    name: str
    net: int
    nights: int
    wins: int
    places: int


def night_id(table: str, game_number: int) -> str:
    return f"{table}-{game_number}"


class Club:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def night(self, id: str) -> bytes | None:
        row = self._db.execute("SELECT record FROM nights WHERE id = ?", (id,)).fetchone()
        return row[0] if row else None

    def latest(self, table: str) -> tuple[str, bytes] | None:
        """Of the nights that began at that table."""
        query = "SELECT id, record FROM nights WHERE id > ? AND id < ? ORDER BY rowid DESC LIMIT 1"
        found: tuple[str, bytes] | None
        found = self._db.execute(query, (f"{table}-", f"{table}.")).fetchone()
        return found

    def every(self) -> Iterator[tuple[str, bytes]]:
        """Finished or not, the latest first."""
        return self._db.execute("SELECT id, record FROM nights ORDER BY rowid DESC")

    def past(self, skip: int, most: int) -> list[Past]:
        query = "SELECT * FROM past ORDER BY rowid DESC LIMIT ? OFFSET ?"
        return [Past(*row) for row in self._db.execute(query, (most, skip))]

    def leaders(self, since: int) -> list[Leader]:
        """SQLite takes each name from the row that has the `max`."""
        return [Leader(*row[:-1]) for row in self._db.execute(_RANKS, (since,))]
