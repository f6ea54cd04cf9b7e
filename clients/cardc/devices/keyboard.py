"""The keyboard: any key or combination for each control, and text while a field is open."""

from collections.abc import Collection
from typing import Annotated

import pygame
from msgspec import Meta, structs
from pygame.event import Event

from cardc.devices import keys
from cardc.devices.device import Device
from cardc.devices.reading import CONTROLS, Reading
from cardc.devices.shortcuts import TALK
from cardproto.text import printable

_PASTE = ({"ctrl", "v"}, {"gui", "v"}, {"shift", "insert"})
_LONGEST_PASTE = 1000


def pressing(names: Collection[str], threshold: int) -> Reading:
    """The reading of a digital device on which these controls and shortcuts are down."""
    levels = (threshold if control in names else 0 for control in CONTROLS)
    shortcuts = tuple(dict.fromkeys(name for name in names if name not in CONTROLS))
    up, right, down, left, button1, button2 = levels
    return Reading(up, right, down, left, button1, button2, threshold, shortcuts=shortcuts)


class Keyboard(Device):
    summary = "Any key or combination for each control"

    class Options(Device.Options, frozen=True, kw_only=True):
        default_keys: Annotated[
            bool, Meta(description="Whether a control that you have not defined has its usual key.")
        ] = True
        #: What differs from the default keys.
        keys: dict[str, tuple[str, ...]] = {}  # noqa: RUF012

    options: Options

    def open(self) -> None:
        defaults = keys.default_keys(self.rig.shortcuts)
        self.bindings = {
            name: self.options.keys.get(name, usual if self.options.default_keys else ())
            for name, usual in defaults.items()
        }
        self._names: dict[frozenset[str], list[str]] = {}
        for name, combinations in self.bindings.items():
            for combination in combinations:
                self._names.setdefault(frozenset(keys.split(combination)), []).append(name)
        self._down: set[str] = set()
        self._active: dict[frozenset[str], list[str]] = {}

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN:
            self._press(keys.name_of(event), getattr(event, "mod", 0))
        elif event.type == pygame.KEYUP:
            self._lift(keys.name_of(event))
        elif event.type == pygame.TEXTINPUT and (self.rig.typing or self._may_begin_text()):
            self._tell(event.text)

    def release(self) -> None:
        self._down.clear()
        self._active.clear()
        self._tell()

    def _may_begin_text(self) -> bool:
        """A letter that the player steers, presses or talks with is not the start of a text."""
        held = {name for names in self._active.values() for name in names}
        return self.rig.may_type and held.isdisjoint({*CONTROLS, TALK})

    def _press(self, key: str, mod: int) -> None:
        self._down.add(key)
        modifiers = {name for name, mask in keys.MODIFIERS.items() if mod & mask}
        modifiers.update(filter(None, map(keys.modifier_of, self._down)))
        if self.rig.typing and self._type(key, modifiers):
            return
        if self.rig.may_type and {key, *modifiers} in _PASTE:
            self._tell(_clipboard())
            return
        # Ctrl+F is not F, unless Ctrl is somebody's button.
        spare = {keys.modifier_of(k) for k in self._down if frozenset({k}) in self._names}
        needed = {m for m in modifiers - spare - {"shift"} if frozenset({m}) not in self._names}
        fitting = [
            combination
            for combination in self._names
            if (key in combination or keys.modifier_of(key) in combination)
            and combination <= self._down | modifiers
            and needed <= set(map(keys.modifier_of, combination))
        ]
        if fitting:
            longest = max(fitting, key=len)
            names = self._names[longest]
            self._active[longest] = ["erase"] if self.rig.typing and "erase" in names else names
            self._tell()

    def _type(self, key: str, modifiers: set[str]) -> bool:
        """Whether the key belongs to the text field, rather than to its binding."""
        if {key, *modifiers} in _PASTE:
            self._tell(_clipboard())
        elif key in ("return", "keypad enter"):
            self._active[frozenset({key})] = ["enter"]
            self._tell()
        else:
            return keys.is_printable(key) or keys.modifier_of(key) is not None
        return True

    def _lift(self, key: str) -> None:
        self._down.discard(key)
        gone = {key, keys.modifier_of(key)}
        self._active = {c: names for c, names in self._active.items() if gone.isdisjoint(c)}
        self._tell()

    def _tell(self, text: str = "") -> None:
        names = [name for names in self._active.values() for name in names]
        reading = pressing(names, self.options.threshold)
        self.report(structs.replace(reading, text=printable(text)))


def _clipboard() -> str:
    try:
        return pygame.scrap.get_text()[:_LONGEST_PASTE].strip()
    except (pygame.error, UnicodeDecodeError):
        return ""
