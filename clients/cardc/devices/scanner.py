"""One switch for everything: a light steps through what is on offer, and the switch takes it."""

from typing import Annotated, Final

from msgspec import Meta, structs

from cardc.devices.device import Stop
from cardc.devices.reading import AT_REST, Reading
from cardc.devices.relay import Relay
from cardc.devices.shortcuts import TALK

#: A press so soon after another, or after the stops have changed, was not meant for this stop.
SLIP_MS: Final = 300
#: After any other key it stands aside for this long, so that a helper can work the screen.
ASIDE_MS: Final = 5000
_LOOK_MS: Final = 50


class Scanner(Relay):
    summary = "One switch, on button 1, works everything"

    class Options(Relay.Options, frozen=True, kw_only=True):
        every_ms: Annotated[
            int,
            Meta(ge=200, le=8200, title="Beat, in ms", description="How long each stop is lit."),
        ] = 1200
        laps: Annotated[
            int, Meta(ge=1, le=20, description="After so many with no press, it waits for one.")
        ] = 4
        click: Annotated[
            bool, Meta(title="A click is the switch", description="For a switch that is a mouse.")
        ] = False

    options: Options

    def open(self) -> None:
        #: The stop that the switch would take. None while it rests or stands aside.
        self.lit: Stop | None = None
        self._stops: tuple[Stop, ...] = ()
        #: The keys of the groups that have been entered, and then of the stop that is lit.
        self._path: list[str] = []
        self._shown: list[str] = []
        self._before = AT_REST
        self._now_ms = self._due_ms = self._look_ms = self._slip_ms = self._aside_ms = 0
        self._laps = 0
        self._withheld = False

    def watched(self, reading: Reading) -> None:
        before, self._before = self._before, reading.lasting
        pressed = self._is_down(reading) and not self._is_down(before)
        if self._by_other_hands(before, reading):
            self._aside_ms = self._now_ms + ASIDE_MS
        if pressed and self._now_ms >= self._aside_ms:
            self._look()
            self._withheld = bool(self._stops)
        self._withheld &= self._is_down(reading)
        self.pass_on(self._without_switch(reading) if self._withheld else reading)
        if pressed and self._withheld and self._now_ms >= self._slip_ms:
            self._switch()

    def poll(self, now_ms: int) -> None:
        self._now_ms = now_ms
        if now_ms < self._aside_ms:
            self._stops, self._path = (), []
        elif now_ms >= self._look_ms:
            self._look()
        if self.rig.speaking:
            self._due_ms = max(self._due_ms, now_ms + self.options.every_ms // 2)
        elif self._path and now_ms >= self._due_ms:
            self._step()
        self.lit = self._stop()
        if self.lit and self._shown != self._path and not self.rig.speaking:
            self._shown = self._path.copy()
            self.add(choice=self.lit.show)
        resting = self._stops and not self.lit
        self.status = self.lit.label if self.lit else "Press the switch to scan" if resting else ""

    def _is_down(self, reading: Reading) -> bool:
        return self._without_switch(reading) != reading

    def _without_switch(self, reading: Reading) -> Reading:
        """Where text is being typed, the usual keys of button 1 come as a space and as Enter."""
        return structs.replace(
            reading,
            button1=0 if reading.digital("button1") else reading.button1,
            click=reading.click and not self.options.click,
            shortcuts=tuple(name for name in reading.shortcuts if name != "enter"),
            text="" if reading.text == " " else reading.text,
        )

    def _by_other_hands(self, before: Reading, reading: Reading) -> bool:
        rest = self._without_switch(reading)
        return bool(rest.text or rest.said or rest.click or {*rest.held} - {*before.held, TALK})

    def _look(self) -> None:
        """New offers start the scan again, unless the player is on the way to something else."""
        self._look_ms = self._now_ms + _LOOK_MS
        before, self._stops = self._stops, self.rig.stops(self.player)
        changed = [stop.key for stop in before] != [stop.key for stop in self._stops]
        busy = len(self._path) > 1 and any(s.lasts and s.key == self._path[0] for s in self._stops)
        if (changed and not busy) or (self._path and not self._stop()):
            self._laps, self._shown = 0, []
            self._begin([])

    def _row(self) -> tuple[Stop, ...]:
        row = self._stops
        for key in self._path[:-1]:
            row = next((stop.within for stop in row if stop.key == key), ())
        return row

    def _stop(self) -> Stop | None:
        return next((stop for stop in self._row() if [stop.key] == self._path[-1:]), None)

    def _begin(self, groups: list[str]) -> None:
        self._path = [*groups, ""]
        self._path = [*groups, row[0].key] if (row := self._row()) else []
        self._dwell()

    def _dwell(self) -> None:
        """The first stop is lit for longer, as the eye has yet to find it."""
        self._due_ms = self._now_ms + self.options.every_ms * 3 // 2
        self._slip_ms = self._now_ms + min(SLIP_MS, self.options.every_ms // 2)

    def _step(self) -> None:
        keys = [stop.key for stop in self._row()]
        if later := keys[keys.index(self._path[-1]) + 1 :]:
            self._path[-1], self._due_ms = later[0], self._now_ms + self.options.every_ms
            return
        if len(self._path) == 1:
            self._laps += 1
        self._begin([])
        if self._laps >= self.options.laps:
            self._path = []

    def _switch(self) -> None:
        stop, self._laps = self._stop(), 0
        if stop is None:
            self._begin([])
        elif stop.within:
            self._begin(self._path)
        else:
            self.add(choice=stop.take)
            if self.rig.typing:
                self._begin([])
            else:
                self._dwell()
