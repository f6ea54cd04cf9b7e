"""Heaps for two at one window. The table is whoever's turn it is, and only their port works it."""

from typing import Final

from msgspec import structs

from cardc.devices.reading import DIRECTIONS
from cardc.gui.skins.heaps.skin import HeapsSkin
from cardc.gui.skins.together import keys_of
from cardc.gui.widgets.box import Point
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardproto.base import Action
from cardproto.requests import Tag
from cardscene.heaps.scene import HEAP_OFFERS, HeapsScene
from cardscene.heaps.words import HeapsUpdate
from cardscene.words import name

_MOVING: Final = (*DIRECTIONS, "next", "previous", "button1", "advice", *HEAP_OFFERS)


class HeapsTogether(HeapsSkin):
    @property
    def mover(self) -> int | None:
        """The port whose turn it is. The other may not have heard of the latest move yet."""
        latest = max((scene.update.seq for scene in self.scenes.values()), default=0)
        updates = ((port, scene.update) for port, scene in self.scenes.items() if scene.playing)
        return next((port for port, each in updates if each.legal and each.seq == latest), None)

    def on_update(self, port: int, update: HeapsUpdate, before: HeapsUpdate | None) -> None:
        scene = self.scenes[self.mover or min(self.scenes)]
        assert isinstance(scene, HeapsScene)
        self.scene = scene
        super().on_update(port, update, before)
        if update.events:  # What one has pointed at is not marked for the other.
            self._pointer = self._marked = None

    def hindrance(self, port: int) -> str:
        waits = self.playing and port != self.mover
        return f"It is {name(self.update, self.view.turn or 0)}'s turn." * waits

    def live_for(self, port: int) -> list[Control]:
        waits = self.hindrance(port)
        return [each for each in self.live() if not waits or each.id.startswith("bar:")]

    def on_press(self, name: str, port: int) -> None:
        if name not in _MOVING or not (why := self.hindrance(port)):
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
        *,
        planned: bool = False,
    ) -> Tag:
        port = self.mover or port if offer in _MOVING else port
        return super().intend(offer, value, port, timed, planned=planned)

    def steer_other(self, action: Action, port: int) -> str | None:
        return self.steer(action) if port == self.mover else None

    def afterword(self) -> str:
        seat = self.view.turn
        waits = self.playing and seat is not None and not self.scene_for(1).update.legal
        return f"{name(self.update, seat or 0)} to move." * waits

    def paint_game(self, canvas: Canvas) -> None:
        """As a watcher would see it, since neither of them is "you"."""
        update, view = structs.replace(self.update, seat=None), self.view
        told = (
            self.scene.words.tell(view.last, update) if view.last else self.scene.words.how_to_play
        )
        keys = f": {keys_of(canvas, self.mover)}" if self.mover else ""
        self.paint_table(canvas, update, f"{told}\n{name(update, view.turn or 0)} to move{keys}.")


SKIN: Final = HeapsTogether
