"""Watching a tape: the table as it was lived, above a transport. A press can take it over."""

from collections.abc import Callable
from functools import partial
from typing import Final

import msgspec

from cardc.devices.reading import Reading
from cardc.devices.tape import is_game_key
from cardc.gui.app import App
from cardc.gui.pages.dialog import Choices, Dialog
from cardc.gui.pages.page import Page
from cardc.gui.pages.tapes import transport
from cardc.gui.pages.tapes.reports import TapeCoachPage, TapeHandsPage
from cardc.gui.pages.tapes.takeover import IN_PLAY, obstacle, opening, still_live
from cardc.gui.replay import Replay
from cardc.gui.skins.outputs import Output, Sound
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Point
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardc.link import venue
from cardc.plan import VisitPlan
from cardc.tape.reader import Tape
from cardproto.base import Refused
from cardscene import scene_kind
from cardscene.scene import Remark
from cardscene.words import AnyUpdate

SPEEDS: Final = {0.25: "¼×", 0.5: "½×", 1: "1×", 2: "2×", 4: "4×", 8: "8×", 16: "16×"}

#: Seeking back within this of a hand's start goes to the hand before, as on any player.
_JUST_BEGUN_MS = 1500
_LOUDEST_SPEED = 2
_CLOCK_EVERY_MS = 100


class PlaybackPage(Page):
    """It owns the tape, and closes it."""

    bar = (("mute", "Sound"), ("help", "Help"), ("back", "Close"))

    def __init__(self, app: App, replay: Replay) -> None:
        super().__init__(app)
        self.replay, tape = replay, replay.tape
        self.title, self.game = f"Playing {tape.name}", tape.header.game
        self.speed: float = 1
        self.paused = False
        self._round = scene_kind(tape.header.game).ROUND
        self._ticked_ms = app.now_ms
        self._owed_ms = 0.0
        self._scrubbing = False
        self._scrub_to: int | None = None
        #: The place of the first hand. Before it there may be a long wait for the game to begin.
        self._first = 1 if replay.hands[0].round == 0 else 0
        #: By place among the replay's hands.
        self._numbers = {replay.hands.index(mark): n for n, mark in tape.index.numbered().items()}
        replay.seek_hand(self._first)
        if tape.flaw:
            app.toast(tape.flaw)
        if not self.replay.same_layout:
            app.toast("The layout has changed, so the pointer is not shown.")

    @property
    def status(self) -> str:
        replay = self.replay
        number, last = self._numbers.get(replay.hand), max(self._numbers.values(), default=0)
        where = f"{self._round.capitalize()} {number}" if number else ""
        if number and not self._is_one_hand:
            where += f" of {last}"
        leap = "start or end" if self._is_one_hand else self._round
        keys = f"← → {'step' if self.paused else leap}   ↑ ↓ speed"
        if self.app.layer.pad_of(1) and (menu := self.app.layer.key_label("button2")):
            keys += f"   {menu} for more"
        if self._overplay and self._for_the_taking:
            press = self.app.layer.key_label("button1") or "Button 1"
            either = press if self.app.layer.pad_of(1) else f"{press} or a click"
            keys += f"   {either} takes over"
        elif (shown := self._shown()) and (refusal := still_live(shown)):
            keys = refusal
        state = "Replay" if replay.next else "End of the tape"
        return "  ·  ".join(filter(None, [state, where, replay.move, keys]))

    @property
    def _is_one_hand(self) -> bool:
        return len(self._numbers) == 1

    @property
    def _overplay(self) -> bool:
        return self.app.preferences.general.stop_on_overplay

    @property
    def _for_the_taking(self) -> bool:
        return not obstacle(self.replay)

    def closed(self) -> None:
        self.replay.tape.close()

    def tick(self, now_ms: int) -> None:
        passed_ms, self._ticked_ms = now_ms - self._ticked_ms, now_ms
        replay = self.replay
        if self._scrub_to is not None:
            replay.seek(self._scrub_to)
            self._scrub_to = None
        if self.paused or self._scrubbing or self.app.pages[-1] is not self:
            return
        # After a hitch the tape goes on from where it was, rather than leap.
        whole_ms, self._owed_ms = divmod(self._owed_ms + min(passed_ms, 100) * self.speed, 1)
        due, before = replay.next, self._shown()
        line = replay.tape.index.time_line
        self._voice(replay.run_to(line.tape_ms(line.shown_ms(replay.ms) + int(whole_ms))), before)
        if replay.next is None:
            self.paused = True
            if replay.tape.flaw:
                self.app.toast(replay.tape.flaw)
            else:  # The top bar shows it, for a toast would lie over the showdown.
                self.app.narrate("The tape has ended.", interrupt=False)
        if replay.next is not due:
            self.app.invalidate()

    def controls(self) -> list[Control]:
        widths = (108, 92, 126, 92, 108, 150, 118, 254, 136)
        boxes, rest = [], transport.BUTTONS
        for width in widths:
            box, rest = rest.cut_left(width, 8)
            boxes.append(box)
        earlier, back, play, on, later, speed, hands, switch, take = boxes
        hand, button = self._round.capitalize(), partial(Control, size=theme.SMALL - 1, safe=True)
        first, last = ("Start", "End") if self._is_one_hand else (hand, hand)
        label = "Pause" if not self.paused else "Play" if self.replay.next else "Again"
        return [
            button("earlier", earlier, f"« {first}", self._earlier),
            button("step_back", back, "‹ Step", partial(self._step, -1)),
            button("play", play, label, self._toggle, "primary", "pause"),
            button("step", on, "Step ›", partial(self._step, 1)),
            button("later", later, f"{last} »", self._later),
            button(
                *("speed", speed, "Speed", partial(setattr, self, "speed", 1)),
                value=SPEEDS[self.speed],
                step=self._hasten,
            ),
            button("hands", hands, "Hands", self._list if self._lists else None, shortcut="hands"),
            button(
                *("overplay", switch, "A press takes over", self._switch, "row"),
                value="on" if self._overplay else "off",
            ),
            button(
                "take_over",
                take,
                "Take over",
                self._take_over if self._for_the_taking else None,
                safe=False,
            ),
        ]

    def focused(self) -> Control | None:
        """The directions work the transport, so there is no focus to tell of."""
        return None

    def paint_focus(self, canvas: Canvas, focused: Control) -> None:
        pass

    def on_press(self, name: str, port: int) -> None:
        deeds: dict[str, Callable[[], object]] = {
            "left": partial(self._step, -1) if self.paused else self._earlier,
            "right": partial(self._step, 1) if self.paused else self._later,
            "up": partial(self._shift_gear, 1),
            "down": partial(self._shift_gear, -1),
            "page_up": self._earlier,
            "page_down": self._later,
            "button1": self._press if self._overplay else self._toggle,
            "ready": self._later,
            "button2": self._menu,
            "deck": self._menu,
            "hands": self._list,
            "coach": self._coach,
        }
        if name in deeds:
            deeds[name]()
        elif not is_game_key(name):
            super().on_press(name, port)
        elif self._overplay:
            self._take_over()

    def on_click(self, point: Point, port: int) -> None:
        if transport.LINE.inset(-12).holds(point):
            self._scrubbing = True
            self.on_point(point, port)
        elif not theme.BAR_HEIGHT < point[1] < transport.PANEL.y:
            super().on_click(point, port)
        else:
            self.on_press("button1", port)

    def on_point(self, point: Point, port: int) -> None:
        super().on_point(point, port)
        if self._scrubbing:
            self._scrub_to = transport.moment_at(self.replay, point)

    def on_release(self, point: Point, port: int) -> None:
        self._scrubbing = False

    def paint(self, canvas: Canvas) -> None:
        """The table is drawn a little smaller, without its own bar."""
        replay = self.replay
        top = canvas.at((0, 0))[1]
        area = (0, top, canvas.surface.width, max(1, canvas.at((0, transport.PANEL.y))[1] - top))
        # A paused picture shows where things come to rest.
        look = canvas.look
        if self.paused or self._scrubbing:
            look = msgspec.structs.replace(look, animation=False)
        table = Canvas(canvas.surface.subsurface(area), look, replay.ms)
        table.key_label, table.by_pad, table.has_bar = canvas.key_label, canvas.by_pad, False
        replay.draw(table)
        transport.paint_pointer(table, replay.stage.readings.get(1, Reading()))
        transport.paint_line(canvas, replay)
        if not self.paused:
            wait_ms = (table.next_frame_ms - replay.ms) / self.speed
            canvas.again_at(canvas.now_ms + min(wait_ms, _CLOCK_EVERY_MS))

    def _shown(self) -> AnyUpdate | None:
        return self.replay.stage.screen.update if self.replay.stage.screen else None

    def _voice(self, asked: list[Output], before: AnyUpdate | None) -> None:
        if self.speed > _LOUDEST_SPEED and not self.paused:
            return
        for each in asked:
            if isinstance(each, Sound):
                self.app.speaker.effect(each.name)
            elif isinstance(each, Remark) and self.speed <= 1:
                self.app.speaker.say(each)
        if self.app.narration and self._shown() is not before:
            self.app.narrate(self.replay.told(), interrupt=self.paused)

    def _toggle(self) -> None:
        if self.replay.next is None:
            self.replay.seek_hand(self._first)
        self.paused = not self.paused
        self.app.narrate("Paused." if self.paused else "Playing.")

    def _hasten(self, by: int) -> None:
        speeds = list(SPEEDS)
        self.speed = speeds[max(0, min(len(speeds) - 1, speeds.index(self.speed) + by))]
        self.app.narrate(f"Speed {self.speed}.")

    def _shift_gear(self, by: int) -> None:
        """Down from the slowest speed is pause, and up from pause is play."""
        if self.paused and by > 0:
            self._toggle()
        elif by < 0 and self.speed == min(SPEEDS) and not self.paused:
            self.speed = 1
            self._toggle()
        elif not self.paused:
            self._hasten(by)

    def _step(self, by: int) -> None:
        self.paused, before = True, self._shown()
        if by < 0:
            self.replay.step_back()
        self._voice(self.replay.step() if by > 0 else [], before)

    def _earlier(self) -> None:
        replay = self.replay
        begun = replay.ms - replay.hands[replay.hand].ms > _JUST_BEGUN_MS
        replay.seek_hand(replay.hand if begun else replay.hand - 1)

    def _later(self) -> None:
        replay = self.replay
        if replay.hand + 1 < len(replay.hands):
            replay.seek_hand(replay.hand + 1)
        else:
            replay.seek(replay.tape.index.end_ms)

    @property
    def _lists(self) -> bool:
        return self.game == "poker"

    def _list(self) -> None:
        places = {number: place for place, number in self._numbers.items()}

        def pick(number: int) -> None:
            self.app.close_above(self)
            self.paused = True
            self.replay.seek_hand(places[number])

        if self._lists:
            self.app.push(TapeHandsPage(self.app, self.replay, places, pick))

    def _coach(self) -> None:
        if self._lists:
            self.app.push(TapeCoachPage(self.app, self.replay.tape))

    def _switch(self) -> None:
        self.app.choose(stop_on_overplay=not self._overplay)

    def _menu(self) -> None:
        switch = f"A press takes over: {'on' if self._overplay else 'off'}"
        choices: Choices = {
            "Play" if self.paused else "Pause": self._toggle,
            "Take over": self._take_over,
            switch: self._switch,
            **({"Hands": self._list, "The coach": self._coach} if self._lists else {}),
            "Help": partial(self.command, "help"),
            "Sound on or off": partial(self.command, "mute"),
            "Close the tape": self.close,
        }
        self.app.push(Dialog(self.app, self.replay.tape.name, "", choices))

    def _press(self) -> None:
        """Between hands the table shows a button that leads to the next, so a press goes there."""
        replay, update = self.replay, self._shown()
        if update and update.phase not in IN_PLAY and replay.hand + 1 < len(replay.hands):
            self._later()
        else:
            self._take_over()

    def _take_over(self) -> None:
        try:
            self.app.enter(venue.practice(), VisitPlan(opening(self.replay), purpose="take_over"))
        except Refused as refused:
            self.app.toast(refused.message)
        else:
            self.paused = True


def watch(app: App, opened: Callable[[], Tape]) -> None:
    """Plays a tape, or says why it cannot."""
    tape = None
    try:
        tape = opened()
        app.push(PlaybackPage(app, Replay(tape)))
    except Refused as refused:
        app.toast(refused.message)
        if tape:
            tape.close()
