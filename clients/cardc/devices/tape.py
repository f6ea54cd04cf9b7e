"""The tape device: it passes on the port that it watches, or plays recorded input in its place."""

from collections import deque
from collections.abc import Iterable
from typing import Annotated, Final, Literal

from msgspec import Meta

from cardc.devices.device import Device
from cardc.devices.reading import AT_REST, Reading
from cardc.devices.shortcuts import COMMON

_NOT_PLAY: Final = frozenset(shortcut.name for shortcut in COMMON)


def is_game_key(shortcut: str) -> bool:
    return shortcut not in _NOT_PLAY


def overplays(before: Reading, now: Reading) -> bool:
    """Whether the player has just pressed button 1, clicked, spoken or used a game's key."""
    return (
        now.digital("button1") > before.digital("button1")
        or now.click > before.click
        or bool(now.said or (now.choice and now.choice.do in ("press", "take")))
        or bool(set(now.shortcuts) - set(before.shortcuts) - _NOT_PLAY)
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
            bool, Meta(description="Button 1, a click or a game key stops the tape.")
        ] = True

    options: Options

    def open(self) -> None:
        self.stop_on_overplay = self.options.stop_on_overplay
        self._live = AT_REST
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

    def stop(self) -> None:
        self._cues.clear()
        self.report(AT_REST)

    def report(self, reading: Reading) -> None:
        """What it passes on keeps the threshold of the device that it came from."""
        self.reports.append(reading)

    def watched(self, reading: Reading) -> None:
        before, self._live = self._live, reading
        if self.paused:
            self.report(reading)
            return
        if self.playing and self.stop_on_overplay and overplays(before, reading):
            self.stop()
            self.rig.messages.append("The tape has stopped. You have the controls.")
        if not self.playing:
            self.report(reading)
        elif reading.shortcuts != before.shortcuts:
            # The menu and the deck must stay within reach.
            self.report(Reading(shortcuts=tuple(filter(_NOT_PLAY.__contains__, reading.shortcuts))))

    def poll(self, now_ms: int) -> None:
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
