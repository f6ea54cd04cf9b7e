"""A computer player's thumbs: it taps the directions and buttons that the table's pilot names."""

from typing import Annotated

from msgspec import Meta

from cardc.devices.device import Device
from cardc.devices.keyboard import pressing


class Autopilot(Device):
    summary = "The computer works the screen, following advice"

    class Options(Device.Options, frozen=True, kw_only=True):
        tap_ms: Annotated[
            int,
            Meta(ge=0, le=2000, description="The least time between taps. 0 follows the pace."),
        ] = 0

    options: Options

    def open(self) -> None:
        self._due_ms = 0

    def poll(self, now_ms: int) -> None:
        if self.rig.pilot is None or now_ms < self._due_ms:
            return
        if control := self.rig.pilot(self.player, now_ms):
            self.report(pressing([control], self.options.threshold))
            self.report(pressing([], self.options.threshold))
            self._due_ms = now_ms + self.options.tap_ms
