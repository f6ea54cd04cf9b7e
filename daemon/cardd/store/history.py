"""Finished rounds as they are stored, and reading them from outside the daemon."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from cardd.games.game import Result
from cardd.store.schema import DATABASE, reading
from cardproto.base import Record, Refused
from cardproto.fields import quoted


class Round(Record, frozen=True):
    #: As in an update: it counts on through all the games of a table.
    round: int
    game_number: int
    #: In Unix seconds.
    ended: int
    #: By seat. An empty seat has the name "".
    names: tuple[str, ...]
    #: By seat: a fingerprint, a guest's token, or None for AI.
    keys: tuple[str | None, ...]
    result: Result


class Summary(NamedTuple):
    table: str
    game: str
    rounds: int
    #: The names at its last round.
    people: tuple[str, ...]
    ended: int


read_round = msgspec.json.Decoder(Round).decode


def add_up(totals: dict[str, int], more: dict[str, int]) -> dict[str, int]:
    """Counters added together, except that of a "best_" the greater is kept."""
    both = dict(totals)
    for key, value in more.items():
        if key in both:
            value = max(value, both[key]) if key.startswith("best_") else value + both[key]
        both[key] = value
    return both


def tables(folder: Path) -> list[Summary]:
    """Every table with a finished round, open or archived, the latest last."""
    with reading(folder / DATABASE) as db:
        rows = db.execute(
            """SELECT table_id, game, played, record FROM rounds JOIN (
                SELECT max(rowid) AS latest, count(*) AS played FROM rounds GROUP BY table_id
            ) ON rounds.rowid = latest ORDER BY latest"""
        ).fetchall()
    found = []
    for table, game, played, record in rows:
        last = read_round(record)
        people = tuple(name for name, key in zip(last.names, last.keys, strict=True) if key)
        found.append(Summary(table, game, played, people, last.ended))
    return found


def rounds(folder: Path, table: str) -> Iterator[Round]:
    with reading(folder / DATABASE) as db:
        if not db.execute("SELECT 1 FROM rounds WHERE table_id = ?", (table,)).fetchone():
            raise Refused("unknown_table", f"No table {quoted(table)} has a finished round.")
        query = "SELECT record FROM rounds WHERE table_id = ? ORDER BY round"
        for (record,) in db.execute(query, (table,)):
            yield read_round(record)
