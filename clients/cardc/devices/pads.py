"""The gamepads that are plugged in, numbered from 1, with their buttons under common names.

A pad keeps its number while others come and go, and a newcomer takes the lowest free one, so a
pad that is pulled out and plugged in again returns to its player.
"""

import contextlib
import itertools
import re
from dataclasses import dataclass, field
from typing import Final

import pygame
from pygame._sdl2 import controller
from pygame.event import Event

from cardproto.text import printable

#: Has `pad`, `name` and `down`.
PAD_BUTTON: Final = pygame.event.custom_type()
#: Has `pad`, and the stick's `x` and `y` from -100 to 100.
PAD_STICK: Final = pygame.event.custom_type()
#: Has `pad`.
PAD_GONE: Final = pygame.event.custom_type()

# In the notation of SDL's database of controllers, for a stick that is not in it.
_PLAIN = {
    "a": "b0",
    "b": "b1",
    "x": "b2",
    "y": "b3",
    "leftshoulder": "b4",
    "rightshoulder": "b5",
    "back": "b6",
    "start": "b7",
    "leftx": "a0",
    "lefty": "a1",
    "dpup": "h0.1",
    "dpright": "h0.2",
    "dpdown": "h0.4",
    "dpleft": "h0.8",
}
BUTTON_NAMES: Final = (
    *(name for name in _PLAIN if name not in ("leftx", "lefty")),
    *("guide", "leftstick", "rightstick", "lefttrigger", "righttrigger"),
)
_MOVES = (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP, pygame.JOYHATMOTION, pygame.JOYAXISMOTION)
_LABELS = {"back": "Select", "dp": "D-pad ", "left": "Left ", "right": "Right "}
_SHORT_LABELS = {
    "leftshoulder": "LB",
    "rightshoulder": "RB",
    "lefttrigger": "LT",
    "righttrigger": "RT",
}

# What is printed on pads.
_ALIASES = {
    **dict.fromkeys(("lb", "l1"), "leftshoulder"),
    **dict.fromkeys(("rb", "r1"), "rightshoulder"),
    **dict.fromkeys(("lt", "l2"), "lefttrigger"),
    **dict.fromkeys(("rt", "r2"), "righttrigger"),
    "select": "back",
}


def button_named(typed: str) -> str | None:
    """The button that "D-pad up", "LB" or "Button12" means, if there is one."""
    word = re.sub(r"[\s_-]", "", typed.lower()).replace("dpad", "dp")
    if numbered := re.fullmatch(r"button(\d+)", word):
        return f"button {numbered[1]}"
    return word if word in BUTTON_NAMES else _ALIASES.get(word)


def button_label(name: str) -> str:
    start = next((start for start in _LABELS if name.startswith(start)), None)
    return _LABELS[start] + name.removeprefix(start) if start else name.capitalize()


def short_label(name: str) -> str:
    """As it is printed on the pad, for a hint."""
    return _SHORT_LABELS.get(name) or button_label(name)


@dataclass
class Pad:
    number: int
    joystick: pygame.joystick.JoystickType
    name: str
    #: The common name of each part, such as `{"b0": "a"}`.
    parts: dict[str, str]
    stick: dict[str, int] = field(default_factory=lambda: {"x": 0, "y": 0})
    down: set[str] = field(default_factory=set)

    def translate(self, event: Event) -> list[Event]:
        if event.type == pygame.JOYHATMOTION:
            x, y = event.value
            ways = {1: y > 0, 2: x > 0, 4: y < 0, 8: x < 0}
            return self._buttons({f"h{event.hat}.{bit}": down for bit, down in ways.items()})
        if event.type != pygame.JOYAXISMOTION:
            part = f"b{event.button}"
            if self.parts.get(part) not in BUTTON_NAMES:
                self.parts[part] = f"button {event.button + 1}"
            return self._buttons({part: event.type == pygame.JOYBUTTONDOWN})
        axis, value = f"a{event.axis}", event.value
        for part, sign in ((axis, 100), (f"{axis}~", -100)):
            if self.parts.get(part) in ("leftx", "lefty"):
                self.stick[self.parts[part][-1]] = round(value * sign)
                return [Event(PAD_STICK, {"pad": self.number, **self.stick})]
        if self.parts.get(axis) in ("rightx", "righty"):
            return []
        return self._buttons({axis: value > 0.5, f"+{axis}": value > 0.5, f"-{axis}": value < -0.5})

    def _buttons(self, states: dict[str, bool]) -> list[Event]:
        changed = [
            (self.parts[part], down)
            for part, down in states.items()
            if part in self.parts and down != (self.parts[part] in self.down)
        ]
        self.down ^= {name for name, _ in changed}
        return [Event(PAD_BUTTON, pad=self.number, name=name, down=down) for name, down in changed]


class Pads:
    def __init__(self) -> None:
        self._by_instance: dict[int, Pad] = {}
        with contextlib.suppress(pygame.error):
            pygame.joystick.init()
            for index in range(pygame.joystick.get_count()):
                self._plug(index)

    def get(self, number: int) -> Pad | None:
        return next((pad for pad in self._by_instance.values() if pad.number == number), None)

    def translate(self, event: Event) -> list[Event]:
        """The event as it is, or what it means if it comes from a pad."""
        if event.type in _MOVES:
            pad = self._by_instance.get(event.instance_id)
            return pad.translate(event) if pad else []
        if event.type == pygame.JOYDEVICEADDED:
            self._plug(event.device_index)
        elif event.type == pygame.JOYDEVICEREMOVED and event.instance_id in self._by_instance:
            pad = self._by_instance.pop(event.instance_id)
            pad.joystick.quit()
            return [Event(PAD_GONE, pad=pad.number)]
        return [event]

    def _plug(self, index: int) -> None:
        try:
            joystick = pygame.joystick.Joystick(index)
        except pygame.error:  # It has been pulled out again already.
            return
        if joystick.get_instance_id() not in self._by_instance:
            number = next(n for n in itertools.count(1) if self.get(n) is None)
            parts = {part: name for name, part in (_mapping(index) or _PLAIN).items()}
            if joystick.get_numhats() and "dpup" not in parts.values():
                parts |= {part: name for name, part in _PLAIN.items() if part[0] == "h"}
            pad = Pad(number, joystick, printable(joystick.get_name() or "Gamepad"), parts)
            self._by_instance[joystick.get_instance_id()] = pad


def _mapping(index: int) -> dict[str, str]:
    """Where SDL says that this model has its parts, if it knows the model."""
    try:
        controller.init()
        if not controller.is_controller(index):
            return {}
        return dict(controller.Controller(index).get_mapping())
    except pygame.error:
        return {}
