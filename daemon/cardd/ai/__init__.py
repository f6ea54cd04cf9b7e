"""Computer players: a view in, an action out. Each game's module offers `computer`."""

from importlib import import_module
from random import Random
from typing import Any

from cardd.ai.computer import Computer
from cardproto.requests import Style
from cardproto.settings import Settings


def computer(
    game: str, settings: Settings, seat: int, skill: str, style: Style, rng: Random
) -> Computer[Any, Any]:
    """A player of one of the game's skills. Making one is quick: tables load at first thought."""
    made: Computer[Any, Any] = import_module(f"{__name__}.{game}").computer(
        settings, seat, skill, style, rng
    )
    return made
