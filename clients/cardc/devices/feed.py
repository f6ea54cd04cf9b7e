"""One player's readings on their way to the screen: held keys repeat, and motion is thinned."""

from typing import Final

from msgspec import structs

from cardc.devices.reading import AT_REST, DIRECTIONS, Reading

REPEAT_AFTER_MS: Final = 400
REPEAT_EVERY_MS: Final = 90
#: A mouse can report a thousand times a second. A drag needs one a frame, and hovering, which is
#: most of a tape, half that.
DRAG_EVERY_MS: Final = 16
HOVER_EVERY_MS: Final = 32

_REPEATING = frozenset({*DIRECTIONS, "erase", "page_up", "page_down", "next", "previous"})


class Feed:
    def __init__(self, player: int, out: list[tuple[int, Reading]]) -> None:
        self._player = player
        self._out = out
        self._told = AT_REST
        self._motion: Reading | None = None
        self._motion_due_ms = 0
        self._repeating: str | None = None
        self._repeat_due_ms: int | None = None

    def take(self, reading: Reading) -> None:
        before = self._told
        held = reading.held
        if (held, reading.click, reading) == (before.held, before.click, reading.lasting):
            self._motion = reading
            return
        self._flush()
        self._tell(reading)
        fresh = [name for name in held if name not in before.held]
        if fresh or self._repeating not in held:
            self._repeating = next(filter(_REPEATING.__contains__, fresh), None)
            self._repeat_due_ms = None

    def tick(self, now_ms: int, repeat: bool) -> None:
        if self._motion and now_ms >= self._motion_due_ms:
            self._motion_due_ms = now_ms + (DRAG_EVERY_MS if self._motion.click else HOVER_EVERY_MS)
            self._flush()
        if self._repeating is None or not repeat:
            return
        if self._repeat_due_ms is None:
            self._repeat_due_ms = now_ms + REPEAT_AFTER_MS
        elif now_ms >= self._repeat_due_ms:
            self._repeat_due_ms = now_ms + REPEAT_EVERY_MS
            whole = self._told
            self._tell(_without(whole, self._repeating))
            self._tell(whole)

    def rest(self) -> None:
        self._motion = None
        if self._told.held or self._told.click:
            self.take(Reading(pointer=self._told.pointer))

    def _flush(self) -> None:
        if self._motion and self._motion != self._told:
            self._tell(self._motion)
        self._motion = None

    def _tell(self, reading: Reading) -> None:
        self._out.append((self._player, reading))
        self._told = reading.lasting


def _without(reading: Reading, name: str) -> Reading:
    if name in DIRECTIONS:
        return structs.replace(reading, **{name: 0})
    return structs.replace(reading, shortcuts=tuple(n for n in reading.shortcuts if n != name))
