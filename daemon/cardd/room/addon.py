"""What a game may add to the room, beyond its tables.

A game's entry in the registry may name a function that makes a `RoomAddon` from the `RoomParts`.
The room calls it once, as it starts. An add-on may run groups of tables, answer questions of its
own, and make sheets.
"""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from cardd.room.groups import Groups, Organiser
from cardd.room.outbox import Outbox
from cardd.room.sheets.situation import SheetMaker
from cardd.room.tables import Tables
from cardd.room.visitor import Visitor
from cardd.table.services import Services
from cardproto.registry import REGISTRY, load
from cardproto.requests import Request

#: Is given who asks and their request. It sends the answer, or raises `Refused`.
Answerer = Callable[[Visitor, Any], None]


class RoomParts(NamedTuple):
    services: Services
    outbox: Outbox
    tables: Tables
    groups: Groups
    #: Has every client ask again for its live sheet, and every closing screen made again.
    books_changed: Callable[[], None]
    #: Everybody who is connected.
    visitors: Collection[Visitor]


class RoomAddon(NamedTuple):
    organiser: Organiser
    #: By the kind of request. These may be asked at any table, or at none.
    questions: Mapping[type[Request], Answerer]
    #: By name. One named "GAME/NAME" takes the place of "NAME" at that game's tables.
    sheets: Mapping[str, SheetMaker]
    #: Stops any work of its own, when the daemon stops. The room stops the organiser itself.
    stop: Callable[[], None]


def make_addons(parts: RoomParts) -> dict[str, RoomAddon]:
    """By the name of the game."""
    makers = {game: entry.room_addon for game, entry in REGISTRY.items()}
    return {game: load(maker)(parts) for game, maker in makers.items() if maker}
