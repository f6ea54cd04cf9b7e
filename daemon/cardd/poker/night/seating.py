"""Who sits where in a tournament: the draw, and balancing and breaking its tables."""

from collections.abc import Sequence
from typing import Final

from msgspec import Struct

from cardd.games.chance import Chance, SeededChance
from cardd.poker.rules.positions import from_left_of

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
    #: The luck of the next draw for a seat. It is saved, so that a restart changes no draw.
    seed: int = 0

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

    def seat_at_random(self, player: int) -> int:
        """Draws among the free seats of the smallest tables, and returns the table.

        It is for a late entry or a player from a broken table (Poker TDA, 8A and 10B).
        """
        if min(self._sizes) == self.seats:
            self._open()
        fewest = min(self._sizes)
        smallest = [number for number in self.tables if self._size(number) == fewest]
        free = [(number, seat) for number in smallest for seat in self._free_seats(number)]
        number, seat = self._chance().pick(free)
        self.tables[number].players[seat] = player
        return number

    def seat_again(self, player: int, last: tuple[int, int] | None) -> int:
        """After a rebuy, a player keeps their last table and seat, if that is still free."""
        if last:
            number, seat = last
            if number in self.tables and seat in self._free_seats(number):
                self.tables[number].players[seat] = player
                return number
        return self.seat_at_random(player)

    def even_out(self, number: int) -> list[tuple[int, int]]:
        """What a table gives up before its next hand. Returns each player moved, and whither."""
        table, moves = self.tables[number], []
        if self._spare_table:
            if number != FIRST:
                del self.tables[number]
                players = self._chance().shuffled(sorted(table.players.values()))
                moves = [(player, self.seat_at_random(player)) for player in players]
            return moves
        while max(sizes := self._sizes) == len(table.players) >= min(sizes) + 2:
            player = table.players.pop(from_left_of(table.big, table.players)[0])
            moves.append((player, self._seat_in_worst_position(player)))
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

    def _seat_in_worst_position(self, player: int) -> int:
        """Whoever is moved for balance was due the big blind, so sits where it comes soonest."""
        number = min(self.tables, key=self._size)
        table = self.tables[number]
        table.players[from_left_of(table.big, self._free_seats(number))[0]] = player
        return number

    def _chance(self) -> Chance:
        chance = SeededChance(self.seed)
        self.seed = chance.below(2**53)
        return chance

    def _free_seats(self, number: int) -> list[int]:
        return [seat for seat in range(self.seats) if seat not in self.tables[number].players]

    def _size(self, number: int) -> int:
        return len(self.tables[number].players)

    def _open(self) -> int:
        self.tables[self.opened] = Places()
        self.opened += 1
        return self.opened - 1
