"""The finished hands of one night, over all its tables, in the order in which they were played."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from cardd.store.database import Store
from cardd.store.history import Dealt


class HandList:
    """It reads each hand from the store once, so a question costs no more late in a long night."""

    def __init__(self, store: Store, home: str, game_number: int, first_round: int) -> None:
        """The night's hands at its first table, `home`, are those from `first_round` on whose
        game has that number or a later one. Any other table is the night's alone."""
        self._store, self._home = store, home
        self.begins = game_number, first_round
        #: By table, the number of the last round that has been read.
        self._read = {home: first_round - 1}
        self._by_table: dict[str, list[Dealt]] = defaultdict(list)
        self._in_order: list[Dealt] = []
        self._by_key: dict[str, list[Dealt]] = defaultdict(list)

    def catch_up(self, tables: Iterable[str]) -> None:
        game_number, _ = self.begins
        self._read = dict.fromkeys(tables, 0) | self._read
        for hand in self._store.rounds_since(self._read):
            self._read[hand.table] = hand.round
            # A hand that cannot be read has no game's number, and keeps its place.
            if hand.table == self._home and 0 < hand.game_number < game_number:
                continue
            self._in_order.append(hand)
            self._by_table[hand.table].append(hand)
            for key in filter(None, hand.keys):
                self._by_key[key].append(hand)

    def at_table(self, table: str) -> list[Dealt]:
        return self._by_table.get(table, [])

    def dealt_to(self, keys: Sequence[str]) -> list[Dealt]:
        """A person has several keys if others have been merged into them."""
        if len(keys) == 1:
            return self._by_key.get(keys[0], [])
        return [hand for hand in self._in_order if any(key in hand.keys for key in keys)]
