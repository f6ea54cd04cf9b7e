"""How each game's scene looks in the window, and how readings become its intents.

In each game's package, `keys` offers `SHORTCUTS` and `skin` offers `SKIN`. If several
people can play it at one window, `together` offers the `SKIN` for that.
"""

from importlib import import_module

from cardc.devices.shortcuts import COMMON, Shortcut


def shortcuts(game: str | None) -> tuple[Shortcut, ...]:
    """Those of every screen, then those of a game."""
    own = import_module(f"{__name__}.{game}.keys").SHORTCUTS if game else ()
    return (*COMMON, *own)
