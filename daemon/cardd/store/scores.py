"""The room's high score tables. Each game has boards of its own, which keep only the best."""

import sqlite3
from typing import Final, NamedTuple

from cardd.games.game import Score
from cardd.store.writing import Write

BOARD_LENGTH: Final = 300

_RANKING: Final = "WHERE game = ? AND board = ? ORDER BY points DESC, time_ms, rowid"


class Ranked(NamedTuple):
    name: str
    points: int
    time_ms: int
    ended: int
    #: Which seat of which game it came from.
    origin: str


class ScoreBook:
    def __init__(self, db: sqlite3.Connection, write: Write) -> None:
        self._db, self._write = db, write

    def add(
        self, game: str, score: Score, name: str, ended: int, origin: str, person: str | None = None
    ) -> None:
        row = (game, score.board, name, score.points, score.time_ms, ended, origin, person)
        self._write("INSERT INTO scores VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *row)
        beyond = f"SELECT rowid FROM scores {_RANKING} LIMIT -1 OFFSET {BOARD_LENGTH}"
        self._write(f"DELETE FROM scores WHERE rowid IN ({beyond})", game, score.board)

    def board(self, game: str, board: str) -> list[Ranked]:
        """Each goes by its person's present name, if the room still knows them."""
        name = "coalesce((SELECT nullif(name, '') FROM people WHERE id = person), name)"
        query = f"SELECT {name}, points, time_ms, ended, origin FROM scores {_RANKING}"
        return [Ranked(*row) for row in self._db.execute(query, (game, board))]
