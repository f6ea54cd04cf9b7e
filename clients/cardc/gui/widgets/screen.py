"""A screen: controls, a focus, and the gestures that a stream of readings makes.

Input and drawing are separate steps. `feed` changes the screen and never draws; `draw` paints it
and changes nothing. Every screen can be worked with four directions and two buttons. However a
control is pressed, the press goes through `press`, which asks the guard against hasty ones.
"""

from abc import ABC, abstractmethod
from dataclasses import replace
from functools import partial

from cardc.devices.reading import AT_REST, DIRECTIONS, UNCOVERED, Choice, Reading
from cardc.gui.widgets import control as controls
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box, Point
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardc.gui.widgets.focus import neighbour
from cardc.gui.widgets.guard import PressGuard

#: Shortcuts that are for the program, whatever the screen.
_COMMANDS = ("help", "narrate", "mute", "full_screen", "deck", "chat", "pause")
_BAR_BUTTON = 132


class Screen(ABC):
    #: The buttons at the right of the top bar, as (command, label).
    bar: tuple[tuple[str, str], ...] = (("mute", "Sound"), ("help", "Help"))

    def __init__(self) -> None:
        #: The time of the latest input or notice. A screen has no other clock.
        self.now_ms = 0
        self.readings: dict[int, Reading] = {}
        #: The id of the control that the player last moved to.
        self.focus = ""
        self.guard = PressGuard()

    # What a screen defines

    @abstractmethod
    def controls(self) -> list[Control]:
        """Made afresh from the screen's state, each at its resting place."""

    @abstractmethod
    def paint(self, canvas: Canvas) -> None:
        """Draws what lies beneath the controls."""

    def paint_over(self, canvas: Canvas) -> None:
        """Draws what lies above them."""

    @abstractmethod
    def command(self, name: str) -> None:
        """Asks the program for something, such as "help" or "back"."""

    def first_focus(self, live: list[Control]) -> Control:
        """Where the focus rests while the control that had it is absent or greyed."""
        return next((control for control in live if control.kind == "primary"), live[0])

    def out_of_sight(self) -> list[Control]:
        """Controls that are not on show, but that a voice may name."""
        return []

    # Gestures. A screen may take any of them first, and pass the rest on to these.

    def on_press(self, name: str, port: int) -> None:
        """A direction, a button or a named shortcut has gone down."""
        live = self.live()
        focused = self._focused(live)
        keyed = next((control for control in live if control.shortcut == name), None)
        if keyed:
            self.press(keyed)
        elif name in ("back", "button2"):
            self.command("back")
        elif name in _COMMANDS or name.startswith("say_"):
            self.command(name)
        elif focused is None:
            if live and name in (*DIRECTIONS, "next", "previous"):
                self.focus = live[-1].id
        elif name == "button1":
            self.focus = focused.id
            self.press(focused)
        elif name in ("left", "right") and focused.step:
            focused.step(1 if name == "right" else -1)
        elif name in DIRECTIONS:
            self.focus = neighbour(live, focused, name).id
        elif name in ("next", "previous"):
            place = live.index(focused) + (1 if name == "next" else -1)
            self.focus = live[place % len(live)].id

    def on_point(self, point: Point, port: int) -> None:
        if control := self.control_at(point):
            self.focus = control.id

    def on_click(self, point: Point, port: int) -> None:
        control = self.control_at(point)
        if control is None or self.is_held(control):
            return
        self.focus = control.id
        less, _, more = control.arrows()
        if control.step and (less.holds(point) or more.holds(point)):
            control.step(1 if more.holds(point) else -1)
        else:
            self.press(control)

    def on_release(self, point: Point, port: int) -> None:
        """The pointer's button has come up, which ends a drag."""

    def on_text(self, text: str, port: int) -> None:
        """Only while the screen is typing, or has a field that typing would open."""

    def on_choice(self, choice: Choice, port: int) -> None:
        """Something has been picked by name, as a voice or a scanner does."""
        if choice.do == "key":
            self.on_press(choice.name, port)
        elif choice.do == "show" and not choice.name:
            self.put_focus("", port)
        elif control := next((c for c in self.live_for(port) if c.id == choice.name), None):
            self.put_focus(control.id, port)
            if choice.do == "press":
                self.press(control)
            elif choice.do == "step" and control.step:
                control.step(-1 if choice.value == -1 else 1)

    # A screen for several people may give each their own controls, and their own focus.

    def live_for(self, port: int) -> list[Control]:
        return self.live()

    def focused_for(self, port: int) -> Control | None:
        return self.focused()

    def put_focus(self, id: str, port: int) -> None:
        self.focus = id

    def press(self, control: Control) -> None:
        if control.press and not self.is_held(control):
            control.press()

    def is_held(self, control: Control) -> bool:
        return self.now_ms < self.guard.open_ms(control)

    # What the program calls

    def uncover(self, now_ms: int) -> None:
        """The screen has come into sight, so all its controls have just appeared."""
        self.guard.forget()
        self.guard.look(now_ms, self.controls())

    def feed(self, now_ms: int, port: int, reading: Reading) -> None:
        self.now_ms = now_ms
        before = self.readings.get(port, AT_REST)
        self.readings[port] = reading
        clicked = reading.click and not before.click
        if point := reading.pointer:
            if point != before.pointer and before.pointer is not None:
                self.on_point(point, port)
            if clicked:
                self.on_click(point, port)
            elif before.click and not reading.click:
                self.on_release(point, port)
        if reading.text:
            self.on_text(reading.text, port)
        if reading.choice == UNCOVERED:
            self.uncover(now_ms)
        elif reading.choice:
            self.on_choice(reading.choice, port)
        pressed = [name for name in reading.held if name not in before.held]
        for name in pressed:
            self.on_press(name, port)
        if pressed or reading.text or reading.choice or clicked:
            self.look_again()

    def look_again(self) -> None:
        """Shows the guard the controls, which may have changed."""
        self.guard.look(self.now_ms, self.controls())

    def draw(self, canvas: Canvas, active: bool = True) -> None:
        """`active` is false while another screen lies above this one."""
        self.paint(canvas)
        every = self.every()
        focused = self._focused([control for control in every if control.press]) if active else None
        if self.bar and canvas.has_bar:
            self._paint_bar(canvas)
        for control in every if canvas.has_bar else self.controls():
            if control.id == "bar:mute":
                control = replace(control, label="Muted" if canvas.muted else "Sound")
            controls.draw(canvas, control, focused is not None and control.id == focused.id)
        if focused:
            self.paint_focus(canvas, focused)
        self.paint_over(canvas)

    def paint_focus(self, canvas: Canvas, focused: Control) -> None:
        controls.draw_focus(canvas, focused.box)

    def every(self) -> list[Control]:
        left = theme.WIDTH - len(self.bar) * (_BAR_BUTTON + 6) - 4
        return self.controls() + [
            Control(
                f"bar:{name}",
                Box(left + place * (_BAR_BUTTON + 6), 6, _BAR_BUTTON, theme.BAR_HEIGHT - 12),
                label,
                partial(self.command, name),
                "quiet",
                shortcut=name,
                size=theme.TINY,
                safe=True,
            )
            for place, (name, label) in enumerate(self.bar)
        ]

    def live(self) -> list[Control]:
        return [control for control in self.every() if control.press]

    def focused(self) -> Control | None:
        return self._focused(self.live())

    def control_at(self, point: Point) -> Control | None:
        """Of controls that overlap, the later lies on top."""
        return next((each for each in reversed(self.live()) if each.box.holds(point)), None)

    def _focused(self, live: list[Control]) -> Control | None:
        kept = next((control for control in live if control.id == self.focus), None)
        # The bar never takes the focus unasked: a press meant for the game would land on it.
        own = [control for control in live if not control.id.startswith("bar:")]
        if kept is None and own:
            return self.first_focus(own)
        return kept

    def _paint_bar(self, canvas: Canvas) -> None:
        window = canvas.window
        canvas.panel(window._replace(h=theme.BAR_HEIGHT - window.y), theme.ROOM, radius=0)
        room = theme.WIDTH - len(self.bar) * (_BAR_BUTTON + 6) - 2 * theme.MARGIN
        box = Box(theme.MARGIN - 6, 0, room, theme.BAR_HEIGHT)
        headline, canvas.headline = canvas.headline, ""
        if headline:
            line, box = box.cut_top(25 if canvas.status else box.h)
            canvas.text(headline, line, theme.SMALL, theme.TEXT, "left", bold=True)
        size = theme.TINY - 2 if headline else theme.TINY
        canvas.text(canvas.status, box, size, theme.MUTED, "left")
