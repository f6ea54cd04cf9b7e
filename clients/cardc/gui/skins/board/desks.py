"""A board game in which each seat plays apart, for up to six people at one window.

Each port has a desk with its own zones, its own picker and its own cursor. The left column shows
what they share. Where all are dealt the same cards in sight of each other, the next card is turned
only when everybody has played the last.
"""

from dataclasses import dataclass
from functools import partial
from typing import Any, Final

from msgspec.structs import replace

from cardc.devices.reading import DIRECTIONS
from cardc.gui.skins import furniture
from cardc.gui.skins.board import layout, panel_art, zone_art
from cardc.gui.skins.board.layout import Layout
from cardc.gui.skins.board.motion import Motion
from cardc.gui.skins.board.picker import Hooks, Picker
from cardc.gui.skins.board.ports import keys_of, watchers_board
from cardc.gui.skins.board.skin import BoardSkin
from cardc.gui.skins.skin import Skin
from cardc.gui.widgets import control as controls
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box, Point
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardc.gui.widgets.focus import neighbour, route
from cardproto.base import Action
from cardproto.board import Board, Entry, Plate
from cardproto.offers import Intent
from cardproto.requests import Tag
from cardscene.board.scene import AnyBoardScene, board_scene
from cardscene.words import AnyUpdate, name

#: With so many hands at work, a stray press must not sweep the result away unseen.
_RESULT_MS: Final = 1500
_AREA: Final = Box(274, 52, 998, 660)
_HEAD: Final = 46
#: Each port's own, for its cursor and its frame.
_COLOURS: Final = (
    *(theme.GOLD, (120, 200, 255), (244, 150, 184)),
    *(theme.GOOD, (255, 170, 100), (196, 170, 255)),
)


@dataclass
class Desk:
    box: Box
    picker: Picker
    motion: Motion
    #: The id of the control that this player is on.
    cursor: str = ""
    #: The id of their latest move.
    sent: Tag = None


class DesksSkin(Skin[Any, Any]):
    LAYOUT = BoardSkin.LAYOUT
    RESULT_BUTTONS = layout.RESULT_BUTTONS
    NOTES = Box(layout.LEFT.x, 630, layout.LEFT.w, 86)

    def __init__(self, update: AnyUpdate) -> None:
        super().__init__(update)
        self.desks: dict[int, Desk] = {}
        #: The left column. Its picker makes no controls, and only knows where the zones lie.
        self._side = self._new_desk(1, layout.LEFT)
        self._shared = Board(zones=())
        self._ended_ms: int | None = None

    def _new_desk(self, port: int, box: Box) -> Desk:
        hooks = Hooks(
            send=partial(self._send, port),
            refuse=lambda why: self.sound("error"),
            sound=self.sound,
            busy=lambda: bool(self.hindrance(port)),
        )
        return Desk(box, Picker(board_scene(self.scene_for(port)), hooks), Motion())

    # What the room says

    def on_update(self, port: int, update: AnyUpdate, before: AnyUpdate | None) -> None:
        if update.phase == "waiting":
            return
        if port not in self.desks:
            across, down = 2 if self.people in (2, 4) else 3, 2 if self.people > 3 else 1
            boxes = [box for row in _AREA.rows(down, 8) for box in row.columns(across, 8)]
            self.desks[port] = self._new_desk(port, boxes[(port - 1) % len(boxes)])
        scene = board_scene(self.scenes[port])
        self._lay(self.desks[port], scene, _desk_layout(self.desks[port].box, scene))
        self._arrange_side()
        if port != 1 and update.acted is not None:
            self.sound("flip")
        if update.phase == "over":
            self._ended_ms = self._ended_ms or self.now_ms
            for control in self.controls():  # Somebody may still be pressing for their last card.
                self.guard.hold(control.id, self._ended_ms + update.settings.paced(_RESULT_MS))

    def _lay(self, desk: Desk, scene: AnyBoardScene, placed: Layout) -> None:
        spots = desk.picker.every_spot()
        if desk.picker.see(scene, placed) and desk.cursor in placed.buttons:
            desk.cursor = ""
        desk.motion.follow(spots, desk.picker.every_spot(), {}, self.now_ms)

    def _slowest(self) -> AnyBoardScene:
        """The scene of somebody who has the earliest card still to play, or any move to make."""
        scenes = [desk.picker.scene for desk in self.desks.values()]
        return min(
            scenes, key=lambda s: (s.cards_dealt() is None, s.cards_dealt(), not s.update.legal)
        )

    def _arrange_side(self) -> None:
        """Of one player's figures and charts, it keeps what is the same for all."""
        scene, placed = self._slowest(), Layout()
        board = scene.board
        if scene.update.phase == "over":
            self._shared = replace(watchers_board(scene.update), figures=(), charts=(), status="")
            room = layout.fill_left(placed, self._shared)
            layout.list_plates(
                placed, self._shared, room._replace(h=self.RESULT_BUTTONS.y - room.y)
            )
        else:
            clocks = tuple(figure for figure in board.figures if figure.until_ms is not None)
            charts = tuple(
                replace(chart, entries=tuple(Entry(e.label, e.value) for e in chart.entries))
                for chart in board.charts
            )
            self._shared = replace(board, figures=clocks, charts=charts, result=None)
            room = layout.fill_left(placed, self._shared)
            if placed.zones:
                self._shared = replace(self._shared, status="")
            else:
                placed.message, room = room.cut_top(150, 10)
            layout.fill_charts(placed, self._shared, room._replace(h=self.NOTES.y - room.y))
        self._lay(self._side, scene, placed)

    def _is_ahead(self, port: int) -> bool:
        if port not in self.desks:
            return False
        own, least = self.desks[port].picker.scene.cards_dealt(), self._slowest().cards_dealt()
        return own is not None and least is not None and own > least

    def hindrance(self, port: int) -> str:
        if self._is_ahead(port):
            return "Wait until everybody has played this card."
        if port in self.desks and self.desks[port].sent in self.unanswered:
            return "Your last move is still on its way."
        return ""

    def _send(self, port: int, offer: str, value: object) -> None:
        self.desks[port].sent = self.intend(offer, value, port)

    # Each player's own controls

    def _own(self, port: int) -> list[Control]:
        """None of them is among the screen's, so no other port can reach them."""
        if port not in self.desks or not (self.playing and self.scene_for(port).update.legal):
            return []
        return [control for control in self.desks[port].picker.controls() if control.press]

    def game_controls(self) -> list[Control]:
        return []

    def live_for(self, port: int) -> list[Control]:
        return self._own(port) + self.live()

    def focused_for(self, port: int) -> Control | None:
        if not (own := self._own(port)):
            return super().focused()
        by_id, desk = {control.id: control for control in own}, self.desks[port]
        if desk.cursor in by_id:
            return by_id[desk.cursor]
        nearest = desk.picker.nearest(None)
        return by_id[nearest.id] if nearest else own[0]

    def focused(self) -> Control | None:
        return self.focused_for(1)

    def put_focus(self, id: str, port: int) -> None:
        if any(each.id == id for each in self._own(port)):
            self.desks[port].cursor, self.focus = id, ""
            return
        self.focus = id
        if port in self.desks and not id:
            self.desks[port].picker.marked = []

    def on_press(self, name: str, port: int) -> None:
        own, at = self._own(port), self.focused_for(port)
        on_bar = self.focus.startswith("bar:") and port == 1
        if not self.playing or (name == "button1" and on_bar):
            super().on_press(name, port)
        elif name == "button2":  # One player's slip must not put a menu over everybody.
            self.put_focus("", port)
        elif name not in (*DIRECTIONS, "button1", "next", "previous"):
            super().on_press(name, port)
        elif own and at and name == "button1":
            self._press(at, port)
        elif own and at and at.step and name in ("left", "right"):
            at.step(1 if name == "right" else -1)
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
        if control := self._own_at(point, port):
            self._press(control, port)
        else:
            super().on_click(point, port)
            self.focus = "" if self.playing else self.focus

    def _own_at(self, point: Point, port: int) -> Control | None:
        return next((each for each in self._own(port) if each.box.holds(point)), None)

    def _press(self, control: Control, port: int) -> None:
        self.put_focus(control.id, port)
        if self.hindrance(port):
            self.sound("error")
        elif control.press:
            control.press()

    # For the autopilot, the voice and the scanner

    def moves(self, port: int) -> dict[str, list[Control]]:
        if not self.playing:
            return super().moves(port)
        own = [] if self._is_ahead(port) else self._own(port)
        movable = self.desks[port].picker.movable() if own else []
        return {"": [each for each in own if each.id in movable]}

    def show_move(self, intent: Intent, port: int) -> None:
        self.put_focus(self.desks[port].picker.show(intent), port)

    def steer(self, action: Action | None) -> str | None:
        return self.steer_other(action, 1) if action else super().steer(None)

    def steer_other(self, action: Action, port: int) -> str | None:
        own, at = self._own(port), self.focused_for(port)
        intent = self.scene_for(port).intent_for(action)
        if self.hindrance(port) or not (own and at and intent):
            return None
        picker = self.desks[port].picker
        way = route(own, at, picker.next_control(intent))
        return None if way is None else [*way, picker.next_press(intent)][0]

    # The picture

    def paint_game(self, canvas: Canvas) -> None:
        side, board = self._side, self._shared
        placed, clock_ms = side.picker.layout, self.clock_ms(canvas.now_ms)
        panel_art.panels(canvas, board, placed, self.update, clock_ms, None)
        zone_art.zones(canvas, side.picker, side.motion, "")
        canvas.paragraph(board.status, placed.message, theme.SMALL, align="centre", middle=True)
        if board.result and placed.result:
            panel_art.result(canvas, placed.result, board.result, self.update)
        for port in self.desks:
            self._paint_desk(canvas, port)
        furniture.confetti(canvas, _AREA.centre, self._ended_ms)

    def paint_focus(self, canvas: Canvas, focused: Control) -> None:
        if not self.playing:
            super().paint_focus(canvas, focused)

    def _paint_desk(self, canvas: Canvas, port: int) -> None:
        desk, colour, waits = self.desks[port], _COLOURS[port - 1], self._is_ahead(port)
        picker, update = desk.picker, desk.picker.scene.update
        plate = picker.scene.board.plate(update.seat) or Plate()
        state = f"★ {plate.note}" if plate.state == "won" else plate.note
        if picker.scene.cards_dealt() is not None and update.legal:
            state = "✓ Played" if waits else keys_of(canvas, port)
        lit = plate.state == "won" or (bool(update.legal) and not waits)
        canvas.panel(desk.box, theme.PANEL, colour if lit else theme.LINE, 14, 2.5 if lit else 1.5)
        head = desk.box.inset(12, 4)._replace(h=_HEAD - 4)
        who, doing = head._replace(w=head.w - 150).cut_top(23)
        canvas.text(name(update, update.seat or 0), who, theme.SMALL, colour, "left", bold=True)
        canvas.text(state, doing, theme.TINY - 1, theme.MUTED, "left")
        canvas.text(plate.score, head, theme.HEADING, theme.TEXT, "right", bold=True)

        own = self._own(port)
        at = self.focused_for(port) if own else None
        zone_art.zones(canvas, picker, desk.motion, at.id if at else "", idle=waits)
        zone_art.marks(canvas, picker, (), colour)
        for control in own:
            controls.draw(canvas, control, lit=False)
        spot = at and picker.spot(at.id)
        if spot and waits:
            zone_art.ring(canvas, picker, spot, theme.FAINT)
        elif spot:
            zone_art.focus(canvas, picker, spot, colour)
        elif at:
            canvas.panel(at.box.inset(-4), None, colour, 8, 3.5)


def _desk_layout(box: Box, scene: AnyBoardScene) -> Layout:
    """The player's own zones beneath the desk's head, and their buttons within it."""
    placed = Layout()
    own = [zone for zone in scene.board.zones if zone.seat == scene.update.seat]
    layout.side_by_side(placed, own, box.inset(6, 2).cut_top(_HEAD)[1])
    buttons = scene.buttons()
    strip = Box(box.right - 164, box.y + 7, 100, 32)
    placed.buttons = dict(zip(buttons, strip.columns(max(1, len(buttons)), 4), strict=False))
    return placed
