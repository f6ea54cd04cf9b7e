"""A board game that several people play by turns at one window.

The screen is that of whoever is to move, and only their port works it. Its sentences are those of
a watcher, since none of the players is "you".
"""

from typing import Final

from msgspec.structs import replace

from cardc.devices.reading import DIRECTIONS
from cardc.gui.skins.board.ports import keys_of, watchers_board
from cardc.gui.skins.board.skin import BoardSkin
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Point
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardproto.base import Action
from cardproto.board import Board
from cardproto.requests import Tag
from cardscene.board.scene import board_scene
from cardscene.words import AnyUpdate, name

_MOVING: Final = (*DIRECTIONS, "next", "previous", "button1", "advice")


class TurnsSkin(BoardSkin):
    @property
    def mover(self) -> int | None:
        """The port whose turn it is. The others may not have heard of the latest move yet."""
        latest = max((scene.update.seq for scene in self.scenes.values()), default=0)
        updates = ((port, scene.update) for port, scene in self.scenes.items() if scene.playing)
        return next((port for port, each in updates if each.legal and each.seq == latest), None)

    def on_update(self, port: int, update: AnyUpdate, before: AnyUpdate | None) -> None:
        self.scene = board_scene(self.scenes[self.mover or min(self.scenes)])
        super().on_update(port, update, before)
        if update.events:  # What one has pointed at is not marked for the next.
            self.picker.counted = None

    def board_to_show(self) -> Board:
        return replace(watchers_board(self.update), zones=self.scene.board.zones)

    def _to_move(self) -> str:
        plates = enumerate(self.board.plates)
        seats = [seat for seat, plate in plates if plate and plate.state == "to_move"]
        return name(self.update, seats[0]) if seats else "somebody else"

    def _is_move(self, name: str) -> bool:
        return name in _MOVING or any(move.offer == name for move in self.scene.board.moves)

    def hindrance(self, port: int) -> str:
        return f"It is {self._to_move()}'s turn." if self.playing and port != self.mover else ""

    def live_for(self, port: int) -> list[Control]:
        waits = self.hindrance(port)
        return [each for each in self.live() if not waits or each.id.startswith("bar:")]

    def on_press(self, name: str, port: int) -> None:
        if not (self._is_move(name) and (why := self.hindrance(port))):
            super().on_press(name, port)
        elif name == "button1":
            self.complain(why)

    def on_point(self, point: Point, port: int) -> None:
        if not self.hindrance(port):
            super().on_point(point, port)

    def on_click(self, point: Point, port: int) -> None:
        control = self.control_at(point)
        if control and not control.id.startswith("bar:") and (why := self.hindrance(port)):
            self.complain(why)
        else:
            super().on_click(point, port)

    def intend(
        self,
        offer: str,
        value: object = None,
        port: int = 1,
        timed: tuple[int, float] | None = None,
    ) -> Tag:
        if self._is_move(offer):
            port = self.mover or port
        return super().intend(offer, value, port, timed)

    def steer_other(self, action: Action, port: int) -> str | None:
        return self.steer(action) if port == self.mover else None

    def afterword(self) -> str:
        waits = self.playing and not self.scene_for(1).update.legal
        return f"{self._to_move()} to move." if waits else ""

    def message(self, canvas: Canvas) -> tuple[str, theme.Colour]:
        text, colour = super().message(canvas)
        if text == self.board.status and self.mover:
            text += f"\n{self._to_move()} plays with {keys_of(canvas, self.mover)}."
        return text, colour
