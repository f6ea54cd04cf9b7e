"""Anything on a screen that can take the focus, and how the usual kinds are drawn."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box, Point
from cardc.gui.widgets.canvas import Canvas
from cardproto.base import Action

#: A `row` has its label on the left and its value on the right. A `bare` one is painted by its
#: screen, and only gets the focus ring. An `item` is a plain line of a list.
Kind = Literal["button", "primary", "quiet", "outline", "row", "item", "bare"]

_ARROW = 40
_KEY_SIZE = theme.TINY - 3


@dataclass(frozen=True, slots=True)
class Control:
    #: Stays the same while the control means the same thing, for the focus is kept by it.
    id: str
    box: Box
    label: str
    #: None shows the control greyed, and out of reach.
    press: Callable[[], object] | None
    kind: Kind = "button"
    shortcut: str = ""
    value: str = ""
    #: Makes left and right, and the arrows beside the value, change it by -1 or +1.
    step: Callable[[int], object] | None = None
    #: The selected tab, or a switch that is on.
    chosen: bool = False
    #: What narration says, where the label and value will not do.
    spoken: str = ""
    #: A sentence of explanation, shown and spoken while it has the focus.
    hint: str = ""
    #: The game move that pressing it makes, by which the autopilot finds it.
    action: Action | None = None
    size: float = theme.BODY
    #: Whether a press opens a field to type in. If so, typing on the control opens it too.
    opens_field: bool = False
    #: A press costs nothing, so it counts however soon it comes. See `guard.py`.
    safe: bool = False
    #: What a press does, where the label says too little or changes as the player works it.
    meaning: object = None
    #: The id of the control that down leads to while it is open, in place of the nearest.
    below: str = ""

    @property
    def speech(self) -> str:
        parts = (self.label, self.value, "selected" if self.chosen else "")
        said = self.spoken or ", ".join(filter(None, parts))
        return f"{said}. {self.hint}" if self.hint else said

    def arrows(self) -> tuple[Box, Box, Box]:
        """The places of the left arrow, the value and the right arrow."""
        box = self.box
        if self.kind == "row":
            box = box.cut_left(box.w * 0.52)[1]
        less, rest = box.cut_left(_ARROW)
        return less, *rest.cut_left(rest.w - _ARROW)


def draw(canvas: Canvas, control: Control, lit: bool) -> None:
    if control.kind == "bare":
        return
    ink = _plate(canvas, control, lit)
    box, size = control.box.inset(min(theme.GAP, control.box.w / 10), 2), control.size
    if control.step:
        less, middle, more = control.arrows()
        canvas.text("‹", less, theme.HEADING, theme.MUTED, bold=True)
        canvas.text("›", more, theme.HEADING, theme.MUTED, bold=True)
        canvas.text(control.value, middle, size, bold=True)
        if control.kind == "row":
            canvas.text(control.label, box._replace(w=less.x - box.x), size, ink, "left")
        return
    key = _key_of(canvas, control)
    if control.kind == "item":
        canvas.text(control.label, box, size, ink, "left")
        return
    if control.kind != "row":
        _label(canvas, control, key, box, ink)
        return
    if key:
        width = _cap_width(canvas, key, box)
        _key_cap(canvas, key, (box.right - width, box.centre[1]), width, ink)
        box = box._replace(w=box.w - width - theme.TIGHT)
    room = min(box.w * 0.6, canvas.plain_width(control.value, size, bold=True) + 2)
    name, value = box.cut_left(box.w - room - theme.GAP, theme.GAP)
    canvas.text(control.label, name, size, ink, "left")
    canvas.text(control.value, value, size, ink, "right", bold=True)


def draw_focus(canvas: Canvas, box: Box) -> None:
    width = 4 if canvas.look.high_contrast else 2.5
    canvas.panel(box.inset(-4), None, theme.FOCUS, theme.RADIUS + 3, width)


def _key_of(canvas: Canvas, control: Control) -> str:
    """Both Start and button 2 go back on a gamepad, and it is button 2 that players expect."""
    shortcut = "button2" if canvas.by_pad and control.id == "back" else control.shortcut
    return canvas.key_label(shortcut, 1) if shortcut else ""


def _plate(canvas: Canvas, control: Control, lit: bool) -> theme.Colour:
    """Draws the control's ground, and gives the colour for its text."""
    box = control.box
    if control.press is None:
        if control.kind in ("button", "primary", "row"):
            canvas.panel(box, theme.BUTTON_OFF)
        return theme.FAINT
    if control.kind == "primary":
        canvas.panel(box, theme.GOLD_LIT if lit else theme.GOLD)
        return theme.INK
    if control.chosen:
        canvas.panel(box, theme.BUTTON_LIT if lit else theme.BUTTON, theme.MARK, width=2)
        return theme.MARK
    if control.kind == "outline":
        edge = theme.LINE if canvas.look.high_contrast else theme.BUTTON_LIT
        canvas.panel(box, theme.BUTTON if lit else theme.WELL, edge)
        return theme.TEXT
    if control.kind == "quiet" and not lit:
        return theme.MUTED
    if control.kind == "item" and not lit:
        return theme.TEXT
    resting = theme.SHEET if control.kind == "row" else theme.BUTTON
    canvas.panel(box, theme.BUTTON_LIT if lit else resting, theme.LINE)
    return theme.TEXT


def _label(canvas: Canvas, control: Control, key: str, box: Box, ink: theme.Colour) -> None:
    """The label and its key stand together, in the middle."""
    label, size, bold = control.label, control.size, control.kind in ("primary", "button")
    if not key:
        canvas.text(label, box, size, ink, bold=bold)
        return
    cap_w, gap = _cap_width(canvas, key, box), theme.TIGHT + 2
    words_w = min(box.w - cap_w - gap, canvas.text_width(label, size, bold) + 1)
    words = Box(box.centre[0] - (words_w + gap + cap_w) / 2, box.y, words_w, box.h)
    canvas.text(label, words, size, ink, bold=bold)
    cap_ink = theme.MUTED if ink == theme.TEXT else ink
    _key_cap(canvas, key, (words.right + gap, box.centre[1]), cap_w, cap_ink)


def _cap_width(canvas: Canvas, key: str, box: Box) -> float:
    return min(box.w * 0.4, max(20, canvas.plain_width(key, _KEY_SIZE) + 10))


def _key_cap(canvas: Canvas, key: str, left: Point, width: float, ink: theme.Colour) -> None:
    cap = Box(left[0], left[1] - 10, width, 20)
    canvas.panel(cap, None, (*ink[:3], 90), 5, 1)
    canvas.text(key, cap.inset(3, 2), _KEY_SIZE, ink)
