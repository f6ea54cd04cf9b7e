"""Finished rounds as they are stored, and reading them from outside the daemon.

A `Round` holds the whole result, hidden cards included, with who was dealt in. A record that is
damaged is reported and skipped, so that one bad round never hides the others.
"""

import json
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple

import msgspec

from cardd.games.game import Result
from cardd.store.schema import DATABASE, reading
from cardproto.base import Record


class Round(Record, frozen=True):
    #: As in an update: it counts on through all the games of a table.
    round: int
    game_number: int
    #: In Unix seconds.
    ended: int
    #: By seat. An empty seat has the name "".
    names: tuple[str, ...]
    #: By seat: a person's id, a guest's token, or None for AI.
    keys: tuple[str | None, ...]
    result: Result
    #: For each seat that changed hands in the round, the hidden cards that were seen before that.
    saw: dict[int, tuple[str, ...]] = {}  # noqa: RUF012
    #: By seat, the lineage of devices that was dealt its cards, where that is not the seat's key.
    lineages: dict[int, str] = {}  # noqa: RUF012


class Dealt(NamedTuple):
    """Where a round is stored, and who had a seat in it."""

    table: str
    round: int
    game_number: int
    keys: tuple[str | None, ...]


class _Seating(Record, frozen=True):
    """The part of a stored round that `Dealt` needs. The rest is skipped without being built."""

    game_number: int = 0
    keys: tuple[str | None, ...] = ()


class _Names(Record, frozen=True):
    """The part of a stored round that tells who played."""

    names: tuple[str | None, ...] = ()
    keys: tuple[str | None, ...] = ()


class Summary(NamedTuple):
    table: str
    game: str
    rounds: int
    ended: int


ROUNDS: Final = "SELECT round, record FROM rounds WHERE table_id = ?"

_decode = msgspec.json.Decoder(Round).decode
_decode_seating = msgspec.json.Decoder(_Seating).decode
_decode_names = msgspec.json.Decoder(_Names).decode


def dealt_to(table: str, number: int, record: bytes) -> Dealt:
    """A round that cannot be read keeps its place, and is nobody's."""
    try:
        seating = _decode_seating(record)
    except (msgspec.DecodeError, TypeError, UnicodeDecodeError):
        seating = _Seating()
    return Dealt(table, number, seating.game_number, seating.keys)


def sound_rounds(
    rows: Iterable[tuple[int, bytes]], damaged: Callable[[int], object] = lambda _: None
) -> Iterator[Round]:
    """From numbers and records. `damaged` is told the number of each that cannot be read."""
    for number, record in rows:
        try:
            played = _decode(record)
        except (msgspec.DecodeError, TypeError, UnicodeDecodeError):
            damaged(number)
            continue
        if len(played.names) == len(played.keys) >= len(played.result.standings):
            yield played
        else:
            damaged(number)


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
            """SELECT table_id, game, played, ended FROM rounds JOIN (
                SELECT max(rowid) AS latest, count(*) AS played FROM rounds GROUP BY table_id
            ) ON rounds.rowid = latest ORDER BY latest"""
        ).fetchall()
    return [Summary(*row) for row in rows]


def players(folder: Path) -> dict[str, dict[str, str]]:
    """By table and then by key, everybody who has played there, under the name they last had."""
    found: dict[str, dict[str, str]] = {}
    with reading(folder / DATABASE) as db:
        for table, record in db.execute("SELECT table_id, record FROM rounds ORDER BY rowid"):
            with suppress(msgspec.DecodeError, TypeError, UnicodeDecodeError):
                played = _decode_names(record)
                seats = zip(played.keys, played.names, strict=False)
                found.setdefault(table, {}).update((k, name) for k, name in seats if k and name)
    return found


def rounds(
    folder: Path, of_tables: Collection[str], damaged: Callable[[int], object] = lambda _: None
) -> Iterator[tuple[str, Round]]:
    """The finished rounds of those tables in the order of play, each with its table's id."""
    query = """SELECT table_id, round, record FROM json_each(?) JOIN rounds ON table_id = value
        ORDER BY rounds.rowid"""
    with reading(folder / DATABASE) as db:
        for table, number, record in db.execute(query, (json.dumps([*of_tables]),)):
            for played in sound_rounds([(number, record)], damaged):
                yield table, played


def damaged_records(path: Path) -> int:
    """How many finished rounds, tables and lines of their journals cannot be read."""
    found: list[int] = []
    with reading(path) as db:
        for _ in sound_rounds(db.execute("SELECT round, record FROM rounds"), found.append):
            pass
        for (data,) in db.execute("SELECT sheet FROM tables UNION ALL SELECT entry FROM journal"):
            try:
                msgspec.json.decode(data)
            except (msgspec.DecodeError, TypeError, UnicodeDecodeError):
                found.append(0)
    return len(found)
