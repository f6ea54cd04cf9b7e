"""One port's page: its device's settings, and a key or button for each control."""

import contextlib
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from inspect import isgeneratorfunction
from typing import Any

import msgspec

from cardc.devices import kinds
from cardc.devices.device import Device
from cardc.devices.joystick import FULL_TRAVEL, Joystick
from cardc.devices.keyboard import Keyboard
from cardc.gui.app import App
from cardc.gui.pages.devices.calibrate import CalibratePage
from cardc.gui.pages.devices.capture import Capture, shown
from cardc.gui.pages.devices.draft import Draft
from cardc.gui.pages.devices.live import Live
from cardc.gui.pages.devices.steps import StepsPage
from cardc.gui.pages.entry import Entry
from cardc.gui.pages.page import BODY, FOOT, Page, Scroll
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import SCREEN, Box
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardproto import fields
from cardproto.base import Refused
from cardproto.games import spec
from cardproto.settings import Setting, describe

_ROWS = 9
_TITLES = {
    "threshold": "Push needed",
    "default_keys": "Usual keys too",
    "stop_on_overplay": "A press takes over",
    "watch": "Listens to device",
}
_ADVANCED = ("set:threshold", "set:default_keys", "set:watch")
_LIST, _LIVE = BODY.cut_top(BODY.h - 52, 8)
_PLACES = [box for column in _LIST.columns(2, 24) for box in column.rows(_ROWS, 5)]


class DefinePage(Page):
    def __init__(self, app: App, draft: Draft, number: int) -> None:
        super().__init__(app)
        self.draft, self.number = draft, number
        device = draft.port(number).device
        self._kind = kinds.find(device)
        self.title = f"Device {number}: {device.capitalize()}"
        self._scroll: Scroll[Control] = Scroll(len(_PLACES))
        self._advanced = False
        self._live = Live(app)

    def surfaced(self) -> None:
        self._live.start(self.draft.port(self.number))

    def tick(self, now_ms: int) -> None:
        if self.app.pages[-1] is self:
            # Starting afresh lets go of every key, and so would stop one that is repeating.
            if not any(reading.held for reading in self.readings.values()):
                self._live.start(self.draft.port(self.number))
            self._live.tick(now_ms)

    def closed(self) -> None:
        self._live.stop()

    def controls(self) -> list[Control]:
        rows = [self._merge_row(), *self._setting_rows(), *self._binding_rows()]
        rows = [row for row in rows if self._advanced or row.id not in _ADVANCED]
        turn = partial(setattr, self, "_advanced", not self._advanced)
        placed = zip(self._scroll.shown(rows), _PLACES, strict=False)
        return [
            *(replace(row, box=box) for row, box in placed),
            self.back_control(),
            Control(
                "advanced",
                FOOT.cut_left(190)[1]._replace(w=200),
                "Advanced",
                turn,
                chosen=self._advanced,
            ),
            *self._scroll.controls(rows, FOOT.cut_left(FOOT.w - 460)[1]),
        ]

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        self._live.paint(canvas, _LIVE)
        about = self._kind.summary
        if self._kind in (Keyboard, Joystick):
            about += f". Showing {spec(self.draft.game).title}."
        canvas.text(
            about, Box(BODY.x + 480, 70, BODY.w - 480, 40), theme.SMALL, theme.MUTED, "right"
        )

    def paint_over(self, canvas: Canvas) -> None:
        super().paint_over(canvas)
        for control in self.controls():
            if control.value.startswith("⚠"):
                canvas.panel(control.box, None, theme.WARNING, width=2)

    def _merge_row(self) -> Control:
        value = self.draft.role(self.number)
        hint = "Several devices can play for one player."
        return _row("merge", "Plays for", value, hint, partial(self._merge, 1), self._merge)

    def _merge(self, by: int) -> None:
        """Goes to the next port that would not make a loop."""
        count, into = len(self.draft.plan) + 1, self.draft.merged_into(self.number)
        for distance in range(1, count):
            with contextlib.suppress(Refused):
                self.draft.merge(self.number, (into + distance * by) % count)
                return

    def _setting_rows(self) -> list[Control]:
        kind: Any = self._kind.Options
        rows = []
        for setting in describe(kind):
            value = self.draft.port(self.number).options.get(setting.key, setting.default)
            label = (
                _TITLES.get(setting.key)
                or setting.title
                or setting.key.replace("_", " ").capitalize()
            )
            row = partial(_row, f"set:{setting.key}", label, _said(value), setting.description)
            if setting.choices or setting.bounds:
                step = partial(self._step, setting, value)
                rows.append(row(partial(step, 1), step))
            elif isinstance(value, str | int | float):
                asking = row(partial(self._ask, label, setting.key, value))
                rows.append(replace(asking, opens_field=True))
            elif self.draft.port(self.number).device not in kinds.BUILT_IN:
                where = f'Set "{setting.key}" in devices.toml: this page cannot show its type.'
                rows.append(row(partial(self.app.toast, where)))
        if self._kind.set_up is not Device.set_up and isgeneratorfunction(self._kind.set_up):
            hint = "The device's own steps, which may change its settings."
            rows.append(_row("steps", "Set it up step by step…", "", hint, self._take_steps))
        if self._kind is Joystick:
            hint = "Measure the stick's travel, and watch it work."
            options = self.draft.port(self.number).options
            measured = any(tuple(options.get(axis, FULL_TRAVEL)) != FULL_TRAVEL for axis in "xy")
            mark = "✓ calibrated" if measured else ""
            rows.append(_row("calibrate", "Calibrate and test…", mark, hint, self._calibrate))
            if measured:
                forget = partial(self.draft.set, self.number, x=FULL_TRAVEL, y=FULL_TRAVEL)
                rows.append(_row("forget", "Forget the calibration", "", "", forget))
        return rows

    def _step(self, setting: Setting, value: Any, by: int) -> None:
        """Passes over values that are refused, such as a port that would make a loop."""
        values = setting.choices
        if setting.bounds:
            low, high = setting.bounds
            stride = 1 if high - low <= 20 else 5 if high - low <= 100 else (high - low) // 40
            ahead = range((value // stride + by) * stride, value + by * (high - low), by * stride)
            values = tuple(max(low, min(high, number)) for number in ahead) or (value + by,)
        else:
            place = values.index(value) if value in values else 0
            values = (values[(place + by) % len(values)],)
        for candidate in values:
            with contextlib.suppress(Refused):
                self._set(setting.key, candidate)
                return

    def _ask(self, label: str, key: str, value: object) -> None:
        def done(text: str) -> None:
            try:
                self._set(key, msgspec.convert(text.strip(), type(value), strict=False))
            except msgspec.ValidationError:
                raise Refused(
                    "bad_port", f"{fields.quoted(text)} is not a fitting number."
                ) from None

        self.app.push(Entry(self.app, label, done, str(value)))

    def _set(self, key: str, value: object) -> None:
        self._set_all({key: value})

    def _set_all(self, found: Mapping[str, Any]) -> None:
        for key in found.keys() - self._kind.Options.__struct_fields__:
            raise Refused(
                "bad_port", fields.unknown("setting", key, self._kind.Options.__struct_fields__)
            )
        fields.convert(
            self.draft.port(self.number).options | dict(found), self._kind.Options, "bad_port"
        )
        self.draft.set(self.number, **found)

    def _take_steps(self) -> None:
        port = self.draft.port(self.number)
        self.app.push(StepsPage(self.app, self._live, port, self._set_all))

    def _calibrate(self) -> None:
        self.app.push(CalibratePage(self.app, self.draft, self.number))

    def _binding_rows(self) -> list[Control]:
        bindings, clashes = self.draft.bindings(self.number), self.draft.clashes(self.number)
        rows = []
        for name, title in self.draft.titles.items() if bindings else ():
            said = shown(self.draft.port(self.number).device, bindings[name])
            value, hint = f"✓ {said}" if said else "–", "Press to change it."
            if name in clashes:
                value, hint = f"⚠ {said}", f"This clashes with {clashes[name]}."
            row = _row(f"bind:{name}", title, value, hint, partial(self._capture, name))
            rows.append(replace(row, spoken=f"{title}, {said or 'not defined'}"))
        return rows

    def _capture(self, name: str) -> None:
        self.app.push(Capture(self.app, self.draft, self.number, name))


def _row(
    name: str,
    label: str,
    value: str,
    hint: str,
    press: Callable[[], object],
    step: Callable[[int], object] | None = None,
) -> Control:
    return Control(
        name, SCREEN, label, press, "row", value=value, step=step, hint=hint, size=theme.SMALL
    )


def _said(value: object) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)
