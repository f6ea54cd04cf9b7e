"""Any board game, for one player at the window.

Each update gives a board, which is laid out afresh. The picker makes the controls for its moves.
This module adds what lies round them: hints, refusals, the focus, and visits to a rival's zones.
"""

from functools import partial
from typing import Any, Final

from cardc.gui.skins import furniture
from cardc.gui.skins.board import layout, panel_art, zone_art
from cardc.gui.skins.board.motion import Motion
from cardc.gui.skins.board.picker import Hooks, Picker
from cardc.gui.skins.board.spots import Spot
from cardc.gui.skins.skin import Skin
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Point
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardc.gui.widgets.notes import Notes
from cardproto.base import Action
from cardproto.board import Board
from cardproto.games import spec
from cardproto.notices import Advice, Error, Notice, Ping
from cardproto.offers import Amount, Intent
from cardscene.board.scene import AnyBoardScene
from cardscene.words import AnyUpdate, name

#: At normal pace: a press so soon after the focus has moved on by itself is a bounce.
BOUNCE_MS: Final = 250

_REFUSAL_MS: Final = 4000
_UNRANKED: Final = "A hint keeps this game out of the high scores."


class BoardSkin(Skin[Any, Any]):
    scene: AnyBoardScene
    LAYOUT = 3
    RESULT_BUTTONS = layout.RESULT_BUTTONS
    WATCHER_BUTTONS = layout.HINT.cut_left(92, 6)

    def __init__(self, update: AnyUpdate) -> None:
        super().__init__(update)
        hooks = Hooks(self.intend, self.complain, self.sound, self._is_busy)
        self.picker, self.motion = Picker(self.scene, hooks), Motion()
        self.board = Board(zones=())
        #: The seat whose zones lie in the middle.
        self.shown: int | None = None
        #: The move that was advised for the position as it stands.
        self.hint: Action | None = None
        self._hint_words, self._took_hint = "", False
        self._refusal, self._refused_ms = "", 0
        #: The update that brought the position. Advice on an earlier one is of no use.
        self._position_seq = update.seq
        #: The ids of the scene's own questions, and the latest answer of each kind.
        self._asked: set[object] = set()
        self._answers: dict[type, Notice] = {}
        self._cheered_ms: int | None = None
        self._ended_ms: int | None = None
        #: Where the pointer is, while it is the device in use.
        self._pointer: Point | None = None
        #: The place that a button last made a move on.
        self._used: Spot | None = None
        self._has_scores = bool(spec(update.game).boards)

    # What the room says

    def on_update(self, port: int, update: AnyUpdate, before: AnyUpdate | None) -> None:
        for question in self.scene.questions():
            self._asked.add(question.id)
            self.ask(question)
        if update.phase == "waiting":
            return
        spots, had_result = self.picker.every_spot(), self.board.result
        if self.arrange():
            self.hint, self._hint_words, self._refusal = None, "", ""
            self._position_seq = update.seq
            self._follow_position()
        if before:
            plates = self.picker.layout.plates
            self.motion.follow(spots, self.picker.every_spot(), plates, self.now_ms)
            if self.board.result and before.phase != update.phase:
                self._ended_ms = self.now_ms
        if (
            before
            and self.has_won()
            and self._cheered_ms is None
            and self.board.result != had_result
        ):
            self._cheered_ms = self.now_ms

    def arrange(self) -> bool:
        """Lays the board out, and gives whether the player's position has changed."""
        self.board = board = self.board_to_show()
        seat, owners = self.update.seat, self._owners()
        if self.shown not in owners or (seat in owners and self.update.legal):
            self.shown = seat if seat in owners else min(owners, default=None)
        near, buttons = self.scene_for(1).update.seat or 0, self.scene.buttons()
        placed = layout.arrange(board, near, self.shown, buttons, has_scores=self._has_scores)
        return self.picker.see(self.scene, placed)

    def board_to_show(self) -> Board:
        return self.scene.annotated(list(self._answers.values()))

    def has_won(self) -> bool:
        own = (self.board.plate(scene.update.seat) for scene in self.scenes.values())
        return any(plate and plate.state == "won" for plate in own)

    def _owners(self) -> list[int]:
        """The seats that have something to show in the middle."""
        middle = (zone for zone in self.board.zones if zone.area == "middle" and zone.places)
        return [zone.seat for zone in middle if zone.seat is not None]

    def _follow_position(self) -> None:
        """From a place that a button has used up, the focus moves on to the nearest usable one."""
        used, self._used = self._used, None
        if self._pointer:
            self.picker.counted = self.picker.counted_at(self._pointer)
        if self.focus in self.picker.layout.buttons:
            self.focus = ""
        if not (used and self.playing and self.focus == used.id):
            return
        if used.id not in self.picker.movable() and (
            nearest := self.picker.nearest(used.box.centre)
        ):
            self.focus = nearest.id
            self.guard.hold(nearest.id, self.now_ms + self.update.settings.paced(BOUNCE_MS))

    def on_notice(self, port: int, notice: Notice) -> None:
        if isinstance(notice, Advice):
            if notice.seq >= self._position_seq:
                self._take_hint(notice)
        elif isinstance(notice, Error):
            if notice.code == "illegal" and self.playing:
                self.complain(notice.message)
            elif notice.id not in self._asked:  # The player need not hear of what they never asked.
                super().on_notice(port, notice)
        elif not isinstance(notice, Ping) and getattr(notice, "id", None) in self._asked:
            self._take_answer(notice)

    def _take_hint(self, advice: Advice) -> None:
        """The focus goes to the move, so that following a hint needs no search."""
        self.hint, self._took_hint = spec(self.update.game).action(advice.action), True
        move = self.scene.words.describe(self.hint, self.update)
        self._hint_words, self._refusal = f"{move}. {advice.reason}", ""
        self.narrate(self._hint_words)
        if intent := self.scene.intent_for(self.hint):
            self.focus = self.picker.show(intent)
            if intent.offer not in self.picker.layout.buttons:
                self.picker.marked = []
                self.focus = self.picker.next_control(intent)

    def _take_answer(self, answer: Notice) -> None:
        self._answers[type(answer)] = answer
        self.arrange()
        comment = self.scene.comment(answer)
        if comment.words:
            self.narrate(comment.words, interrupt=False)
        if comment.cheer:
            self._cheered_ms = self.now_ms
            self.sound("applause")

    def complain(self, why: str) -> None:
        self._refusal, self._refused_ms = why, self.now_ms
        self.narrate(why)
        self.sound("error")

    # What the player does

    def _is_busy(self) -> bool:
        return bool(self.unanswered)

    def game_controls(self) -> list[Control]:
        controls = self.picker.controls()
        has_corner = self.board.moves or "score_sheet" in self.scene.offers
        if self.playing and has_corner and self.update.seat is not None:
            warning = _UNRANKED if self._has_scores else ""
            hint = partial(self.button, shortcut="advice", hint=warning, size=theme.SMALL)
            if "score_sheet" in self.scene.offers:
                left, right = layout.HINT.columns(2, 6)
                show = partial(self.command, "score_sheet")
                sheet = Control("score_sheet", right, "Scores", show, size=theme.SMALL, safe=True)
                controls += [hint("advice", left), sheet]
            else:
                controls.append(hint("advice", layout.HINT))
        owners = self._owners()
        for seat, box in self.picker.layout.plates.items():
            plate = self.board.plate(seat)
            if plate and seat in owners and len(owners) > 1 and not self.update.legal:
                about = ", ".join(filter(None, (name(self.update, seat), plate.note, plate.score)))
                visit = partial(self._visit, seat)
                controls.append(Control(f"seat:{seat}", box, about, visit, "bare"))
        if self._has_scores:
            show = partial(self.command, "scores")
            scores = partial(Control, shortcut="scores", size=theme.SMALL, safe=True)
            controls.append(scores("scores", layout.SCORES, "High scores", show))
        return controls

    def _visit(self, seat: int) -> None:
        self.shown = seat
        self.arrange()

    def first_focus(self, live: list[Control]) -> Control:
        if not self.playing:
            return super().first_focus(live)
        nearest = self.picker.nearest(None)
        wanted = [nearest.id] if nearest else self.picker.movable()
        return next((control for control in live if control.id in wanted), live[0])

    def on_press(self, name: str, port: int) -> None:
        self._pointer, picker = None, self.picker
        offer = self.scene.offers.get(name) if self.playing else None
        if name in ("back", "button2") and picker.marked and self.playing:
            picker.marked = []
        elif name == "advice" and self.playing and not self.update.advice:
            self.complain("Hints are off at this table.")
        elif isinstance(offer, Amount):
            self._count_by_key(offer)
        elif offer and self.scene.zone_of(name):
            for control in self.live():
                if control.id == name:
                    self.press(control)
        else:
            idle = not self.unanswered
            super().on_press(name, port)
            if name == "button1" and idle and self.unanswered:
                self._used = picker.spot(self.focus)

    def _count_by_key(self, offer: Amount) -> None:
        """The first press of an amount's own key goes to it, and each further one adds one."""
        picker, zone = self.picker, self.scene.zone_of(offer.id)
        if offer.most < offer.least:
            if zone:
                picker.refuse_zone(zone)
        elif self.focus == offer.id and picker.counted and picker.counted.offer == offer.id:
            picker.count_on(offer, 1)
        else:
            self.focus = picker.show(Intent(offer.id, offer.least))

    def on_point(self, point: Point, port: int) -> None:
        super().on_point(point, port)
        self._pointer = point
        self.picker.counted = self.picker.counted_at(point) or self.picker.counted

    def on_click(self, point: Point, port: int) -> None:
        """On a row that offers an amount, only a click on one of its pieces counts."""
        control = self.control_at(point)
        if control and control.step and control.kind == "bare":
            if (counted := self.picker.counted_at(point)) is None:
                return
            self.picker.counted = counted
        super().on_click(point, port)

    # For the autopilot, the voice, the scanner and narration

    def control_for(self, action: Action) -> str | None:
        intent = self.scene.intent_for(action)
        return self.picker.next_control(intent) if intent else None

    def steer(self, action: Action | None) -> str | None:
        way, intent = super().steer(action), action and self.scene.intent_for(action)
        return self.picker.next_press(intent) if way == "button1" and intent else way

    def moves(self, port: int) -> dict[str, list[Control]]:
        if not self.playing:
            return super().moves(port)
        movable = () if self.unanswered else self.picker.movable()
        return {"": [control for control in self.live_for(port) if control.id in movable]}

    def show_move(self, intent: Intent, port: int) -> None:
        self.focus = self.picker.show(intent)

    def put_focus(self, id: str, port: int) -> None:
        super().put_focus(id, port)
        if not id:
            self.picker.marked = []

    def afterword(self) -> str:
        focused = self.focused() if self.update.acted is not None and self.update.legal else None
        on_place = focused and self.picker.spot(focused.id)
        return f"You are on {focused.label}." if focused and on_place else ""

    def half_made(self) -> str:
        return self.picker.marks_in_words()

    # The picture

    def paint_ground(self, canvas: Canvas) -> None:
        if table := self.picker.layout.table:
            canvas.table(table)
        else:
            canvas.felt()

    def paint_game(self, canvas: Canvas) -> None:
        picker, placed, focused = self.picker, self.picker.layout, self.focused()
        shown = self.shown if self._owners() else None
        panel_art.panels(
            canvas, self.board, placed, self.update, self.clock_ms(canvas.now_ms), shown
        )
        zone_art.zones(canvas, picker, self.motion, focused.id if focused else "")
        intent = self.hint and self.scene.intent_for(self.hint)
        zone_art.marks(canvas, picker, picker.spots_for(intent) if intent else ())
        for seat, box in placed.plates.items():
            furniture.bubble(canvas, box._replace(y=box.bottom + 4, h=36), self.bubbles, seat)
        furniture.confetti(canvas, placed.middle.centre, self._cheered_ms)
        if self.board.result and placed.result:
            panel_art.result(canvas, placed.result, self.board.result, self.update, self._ended_ms)

    def paint_focus(self, canvas: Canvas, focused: Control) -> None:
        if spot := self.picker.spot(focused.id):
            zone_art.focus(canvas, self.picker, spot, theme.FOCUS)
        else:
            super().paint_focus(canvas, focused)

    def paint_notes(self, canvas: Canvas, notes: Notes) -> None:
        """Where one box serves both, a refusal or a hint hides chat, and chat hides the status."""
        placed, (text, colour) = self.picker.layout, self.message(canvas)
        shared, urgent = placed.notes == placed.message, colour in (theme.WARNING, theme.GOOD)
        has_notes = not (shared and urgent) and notes.draw(canvas, placed.notes)
        if has_notes and shared:
            return
        if placed.table and self.playing and not has_notes and placed.notes.h > 90:
            rule = self.scene.how_to_play()
            canvas.paragraph(rule, placed.notes.inset(8, 4), theme.TINY + 1, theme.MUTED)
        if text and self.update.phase != "paused":
            if placed.table:
                canvas.panel(placed.message, theme.PANEL, radius=12)
            size = theme.BODY if placed.message.w > 600 else theme.SMALL
            canvas.paragraph(text, placed.message.inset(8, 2), size, colour, "centre", True)

    def message(self, canvas: Canvas) -> tuple[str, theme.Colour]:
        """What the screen has to say just now, and in which colour."""
        if self.playing and self._refusal and canvas.before(self._refused_ms + _REFUSAL_MS):
            return self._refusal, theme.WARNING
        if self.playing and self._hint_words:
            return self._hint_words, theme.GOOD
        about_hints = self._took_hint if self.board.result else self.focus == "advice"
        if self._has_scores and about_hints:
            return _UNRANKED, theme.MUTED
        if self.picker.marked and not self.picker.awaits_button():
            return f"{self.half_made()} Pick another, or the same again to let it go.", theme.TEXT
        return self.board.status, theme.TEXT
