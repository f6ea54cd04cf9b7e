"""People as they are stored, and how the identities of an earlier format become people.

A person's id is the key under which their seats, rounds, careers and placings are stored. It is
opaque, though it usually equals the identity of their first device. A `Person` is stored as JSON,
so its field names must stay as they are.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from typing import Final

import msgspec
from msgspec import Struct

from cardd.store.writing import Write
from cardproto.text import NO_NAME, numbered

#: The first format of the database that has people.
SINCE_FORMAT: Final = 4
PUT: Final = """INSERT INTO people VALUES (?, ?, ?)
    ON CONFLICT (id) DO UPDATE SET name = excluded.name, record = excluded.record"""

_DAMAGE: Final = (msgspec.DecodeError, TypeError, UnicodeDecodeError)


class Lineage(Struct, frozen=True, omit_defaults=True):
    """Devices that are known to be in one human's hands, because a PIN or a code joined them.

    Hidden cards are dealt to a lineage. Somebody else's word begins a new one.
    """

    id: str
    #: It is 0 for a person's first lineage, and higher for each later vouching.
    rank: int = 0
    vouched_by: str = ""


class Device(Struct, omit_defaults=True):
    lineage: Lineage
    #: Whether it is known to be a browser, whose token may be lost. Otherwise it holds a key.
    browser: bool = False
    #: The name in its last hello. Only a different one renames its person.
    said: str = ""
    #: The rank of the latest vouching of which it has been told.
    told_rank: int = 0
    #: Until when it has been left as the TV, in Unix seconds.
    tv_until_s: float = 0


class Pin(Struct, frozen=True):
    hashed: str
    #: That of the device that set it. Whoever types it joins the same lineage.
    lineage: Lineage


class Person(Struct, omit_defaults=True):
    id: str
    #: It is empty once they have been forgotten. The record stays, so that no id is used twice.
    name: str
    face: str = ""
    bot: bool = False
    owner: bool = False
    #: By identity: a key's fingerprint, or the hash of a token.
    devices: dict[str, Device] = {}
    #: The ids of the people who have been merged into this one.
    absorbed: list[str] = []
    #: The rank of their latest vouching.
    vouchings: int = 0
    #: The PIN of the oldest lineage that has chosen one, and those of newer lineages, in order.
    pin: Pin | None = None
    later_pins: list[Pin] = []
    pin_offered: bool = False
    #: Guesses at the PIN since it was last right, and when the next may come, in running time.
    wrong_pins: int = 0
    next_guess_s: float = 0

    @property
    def pins(self) -> list[Pin]:
        return [self.pin, *self.later_pins] if self.pin else []

    def keep_pins(self, pins: list[Pin]) -> None:
        self.pin, self.later_pins = pins[0] if pins else None, pins[1:]


class _Seated(Struct):
    """What an old record says of somebody. A saved seat says all of it."""

    name: str
    kind: str = "person"
    key: str | None = None
    guest: bool = False
    face: str = ""
    browser: bool = False


class _Table(Struct):
    seats: list[_Seated | None]


class _Round(Struct):
    names: list[str]
    keys: list[str | None]


def row_of(person: Person) -> tuple[str, str, bytes]:
    return person.id, person.name, msgspec.json.encode(person)


def read_all(db: sqlite3.Connection) -> Iterator[Person]:
    """Somebody whose record is damaged keeps their name and past, and can be vouched for."""
    for id, name, record in db.execute("SELECT id, name, record FROM people ORDER BY rowid"):
        try:
            yield msgspec.json.decode(record, type=Person)
        except _DAMAGE:
            yield Person(id, name)


def present_names(db: sqlite3.Connection) -> dict[str, str]:
    """By each id under which somebody has played, their name. The forgotten are left out."""
    known = (person for person in read_all(db) if person.name)
    return {id: person.name for person in known for id in (person.id, *person.absorbed)}


class PeopleBook:
    def __init__(self, db: sqlite3.Connection, write: Write) -> None:
        self._db, self._write = db, write

    def all(self) -> list[Person]:
        return list(read_all(self._db))

    def present_names(self) -> dict[str, str]:
        return present_names(self._db)

    def put(self, person: Person) -> None:
        self._write(PUT, *row_of(person))

    def merge(self, id: str, into: str) -> None:
        """Adds one person's careers, placings and tab to another's, and deletes the first."""
        careers = """INSERT INTO careers SELECT ?2, game, tally FROM careers WHERE identity = ?1
            ON CONFLICT (identity, game) DO UPDATE SET tally = add_up(tally, excluded.tally)"""
        placings = """INSERT INTO placings
            SELECT ?2, night, name, net, place, ended FROM placings WHERE identity = ?1
            ON CONFLICT (identity, night)
            DO UPDATE SET net = net + excluded.net, place = min(place, excluded.place)"""
        winnings = """INSERT INTO winnings
            SELECT ?2, currency, night, money, played, ranked FROM winnings WHERE account = ?1
            ON CONFLICT (account, currency, night) DO UPDATE SET money = money + excluded.money"""
        self._write(careers, id, into)
        self._write(placings, id, into)
        self._write(winnings, id, into)
        self._write("DELETE FROM winnings WHERE account = ?", id)
        self._write("UPDATE repayments SET payer = ?2 WHERE payer = ?1", id, into)
        self._write("UPDATE repayments SET payee = ?2 WHERE payee = ?1", id, into)
        self._write("UPDATE scores SET person = ?2 WHERE person = ?1", id, into)
        self._write("UPDATE past SET person = ?2 WHERE person = ?1", id, into)
        self.drop_results(id)
        self._write("DELETE FROM people WHERE id = ?", id)

    def drop_results(self, id: str) -> None:
        self._write("DELETE FROM careers WHERE identity = ?", id)
        self._write("DELETE FROM placings WHERE identity = ?", id)


def from_identities(db: sqlite3.Connection) -> list[Person]:
    """One person for each identity that a database from before people knows.

    Each has their latest name. Of two with one name, whoever played last keeps it as it is.
    """
    latest: dict[str, _Seated] = {}
    for seated in _sightings(db):
        if seated.key and not seated.guest:
            latest.pop(seated.key, None)
            latest[seated.key] = seated
    people: dict[str, Person] = {}
    for key, seated in reversed(latest.items()):
        name = numbered(seated.name or NO_NAME, people.__contains__)
        devices = {key: Device(Lineage(key), seated.browser, seated.name)}
        people[name.casefold()] = Person(
            key, name, seated.face, bot=seated.kind == "bot", devices=devices
        )
    return list(people.values())


def _sightings(db: sqlite3.Connection) -> Iterator[_Seated]:
    """Everybody who has left a trace, from the oldest kind of trace to the newest."""
    for (key,) in db.execute("SELECT identity FROM careers"):
        yield _Seated(NO_NAME, key=key)
    if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'placings'").fetchone():
        for key, name in db.execute("SELECT identity, name FROM placings ORDER BY ended"):
            yield _Seated(name, key=key)
    for (record,) in db.execute("SELECT record FROM rounds ORDER BY rowid"):
        with suppress(*_DAMAGE):
            played = msgspec.json.decode(record, type=_Round)
            for name, key in zip(played.names, played.keys, strict=False):
                yield _Seated(name, key=key, guest=bool(key and key.startswith("guest-")))
    for (record,) in db.execute("SELECT sheet FROM tables ORDER BY rowid"):
        with suppress(*_DAMAGE):
            yield from filter(None, msgspec.json.decode(record, type=_Table).seats)
