"""What the coach has made of each person's hands of poker, kept from week to week.

A hand gets a row for each person in it as it ends, and its cost is filled in when the coach gets to
it. A row stays under the key that played the hand, so a merged person's are found by all their
keys. No card is kept here: a mistake only points into its round.
"""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from typing import Any, Final, NamedTuple

from cardd.store.history import Round
from cardd.store.writing import Write, read_only

#: The first format of the database that has grades.
SINCE_FORMAT: Final = 6
GAME: Final = "poker"
#: Only so many of a person's latest hands are graded and reported on.
MOST_HANDS: Final = 2000

_KEY: Final = "person = ?1 AND ended = ?2 AND table_id = ?3 AND round = ?4"
#: A round may be written again, and so this must come before it is.
_ADD_HAND: Final = """INSERT OR IGNORE INTO graded_hands SELECT ?1, ?2, ?3, ?4, ?5, ?6, NULL, 0
    WHERE NOT EXISTS (SELECT 1 FROM rounds WHERE table_id = ?3 AND round = ?4)"""
_PUT_COST: Final = f"UPDATE graded_hands SET cost = ?5, counts = ?6 WHERE {_KEY}"
#: Its person may have been forgotten while the coach was at work.
_ADD_MISTAKE: Final = f"""INSERT OR IGNORE INTO mistakes
    (person, ended, table_id, round, move, kind, habit, cost, grave)
    SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9 FROM graded_hands WHERE {_KEY}"""
_MISTAKES: Final = """SELECT person, ended, table_id, round, id, move, kind, habit, cost, grave,
    tries, streak, tried,
    EXISTS (SELECT 1 FROM rounds r WHERE r.table_id = m.table_id AND r.round = m.round)
    FROM mistakes m"""
_PUT_PRACTICE: Final = "UPDATE mistakes SET tries = ?, streak = ?, tried = ? WHERE id = ?"


class OwnHand(NamedTuple):
    """One person's part in one hand. The first four fields name it."""

    person: str
    ended: int
    table: str
    round: int
    game_number: int
    #: The lineage of devices that was dealt the cards.
    lineage: str
    #: What its mistakes cost, in hundredths of a big blind. None until it has been graded.
    cost: int | None = None
    #: False if the coach could judge none of its decisions.
    counts: bool = False


class Mistake(NamedTuple):
    #: How many of the hand's moves came before it.
    move: int
    kind: str
    habit: str
    #: In hundredths of a big blind.
    cost: int
    #: Whether it is worse than an inaccuracy, and so worth a drill.
    grave: bool


class Grading(NamedTuple):
    counts: bool
    mistakes: tuple[Mistake, ...] = ()


class Practice(NamedTuple):
    """How a mistake has gone as a drill."""

    tries: int
    #: How many times running it has been played well.
    streak: int
    #: When it was last tried, in Unix seconds.
    tried: int


class KeptMistake(NamedTuple):
    id: int
    hand: OwnHand
    mistake: Mistake
    practice: Practice
    #: False once its round has been pruned.
    has_round: bool


def hands_of(table: str, played: Round) -> Iterator[OwnHand]:
    """A guest is not known again, and so has none."""
    for seat, (key, tally) in enumerate(zip(played.keys, played.result.tallies, strict=False)):
        if key and tally and not key.startswith("guest-"):
            lineage = played.lineages.get(seat, key)
            yield OwnHand(key, played.ended, table, played.round, played.game_number, lineage)


class GradeBook:
    def __init__(self, db: sqlite3.Connection, write: Write = read_only) -> None:
        self._db, self._write = db, write

    def latest_hands(self, keys: Sequence[str]) -> list[OwnHand]:
        """The latest first."""
        query = "SELECT * FROM graded_hands WHERE person = ? ORDER BY ended DESC LIMIT ?"
        rows = [row for key in keys for row in self._db.execute(query, (key, MOST_HANDS))]
        hands = sorted(map(OwnHand._make, rows), key=lambda hand: (hand.ended, hand.round))
        return hands[::-1][:MOST_HANDS]

    def mistakes_in(self, hands: Sequence[OwnHand]) -> list[KeptMistake]:
        by_key = {hand[:4]: hand for hand in hands}
        query = f"{_MISTAKES} WHERE person IN (SELECT value FROM json_each(?)) AND ended >= ?"
        keys = json.dumps([*{hand.person for hand in hands}])
        since = min((hand.ended for hand in hands), default=0)
        rows = self._db.execute(query, (keys, since))
        return [_kept(row, by_key[row[:4]]) for row in rows if row[:4] in by_key]

    def mistake(self, id: int) -> KeptMistake | None:
        row = self._db.execute(f"{_MISTAKES} WHERE id = ?", (id,)).fetchone()
        query = f"SELECT * FROM graded_hands WHERE {_KEY}"
        hand = row and self._db.execute(query, row[:4]).fetchone()
        return _kept(row, OwnHand(*hand)) if hand else None

    def add_hands(self, table: str, played: Round) -> None:
        for hand in hands_of(table, played):
            self._write(_ADD_HAND, *hand[:6])

    def put_grading(self, hand: OwnHand, found: Grading) -> None:
        cost = sum(mistake.cost for mistake in found.mistakes)
        self._write(_PUT_COST, *hand[:4], cost, found.counts)
        for mistake in found.mistakes:
            self._write(_ADD_MISTAKE, *hand[:4], *mistake)

    def put_practice(self, mistake: int, practice: Practice) -> None:
        self._write(_PUT_PRACTICE, *practice, mistake)

    def forget(self, keys: Sequence[str]) -> None:
        for key in keys:
            self._write("DELETE FROM graded_hands WHERE person = ?", key)
            self._write("DELETE FROM mistakes WHERE person = ?", key)


def _kept(row: tuple[Any, ...], hand: OwnHand) -> KeptMistake:
    return KeptMistake(row[4], hand, Mistake(*row[5:10]), Practice(*row[10:13]), row[13])
