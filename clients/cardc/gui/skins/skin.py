"""What the screens of all games share.

A skin lays out a scene's offers, and turns readings into intents. It keeps only a half-made
choice, and is a pure function of one ordered stream of timed readings and notices, so that a tape
can stand in for both. It reads no clock or device, hit-tests resting places rather than moving
cards, and reaches the world only through its outputs. One is made afresh for each round.
"""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar, Generic, Self

import msgspec

from cardc.devices.reading import Choice
from cardc.gui.skins import interludes
from cardc.gui.skins.outputs import Command, Narrate, Note, Output, Send, Sound
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardc.gui.widgets.focus import route
from cardc.gui.widgets.guard import HOLD_MS
from cardc.gui.widgets.notes import Notes
from cardc.gui.widgets.screen import Screen
from cardproto.base import Action
from cardproto.cards import Card
from cardproto.notices import Error, Notice, Ping, SettingsT, Update, ViewT
from cardproto.offers import Intent, Offer
from cardproto.requests import Act, Request, Tag
from cardscene import scene_of
from cardscene.scene import Scene
from cardscene.table import leads_friends
from cardscene.words import faces

#: One press makes these for every player at this machine.
_FOR_ALL = ("ready", "fill")

#: For so long a first press waits for its second, while play goes on.
_DOUBT_MS = 4000


class Skin(Screen, Generic[SettingsT, ViewT]):
    bar = (("chat", "Chat"), ("mute", "Sound"), ("help", "Help"), ("back", "Menu"))
    #: Goes up whenever the same input would make another intent, as when a control is moved.
    LAYOUT: ClassVar[int] = 1
    #: How many people can play at one window.
    MOST_PLAYERS: ClassVar[int] = 1
    #: Where the buttons go once a round has ended, side by side or, if it is tall, stacked.
    RESULT_BUTTONS: ClassVar[Box] = Box(290, 648, 700, theme.BUTTON_HEIGHT)
    #: Where a watcher's Sit down and Back to the lobby go, while a round is in play.
    WATCHER_BUTTONS: ClassVar[tuple[Box, Box]] = Box(290, 664, 225, 46), Box(765, 664, 225, 46)
    #: Where chat, refusals and the table's news show for a few seconds.
    NOTES: ClassVar[Box] = Box(16, 56, 330, 150)
    #: The cards fanned out on its tile in the menu.
    EMBLEM: ClassVar[tuple[Card, ...]] = ()

    def __init__(self, update: Update[SettingsT, ViewT]) -> None:
        super().__init__()
        #: How many people play at this window.
        self.people = 1
        #: The latest scene of the lowest port, and when it came.
        self.scene: Scene[SettingsT, ViewT] = scene_of(update)
        self.heard_ms = 0
        #: By port. Just after a round begins, a second player's may still be on its way.
        self.scenes: dict[int, Scene[SettingsT, ViewT]] = {}
        #: Round trips, by seat.
        self.rtt_ms: tuple[int | None, ...] = ()
        #: By seat: the latest phrase, and when it was said.
        self.bubbles: dict[int, tuple[str, int]] = {}
        #: Moves that have been sent, and neither shown nor refused.
        self.unanswered: set[Tag] = set()
        self.outputs: list[Output] = []
        self._acts = 0
        #: The offer that has had its first press, with the update and the time of that.
        self._doubted: tuple[Offer, int, int] | None = None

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

    def toast_area(self, canvas: Canvas) -> Box | None:
        """Where the window's own messages go, if their usual place at the top would hide play."""
        return None

    def follow_on(self, last: Self) -> None:
        """May keep some of the last round's picture. Nothing that it keeps may change an intent."""

    def afterword(self) -> str:
        """Narrated once the latest update has been told."""
        return ""

    def half_made(self) -> str:
        """What the player has marked so far, in words."""
        return ""

    def on_update(
        self, port: int, update: Update[SettingsT, ViewT], before: Update[SettingsT, ViewT] | None
    ) -> None:
        """The place to start motions. `before` is None for a port's first."""

    def on_notice(self, port: int, notice: Notice) -> None:
        """Any other notice: an error, advice, a par. By default an error is shown."""
        if isinstance(notice, Error) and notice.code == "stale":
            self.outputs.append(Note(notice.message))  # The player did nothing wrong.
        elif isinstance(notice, Error):
            self.refuse(notice.message)

    def refuse(self, why: str) -> None:
        self.outputs += [Note(why), Narrate(why), Sound("error")]

    def control_for(self, action: Action) -> str | None:
        """The id of the control to press next, on the way to making this move."""
        intent = self.scene.intent_for(action)
        return intent.offer if intent else None

    @property
    def way_on(self) -> str:
        """The control that leads on from a round's result."""
        return "ready"

    def steer(self, action: Action | None) -> str | None:
        """The next direction or button on the way to a move, or with None to Ready."""
        goal = self.control_for(action) if action else self.way_on
        live, focused = self.live(), self.focused()
        if not any(control.id == goal for control in live) or goal is None:
            return None
        way = route(live, focused, goal) if focused else ["down"]
        return None if way is None else [*way, "button1"][0]

    def steer_other(self, action: Action, port: int) -> str | None:
        """The same for another player at this machine, in a game that has them."""
        return None

    def moves(self, port: int) -> dict[str, list[Control]]:
        """The controls that the game waits for, under the names of any groups that they form."""
        offers = self.scene_for(port).offers
        live = self.live_for(port)
        return {"": [each for each in live if each.id in offers and not offers[each.id].safe]}

    def show_move(self, intent: Intent, port: int) -> None:
        """Marks a move as if the player had got as far as its last press."""
        self.put_focus(intent.offer, port)

    def hindrance(self, port: int) -> str:
        """Why this screen would hold back a move that is on offer."""
        return ""

    # What a game uses

    @property
    def update(self) -> Update[SettingsT, ViewT]:
        return self.scene.update

    @property
    def view(self) -> ViewT:
        return self.update.view

    @property
    def playing(self) -> bool:
        return self.scene.playing

    @property
    def legal(self) -> tuple[Action, ...]:
        """Empty while a move is unanswered, so that a second press sends nothing."""
        return self.update.legal if self.playing and not self.unanswered else ()

    def scene_for(self, port: int) -> Scene[SettingsT, ViewT]:
        return self.scenes.get(port, self.scene)

    def clock_ms(self, now_ms: int) -> int:
        """The table's play clock at a moment of the screen's own time."""
        stopped = self.update.phase in ("waiting", "paused")
        return self.update.clock_ms + (0 if stopped else now_ms - self.heard_ms)

    def button(self, offer: str, box: Box, value: object = None, **style: Any) -> Control:
        """The control for an offer, which is greyed unless it can be taken up."""
        shown, made = self.scene.offers[offer], self.scene.made(Intent(offer, value))
        action = made if isinstance(made, Action) else None
        usual: dict[str, Any] = {"label": shown.label, "press": None}
        usual |= {"safe": shown.safe, "meaning": shown}
        if made and not (action and self.unanswered):
            press = partial(self._all_intend if offer in _FOR_ALL else self.intend, offer, value)
            usual |= {"press": press, "spoken": shown.spoken, "action": action}
        return Control(offer, box, **usual | style)

    def intend(
        self,
        offer: str,
        value: object = None,
        port: int = 1,
        timed: tuple[int, float] | None = None,
    ) -> Tag:
        """Takes up an offer. A move gives the id of its answer.

        In a race, `timed` is the update that it answers, and how long after that it was made.
        """
        scene, intent = self.scene_for(port), Intent(offer, value)
        made = scene.made(intent)
        if made is None:
            return None
        if (doubt := scene.offers[offer].doubt) and not self._was_asked(scene.offers[offer]):
            self._doubted = scene.offers[offer], self.update.seq, self.now_ms
            self.guard.hold(offer, self.now_ms + HOLD_MS)
            self.outputs += [Note(doubt), Narrate(doubt)]
            return None
        if doubt:
            self._doubted = None
        if isinstance(made, Action):
            self._acts += 1
            seq, after_ms = timed or (scene.update.seq, None)
            tag = f"{self.update.round}.{self._acts}"
            made = Act(seq, msgspec.to_builtins(made), after_ms, id=tag)
            self.unanswered.add(made.id)
        self.outputs.append(Send(port, made, intent))
        return made.id

    def _was_asked(self, offer: Offer) -> bool:
        """Somebody else's move between the two presses does not undo the first."""
        if self._doubted is None:
            return False
        asked, seq, at_ms = self._doubted
        return asked == offer and (seq == self.update.seq or self.now_ms < at_ms + _DOUBT_MS)

    def ask(self, request: Request) -> None:
        self.outputs.append(Send(1, request))

    def sound(self, name: str) -> None:
        self.outputs.append(Sound(name))

    def narrate(self, text: str | Callable[[], str], interrupt: bool = True) -> None:
        self.outputs.append(Narrate(text, interrupt))

    def command(self, name: str) -> None:
        self.outputs.append(Command(name))

    def on_press(self, name: str, port: int) -> None:
        """Button 2 may have been a move in the round that has just ended, and is now the menu."""
        if name != "button2" or self.playing or self.now_ms >= self.guard.all_open_ms:
            super().on_press(name, port)

    def on_choice(self, choice: Choice, port: int) -> None:
        intent, scene = Intent(choice.name, choice.value), self.scene_for(port)
        if choice.do not in ("show", "take") or not choice.name:
            super().on_choice(choice, port)
        elif scene.made(intent) is None or self.hindrance(port):
            return
        elif choice.do == "show":
            self.show_move(intent, port)
        elif self.people > 1 or not self.unanswered:
            if offer := scene.offers.get(intent.offer):  # It has been read back already.
                self._doubted = offer, self.update.seq, self.now_ms
            self.intend(intent.offer, intent.value, port)

    # What the stage calls

    def hear(self, now_ms: int, port: int, notice: Notice) -> None:
        self.now_ms = now_ms
        if isinstance(notice, Update):
            self._take(port, notice)
            self.look_again()
            return
        if isinstance(notice, Ping):
            self.rtt_ms = notice.rtt_ms
        elif isinstance(notice, Error):
            # With the link gone, no move that was on its way will be answered.
            self.unanswered -= self.unanswered if notice.code == "offline" else {notice.id}
        self.on_notice(port, notice)
        self.look_again()

    def controls(self) -> list[Control]:
        match self.update.phase:
            case "waiting":
                return interludes.waiting_controls(
                    self.scene, self.button, self.command, self.narrate
                )
            case "paused":
                return interludes.pause_controls(
                    self.scene, self.button, self.now_ms - self.heard_ms
                )
            case "playing":
                return self.game_controls() + self._watcher_controls(*self.WATCHER_BUTTONS)
        return self._result_controls() + self.game_controls()

    def paint(self, canvas: Canvas) -> None:
        canvas.faces = faces(self.update)
        clock_ms = self.clock_ms(canvas.now_ms)
        canvas.headline = self.scene.headline(clock_ms)
        due_ms = self.scene.headline_parts().due_ms if self.update.tournament else None
        if due_ms and self.update.phase != "paused":
            canvas.each_second(due_ms - clock_ms)
        if self.update.phase == "waiting":
            interludes.paint_waiting(canvas, self.scene)
            return
        self.paint_ground(canvas)
        self.paint_game(canvas)
        if self.update.phase == "paused":
            interludes.paint_pause(canvas, self.update.halt, self.heard_ms)

    def _all_intend(self, offer: str, value: object) -> None:
        for port in self.scenes:
            self.intend(offer, value, port)

    def _take(self, port: int, update: Update[SettingsT, ViewT]) -> None:
        before = self.scenes[port].update if port in self.scenes else None
        scene = self.scenes[port] = scene_of(update, before)
        self.unanswered.discard(update.acted)
        if port == min(self.scenes):
            if update.phase != self.update.phase:
                self.focus = ""
            self.scene, self.heard_ms = scene, self.now_ms
            self.outputs += map(Sound, scene.sounds())
        if port == 1:
            self.outputs += map(Note, scene.notes())
            for remark in scene.remarks():
                self.bubbles[remark.seat] = (remark.text, self.now_ms)
                self.outputs.append(remark)
        self.on_update(port, update, before)

    def _watcher_controls(self, sitting: Box, leaving: Box) -> list[Control]:
        if self.update.seat is not None:
            return []
        return [
            self.button("sit_down", sitting, kind="primary", size=theme.SMALL),
            self.button("to_lobby", leaving, size=theme.SMALL, safe=False),
        ]

    def _result_controls(self) -> list[Control]:
        over, watching = self.update.phase == "over", self.update.seat is None
        area, count = self.RESULT_BUTTONS, 3 if over or watching else 2
        boxes = area.rows(count) if area.h > 2 * theme.BUTTON_HEIGHT else area.columns(count)
        ready = self.button("ready", boxes[0], kind="primary", shortcut="ready")
        again, label = partial(self.command, "replay"), f"Replay that {self.scene.ROUND}"
        replay = Control("replay", boxes[1], label, again, "outline", size=theme.SMALL)
        if watching:
            # The host of a tournament may be only watching, and still starts the next.
            sit_down, to_lobby = self._watcher_controls(boxes[0], boxes[2])
            return [ready if over and self.update.tournament else sit_down, replay, to_lobby]
        if over:
            leave = partial(self.command, "leave")
            second = replay
            if leads_friends(self.update):  # There is room for only one of the two.
                on = partial(self.command, "next_game")
                second = Control(
                    "next_game", boxes[1], "Another game", on, "outline", size=theme.SMALL
                )
            controls, last = [ready, second], boxes[2]
            if self.scene.allows("club"):
                box, last = last.columns(2, 6)
                club = partial(self.command, "club")
                controls.append(Control("club", box, "The club", club, "outline", size=theme.SMALL))
            return [*controls, Control("leave", last, "Leave", leave, "outline", size=theme.SMALL)]
        return [ready, replay]


AnySkin = Skin[Any, Any]
