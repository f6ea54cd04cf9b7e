"""What the screens of all games share.

A table screen is a pure function of one ordered stream of timed readings and notices, so that a
tape can stand in for both. It reads no clock or device, hit-tests resting places rather than
moving cards, and reaches the world only through cues. One is made afresh for each round.
"""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic

import msgspec

from cardc.gui.skins import interludes
from cardc.gui.skins import outputs as cues
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box, Point
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardc.gui.widgets.fan import paint_fan
from cardc.gui.widgets.focus import route
from cardc.gui.widgets.notes import Notes
from cardc.gui.widgets.screen import Screen
from cardproto.base import Action
from cardproto.cards import Card
from cardproto.events import TABLE_EVENTS, Raced
from cardproto.notices import Error, Notice, Ping, SettingsT, Update, ViewT
from cardproto.requests import Act, Ready, Request, Tag
from cardscene import presenter
from cardscene.words import Words, company

if TYPE_CHECKING:
    from cardc.gui.pages.table.page import TablePage


class Skin(Screen, Generic[SettingsT, ViewT]):
    bar = (("chat", "Chat"), ("mute", "Sound"), ("help", "Help"), ("back", "Menu"))

    #: Goes up whenever the same input would make another move, as when a control is moved.
    LAYOUT: ClassVar[int] = 1
    #: What a round is called: "Next hand", "Replay that hand".
    ROUND: ClassVar[str] = "round"
    #: Where the buttons go once a round has ended, side by side or, if it is tall, stacked.
    RESULT_BUTTONS: ClassVar[Box] = Box(290, 648, 700, theme.BUTTON_HEIGHT)
    #: Where chat, refusals and the table's news show for a few seconds.
    NOTES: ClassVar[Box] = Box(16, 56, 330, 150)
    #: The cards fanned out on its tile in the menu.
    EMBLEM: ClassVar[tuple[Card, ...]] = ()

    def __init__(self, update: Update[SettingsT, ViewT]) -> None:
        super().__init__()
        self.words: Words[SettingsT, ViewT] = presenter(update.game)
        #: The latest update of the lowest port, and when it came.
        self.update = update
        self.heard_ms = 0
        #: By port. Just after a round begins, a second player's may still be on its way.
        self.updates: dict[int, Update[SettingsT, ViewT]] = {}
        #: Round trips, by seat.
        self.rtt_ms: tuple[int | None, ...] = ()
        #: By seat: the latest phrase, and when it was said.
        self.bubbles: dict[int, tuple[str, int]] = {}
        #: Moves that have been sent, and neither shown nor refused.
        self.unanswered: set[Tag] = set()
        #: Until then a press is ignored, as meant for controls that have just changed.
        self.settled_ms = 0
        self.cues: list[cues.Cue] = []
        self._acts = 0

    # What a game defines

    @abstractmethod
    def game_controls(self) -> list[Control]:
        """Asked for while playing, and once the round has ended."""

    @abstractmethod
    def paint_game(self, canvas: Canvas) -> None:
        """Draws the table from `self.update`, on felt that is already there."""

    def paint_ground(self, canvas: Canvas) -> None:
        canvas.felt()

    def paint_notes(self, canvas: Canvas, notes: Notes) -> None:
        notes.draw(canvas, self.NOTES)

    def afterword(self) -> str:
        """Narrated once the latest update has been told."""
        return ""

    def on_update(
        self, port: int, update: Update[SettingsT, ViewT], before: Update[SettingsT, ViewT] | None
    ) -> None:
        """The place to start motions and sounds. `before` is None for a port's first."""

    def on_notice(self, port: int, notice: Notice) -> None:
        """Any other notice: an error, advice, a par. By default an error is shown."""
        if isinstance(notice, Error):
            self.cues += [cues.Note(notice.message), cues.Narrate(notice.message)]
            self.sound("error")

    @classmethod
    def paint_emblem(cls, canvas: Canvas, centre: Point) -> None:
        paint_fan(canvas, cls.EMBLEM, centre, 88)

    def menu(self) -> dict[str, Callable[["TablePage"], object]]:
        """The game's own entries in the table's menu, by label."""
        return {}

    def control_for(self, action: Action) -> str | None:
        """The id of the control to press next, on the way to making this move."""
        return next((each.id for each in self.live() if each.action == action), None)

    def steer(self, action: Action | None) -> str | None:
        """The next direction or button on the way to a move, or with None to Ready."""
        goal = self.control_for(action) if action else "ready"
        live, focused = self.live(), self.focused()
        if not any(control.id == goal for control in live) or goal is None:
            return None
        way = route(live, focused, goal) if focused else ["down"]
        return None if way is None else [*way, "button1"][0]

    def steer_second(self, action: Action) -> str | None:
        """The same for a second player at this machine, in a game that has one."""
        return None

    # What a game uses

    @property
    def view(self) -> ViewT:
        return self.update.view

    @property
    def playing(self) -> bool:
        return self.update.phase == "playing"

    @property
    def legal(self) -> tuple[Action, ...]:
        """Empty while a move is unanswered, so that a second press sends nothing."""
        return self.update.legal if self.playing and not self.unanswered else ()

    def clock_ms(self, now_ms: int) -> int:
        """The table's play clock at a moment of the screen's own time."""
        stopped = self.update.phase in ("waiting", "paused")
        return self.update.clock_ms + (0 if stopped else now_ms - self.heard_ms)

    def act(
        self, action: Action, port: int = 1, seq: int | None = None, after_ms: float | None = None
    ) -> str:
        """Sends a move, and gives the id by which it will be answered."""
        self._acts += 1
        tag = f"{self.update.round}.{self._acts}"
        seq = self.updates.get(port, self.update).seq if seq is None else seq
        self.unanswered.add(tag)
        self.send(Act(seq, msgspec.to_builtins(action), after_ms, id=tag), port)
        return tag

    def send(self, request: Request, port: int = 1) -> None:
        self.cues.append(cues.Send(port, request))

    def ready(self, fill: bool = False) -> None:
        for port, update in self.updates.items():
            if update.seat is not None:
                self.send(Ready(fill), port)

    def sound(self, name: str) -> None:
        self.cues.append(cues.Sound(name))

    def narrate(self, text: str) -> None:
        self.cues.append(cues.Narrate(text))

    def errand(self, run: Callable[["TablePage"], object]) -> None:
        self.cues.append(cues.Errand(run))

    def command(self, name: str) -> None:
        self.cues.append(cues.Command(name))

    # What the stage calls

    def hear(self, now_ms: int, port: int, notice: Notice) -> None:
        self.now_ms = now_ms
        if isinstance(notice, Update):
            self._take(port, notice)
            return
        if isinstance(notice, Ping):
            self.rtt_ms = notice.rtt_ms
        elif isinstance(notice, Error):
            # With the link gone, no move that was on its way will be answered.
            self.unanswered -= self.unanswered if notice.code == "offline" else {notice.id}
        self.on_notice(port, notice)

    def controls(self) -> list[Control]:
        match self.update.phase:
            case "waiting":
                return interludes.waiting_controls(self)
            case "paused":
                return interludes.pause_controls(self)
            case "playing":
                return self.game_controls()
        return self._result_controls() + self.game_controls()

    def paint(self, canvas: Canvas) -> None:
        canvas.company = company(self.update)
        self.paint_ground(canvas)
        if self.update.phase == "waiting":
            interludes.paint_waiting(canvas, self)
            return
        self.paint_game(canvas)
        if self.update.phase == "paused":
            interludes.paint_pause(canvas, self)

    def _take(self, port: int, update: Update[SettingsT, ViewT]) -> None:
        before = self.updates.get(port)
        self.updates[port] = update
        self.unanswered.discard(update.acted)
        if port == min(self.updates):
            if update.phase != self.update.phase:
                self.focus = ""
            self.update, self.heard_ms = update, self.now_ms
        if port == 1:
            self._relate(update)
        self.on_update(port, update, before)

    def _relate(self, update: Update[SettingsT, ViewT]) -> None:
        rng = Random(update.seq)
        for event in update.events:
            if isinstance(event, TABLE_EVENTS):
                if not isinstance(event, Raced) and (news := self.words.tell(event, update)):
                    self.cues.append(cues.Note(news))
            elif banter := self.words.banter(event, update, rng):
                seat, topic, phrase = banter
                player = update.players[seat]
                if player and player.kind == "ai":
                    self.bubbles[seat] = (phrase, self.now_ms)
                    self.cues.append(cues.Speak(player.name, player.voice or "male", topic, phrase))

    def _result_controls(self) -> list[Control]:
        over = self.update.phase == "over"
        area = self.RESULT_BUTTONS
        boxes = (area.rows if area.h > 2 * theme.BUTTON_HEIGHT else area.columns)(2 + over)
        alone = sum(player is not None for player in self.update.players) == 1
        again = ("Play again" if alone else "Rematch") if over else f"Next {self.ROUND}"
        replay = partial(self.command, "replay")
        row = [
            interludes.ready_control(self, boxes[0], again),
            Control("replay", boxes[1], f"Replay that {self.ROUND}", replay, size=theme.SMALL),
        ]
        if over:
            leave = partial(self.command, "leave")
            row.append(Control("leave", boxes[2], "Leave", leave, size=theme.SMALL))
        return row


AnySkin = Skin[Any, Any]
