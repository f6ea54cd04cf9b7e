"""The Heaps table. Each heap is one control, and the matches marked in it are the move."""

from functools import partial
from typing import Final

from cardc.gui.skins import furniture
from cardc.gui.skins.heaps import painting
from cardc.gui.skins.hinted import HintedSkin
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box, Point
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardproto.base import Action
from cardproto.games.heaps import Settings, Take, Took, View, Won
from cardproto.offers import Intent
from cardscene.heaps.scene import HEAP_OFFERS, HeapsScene
from cardscene.heaps.words import HeapsUpdate

_TRACE: Final = 0.22


class HeapsSkin(HintedSkin[Settings, View]):
    scene: HeapsScene
    RESULT_BUTTONS = painting.RESULT_BUTTONS
    NOTES = painting.NOTES
    MOST_PLAYERS = 2

    def __init__(self, update: HeapsUpdate) -> None:
        super().__init__(update)
        #: The player's latest choice. In any other heap, the focus marks one match.
        self._marked: Take | None = None
        self._took_ms: int | None = None
        #: Where the pointer is, while it is the device in use. A click takes what is marked.
        self._pointer: Point | None = None

    def position(self, view: View) -> object:
        return view.heaps

    def marked(self, heap: int) -> int:
        return self._marked.count if self._marked and self._marked.heap == heap else 1

    def on_update(self, port: int, update: HeapsUpdate, before: HeapsUpdate | None) -> None:
        super().on_update(port, update, before)
        for event in update.events:
            match event:
                case Took():
                    self._marked = self._pointer and self._take_at(self._pointer)
                    self._took_ms = self.now_ms
                case Won(seat) if seat == update.seat:
                    self.won_ms = self.now_ms

    # What the player does

    def game_controls(self) -> list[Control]:
        if not self.playing:
            return []
        controls = []
        for heap, size in enumerate(self.view.heaps):
            offer = self.scene.offers[HEAP_OFFERS[heap]]
            take = f" Take {self.marked(heap)}." if self.update.legal else ""
            controls.append(
                Control(
                    offer.id,
                    painting.TRAYS[heap],
                    offer.label,
                    partial(self._take_marked, heap) if size else None,
                    "bare",
                    step=partial(self._step, heap),
                    spoken=offer.spoken + take,
                )
            )
        return (
            controls if self.update.seat is None else [*controls, self.hint_control(painting.HINT)]
        )

    def on_press(self, name: str, port: int) -> None:
        self._pointer = None
        if name not in HEAP_OFFERS or not self.playing:
            super().on_press(name, port)
        elif not self.view.heaps[heap := HEAP_OFFERS.index(name)]:
            self.complain(f"Heap {heap + 1} is empty.")
        elif self.focus == name and self._marked and self._marked.heap == heap:
            self._step(heap, -1)
        else:
            self.point_out(Take(heap, 1))

    def on_point(self, point: Point, port: int) -> None:
        super().on_point(point, port)
        self._pointer, self._marked = point, self._take_at(point) or self._marked

    def on_click(self, point: Point, port: int) -> None:
        control = self.control_at(point)
        if control is None or control.id not in HEAP_OFFERS:
            super().on_click(point, port)
        elif (take := self._take_at(point)) and not self.settling:
            self.point_out(take)
            self._take_marked(take.heap)

    def point_out(self, hint: Action) -> None:
        assert isinstance(hint, Take)
        self.focus, self._marked = HEAP_OFFERS[hint.heap], hint

    def moves(self, port: int) -> dict[str, list[Control]]:
        return super().moves(port) if self.legal or not self.playing else {}

    def show_move(self, intent: Intent, port: int) -> None:
        if isinstance(take := self.scene_for(port).made(intent), Take):
            self.point_out(take)

    def steer(self, action: Action | None) -> str | None:
        way = super().steer(action)
        if way != "button1" or not isinstance(action, Take):
            return way
        size = self.view.heaps[action.heap]
        more = (action.count - self.marked(action.heap)) % size
        return way if not more else "left" if more <= size / 2 else "right"

    def _step(self, heap: int, by: int) -> None:
        """The marks grow from the right end of a heap, so left marks more."""
        self.point_out(Take(heap, (self.marked(heap) - 1 - by) % self.view.heaps[heap] + 1))

    def _take_marked(self, heap: int) -> None:
        if self.legal:
            self.intend(HEAP_OFFERS[heap], self.marked(heap))
        elif not self.unanswered and self.update.seat is not None:
            self.complain("It is not your turn.")

    def _take_at(self, point: Point) -> Take | None:
        """The match at this point, and all to its right."""
        for heap, size in enumerate(self.view.heaps):
            for number in range(size):
                if painting.match_place(heap, number).holds(point):
                    return Take(heap, size - number)
        return None

    # The picture

    @classmethod
    def paint_emblem(cls, canvas: Canvas, centre: Point) -> None:
        for rise, count in ((-50, 3), (50, 5)):
            for place in Box.around(centre, 36 * count, 1).moved(0, rise).columns(count, 0):
                painting.match(canvas, place)

    def paint_game(self, canvas: Canvas) -> None:
        self.paint_table(canvas, self.update, self.scene.guidance())

    def paint_table(self, canvas: Canvas, update: HeapsUpdate, guidance: str) -> None:
        view, near = update.view, update.seat or 0
        focused = self.focused()
        for heap, size in enumerate(view.heaps):
            painting.tray(canvas, heap, size, canvas.key_label(HEAP_OFFERS[heap], 1))
        for seat in (0, 1):
            box = painting.PLATES[seat != near]
            painting.plate(canvas, box, update, seat, self.clock_ms(canvas.now_ms))
        chosen = HEAP_OFFERS.index(focused.id) if focused and focused.id in HEAP_OFFERS else None
        chosen = chosen if update.legal else None
        if view.last:
            self._paint_taken(canvas, view.last, near, view.last.heap == chosen)
        for heap, size in enumerate(view.heaps):
            painting.matches(canvas, heap, size, self.marked(heap) if heap == chosen else 0)
        furniture.bubble(canvas, painting.BUBBLE, self.bubbles, 1 - near)
        if view.winner is None:
            text, colour = self.message(canvas, guidance)
            canvas.paragraph(text, painting.MESSAGE, theme.BODY, colour, "centre", True)
        else:
            furniture.confetti(canvas, painting.RESULT.centre, self.won_ms)
            painting.result(canvas, update, view.winner)

    def _paint_taken(self, canvas: Canvas, took: Took, near: int, crowded: bool) -> None:
        """The last move: its matches fly to their taker, and leave a trace where they lay."""
        share = 1 if self._took_ms is None else canvas.progress(self._took_ms, 250)
        # While that heap is marked, its count stands where the first traces would.
        for number in range(took.count):
            place = painting.match_place(took.heap, self.view.heaps[took.heap] + number)
            if not (crowded and number < 3):
                painting.match(canvas, place.moved(0, 4), _TRACE)
            if share < 1:
                flown = place.toward(painting.PLATES[took.seat != near], share)
                painting.match(canvas, flown, 1 - share**3)


SKIN = HeapsSkin
