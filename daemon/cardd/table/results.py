"""What is kept of finished rounds: records, counters, careers and high scores.

All of it goes to whoever was dealt the round, even if the seat has changed hands since.
"""

from typing import Final

from msgspec.structs import replace

from cardd.games.game import AnyGame, Result
from cardd.store.database import Store
from cardd.store.history import Round, add_up
from cardd.table.saved import Holder, Holders, SavedTable, Tally, account, people_in

CHART_ROWS: Final = 200
#: A lineage that no device has.
_NOBODY: Final = "nobody"

Chart = tuple[tuple[int, tuple[int, ...]], ...]


class Results:
    def __init__(self, store: Store, table: str, saved: SavedTable) -> None:
        self._store = store
        self._table = table
        self._game = saved.game
        self.staged = saved.staged
        self.game_number = saved.game_number
        self.first_round = saved.first_round
        self.dealt = saved.dealt
        self.tallies = saved.tallies
        self.ranked = saved.ranked
        #: The last chart made, with the numbers of its first and last rounds.
        self._chart: tuple[tuple[int, int], Chart] | None = None

    def clear(self, next_round: int, *, seeded: bool = False) -> None:
        self.first_round, self.dealt, self.tallies, self.ranked = next_round, (), {}, frozenset()
        self.staged = self.staged or seeded

    def start(self, number: int, holders: Holders) -> None:
        """A game begins with that round."""
        self.clear(number)
        self.game_number += 1
        people = (seat for seat, holder in enumerate(holders) if holder and holder.kind == "person")
        self.ranked = frozenset(() if self.staged else people)

    def deal(self, holders: Holders) -> None:
        # A guest who has gone can never come back for their counters.
        here = {holder.key for holder in holders if holder}
        gone = {each.key for each in self.dealt if each and each.guest and each.key not in here}
        self.tallies = {key: tally for key, tally in self.tallies.items() if key not in gone}
        self.dealt = people_in(holders)

    def reseat(self, seat: int, holders: Holders, game: AnyGame) -> None:
        """A seat has changed hands. A computer that takes it starts with no counters."""
        self.unrank(seat)
        if game.stage == "playing" and self.dealt and (was := self.dealt[seat]) and was.saw is None:
            left = replace(was, saw=game.secrets(seat))
            self.dealt = (*self.dealt[:seat], left, *self.dealt[seat + 1 :])
        if (holder := holders[seat]) and not holder.key:
            self.tallies = {**self.tallies, account(seat, holder): {}}

    def rekey(self, old: str, new: str) -> None:
        """The round's cards stay with the lineage that was dealt them."""
        self.dealt = tuple(
            replace(each, key=new, lineage=each.lineage or old)
            if each and each.key == old
            else each
            for each in self.dealt
        )
        if old in self.tallies:
            tallies = dict(self.tallies)
            tallies[new] = add_up(tallies.get(new, {}), tallies.pop(old))
            self.tallies = tallies

    def void(self) -> None:
        """The round before is on show again, and a newer lineage may not have been dealt it."""
        self.dealt = tuple(
            replace(each, lineage=_NOBODY) if each and each.lineage else each for each in self.dealt
        )

    def unrank(self, seat: int) -> None:
        self.ranked -= {seat}

    def rewrite(self, result: Result, number: int, ended: int) -> None:
        """Stores the round's record, without adding to any counter. It may be done again."""
        names = tuple(person.name if person else "" for person in self.dealt)
        keys = tuple(person.key if person else None for person in self.dealt)
        saw = {n: each.saw for n, each in enumerate(self.dealt) if each and each.saw is not None}
        lineages = {n: each.lineage for n, each in enumerate(self.dealt) if each and each.lineage}
        played = Round(number, self.game_number, ended, names, keys, result, saw, lineages)
        self._store.add_round(self._table, self._game, played)

    def keep(self, result: Result, number: int, ended: int) -> None:
        self.rewrite(result, number, ended)
        store, dealt, tallies = self._store, self.dealt, dict(self.tallies)
        for seat, (person, tally) in enumerate(zip(dealt, result.tallies, strict=False)):
            if person and tally:
                own = account(seat, person)
                tallies[own] = add_up(tallies.get(own, {}), tally)
                if person.key and not person.guest and not self.staged:
                    store.add_to_career(person.key, self._game, tally)
        self.tallies = tallies
        for score in result.scores:
            if score.seat in self.ranked and (person := dealt[score.seat]):
                origin = self._origin(score.seat)
                store.scores.add(self._game, score, person.name, ended, origin, person.key)

    def crown(self, seat: int, holder: Holder) -> None:
        """For a game that has been ended from outside its rules."""
        own, won = account(seat, holder), {"championships": 1}
        self.tallies = {**self.tallies, own: add_up(self.tallies.get(own, {}), won)}
        if holder.key and not holder.guest and not self.staged:
            self._store.add_to_career(holder.key, self._game, won)

    def origin(self, key: str) -> str | None:
        """The id of any high score that the person has from this game, to mark it as new."""
        seats = [seat for seat, person in enumerate(self.dealt) if person and person.key == key]
        return self._origin(seats[0]) if seats else None

    def by_seat(self, holders: Holders) -> tuple[Tally, ...]:
        return tuple(
            self.tallies.get(account(seat, holder), {}) if holder else {}
            for seat, holder in enumerate(holders)
        )

    def chart(self, last: int) -> Chart:
        first = self.first_round
        if not self._chart or self._chart[0] != (first, last):
            numbers = range(last, first - 1, -max(1, (last - first) // CHART_ROWS + 1))
            rounds = self._store.rounds_among(self._table, numbers)
            rows = tuple((each.round - first + 1, each.result.standings) for each in rounds)
            self._chart = (first, last), rows
        return self._chart[1]

    def _origin(self, seat: int) -> str:
        return f"{self._table}/{self.game_number}/{seat}"
