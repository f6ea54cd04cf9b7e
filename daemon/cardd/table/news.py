"""What has happened at a table, and has yet to reach its viewers.

Events gather here until the table publishes an update. An update is not sent until it is saved, so
its news is remembered until then. If saving fails, the news is held back, and told once it works.
"""

from typing import Final

from cardd.games.game import Told
from cardd.table.attendance import Presence
from cardd.table.effects import Acted, News
from cardproto.events import TABLE_EVENTS

#: The most updates whose news is held back while the disk is in trouble.
MAX_HELD: Final = 200


class NewsQueue:
    def __init__(self) -> None:
        #: What the next update will tell. None while no update is called for.
        self.next: News | None = None
        #: The news of updates that are not yet saved, each with who was at the table for it.
        self._unsaved: list[tuple[News, Presence]] = []
        self._held: list[tuple[News, Presence]] = []

    def add(self, told: list[Told], acted: Acted | None = None) -> None:
        """Calls for an update, even if there is nothing to tell."""
        before = self.next
        self.next = News(before.told + told, acted or before.acted) if before else News(told, acted)

    def take_back(self) -> None:
        self.next = None

    def forget_game(self) -> None:
        """Drops a game's untold events, which would make no sense beside the view of the next."""

        def of_table(news: News) -> News:
            return News([t for t in news.told if isinstance(t.event, TABLE_EVENTS)], news.acted)

        self.next = self.next and of_table(self.next)
        self._unsaved = [(of_table(news), presence) for news, presence in self._unsaved]
        self._held = [(of_table(news), presence) for news, presence in self._held]

    def take(self, presence: Presence, *, can_save: bool) -> News:
        """The news for the update that is going out. While nothing can be saved, it has none."""
        news, self.next = self.next or News([]), None
        if can_save:
            self._unsaved.append((news, presence))
            return news
        if (news.told or news.acted) and len(self._held) < MAX_HELD:
            self._held.append((news, presence))
        return News([])

    def mark_saved(self) -> None:
        self._unsaved.clear()

    def hold_unsaved(self) -> None:
        self._held, self._unsaved = self._unsaved + self._held, []

    def take_held(self, presence: Presence) -> list[News]:
        """An event for one seat's eyes is left out if somebody else has that seat by now."""

        def keys(of: Presence) -> dict[object, str | None]:
            return {seat: holder.key for seat, holder in of.people.items()}

        held, self._held, now = self._held, [], keys(presence)
        return [
            News([t for t in told if now.get(t.audience) == keys(then).get(t.audience)], acted)
            for (told, acted), then in held
        ]
