"""Calibrating a stick by its extremes, with the analog dot live beside the digital result."""

from functools import partial
from typing import Literal

import pygame
from pygame.event import Event

from cardc.devices.joystick import Joystick, Travel
from cardc.devices.pads import PAD_BUTTON, PAD_GONE, PAD_STICK, Pad
from cardc.gui.app import App
from cardc.gui.pages.devices.draft import Draft, Trial
from cardc.gui.pages.page import BODY, Page
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box, Point
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control

#: A stick that has gone less far than this from its rest was not really moved that way.
LEAST_REACH = 15

_ANALOG = Box(BODY.x, BODY.y + 40, 320, 320)
_DIGITAL = _ANALOG.moved(350, 0)
_SIDE = Box(770, BODY.y + 40, 450, 320)
_TRACK = Box(BODY.x + 14, BODY.bottom - 22, 642, 8)
_ARROWS = {"up": ("▲", 0, -1), "right": ("▶", 1, 0), "down": ("▼", 0, 1), "left": ("◀", -1, 0)}
_STEPS = {
    "trying": (
        "Calibrate",
        "Move the stick to try it. An arrow lights once the dot leaves the square.",
    ),
    "resting": ("It is at rest", "Let go of the stick, then press the button."),
    "circling": ("Finish", "Circle the stick as far as it goes, then press the button."),
}


class CalibratePage(Page):
    def __init__(self, app: App, draft: Draft, number: int) -> None:
        super().__init__(app)
        self.title = f"Port {number}: calibrate and test"
        self._draft, self._number = draft, number
        self._trial = Trial(draft, number)
        self._step: Literal["trying", "resting", "circling"] = "trying"
        self._travel: dict[str, Travel] = {}
        self._sliding = False
        app.layer.intercept = self._intercept

    @property
    def _options(self) -> Joystick.Options:
        assert isinstance(self._trial.port.device, Joystick)
        return self._trial.port.device.options

    @property
    def _pad(self) -> Pad | None:
        return self.app.layer.pads.get(self._options.pad)

    def closed(self) -> None:
        self.app.layer.intercept = None

    def controls(self) -> list[Control]:
        label, advice = _STEPS[self._step]
        go = _SIDE.cut_top(_SIDE.h - theme.BUTTON_HEIGHT)[1]
        return [
            Control(
                "go", go, label, self._advance if self._pad else None, "primary", spoken=advice
            ),
            Control(
                *("threshold", Box(BODY.x, _TRACK.y - 66, _TRACK.w + 28, 46), "Threshold"),
                *(partial(self._nudge, 1), "row"),
                value=str(self._options.threshold),
                step=self._nudge,
                hint="How far the stick must lean to count as pressed.",
            ),
            self.back_control(),
        ]

    def on_click(self, point: Point, port: int) -> None:
        self._sliding = _TRACK.inset(-14).holds(point)
        (self.on_point if self._sliding else super().on_click)(point, port)

    def on_point(self, point: Point, port: int) -> None:
        if self._sliding:
            self._threshold(round(100 * (point[0] - _TRACK.x) / _TRACK.w))
        else:
            super().on_point(point, port)

    def on_release(self, point: Point, port: int) -> None:
        self._sliding = False

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        reading, threshold = self._trial.reading, self._options.threshold
        for box, title in ((_ANALOG, "Analog"), (_DIGITAL, "Digital")):
            canvas.panel(box, theme.WELL, theme.LINE)
            canvas.text(title, Box(box.x, BODY.y, box.w, 34), theme.SMALL, theme.MUTED, "left")
        (x, y), unit = _ANALOG.centre, (_ANALOG.w / 2 - 16) / 100
        side = 2 * unit * threshold
        canvas.panel(Box.around((x, y), side, side), None, theme.FAINT, 4)
        dot = (x + unit * (reading.right - reading.left), y + unit * (reading.down - reading.up))
        canvas.disc(dot, 11, theme.GOLD)
        x, y = _DIGITAL.centre
        for name, (arrow, dx, dy) in _ARROWS.items():
            _lamp(canvas, arrow, (x + 92 * dx, y + 92 * dy), 40, reading.digital(name))
        for n in (1, 2):
            _lamp(canvas, str(n), (x + 236 * (n - 1.5), y + 118), 26, reading.digital(f"button{n}"))
        canvas.panel(_TRACK, theme.WELL, radius=4)
        done = _TRACK._replace(w=_TRACK.w * threshold / 100)
        canvas.panel(done, theme.GOLD, radius=4)
        canvas.disc((done.right, done.centre[1]), 12, theme.IVORY)
        title_box, words = _SIDE.cut_top(40, 8)
        pad = self._pad
        title = pad.name if pad else "Not plugged in"
        canvas.text(title, title_box, theme.HEADING - 4, align="left", bold=True)
        advice = _STEPS[self._step][1] if pad else f"Plug in gamepad {self._options.pad}."
        canvas.paragraph(advice, words._replace(h=140), theme.BODY, theme.MUTED)

    def _intercept(self, event: Event) -> bool:
        """Here the stick is on trial, and moves no focus. The page before has the threshold too."""
        if self._trial.handle(event):
            self.app.speaker.effect("beep")
        if event.type in (PAD_STICK, PAD_BUTTON, PAD_GONE, pygame.JOYDEVICEADDED):
            self.app.invalidate()
        if event.type != PAD_STICK or event.pad != self._options.pad:
            return False
        for axis, (low, rest, high) in self._travel.items():
            raw = getattr(event, axis)
            self._travel[axis] = (min(low, raw), rest, max(high, raw))
        return True

    def _advance(self) -> None:
        if self._step == "trying":
            self._step = "resting"
        elif self._step == "resting" and self._pad:
            self._travel = {axis: (raw, raw, raw) for axis, raw in self._pad.stick.items()}
            self._step = "circling"
        else:
            travel, self._travel, self._step = self._travel, {}, "trying"
            if all(
                min(rest - low, high - rest) >= LEAST_REACH for low, rest, high in travel.values()
            ):
                self._set(**travel)
                self.app.toast("Calibrated.")
            else:
                self.app.toast("The stick did not go all the way round, so nothing has changed.")

    def _nudge(self, by: int) -> None:
        self._threshold(5 * (round(self._options.threshold / 5) + by))

    def _threshold(self, level: int) -> None:
        self._set(threshold=max(10, min(100, level)))

    def _set(self, **options: object) -> None:
        self._draft.set(self._number, **options)
        self._trial = Trial(self._draft, self._number)
        if pad := self._pad:
            self._trial.handle(Event(PAD_STICK, {"pad": pad.number, **pad.stick}))


def _lamp(canvas: Canvas, sign: str, centre: Point, radius: float, lit: bool) -> None:
    canvas.disc(centre, radius, theme.GOLD if lit else theme.BUTTON, theme.LINE)
    box = Box.around(centre, 2 * radius, 2 * radius)
    canvas.text(sign, box, radius * 0.8, theme.INK if lit else theme.MUTED)
