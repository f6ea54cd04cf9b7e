"""What a player means to do on reaching a room."""

from dataclasses import dataclass
from typing import Literal

from cardc.preferences import Preferences
from cardproto.base import Wire
from cardproto.games import spec
from cardproto.requests import Open, Opponent


@dataclass(frozen=True)
class Plan:
    """Open this table, or go back to that one, or with neither stay in the lobby."""

    open: Open | None = None
    table: str | None = None
    #: How many people play at this machine.
    players: int = 1
    purpose: Literal["play", "take_over", "demo"] = "play"


def opening(
    game: str, preferences: Preferences, pairs: tuple[str, ...], *, shared: bool, players: int = 1
) -> Open:
    """The request for a new table: the saved settings, and over them those of `--set`."""
    about = spec(game)
    settings: Wire = dict(preferences.games.get(game, {}))
    opponents: tuple[Opponent, ...] = ()
    if about.drop_in:
        opponents = tuple(
            Opponent(
                each.name, each.voice, None if each.skill == "table" else each.skill, each.style
            )
            for each in preferences.opponents
            if each.active
        )
        # With all of them active, the room makes up any more that the seats call for.
        if not shared and len(opponents) < len(preferences.opponents):
            settings["seats"] = min(about.settings(**settings).seats, max(1, len(opponents)) + 1)
    # Where friends may come, Ready must not hand their seats to the computer.
    settings["fill"] = not shared and players == 1
    settings |= about.settings.from_pairs(pairs, settings)
    # An older room refuses a setting that it does not know, even at its default.
    usual = about.settings().to_wire()
    settings = {key: value for key, value in settings.items() if value != usual.get(key)}
    return Open(game, settings, opponents=opponents)
