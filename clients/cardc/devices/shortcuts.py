"""Named shortcuts, and the keys that they have until a player chooses others."""

from collections.abc import Callable
from typing import Final, NamedTuple


class Shortcut(NamedTuple):
    name: str
    title: str
    #: Key names as SDL spells them, in lower case; a combination is joined by "+".
    keys: tuple[str, ...]
    #: For two people at one keyboard: the keys of the left half, and of the right.
    halves: tuple[str, str] | None = None


#: Gives the common shortcuts and then a game's own, or for None the common ones alone.
ShortcutsOf = Callable[[str | None], tuple[Shortcut, ...]]

TALK: Final = "talk"

COMMON: Final = (
    Shortcut("back", "Back or menu", ("escape",)),
    Shortcut("next", "Next control", ("tab",)),
    Shortcut("previous", "Previous control", ("shift+tab",)),
    Shortcut("erase", "Erase a letter", ("backspace",)),
    Shortcut("page_up", "Scroll up", ("page up",)),
    Shortcut("page_down", "Scroll down", ("page down",)),
    Shortcut("help", "Help", ("f1",)),
    Shortcut("narrate", "Narration on or off", ("f2",)),
    Shortcut("mute", "Sound on or off", ("f3",)),
    Shortcut("deck", "Tape deck", ("f4",)),
    Shortcut("say_hand", "Say my cards", ("f5",)),
    Shortcut("say_pot", "Say the pot or score", ("f6",)),
    Shortcut("say_players", "Say the players", ("f7",)),
    Shortcut("say_last", "Say the last action", ("f8",)),
    Shortcut(TALK, "Hold to speak", ("f9", "`")),
    Shortcut("full_screen", "Full screen", ("f11",)),
    Shortcut("ready", "Ready or next hand", ("n",)),
    Shortcut("chat", "Chat", ("t",)),
    Shortcut("pause", "Pause", ("p",)),
)
