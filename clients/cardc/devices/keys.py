"""Key combinations: how they are spelt, and which control each one works by default."""

import re
from collections.abc import Iterable, Mapping
from typing import Final

import pygame

from cardc.devices.shortcuts import Shortcut

#: The combinations of each control or shortcut, such as `{"fold": ("f", "ctrl+w")}`.
Bindings = dict[str, tuple[str, ...]]

MODIFIERS: Final = {
    "ctrl": pygame.KMOD_CTRL,
    "alt": pygame.KMOD_ALT,
    "gui": pygame.KMOD_GUI,
    "shift": pygame.KMOD_SHIFT,
}

CONTROL_KEYS: Final[Bindings] = {
    "up": ("up",),
    "right": ("right",),
    "down": ("down",),
    "left": ("left",),
    "button1": ("return", "space", "keypad enter"),
    "button2": ("backspace",),
}

#: The controls of two people at one keyboard: the left half, then the right.
HALVES: Final[tuple[Bindings, Bindings]] = (
    {
        "up": ("w",),
        "right": ("d",),
        "down": ("s",),
        "left": ("a",),
        "button1": ("f", "space"),
        "button2": ("g",),
    },
    {**CONTROL_KEYS, "button1": (".", "return"), "button2": ("/", "backspace")},
)

_ALIASES = {
    "control": "ctrl",
    "option": "alt",
    "cmd": "gui",
    "command": "gui",
    "win": "gui",
    "windows": "gui",
    "esc": "escape",
    "enter": "return",
    "del": "delete",
    "pageup": "page up",
    "pagedown": "page down",
}
_LABELS = {"escape": "Esc", "return": "Enter", "page up": "PgUp", "page down": "PgDn"}


def split(combination: str) -> tuple[str, ...]:
    """The keys of "Ctrl + F". A plus sign is a key too: "ctrl++"."""
    text = " ".join(combination.lower().split()).replace(" + ", "+")
    return tuple(map(_canonical, re.split(r"(?<=[^ +])\+(?=.)", text)))


def join(keys: Iterable[str]) -> str:
    return "+".join(sorted(keys, key=lambda key: [*MODIFIERS, key].index(key)))


def label(combination: str) -> str:
    return "+".join(_LABELS.get(key, key.title()) for key in split(combination))


def exists(key: str) -> bool:
    if key.rpartition(" ")[2] in MODIFIERS or key in ("page up", "page down"):
        return True
    try:
        pygame.key.key_code(key)
    except ValueError:
        return False
    except pygame.error:  # With no display there is no list of keys to ask.
        return True
    return True


def name_of(event: pygame.event.Event) -> str:
    """The key of an event. On a Cyrillic or Greek layout, the Latin letter in its place."""
    name = _canonical(pygame.key.name(event.key, use_compat=False).lower())
    place = getattr(event, "scancode", 0) - pygame.KSCAN_A
    return chr(ord("a") + place) if not name.isascii() and 0 <= place < 26 else name


def modifier_of(key: str) -> str | None:
    """Which modifier a key such as "left shift" is."""
    word = key.rpartition(" ")[2]
    return word if word in MODIFIERS else None


def is_printable(key: str) -> bool:
    return len(key.removeprefix("keypad ")) == 1 or key == "space"


def default_keys(shortcuts: Iterable[Shortcut]) -> Bindings:
    return {**CONTROL_KEYS, **{shortcut.name: shortcut.keys for shortcut in shortcuts}}


def clashes(bindings: Mapping[str, tuple[str, ...]]) -> dict[str, str]:
    """For each control that shares a combination, one that it shares it with."""
    owners: dict[frozenset[str], str] = {}
    found = {}
    for name, combinations in bindings.items():
        for combination in combinations:
            other = owners.setdefault(frozenset(split(combination)), name)
            # Erasing matters only while typing, when its key works nothing else.
            if other != name and "erase" not in (name, other):
                found[name], found[other] = other, name
    return found


def _canonical(key: str) -> str:
    side, space, word = key.rpartition(" ")
    if side in ("left", "right", ""):
        return side + space + _ALIASES.get(word, word)
    return key
