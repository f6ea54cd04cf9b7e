"""A dial, or any mouse's wheel: turn it to go from control to control, and push it to press."""

from collections.abc import Generator

import pygame

from cardc.devices.device import Device
from cardc.devices.reading import Reading


class Dial(Device):
    summary = "Turn to move, and push to press"

    class Options(Device.Options, frozen=True, kw_only=True):
        #: How far it turns from one control to the next. The sign says which way is onward.
        stride: int = -1

    options: Options

    def open(self) -> None:
        self.position = self.turned = 0

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self.position += event.y
            self.turned += event.y
            self.status = f"At {self.position}"
            if abs(self.turned) >= abs(self.options.stride):
                onward = self.turned * self.options.stride > 0
                self.tap(Reading(shortcuts=("next" if onward else "previous",)))
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_MIDDLE:
            self.tap(Reading(button1=100))

    def tap(self, reading: Reading) -> None:
        self.turned = 0
        self.report(reading)
        self.report(Reading())

    def set_up(self) -> Generator[str, None, dict[str, int]]:
        start = self.position
        yield "Turn the dial onward, as far as should make one step."
        if self.position == start:
            raise ValueError("The dial did not turn, so nothing has changed.")
        return {"stride": self.position - start}
