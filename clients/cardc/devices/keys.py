"""Key combinations: how they are spelt, and which control each one works by default."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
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

# What else people call a key, without its spaces and dashes.
_ALIASES = {
    other: key
    for key, others in {
        "ctrl": "control ctl strg ⌃",
        "alt": "option opt ⌥",
        "gui": "cmd command win windows super meta ⌘",
        "shift": "⇧",
        "right alt": "altgr",
        "escape": "esc",
        "return": "enter",
        "space": "spacebar",
        "backspace": "bksp",
        "insert": "ins",
        "delete": "del",
        "page up": "pageup pgup",
        "page down": "pagedown pgdn pgdown",
        "numlock": "",
        "up": "uparrow arrowup ↑",
        "right": "rightarrow arrowright →",
        "down": "downarrow arrowdown ↓",
        "left": "leftarrow arrowleft ←",
        "+": "plus",
        "-": "minus dash hyphen",
        "=": "equals",
        ",": "comma",
        ".": "period dot fullstop",
        "/": "slash",
        "\\": "backslash",
        ";": "semicolon",
    }.items()
    for other in (key, *others.split())
}
_LABELS = {"escape": "Esc", "return": "Enter", "page up": "PgUp", "page down": "PgDn"}


@lru_cache(maxsize=1024)
def split(combination: str) -> tuple[str, ...]:
    """The keys of "Ctrl + F", "Ctrl-F" or "⌘F". A plus or a dash is a key too: "ctrl++"."""
    text = re.sub(r"([⌃⌥⌘⇧]) ?(?=[^ +-])", r"\1+", " ".join(combination[:99].lower().split()))
    found = []
    for part in re.split(r"(?<=[^ +])(?<!keypad) ?\+ ?(?=.)", text):
        # Only a modifier ends at a dash or a space, for "page-up" is one key.
        while (
            (lead := re.fullmatch(r"((?:(?:left|right)[ _-])?[^ _-]+)(?: ?[_-] ?| )(.+)", part))
            and modifier_of(_canonical(lead[1]))
            and not modifier_of(_canonical(part))
        ):
            found.append(lead[1])
            part = lead[2]
        found.append(part)
    return tuple(map(_canonical, found))


def join(keys: Iterable[str]) -> str:
    return "+".join(sorted(keys, key=lambda key: [*MODIFIERS, key].index(key)))


def label(combination: str) -> str:
    return "+".join(_LABELS.get(key, key.title()) for key in split(combination))


def known(key: str) -> str | None:
    """The key as `name_of` gives it, or None if there is none. pygame has two names for some."""
    if modifier_of(key):
        return key
    try:
        return _name(pygame.key.key_code(key)) or None
    except ValueError:
        return None
    except pygame.error:  # With no display there is no list of keys to ask.
        return key


def name_of(event: pygame.event.Event) -> str:
    """The key of an event. On a Cyrillic or Greek layout, the Latin letter in its place."""
    name = _name(event.key)
    place = getattr(event, "scancode", 0) - pygame.KSCAN_A
    return chr(ord("a") + place) if not name.isascii() and 0 <= place < 26 else name


def modifier_of(key: str) -> str | None:
    """Which modifier a key such as "left shift" is."""
    word = key.removeprefix("left ").removeprefix("right ")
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


def _name(code: int) -> str:
    return _canonical(pygame.key.name(code, use_compat=False).lower())


def _canonical(key: str) -> str:
    word = re.sub(r"(?<=\w)[ _-](?=\w)", "", key)
    sided = re.fullmatch(r"(left|right|l|r)(.+)", word)
    if sided and _ALIASES.get(sided[2]) in MODIFIERS:
        return f"{'left' if word[0] == 'l' else 'right'} {_ALIASES[sided[2]]}"
    if keypad := re.fullmatch(r"(?:keypad|numpad|kp|num(?! ?lock))[ _-]?(.+)", key):
        return f"keypad {'enter' if keypad[1] == 'enter' else _ALIASES.get(keypad[1], keypad[1])}"
    return _ALIASES.get(word, key)
