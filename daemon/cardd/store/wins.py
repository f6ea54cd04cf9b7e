"""Who has won how many games among friends, this evening and of all time.

Nothing is stored for this alone. The family games of all time are in people's careers. An evening
is read from the latest rounds, and from the placings of its nights of poker.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import takewhile
from typing import Final, NamedTuple

import msgspec

from cardd.store.club import DAWN_S, LEFT_OFF
from cardd.store.history import add_up, sound_rounds

#: A tally has this only if its game counts in the club.
_MARK: Final = b'"club_games"'
_CAREERS: Final = "SELECT game, identity, tally FROM careers WHERE instr(tally, ?)"
_LATEST_ROUNDS: Final = """SELECT ended, game, round,
    CASE WHEN game != 'poker' AND instr(record, ?) THEN record END
    FROM rounds ORDER BY rowid DESC"""
_PLACINGS: Final = f"""SELECT night, identity, place FROM placings
    WHERE ended >= ? AND night NOT IN ({LEFT_OFF})"""
_PERSON: Final = """SELECT id, name, coalesce(json_extract(CAST(record AS TEXT), '$.face'), '')
    FROM people WHERE id = coalesce(
        (SELECT id FROM people WHERE id = ?1),
        (SELECT people.id FROM people, json_each(CAST(record AS TEXT), '$.absorbed')
            WHERE value = ?1)
    ) AND name != ''"""

#: A game, a person's id, and their counters from it.
_Entry = tuple[str, str, dict[str, int]]


class GamesWon(NamedTuple):
    game: str
    person: str
    name: str
    face: str
    won: int
    played: int
    #: The people whom they finished ahead of, added up over their games.
    beaten: int


def evening_began(now: float) -> int:
    """The latest dawn. Both are in Unix seconds."""
    dawn = timedelta(seconds=DAWN_S)
    day = (datetime.fromtimestamp(now) - dawn).replace(hour=0, minute=0, second=0, microsecond=0)
    return int((day + dawn).timestamp())


class WinsBook:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def ever(self) -> list[GamesWon]:
        """Of the family games."""
        entries: list[_Entry] = []
        for game, key, stored in self._db.execute(_CAREERS, (_MARK,)):
            with suppress(msgspec.DecodeError):
                entries.append((game, key, msgspec.json.decode(stored, type=dict[str, int])))
        return self._added_up(entries)

    def since(self, moment: int) -> list[GamesWon]:
        """Of the family games and poker."""
        return self._added_up([*self._family_games(moment), *self._poker_nights(moment)])

    def _family_games(self, since: int) -> Iterator[_Entry]:
        cursor = self._db.execute(_LATEST_ROUNDS, (_MARK,))
        latest = [row for row in takewhile(lambda row: row[0] >= since, cursor) if row[-1]]
        cursor.close()
        for _, game, number, record in reversed(latest):
            for played in sound_rounds([(number, record)]):
                for key, tally in zip(played.keys, played.result.tallies, strict=False):
                    if key and "club_games" in tally:
                        yield game, key, tally

    def _poker_nights(self, since: int) -> Iterator[_Entry]:
        nights: dict[str, dict[str, int]] = {}
        for night, key, place in self._db.execute(_PLACINGS, (since,)):
            nights.setdefault(night, {})[key] = place
        for places in nights.values():
            for key, place in places.items():
                beaten = sum(other > place for other in places.values())
                tally = {"club_games": 1, "club_wins": int(place == 1), "club_beaten": beaten}
                yield "poker", key, tally

    def _added_up(self, entries: list[_Entry]) -> list[GamesWon]:
        """Each goes by who they are now. Guests and people who were forgotten are left out."""
        keys = {key for _, key, _ in entries}
        people = {key: self._db.execute(_PERSON, (key,)).fetchone() for key in keys}
        totals: dict[tuple[str, str, str, str], dict[str, int]] = {}
        for game, key, tally in entries:
            if people[key]:
                whose = (game, *people[key])
                totals[whose] = add_up(totals.get(whose, {}), tally)
        counters = ("club_wins", "club_games", "club_beaten")
        return [
            GamesWon(*whose, *(tally.get(name, 0) for name in counters))
            for whose, tally in totals.items()
        ]
