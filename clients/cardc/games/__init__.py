"""Each game's part of the client, in a package named for the game.

Its `keys` module offers `SHORTCUTS`, `words` offers `WORDS` and `screen` offers `SCREEN`. Only
the last may import pygame.
"""

from importlib import import_module

from cardc.devices.shortcuts import COMMON, Shortcut
from cardc.games.words import AnyWords


def shortcuts(game: str | None) -> tuple[Shortcut, ...]:
    """Those of every screen, then those of a game."""
    own = import_module(f"{__name__}.{game}.keys").SHORTCUTS if game else ()
    return (*COMMON, *own)


def words(game: str) -> AnyWords:
    found: AnyWords = import_module(f"{__name__}.{game}.words").WORDS
    return found
