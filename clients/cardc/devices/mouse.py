"""The mouse: a pointer in logical coordinates, its own button, button 2 and the wheel."""

import pygame
from pygame.event import Event

from cardc.devices.device import Device, Point
from cardc.devices.reading import Reading

_FARTHEST = 100_000


class Mouse(Device):
    summary = "Click, and drag and drop"

    def open(self) -> None:
        self._pointer: Point | None = None
        self._down: set[int] = set()
        self._turned = 0.0

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._turn(getattr(event, "precise_y", event.y))
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            x, y = (max(-_FARTHEST, min(_FARTHEST, int(n))) for n in self.rig.to_logical(event.pos))
            self._pointer = (x, y)
            self._tell()
            if event.type == pygame.MOUSEBUTTONDOWN:
                self._down.add(event.button)
            elif event.type == pygame.MOUSEBUTTONUP:
                self._down.discard(event.button)
            self._tell()

    def release(self) -> None:
        self._down.clear()
        self._tell()

    def _turn(self, notches: float) -> None:
        """A touchpad turns by fractions of a notch, which add up."""
        self._turned += notches
        if abs(self._turned) >= 1:
            self._tell("page_up" if self._turned > 0 else "page_down")
            self._tell()
            self._turned = 0

    def _tell(self, *shortcuts: str) -> None:
        threshold = self.options.threshold
        self.report(
            Reading(
                button2=threshold if pygame.BUTTON_RIGHT in self._down else 0,
                threshold=threshold,
                pointer=self._pointer,
                click=pygame.BUTTON_LEFT in self._down,
                shortcuts=shortcuts,
            )
        )
