"""A device that always points one way, or nowhere."""

from typing import Literal

from cardc.devices.device import Device
from cardc.devices.keyboard import pressing


class Straight(Device):
    summary = "Always one direction, or none"

    class Options(Device.Options, frozen=True, kw_only=True):
        direction: Literal["none", "up", "right", "down", "left"] = "none"

    options: Options

    def open(self) -> None:
        if self.options.direction != "none":
            self.report(pressing([self.options.direction], self.options.threshold))

    def release(self) -> None:
        """No hand holds it, so it has nothing to let go of."""
