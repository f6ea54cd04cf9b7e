"""An earlier hand as a page goes through it: a picture of the table and a caption for each step."""

from collections.abc import Sequence

from cardproto.base import Record
from cardscene.poker.drawing import Drawing
from cardscene.poker.facts import PokerUpdate
from cardscene.poker.scene import PokerScene
from cardscene.tiles import PlayerTile, player_tiles


class Step(Record, frozen=True):
    picture: Drawing
    #: What has just happened.
    told: str


class Steps(Record, frozen=True):
    """The scene of `recalled`."""

    #: The viewer's seat in that hand, and by seat who played it.
    seat: int | None
    players: tuple[PlayerTile | None, ...]
    #: One for each of the updates that were asked for.
    steps: tuple[Step, ...]
    #: For every step of the whole hand, how many moves have been made by then.
    moves: tuple[int, ...]


def of_updates(updates: Sequence[PokerUpdate], moves: Sequence[int]) -> Steps:
    if not updates:
        return Steps(None, (), (), tuple(moves))
    scenes = map(PokerScene, updates)
    steps = (Step(each.drawing(), " ".join(each.news() + each.ending())) for each in scenes)
    return Steps(updates[0].seat, player_tiles(updates[0]), tuple(steps), tuple(moves))
