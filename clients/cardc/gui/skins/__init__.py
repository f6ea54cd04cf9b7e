"""How each game's scene looks in the window, and how readings become its intents.

A game on the common board has no package here: `board` serves them all. Poker and Speed each have
one, in which `keys` offers `SHORTCUTS` and `skin` offers `SKIN`.
"""

from importlib import import_module

from cardc.devices.shortcuts import COMMON, Shortcut
from cardproto.games import spec
from cardscene import scene_kind
from cardscene.board.scene import BoardScene


def shortcuts(game: str | None) -> tuple[Shortcut, ...]:
    """Those of every screen, then those of a game."""
    if not game:
        return COMMON
    kind = scene_kind(game)
    if not issubclass(kind, BoardScene):
        return (*COMMON, *import_module(f"{__name__}.{game}.keys").SHORTCUTS)
    own = [Shortcut(each.offer, each.title, (each.key,)) for each in kind.KEYS]
    own.append(Shortcut("advice", "Hint", ("h",)))
    if spec(game).boards:
        own.append(Shortcut("scores", "High scores", ("b",)))
    return (*COMMON, *own)
