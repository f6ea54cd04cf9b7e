"""Computer poker players, for every variant."""

from random import Random
from typing import Final

from cardd.games.computer import Computer
from cardd.poker.players.expert_seat import Expert
from cardd.poker.players.good import Good
from cardd.poker.players.player import Player
from cardd.poker.players.simple import Bonehead, Fair
from cardproto.games.poker import Settings, View
from cardproto.requests import Style

_PLAYERS: Final[dict[str, type[Player]]] = {
    "bonehead": Bonehead,
    "fair": Fair,
    "good": Good,
    "expert": Expert,
}


def computer(
    settings: Settings, seat: int, skill: str, style: Style, rng: Random
) -> Computer[Settings, View]:
    return _PLAYERS[skill](settings, seat, style, rng)
