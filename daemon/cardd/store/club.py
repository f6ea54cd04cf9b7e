"""Stored nights, and the club's lists of past nights and leaders.

A night is one game with a ledger. Its id is that of its first table and the number of the game
there. Its record is JSON that is hardly looked into here. A night that has been left off the tab
is on no leaderboard.
"""

import sqlite3
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from cardd.store import schema
from cardd.store.tab import Winning
from cardd.store.writing import Write, read_only

#: The first format of the database that has these tables.
SINCE_FORMAT: Final = 2
_WINNERS_SINCE_FORMAT: Final = 5
LEADERS: Final = 100
#: A game that begins before this time of the morning belongs to the evening before.
DAWN_S: Final = 6 * 3600
LEFT_OFF: Final = "SELECT night FROM tab_nights WHERE left_off_by IS NOT NULL"
#: Each goes by their present name. Somebody who has been forgotten has none, and is left out.
#: The games of one evening count as one night.
_RANKS: Final = f"""SELECT identity, people.name, sum(net), count(DISTINCT (ended + ?) / 86400),
    sum(place = 1), sum(place <= 3) FROM placings JOIN people ON people.id = identity
    WHERE ended >= ? AND people.name != '' AND night NOT IN ({LEFT_OFF})
    GROUP BY identity"""
_MONEY: Final = f"""SELECT account, currency, sum(money), count(*) FROM winnings
    WHERE ranked AND played >= ? AND night NOT IN ({LEFT_OFF}) GROUP BY account, currency"""


class Placing(NamedTuple):
    identity: str
    name: str
    #: In chips, and 0 unless the night was for play.
    net: int
    place: int


class Past(NamedTuple):
    night: str
    #: When its first hand ended, in Unix seconds.
    played: int
    title: str
    players: int
    winner: str
    #: The winner's id, unless that was a guest or a computer.
    person: str | None = None


class Leader(NamedTuple):
    identity: str
    name: str
    play_chips: int
    nights: int
    wins: int
    places: int
    #: In cents, for each currency of the list. The one that was played for most comes first.
    money: dict[str, int]


def night_id(table: str, game_number: int) -> str:
    return f"{table}-{game_number}"


def home_of(night: str) -> str:
    """The id of the table at which a night began."""
    return night.rpartition("-")[0]


def game_number_of(night: str) -> int:
    """Which game of that table it was."""
    return int(night.rpartition("-")[2])


class Club:
    def __init__(self, db: sqlite3.Connection, write: Write = read_only) -> None:
        self._db, self._write = db, write
        #: The leaderboards that have been asked for, by their first moment.
        self._leaders: dict[int, list[Leader]] = {}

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

    def stranded(self) -> list[tuple[str, bytes]]:
        """The nights that are not in the club's lists, and whose first table has gone."""
        query = """SELECT id, record FROM nights WHERE id NOT IN (SELECT night FROM past)
            AND substr(id, 1, instr(id, '-') - 1) NOT IN (SELECT id FROM tables)"""
        return self._db.execute(query).fetchall()

    def in_play(self) -> list[tuple[str, bytes, int]]:
        """The nights that are not in the club's lists, each with when its last hand ended."""
        query = """SELECT id, record, (
                SELECT max(ended) FROM rounds WHERE table_id = substr(id, 1, instr(id, '-') - 1)
            ) AS last FROM nights WHERE id NOT IN (SELECT night FROM past) AND last IS NOT NULL"""
        return self._db.execute(query).fetchall()

    def past(self, skip: int, most: int) -> list[Past]:
        """The latest to have begun comes first, whatever the calendar said."""
        # CROSS JOIN makes SQLite walk the nights in order, and so stop after one page.
        query = """SELECT night, ended, title, players, coalesce(nullif(name, ''), winner), person
            FROM nights CROSS JOIN past ON night = nights.id LEFT JOIN people ON people.id = person
            ORDER BY nights.rowid DESC LIMIT ? OFFSET ?"""
        if schema.version(self._db) < _WINNERS_SINCE_FORMAT:  # A command reads a file as it is.
            query = """SELECT past.* FROM nights CROSS JOIN past ON night = id
                ORDER BY nights.rowid DESC LIMIT ? OFFSET ?"""
        return [Past(*row) for row in self._db.execute(query, (most, skip))]

    def was_split(self, night: str) -> bool:
        """Whether it was a tournament whose last players shared the prizes."""
        query = """SELECT 1 FROM nights WHERE id = ? AND json_valid(CAST(record AS TEXT))
            AND json_extract(CAST(record AS TEXT), '$.players.split') IS NOT NULL"""
        return self._db.execute(query, (night,)).fetchone() is not None

    def leaders(self, since: int) -> list[Leader]:
        """Adding up years of nights is slow, so it is done once after each night."""
        if since not in self._leaders:
            self._leaders[since] = self._add_up(since)
        return self._leaders[since]

    def _add_up(self, since: int) -> list[Leader]:
        """They are ranked by money, one currency after another, and only then by chips."""
        won, played_for = {}, Counter[str]()
        for account, currency, money, nights in self._db.execute(_MONEY, (since,)):
            won[account, currency] = money
            played_for[currency] += nights
        currencies, leaders = [currency for currency, _ in played_for.most_common()], []
        ranks = self._db.execute(_RANKS, (time.localtime().tm_gmtoff - DAWN_S, since))
        for identity, name, chips, nights, wins, places in ranks:
            money = {currency: won.get((identity, currency), 0) for currency in currencies}
            leaders.append(Leader(identity, name, chips, nights, wins, places, money))
        leaders.sort(key=lambda each: each.name)
        leaders.sort(
            key=lambda each: (*each.money.values(), each.play_chips, each.wins), reverse=True
        )
        return leaders[:LEADERS]

    def uncounted(self) -> list[tuple[str, bytes, int, bool]]:
        """Of each night that is to be counted again: its id, its record, its date, and whether
        it is on the leaderboards."""
        query = """SELECT night, record, ended, night IN (SELECT night FROM placings)
            FROM uncounted JOIN past USING (night) JOIN nights ON id = night"""
        return self._db.execute(query).fetchall()

    def forget_leaders(self) -> None:
        self._leaders.clear()

    def add_past(self, past: Past) -> None:
        self._write("INSERT OR REPLACE INTO past VALUES (?, ?, ?, ?, ?, ?)", *past)

    def put_results(
        self,
        night: str,
        played: int,
        placings: Sequence[Placing],
        winnings: Sequence[Winning],
        *,
        ranked: bool,
    ) -> None:
        """They replace any that the night had. Two results of one person are added together."""
        add_placing = """INSERT INTO placings VALUES (?, ?, ?, ?, ?, ?)
            ON CONFLICT (identity, night)
            DO UPDATE SET net = net + excluded.net, place = min(place, excluded.place)"""
        add_winning = """INSERT INTO winnings VALUES (?, ?, ?, ?, ?, ?)
            ON CONFLICT (account, currency, night) DO UPDATE SET money = money + excluded.money"""
        self._write("DELETE FROM placings WHERE night = ?", night)
        self._write("DELETE FROM winnings WHERE night = ?", night)
        for identity, *result in placings:
            self._write(add_placing, identity, night, *result, played)
        for account, currency, money in winnings:
            self._write(add_winning, account, currency, night, money, played, ranked)

    def clear_uncounted(self) -> None:
        self._write("DELETE FROM uncounted")
