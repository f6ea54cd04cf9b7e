"""Who sits where in a tournament: the draw, and balancing and breaking its tables."""

from collections.abc import Sequence
from typing import Final

from msgspec import Struct

from cardd.games.poker.positions import from_left_of

#: The first table is never broken up, so it is also the final one.
FIRST: Final = 0
#: A table that is this many short of another waits for players.
_TOO_SHORT: Final = 3


class Places(Struct):
    #: By seat, an entrant's number.
    players: dict[int, int] = {}
    #: The seat of the latest big blind.
    big: int = -1


class Seating(Struct):
    seats: int
    #: By number. A number is never used again.
    tables: dict[int, Places] = {}
    opened: int = 0

    def draw(self, shuffled: Sequence[int]) -> None:
        count = -(-len(shuffled) // self.seats)
        for table in range(count):
            players = shuffled[table::count]
            spread = {n * self.seats // len(players): each for n, each in enumerate(players)}
            self.tables[self._open()].players = spread

    def where(self, player: int) -> tuple[int, int] | None:
        """The table and the seat."""
        for number, table in self.tables.items():
            for seat, other in table.players.items():
                if other == player:
                    return number, seat
        return None

    def add(self, player: int, wish: tuple[int, int] | None = None) -> int:
        """At the smallest table, in the seat that is soonest to pay the big blind."""
        if wish and wish[0] in self.tables and wish[1] not in self.tables[wish[0]].players:
            self.tables[wish[0]].players[wish[1]] = player
            return wish[0]
        number = min(self.tables, key=self._size)
        if self._size(number) == self.seats:
            number = self._open()
        table = self.tables[number]
        free = [seat for seat in range(self.seats) if seat not in table.players]
        table.players[from_left_of(table.big, free)[0]] = player
        return number

    def even_out(self, number: int) -> list[tuple[int, int]]:
        """What a table gives up before its next hand. Returns each player moved, and whither."""
        table, moves = self.tables[number], []
        if self._spare_table:
            if number != FIRST:
                del self.tables[number]
                order = from_left_of(table.big, table.players)
                moves = [(table.players[seat], self.add(table.players[seat])) for seat in order]
            return moves
        while max(sizes := self._sizes) == len(table.players) >= min(sizes) + 2:
            player = table.players.pop(from_left_of(table.big, table.players)[0])
            moves.append((player, self.add(player)))
        return moves

    def can_play(self, number: int) -> bool:
        size = self._size(number)
        return size > 1 and size + _TOO_SHORT > max(self._sizes)

    @property
    def _spare_table(self) -> bool:
        return len(self.tables) > 1 and sum(self._sizes) <= (len(self.tables) - 1) * self.seats

    @property
    def _sizes(self) -> list[int]:
        return [len(table.players) for table in self.tables.values()]

    def _size(self, number: int) -> int:
        return len(self.tables[number].players)

    def _open(self) -> int:
        self.tables[self.opened] = Places()
        self.opened += 1
        return self.opened - 1
