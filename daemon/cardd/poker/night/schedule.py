"""A tournament's clock: its levels and its breaks. Times are on the play clock."""

from typing import Final

from msgspec import Struct

from cardproto.games.poker_settings import Settings

#: At normal pace.
BREAK_MS: Final = 5 * 60_000


class Schedule(Struct):
    #: Counts from 0. A break belongs to the level that follows it.
    level: int = 0
    #: When the level began or, during a break, will begin.
    began_ms: int = 0
    resting: bool = False
    #: By table, the hands that it has finished in this level.
    hands: dict[int, int] = {}

    def count_hand(self, table: int) -> None:
        if not self.resting:
            self.hands[table] = self.hands.get(table, 0) + 1

    def hands_left(self, settings: Settings) -> int | None:
        """At the fastest table."""
        if not settings.rise_every or self.resting:
            return None
        return settings.rise_every - max(self.hands.values(), default=0)

    def due_ms(self, settings: Settings) -> int | None:
        if self.resting:
            return self.began_ms
        return None if settings.rise_every else self.began_ms + settings.level_minutes * 60_000

    def advance(self, settings: Settings, now_ms: int) -> bool:
        """Takes one step that is due, if any is."""
        due_ms, left = self.due_ms(settings), self.hands_left(settings)
        if (due_ms is None or now_ms < due_ms) and (left is None or left > 0):
            return False
        if self.resting:
            self.resting = False
            return True
        self.level, self.hands = self.level + 1, {}
        due = settings.break_every and not self.level % settings.break_every
        rest_ms = settings.paced(BREAK_MS) if due else 0
        self.began_ms, self.resting = (due_ms or now_ms) + rest_ms, rest_ms > 0
        return True

    def end_break(self, now_ms: int) -> None:
        if self.resting:
            self.began_ms = now_ms

    def begin_level(self, level: int, now_ms: int) -> None:
        """It has its whole length, and any break is over."""
        self.level, self.began_ms, self.resting, self.hands = level, now_ms, False, {}

    def retime(self, settings: Settings, now_ms: int) -> None:
        """A level that is already longer than the new length ends now, and the next is whole."""
        if not self.resting:
            self.began_ms = max(self.began_ms, now_ms - settings.level_minutes * 60_000)
