"""Each game's part of the wire. `cardproto.registry` lists the games."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Final

from cardproto import fields
from cardproto.base import Action, Event, Record
from cardproto.events import TABLE_EVENTS
from cardproto.registry import REGISTRY, load, parts_of
from cardproto.settings import Settings

GAMES: Final = tuple(REGISTRY)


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
    found: Spec = load(parts_of(game).spec)
    return found
