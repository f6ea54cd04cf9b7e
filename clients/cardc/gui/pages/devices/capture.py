"""A sheet that takes a key combination or a pad's button for one control, and then tests it."""

import pygame
from pygame.event import Event

from cardc.devices import keys
from cardc.devices.joystick import Joystick
from cardc.devices.keyboard import Keyboard
from cardc.devices.pads import PAD_BUTTON, button_label
from cardc.gui.app import App
from cardc.gui.pages.devices.draft import Draft, Trial
from cardc.gui.pages.page import Page
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import SCREEN, Box
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control

#: Every key is being captured, so for somebody with only a keyboard, waiting is the way out.
PATIENCE_MS = 8000

_SHEET = Box.around(SCREEN.centre, 860, 340)


def shown(device: str, combinations: tuple[str, ...]) -> str:
    return ", ".join(map(keys.label if device == "keyboard" else button_label, combinations))


class Capture(Page):
    overlay = True
    bar = ()

    def __init__(self, app: App, draft: Draft, number: int, name: str) -> None:
        super().__init__(app)
        self.title = draft.titles[name]
        self._draft, self._number, self._name = draft, number, name
        self._trial = Trial(draft, number)
        self._before = self._device.bindings[name]
        self._pressed: list[str] = []
        #: When capturing gives up. None once it has ended.
        self._until_ms: int | None = app.now_ms + PATIENCE_MS
        self._tested = False
        app.layer.intercept = self._intercept

    @property
    def speech(self) -> str:
        return f"{self.title}. {self._advice()}"

    @property
    def _device(self) -> Keyboard | Joystick:
        assert isinstance(self._trial.port.device, Keyboard | Joystick)
        return self._trial.port.device

    def closed(self) -> None:
        self.app.layer.intercept = None

    def tick(self, now_ms: int) -> None:
        if self._until_ms is not None and now_ms >= self._until_ms and not self._pressed:
            self.close()

    def controls(self) -> list[Control]:
        row = Box(_SHEET.x + 32, _SHEET.bottom - 84, _SHEET.w - 64, theme.BUTTON_HEIGHT)
        if self._until_ms is not None:
            return [
                Control(
                    "cancel", row.inset(300, 0), "Cancel", self.close, shortcut="back", safe=True
                )
            ]
        now = self._device.bindings[self._name]
        both = tuple(dict.fromkeys((*self._before, *now)))
        deeds = {
            "Done": self.close,
            "Keep the old too": (lambda: self._bind(both)) if set(both) != set(now) else None,
            "Unbind": (lambda: self._bind(())) if now else None,
            "Undo": self._undo,
        }
        return [
            Control(label, box, label, deed, "primary" if label == "Done" else "button", size=19)
            for (label, deed), box in zip(deeds.items(), row.columns(4), strict=True)
        ]

    def paint(self, canvas: Canvas) -> None:
        canvas.shade()
        canvas.panel(_SHEET, theme.SHEET, theme.LINE, 18)
        title, rest = _SHEET.inset(32, 24).cut_top(44, 12)
        canvas.text(self.title, title, theme.HEADING, bold=True)
        field, rest = rest.cut_top(76, 10)
        lit = self._name in self._trial.reading.held
        canvas.panel(field.inset(120, 0), theme.WELL, theme.GOOD if lit else theme.GOLD, width=2)
        if self._until_ms is None:
            text = shown(self._trial.port.plan.device, self._device.bindings[self._name]) or "–"
        else:
            text = (
                shown(self._trial.port.plan.device, (keys.join(self._pressed),))
                if self._pressed
                else "…"
            )
        canvas.text(text, field.inset(136, 4), theme.TITLE - 6, theme.GOOD if lit else theme.GOLD)
        colour = theme.WARNING if self._clash() else theme.GOOD if self._tested else theme.MUTED
        canvas.paragraph(self._advice(), rest._replace(h=76), theme.BODY, colour, "centre", True)

    def _clash(self) -> str | None:
        settled = self._until_ms is None
        return self._draft.clashes(self._number).get(self._name) if settled else None

    def _advice(self) -> str:
        if self._until_ms is not None:
            what = "a key or a combination" if isinstance(self._device, Keyboard) else "a button"
            return f"Press {what}, or wait to leave it as it is."
        if other := self._clash():
            return f"This clashes with {other}: one press would work both."
        if not self._device.bindings[self._name]:
            return "Nothing on this device works it."
        return "It works." if self._tested else "Press it again to test it."

    def _intercept(self, event: Event) -> bool:
        if self._until_ms is not None:
            return self._take(event)
        if event.type in (pygame.KEYUP, PAD_BUTTON):
            self.app.invalidate()
        if self._name not in self._trial.handle(event):
            return False
        self.app.speaker.effect("beep")
        self.app.narrate("It works.")
        self.app.invalidate()
        # After one test, a key that also works this sheet must do so again.
        first, self._tested = not self._tested, True
        return first

    def _take(self, event: Event) -> bool:
        """A combination is all that was down when the first of its keys came up."""
        device = self._device
        if isinstance(device, Keyboard) and event.type in (pygame.KEYDOWN, pygame.KEYUP):
            name, down = keys.name_of(event), event.type == pygame.KEYDOWN
            if name == "escape" and not self._pressed and self._name != "back":
                return False
        elif isinstance(device, Joystick) and event.type == PAD_BUTTON:
            name, down = event.name, event.down
            if event.pad != device.options.pad or (down and self._pressed):
                return False
        else:
            return False
        self.app.invalidate()
        if down and name:
            self._pressed.append(name)
        elif name in self._pressed:
            either_side = (keys.modifier_of(key) or key for key in self._pressed)
            self._until_ms = None
            self._bind((keys.join(dict.fromkeys(either_side)) if self._pressed[1:] else name,))
        return down

    def _bind(self, combinations: tuple[str, ...]) -> None:
        part = "keys" if isinstance(self._device, Keyboard) else "buttons"
        chosen = self._draft.port(self._number).options.get(part, {})
        self._draft.set(self._number, **{part: chosen | {self._name: combinations}})
        self._trial, self._tested = Trial(self._draft, self._number), False
        self.app.narrate(f"{shown(self._trial.port.plan.device, combinations)}. {self._advice()}")

    def _undo(self) -> None:
        self._bind(self._before)
        self.close()
