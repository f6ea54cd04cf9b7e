"""The tape device: it passes on the port that it watches, or plays recorded input in its place."""

from collections import deque
from collections.abc import Iterable
from math import dist
from typing import Annotated, Final, Literal

from msgspec import Meta

from cardc.devices.device import Device, Point
from cardc.devices.reading import AT_REST, Reading
from cardc.devices.shortcuts import COMMON, TALK

_NOT_PLAY: Final = frozenset(shortcut.name for shortcut in COMMON)
#: The common shortcuts that are a player's own doing at the table. The rest work the window.
_MOVING: Final = frozenset({"next", "previous", "page_up", "page_down", "ready", TALK})
#: A hand that rests on a mouse stirs it a little. In logical units, this far is a movement.
_NUDGE: Final = 40


def is_game_key(shortcut: str) -> bool:
    return shortcut not in _NOT_PLAY


def overplays(before: Reading, now: Reading) -> bool:
    """Whether the player has just pushed a direction, pressed, clicked or given a command."""
    pressed = {*now.held} - {*before.held}
    return (
        any(is_game_key(name) or name in _MOVING for name in pressed)
        or (now.click and not before.click)
        or bool(now.said or now.choice)
    )


class TapeDevice(Device):
    summary = "Watches another port, records it and plays it back"

    class Options(Device.Options, frozen=True, kw_only=True):
        watch: Annotated[
            int, Meta(ge=0, le=10, description="The port that it watches, or 0 for none.")
        ] = 0
        file: Annotated[str, Meta(description="A name among your recordings, or a path.")] = ""
        start: Annotated[
            Literal["stopped", "record", "play"],
            Meta(description="What it does with the file when a game begins."),
        ] = "stopped"
        stop_on_overplay: Annotated[
            bool, Meta(description="Any movement of your own stops the tape.")
        ] = True

    options: Options

    def open(self) -> None:
        self.stop_on_overplay = self.options.stop_on_overplay
        #: The latest reading of the player's own devices, and the latest of the watched port.
        self._own = self._live = AT_REST
        #: Where the player's pointer lay when the tape began, or went on after a pause.
        self._pointer_rest: Point | None = None
        #: Until its first poll, the other devices are only telling how they stand at the start.
        self._settled = False
        self._cues: deque[tuple[int, Reading]] = deque()
        #: While a menu covers the table, the tape waits and the player has the controls.
        self.paused = False
        self._played_ms = 0
        self._polled_ms: int | None = None

    @property
    def playing(self) -> bool:
        return bool(self._cues)

    def play(self, cues: Iterable[tuple[int, Reading]]) -> None:
        """Plays readings, each so many milliseconds after the next poll."""
        self._cues = deque(cues)
        self._played_ms, self._polled_ms = 0, None
        self._pointer_rest = self._own.pointer

    def stop(self) -> None:
        self._cues.clear()
        self.report(AT_REST)

    def report(self, reading: Reading) -> None:
        """What it passes on keeps the threshold of the device that it came from."""
        self.reports.append(reading)

    def touched(self, reading: Reading) -> None:
        """Called with the player's own input, before a voice or a scanner has seen it.

        They keep their key to themselves, and a scanner moves the focus with nobody there, so
        what comes out of them does not show whether the player has moved.
        """
        before, self._own = self._own, reading
        if self.paused or self._pointer_rest is None:
            self._pointer_rest = reading.pointer
        if self.paused or not (self._settled and self.playing and self.stop_on_overplay):
            return
        pointer, rest = reading.pointer, self._pointer_rest
        if overplays(before, reading) or (pointer and rest and dist(pointer, rest) > _NUDGE):
            self.stop()
            self.rig.messages.append("The tape has stopped. You have the controls.")

    def watched(self, reading: Reading) -> None:
        before, self._live = self._live, reading
        if self.paused or not self.playing:
            self.report(reading)
        elif reading.shortcuts != before.shortcuts:
            # The menu and the deck must stay within reach.
            self.report(Reading(shortcuts=tuple(filter(_NOT_PLAY.__contains__, reading.shortcuts))))

    def poll(self, now_ms: int) -> None:
        self._settled = True
        if self.paused or not self._cues:
            self._polled_ms = None
            return
        if self._polled_ms is not None:
            self._played_ms += now_ms - self._polled_ms
        self._polled_ms = now_ms
        while self._cues and self._cues[0][0] <= self._played_ms:
            self.report(self._cues.popleft()[1])
        if not self._cues:
            self.stop()
            self.rig.messages.append("The tape has ended.")
