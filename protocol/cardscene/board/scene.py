"""The scene of a game that is played on the common board.

Such a game gives its offers and its `Board`, and needs no code in any client. The rest of what it
may define here is optional.
"""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from cardproto.board import Board, Move, Zone
from cardproto.notices import Notice, SettingsT, ViewT
from cardproto.offers import Intent, Offer
from cardproto.requests import Request
from cardscene.scene import AnyScene, Scene


class Key(NamedTuple):
    """A key for one of the game's offers. Players can bind another under the offer's id."""

    offer: str
    title: str
    key: str


class Comment(NamedTuple):
    """What to say of an answer to one of the scene's own questions."""

    words: str = ""
    #: The answer is a triumph for the viewer.
    cheer: bool = False


class BoardScene(Scene[SettingsT, ViewT]):
    KEYS: ClassVar[tuple[Key, ...]] = ()
    #: The pieces that stand for the game in a menu.
    EMBLEM: ClassVar[tuple[str, ...]] = ("Ac", "Ad", "Ah")
    #: How many people can play at one window. They all see the same screen, so a game with
    #: hidden hands keeps this at one.
    MOST_AT_ONE_WINDOW: ClassVar[int] = 1

    # What a game defines

    @abstractmethod
    def drawing(self) -> Board:
        """The viewer's whole board. It is made for every update, so it should be cheap."""

    def preview(self, intent: Intent) -> int | None:
        """The points that a move would gain or lose, to show before it is made."""
        return None

    def cards_dealt(self) -> int | None:
        """Where all seats are dealt the same cards one by one: how many this seat has been shown.

        People at one window wait for the slowest. It is None once there is nothing to wait for.
        """
        return None

    def questions(self) -> list[Request]:
        """What a client should now ask the room of its own accord, such as the high scores."""
        return []

    def comment(self, answer: Notice) -> Comment:
        return Comment()

    def annotated(self, answers: Sequence[Notice]) -> Board:
        """The board, with what the answers to this round's questions add to it."""
        return self.board

    # What a renderer uses

    @cached_property
    def board(self) -> Board:
        return self.drawing()

    def open_moves(self, zone: Zone) -> list[tuple[Move, Offer]]:
        """The moves that can be made on a zone just now, each with its offer."""
        moves = (move for move in self.board.moves if move.zone == zone.id)
        return [(move, self.offers[move.offer]) for move in moves if self.allows(move.offer)]

    def buttons(self) -> list[str]:
        """The ids of the offers that are taken up on a button."""
        moves = (move for move in self.board.moves if move.offer in self.offers)
        return [move.offer for move in moves if move.confirm or not move.zone]

    def zone_of(self, offer: str) -> Zone | None:
        """The zone on which an offer is taken up, if it is on one."""
        wanted = next((move.zone for move in self.board.moves if move.offer == offer), None)
        return next((zone for zone in self.board.zones if zone.id == wanted), None)


AnyBoardScene = BoardScene[Any, Any]


def board_scene(scene: AnyScene) -> AnyBoardScene:
    """The same scene, for a caller who knows that its game is played on the board."""
    assert isinstance(scene, BoardScene)
    return scene
