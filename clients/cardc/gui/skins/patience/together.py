"""Patience for up to six at one window: a grid and a cursor for each port.

They all lay the same cards in sight of each other, so the next card is turned only when everybody
has placed the last.
"""

from dataclasses import dataclass
from functools import partial
from typing import Final

from msgspec import structs

from cardc.devices.reading import DIRECTIONS
from cardc.gui.skins import furniture
from cardc.gui.skins.patience import desks, panels, places
from cardc.gui.skins.patience.desks import COLOURS, Desk
from cardc.gui.skins.skin import Skin
from cardc.gui.skins.together import keys_of
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box, Point
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardc.gui.widgets.focus import neighbour, route
from cardproto.base import Action
from cardproto.games.patience import EMPTY, SIDE, Cell, Place, Settings, Swap, View
from cardproto.offers import Intent
from cardproto.requests import Tag
from cardscene.patience import words
from cardscene.patience.names import cell_name, cell_words
from cardscene.patience.scene import PatienceScene
from cardscene.patience.words import PatienceUpdate
from cardscene.words import counted, name

#: With so many hands at work, a stray press must not sweep the result away unseen.
_RESULT_MS: Final = 1500
_CLOCK: Final = Box(20, 306, 244, 52)
_POINTS: Final = Box(20, 366, 244, 250)
_CELLS: Final = {cell_name((r, c)): (r, c) for r in range(SIDE) for c in range(SIDE + 1)}


@dataclass
class _Hand:
    """One player's half-made move."""

    cursor: str = "C3"
    marked: Cell | None = None
    sent: Tag = None


class PatienceTogether(Skin[Settings, View]):
    RESULT_BUTTONS = places.RESULT_BUTTONS
    NOTES = Box(20, 622, 244, 94)

    def __init__(self, update: PatienceUpdate) -> None:
        super().__init__(update)
        self._hands: dict[int, _Hand] = {}
        self._dealt_ms: int | None = None
        self._won_ms: int | None = None
        self._turned = 0

    def on_update(self, port: int, update: PatienceUpdate, before: PatienceUpdate | None) -> None:
        hand = self._hands.setdefault(port, _Hand())
        if before and (before.view.swaps, before.view.part) != (
            update.view.swaps,
            update.view.part,
        ):
            hand.marked, hand.cursor = None, hand.cursor if hand.cursor in _CELLS else "C3"
        if port != 1 and update.acted is not None:
            self.sound("flip")
        if (slowest := self._slowest()) and len(slowest.seen) > self._turned:
            self._turned, self._dealt_ms = len(slowest.seen), self.now_ms
        if update.view.winners and self._won_ms is None:
            self._won_ms = self.now_ms
        if self._won_ms is not None:
            self.settled_ms = self._won_ms + update.settings.paced(_RESULT_MS)

    def _slowest(self) -> View | None:
        """The view of somebody who has the earliest card still to place."""
        placing = (scene.update.view for scene in self.scenes.values() if scene.update.view.card)
        return min(placing, key=lambda view: len(view.seen), default=None)

    def _scene(self, port: int) -> PatienceScene:
        scene = self.scene_for(port)
        assert isinstance(scene, PatienceScene)
        return scene

    def _desk(self, port: int) -> Desk:
        return Desk.of(port, self.people, extended=self.update.settings.mode == "extended")

    def _ahead(self, port: int) -> bool:
        view, slowest = self._scene(port).update.view, self._slowest()
        return bool(view.card and slowest and len(view.seen) > len(slowest.seen))

    def hindrance(self, port: int) -> str:
        if self._ahead(port):
            return "Wait until everybody has placed this card."
        sent = port in self._hands and self._hands[port].sent in self.unanswered
        return "Your last move is still on its way." * sent

    # Each player's own controls

    def _own(self, port: int) -> list[Control]:
        """None of them is among the screen's, so no other port can reach them."""
        if port not in self._hands or not (self.playing and self._scene(port).update.legal):
            return []
        scene, desk = self._scene(port), self._desk(port)
        grid = scene.update.view.grid
        own = [
            Control(
                *(id, desk.cell(cell), id, partial(self._pick, port, cell), "bare"),
                spoken=cell_words(grid, cell, "open" * (cell in scene.open_cells)),
            )
            for id, cell in _CELLS.items()
            if cell[1] < len(grid[0])
        ]
        if scene.allows("finish"):
            finish = partial(self._send, port, "finish")
            own.append(Control("finish", desk.finish, "Finish", finish, "bare"))
        return own

    def game_controls(self) -> list[Control]:
        return []

    def live_for(self, port: int) -> list[Control]:
        return self._own(port) + self.live()

    def focused_for(self, port: int) -> Control | None:
        own = (each for each in self._own(port) if each.id == self._hands[port].cursor)
        return next(own, None) or super().focused()

    def focused(self) -> Control | None:
        return self.focused_for(1)

    def put_focus(self, id: str, port: int) -> None:
        if not any(each.id == id for each in self._own(port)):
            self.focus = id
            if port in self._hands and not id:
                self._hands[port].marked = None
        else:
            self._hands[port].cursor, self.focus = id, ""

    def moves(self, port: int) -> dict[str, list[Control]]:
        if not self.playing:
            return super().moves(port)
        ids = () if self._ahead(port) else (*map(cell_name, self._scene(port).workable), "finish")
        return {"": [each for each in self._own(port) if each.id in ids]}

    def show_move(self, intent: Intent, port: int) -> None:
        cells = [(row, column) for row, column in intent.value or ()]
        self._hands[port].marked = cells[0] if cells[1:] else None
        self.put_focus(cell_name(cells[-1]) if cells else intent.offer, port)

    def on_press(self, name: str, port: int) -> None:
        own, at = self._own(port), self.focused_for(port)
        on_bar = self.focus.startswith("bar:") and port == 1
        if not self.playing or (name == "button1" and on_bar):
            super().on_press(name, port)
        elif name == "button2":  # One player's slip must not put a menu over everybody.
            self.put_focus("", port)
        elif name not in (*DIRECTIONS, "button1", "next", "previous"):
            super().on_press(name, port)
        elif own and at and at.press and name == "button1":
            at.press()
        elif own and at and name in DIRECTIONS:
            self.put_focus(neighbour(own, at, name).id, port)
        elif own and at:
            place = [each.id for each in own].index(at.id) + (1 if name == "next" else -1)
            self.put_focus(own[place % len(own)].id, port)

    def on_point(self, point: Point, port: int) -> None:
        if control := self._own_at(point, port):
            self.put_focus(control.id, port)
        elif not self.playing:
            super().on_point(point, port)

    def on_click(self, point: Point, port: int) -> None:
        if (control := self._own_at(point, port)) and control.press:
            self.put_focus(control.id, port)
            control.press()
        else:
            super().on_click(point, port)
            self.focus = "" if self.playing else self.focus

    def _own_at(self, point: Point, port: int) -> Control | None:
        return next((each for each in self._own(port) if each.box.holds(point)), None)

    def _pick(self, port: int, cell: Cell) -> None:
        scene, hand = self._scene(port), self._hands[port]
        if self.hindrance(port) or cell not in scene.workable:
            self.sound("error")
        elif scene.update.view.card:
            self._send(port, "place", [cell])
        elif hand.marked in (None, cell):
            hand.marked = None if hand.marked else cell
            self.sound("click")
        else:
            self._send(port, "swap", [hand.marked, cell])

    def _send(self, port: int, offer: str, value: object = None) -> None:
        if not self.hindrance(port):
            self._hands[port].sent = self.intend(offer, value, port, planned=True)

    def steer(self, action: Action | None) -> str | None:
        return self.steer_other(action, 1) if action else super().steer(None)

    def steer_other(self, action: Action, port: int) -> str | None:
        if self.hindrance(port) or not (self._own(port) and (at := self.focused_for(port))):
            return None
        goal, marked = "finish", self._hands[port].marked
        if isinstance(action, Place):
            goal = cell_name((action.row, action.column))
        elif isinstance(action, Swap) and marked in (action.a, action.b):
            goal = cell_name(action.b if marked == action.a else action.a)
        elif isinstance(action, Swap):
            goal = cell_name(marked or action.a)
        way = route(self._own(port), at, goal)
        return None if way is None else [*way, "button1"][0]

    # The picture

    def paint_game(self, canvas: Canvas) -> None:
        self._paint_side(canvas)
        for port in self._hands:
            self._paint_desk(canvas, port)
        furniture.confetti(canvas, desks.AREA.centre, self._won_ms)

    def _paint_side(self, canvas: Canvas) -> None:
        update = structs.replace(self.update, seat=None)
        if slowest := self._slowest():
            panels.in_hand(canvas, slowest, self._dealt_ms)
        elif update.view.winners:
            panels.ending(canvas, update, None, False)
            desks.standings(canvas, places.STAGE.inset(22, 12).cut_top(56)[1], self._ranking())
        else:
            part = min(each.update.view.part for each in self.scenes.values())
            canvas.panel(places.STAGE, theme.PANEL, theme.LINE, 14)
            rule = words.part_rule(max(2, part))
            canvas.paragraph(rule, places.STAGE.inset(18), theme.SMALL, align="centre", middle=True)
        if not update.view.winners:
            panels.time_left(canvas, _CLOCK, update, self.clock_ms(canvas.now_ms))
            panels.score_table(canvas, EMPTY, _POINTS)

    def _ranking(self) -> list[tuple[str, int]]:
        seats = ((seat, self.view.seats[seat]) for seat in self._scene(1).rivals)
        return [(name(self.update, seat), each.score or 0) for seat, each in seats if each]

    def _paint_desk(self, canvas: Canvas, port: int) -> None:
        scene, desk, hand = self._scene(port), self._desk(port), self._hands[port]
        update, view, waits = scene.update, scene.update.view, self._ahead(port)
        won, moving = update.seat in view.winners, bool(update.legal) and not waits
        if view.time_ms is not None:
            standing = view.seats[update.seat or 0]
            state = ("★ " * won + words.progress(standing)) if standing else ""
        elif view.part > 1:
            state = f"Part {view.part}: {counted(view.swaps_left, 'swap')} left"
        else:
            state = "✓ Placed" if waits else keys_of(canvas, port)
        who = name(update, update.seat or 0)
        desks.frame(canvas, desk, port, who, state, view.score, lit=moving or won)
        desks.grid(canvas, desk, view, [] if waits else scene.open_cells)
        if scene.allows("finish"):
            canvas.panel(desk.finish, theme.BUTTON, theme.LINE)
            canvas.text("Finish", desk.finish, theme.TINY + 1)
        if hand.marked:
            desks.mark(canvas, desk.cell(hand.marked), COLOURS[port - 1])
        if self._own(port) and (at := self.focused_for(port)):
            lands = moving and _CELLS.get(at.id) in scene.open_cells
            colour = COLOURS[port - 1] if moving else theme.FAINT
            desks.cursor(canvas, at.box, colour, view.card if lands else None)


SKIN: Final = PatienceTogether
