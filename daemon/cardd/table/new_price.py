"""Remembers who sat down before the buy-in was set or changed, and has not been ready since.

They agreed to another price, so the host is asked before a start that would buy them in.
"""

from collections.abc import Collection

from cardd.games.game import AnyGame
from cardd.table.attendance import Presence
from cardproto.settings import Settings


class NewPrice:
    def __init__(self) -> None:
        #: The keys of those who have not agreed.
        self.unagreed: frozenset[str | None] = frozenset()
        self._settings: Settings | None = None

    def follow(self, game: AnyGame, presence: Presence, ready: Collection[int]) -> None:
        before, self._settings = self._settings, game.settings
        if game.under_way:
            self.unagreed = frozenset()
            return
        if before and game.settings.price not in ("", before.price):
            self.unagreed = frozenset(holder.key for holder in presence.people.values())
        self.unagreed &= {each.key for seat, each in presence.people.items() if seat not in ready}
