"""Anything on a screen that can take the focus, and how the usual kinds are drawn."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardproto.base import Action

#: A `row` has its label on the left and its value on the right. A `bare` one is painted by its
#: screen, and only gets the focus ring.
Kind = Literal["button", "primary", "quiet", "outline", "row", "bare"]

_ARROW = 40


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
        canvas.text(control.value, middle, size, theme.GOLD)
        if control.kind == "row":
            canvas.text(control.label, box._replace(w=less.x - box.x), size, ink, "left")
        return
    if key := canvas.key_label(control.shortcut, 1) if control.shortcut else "":
        box = _key_cap(canvas, key, box, ink)
    if control.kind != "row":
        canvas.text(control.label, box, size, ink, bold=control.kind == "primary" or control.chosen)
        return
    room = min(box.w * 0.6, canvas.text_width(control.value, size) + 2)
    name, value = box.cut_left(box.w - room - theme.GAP, theme.GAP)
    canvas.text(control.label, name, size, ink, "left")
    canvas.text(control.value, value, size, theme.GOLD if control.press else ink, "right")


def draw_focus(canvas: Canvas, box: Box) -> None:
    width = 4 if canvas.look.high_contrast else 2.5
    canvas.panel(box.inset(-4), None, theme.FOCUS, theme.RADIUS + 3, width)


def _plate(canvas: Canvas, control: Control, lit: bool) -> theme.Colour:
    """Draws the control's ground, and gives the colour for its text."""
    box = control.box
    if control.press is None:
        if control.kind != "quiet":
            canvas.panel(box, theme.BUTTON_OFF)
        return theme.FAINT
    if control.kind == "primary":
        canvas.panel(box, theme.GOLD_LIT if lit else theme.GOLD)
        return theme.INK
    if control.kind == "outline" and not control.chosen:
        canvas.panel(box, theme.BUTTON if lit else theme.BUTTON_OFF, theme.LINE)
        return theme.MUTED
    if control.kind != "quiet" or lit or control.chosen:
        canvas.panel(box, theme.BUTTON_LIT if lit else theme.BUTTON, theme.LINE)
    if control.chosen:
        canvas.panel(Box(box.x + 14, box.bottom - 5, box.w - 28, 3), theme.GOLD, radius=1.5)
    return theme.TEXT


def _key_cap(canvas: Canvas, key: str, box: Box, ink: theme.Colour) -> Box:
    """Shows the key at the right of the box, and gives the room that is left."""
    width = min(box.w * 0.4, max(22, canvas.text_width(key, theme.TINY) + 10))
    cap = Box.around((box.right - width / 2, box.centre[1]), width, 22)
    canvas.panel(cap, None, (*ink[:3], 110), 5, 1)
    canvas.text(key, cap.inset(2, 0), theme.TINY, ink)
    return box._replace(w=box.w - width - 6)
