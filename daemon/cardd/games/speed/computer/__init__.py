"""Speed's computer players, from one that a child can beat to one that plans and denies."""

from random import Random

from cardd.games.speed.computer.racer import LEVELS, Racer
from cardproto.games.speed import Settings
from cardproto.requests import Style


def computer(settings: Settings, seat: int, skill: str, style: Style, rng: Random) -> Racer:
    return Racer(settings, seat, style, rng, LEVELS[skill])
