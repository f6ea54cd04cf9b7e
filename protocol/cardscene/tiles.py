"""The players of a table, as the waiting room and the plates at the seats show them."""

from cardproto.base import Record
from cardproto.faces import portrait
from cardproto.text import printable
from cardscene import table
from cardscene.words import AnyUpdate


class PlayerTile(Record, frozen=True):
    """A player, as the waiting room and a seat's plate show them."""

    name: str
    face: str
    #: The number of the colour behind the face.
    ground: int
    #: Such as "host · not ready".
    state: str
    ready: bool
    #: A computer's face is marked.
    computer: bool


def player_tiles(update: AnyUpdate) -> tuple[PlayerTile | None, ...]:
    tiles: list[PlayerTile | None] = []
    for seat, player in enumerate(update.players):
        if player is None:
            tiles.append(None)
        else:
            name = printable(player.name)
            looks, standing = portrait(name, player.face), table.standing_by(update, seat)
            tiles.append(PlayerTile(name, *looks, *standing, player.kind != "person"))
    return tuple(tiles)
