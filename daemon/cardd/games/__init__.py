"""What every game offers the daemon, and the games other than poker.

`game` and `computer` are the two interfaces. Each folder holds one game's rules, as a
deterministic state machine, and its computer player. The functions here find both through
`cardproto.registry`.
"""

from random import Random
from typing import Any

from cardd.games.computer import Computer
from cardd.games.game import AnyGame
from cardproto.registry import load, parts_of
from cardproto.requests import Style
from cardproto.settings import Settings


def rules(game: str) -> type[AnyGame]:
    found: type[AnyGame] = load(parts_of(game).rules)
    return found


def make_computer(
    game: str, settings: Settings, seat: int, skill: str, style: Style, rng: Random
) -> Computer[Any, Any]:
    """A player of one of the game's skills. This is quick: its data is loaded at its first move."""
    made: Computer[Any, Any] = load(parts_of(game).computer)(settings, seat, skill, style, rng)
    return made
