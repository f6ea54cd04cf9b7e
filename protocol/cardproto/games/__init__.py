"""The games of the room.

A name in `GAMES` is a game's only registration. It stands for a module of that name here, in
`cardd.games`, `cardd.ai`, `cardscene` and `cardc.gui.skins`, each imported when first needed.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from typing import Final

from cardproto import fields
from cardproto.base import Action, Event, Record, Refused
from cardproto.events import TABLE_EVENTS
from cardproto.settings import Settings

GAMES: Final = ("poker", "speed", "patience", "heaps")


@dataclass(frozen=True)
class Spec:
    """One game's part of the wire. Its module offers it as `SPEC`."""

    title: str
    settings: type[Settings]
    view: type[Record]
    actions: tuple[type[Action], ...]
    events: tuple[type[Event], ...]
    #: The computer's skills, the weakest first.
    skills: tuple[str, ...]
    #: Players move at will rather than in turns, and a referee orders their moves.
    real_time: bool = False
    #: Play goes hand by hand, so players may come, sit out and rebuy along the way.
    drop_in: bool = False
    #: Each seat plays a game of its own, of which a rival's view holds nothing to resume from.
    apart: bool = False
    #: Whether a round holds cards that some player has yet to see.
    hides_cards: bool = True
    #: The names of its high score tables.
    boards: tuple[str, ...] = ()
    #: Play stops while any player is away. Each may pause, and claim the win from one who stays so.
    waits_for_all: bool = False

    @cached_property
    def action_kinds(self) -> dict[str, type[Action]]:
        return fields.by_tag(self.actions)

    @cached_property
    def event_kinds(self) -> dict[str, type[Event]]:
        return fields.by_tag((*TABLE_EVENTS, *self.events))

    def action(self, data: object) -> Action:
        return fields.convert_tagged(data, self.action_kinds, "do", "bad_action")


@cache
def spec(game: str) -> Spec:
    if game not in GAMES:
        raise Refused("unknown_game", fields.unknown("game", game, GAMES))
    found: Spec = import_module(f"{__name__}.{game}").SPEC
    return found
