"""The clock that a player's move must beat, in sentences: how long there is, and a warning."""

from typing import Final, NamedTuple

from cardscene import scene_kind
from cardscene.words import AnyUpdate, counted

#: How long before the end of a turn the warning comes. A short turn is warned of halfway.
TURN_WARNING_MS: Final = 15_000
#: The same, for a game that must be finished within a time limit.
GAME_WARNING_MS: Final = 60_000


class Deadline(NamedTuple):
    """Both times are on the table's play clock."""

    due_ms: int
    warn_ms: int
    #: What must be done by then: "move" or "finish".
    deed: str

    def warning(self, clock_ms: int) -> str:
        return f"{_seconds(self.due_ms - clock_ms)} left to {self.deed}."


def deadline(update: AnyUpdate) -> Deadline | None:
    """The one that this viewer is playing against just now, if there is one."""
    if update.phase != "playing" or not update.legal:
        return None
    if (due_ms := scene_kind(update.game).words.finish_by_ms(update)) is not None:
        return Deadline(due_ms, due_ms - GAME_WARNING_MS, "finish")
    if update.due_ms is None:
        return None
    lead_ms = min(TURN_WARNING_MS, (update.due_ms - update.clock_ms) // 2)
    return Deadline(update.due_ms, update.due_ms - lead_ms, "move")


def announcement(update: AnyUpdate, before: AnyUpdate | None) -> str:
    """How long the turn lasts, when its clock has just started, changed or gone on again."""
    now, was = deadline(update), deadline(before) if before else None
    if now is None or now.deed != "move" or (was and was.due_ms == now.due_ms):
        return ""
    return f"You have {_seconds(now.due_ms - update.clock_ms)} to move."


def _seconds(ms: int) -> str:
    return counted(max(1, round(ms / 1000)), "second")
