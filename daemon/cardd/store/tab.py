"""The tab: what each has won on the nights that count, less what has been paid since.

No balance is stored. Each is added up from the nights and the payments, so undoing a payment or
leaving a night off changes one row and cannot put the sums out.

Beside them is kept who was last asked to pay whom. That is only a preference among the ways to
settle, and is used for as long as it fits the balances.

An account is a person's id or, for a guest, "guest " and the name that they played under.
"""

import sqlite3
from collections.abc import Sequence
from typing import Final, NamedTuple

import msgspec

from cardd.store.writing import Write, read_only
from cardproto.money import Cents

#: The first format of the database that has these tables.
SINCE_FORMAT: Final = 4
GUEST: Final = "guest "
#: With a currency after it, the name of one of the room's settings.
_ASKED: Final = "tab_payments_"

_WON: Final = """SELECT account, currency, sum(money) FROM winnings
    WHERE night IN (SELECT night FROM tab_nights WHERE left_off_by IS NULL) GROUP BY 1, 2"""
_PAID: Final = """SELECT payer, payee, currency, sum(money) FROM repayments
    WHERE undone_by IS NULL GROUP BY 1, 2, 3"""


class Winning(NamedTuple):
    """What one account won or lost in one night."""

    account: str
    currency: str
    money: Cents


class Repayment(NamedTuple):
    payer: str
    payee: str
    currency: str
    money: Cents
    #: When it was entered, in Unix seconds, and the name of whoever entered it.
    entered: int
    entered_by: str
    undone_by: str | None = None
    #: Counts from 1, once it has been stored.
    number: int | None = None


class CountedNight(NamedTuple):
    night: str
    played: int
    title: str
    left_off_by: str | None


class TabBook:
    def __init__(self, db: sqlite3.Connection, write: Write = read_only) -> None:
        self._db, self._write = db, write
        self._balances: dict[str, dict[str, int]] | None = None

    def balances(self) -> dict[str, dict[str, int]]:
        """By currency, the cents that each account is owed. A debt is negative."""
        if self._balances is None:
            found: dict[str, dict[str, int]] = {}
            changes = list(self._db.execute(_WON))
            for payer, payee, currency, money in self._db.execute(_PAID):
                changes += [(payer, currency, money), (payee, currency, -money)]
            for account, currency, money in changes:
                owed = found.setdefault(currency, {})
                owed[account] = owed.get(account, 0) + money
            self._balances = found
        return self._balances

    def forget_balances(self) -> None:
        self._balances = None

    def asked(self, currency: str) -> list[tuple[str, str, int]]:
        """The payer, the payee and the cents of each payment that was left after the last one."""
        query = "SELECT value FROM room_settings WHERE name = ?"
        row = self._db.execute(query, (_ASKED + currency,)).fetchone()
        try:
            return msgspec.json.decode(row[0], type=list[tuple[str, str, int]]) if row else []
        except msgspec.DecodeError:  # The payments are then worked out afresh.
            return []

    def keep_asked(self, currency: str, payments: Sequence[tuple[str, str, int]]) -> None:
        change = "INSERT OR REPLACE INTO room_settings VALUES (?, ?)"
        self._write(change, _ASKED + currency, msgspec.json.encode(payments))

    def names(self) -> dict[str, str]:
        """By id, the oldest first. The name of somebody who has been forgotten is empty."""
        return dict(self._db.execute("SELECT id, name FROM people ORDER BY rowid"))

    def repayments(self, skip: int, most: int) -> list[Repayment]:
        """The latest first."""
        query = "SELECT * FROM repayments ORDER BY number DESC LIMIT ? OFFSET ?"
        return [Repayment(*row) for row in self._db.execute(query, (most, skip))]

    def repayment(self, number: int) -> Repayment | None:
        row = self._db.execute("SELECT * FROM repayments WHERE number = ?", (number,)).fetchone()
        return Repayment(*row) if row else None

    def nights(self, skip: int, most: int) -> list[CountedNight]:
        """The nights that are on the tab or have been left off it, the latest first."""
        query = """SELECT night, ended, title, left_off_by FROM tab_nights CROSS JOIN past
            USING (night) ORDER BY tab_nights.rowid DESC LIMIT ? OFFSET ?"""
        return [CountedNight(*row) for row in self._db.execute(query, (most, skip))]

    def has_repayments(self) -> bool:
        query = "SELECT 1 FROM repayments WHERE undone_by IS NULL"
        return self._db.execute(query).fetchone() is not None

    def has_night_besides(self, night: str) -> bool:
        query = "SELECT 1 FROM tab_nights WHERE night != ? AND left_off_by IS NULL"
        return self._db.execute(query, (night,)).fetchone() is not None

    def is_left_off(self, night: str) -> bool:
        query = "SELECT 1 FROM tab_nights WHERE night = ? AND left_off_by IS NOT NULL"
        return self._db.execute(query, (night,)).fetchone() is not None

    def has_night(self, night: str) -> bool:
        query = "SELECT 1 FROM tab_nights WHERE night = ?"
        return self._db.execute(query, (night,)).fetchone() is not None

    def add_night(self, night: str) -> None:
        self._write("INSERT OR IGNORE INTO tab_nights VALUES (?, NULL)", night)

    def leave_off(self, night: str, by: str | None) -> None:
        """With None, it is put back."""
        self._write("UPDATE tab_nights SET left_off_by = ? WHERE night = ?", by, night)

    def add_repayment(self, paid: Repayment) -> None:
        self._write("INSERT INTO repayments VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *paid)

    def undo_repayment(self, number: int, by: str) -> None:
        self._write("UPDATE repayments SET undone_by = ? WHERE number = ?", by, number)
