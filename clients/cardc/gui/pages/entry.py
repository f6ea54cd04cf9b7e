"""Typing a line: by keyboard, or key by key on the screen with any other device."""

from collections.abc import Callable, Sequence
from functools import partial

from cardc.gui.app import App
from cardc.gui.pages.page import Page
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardproto.base import Refused
from cardproto.text import printable

_KEYS = ("1234567890.:", "qwertyuiop-/", "asdfghjkl'[]", "zxcvbnm,?!@_")
_SHIFTED = ('#$%&*()+=";~', "QWERTYUIOP\\|", "ASDFGHJKL`{}", "ZXCVBNM<>^@_")
_DIGITS = ("123", "456", "789", "0.")
_NAMES = {".": "dot", ":": "colon", "-": "dash", "/": "slash", ",": "comma", " ": "space"}

_SHEET = Box(240, 150, 800, 480)


class Entry(Page):
    """`done` may raise `Refused`, and then the sheet stays open and shows why."""

    overlay = True
    typing = True
    bar = ()

    def __init__(
        self,
        app: App,
        title: str,
        done: Callable[[str], object],
        text: str = "",
        *,
        limit: int = 200,
        secret: bool = False,
        digits: bool = False,
        cancelled: Callable[[], object] = lambda: None,
        above: Callable[[], Sequence[str]] | None = None,
        about: str = "",
        problem: str = "",
    ) -> None:
        """`above` gives lines to show over the field, such as the chat so far. Under it is a
        sentence `about` what to type, or else the `problem` with what was typed before.

        With `digits`, the keys on the screen are those of a number.
        """
        super().__init__(app)
        self.title, self.text = title, text
        self._done, self._cancelled, self._above = done, cancelled, above
        self._limit, self._secret, self._digits = limit, secret, digits
        #: Text that was offered is replaced by the first letter typed.
        self._offered = bool(text)
        self._shifted = False
        self._about, self._problem = about, problem
        self._sheet = _SHEET.moved(0, 76) if above else _SHEET

    @property
    def speech(self) -> str:
        parts = (
            self.title.rstrip("."),
            self._problem.rstrip("."),
            "" if self._secret else self.text,
            "Spell it, then press Done." if self.app.layer.pad_of(1) else "Type, then press Enter.",
        )
        return ". ".join(filter(None, parts))

    def controls(self) -> list[Control]:
        *rows, foot = self._sheet.inset(28).cut_top(146)[1].rows(5, 8)
        layout = _DIGITS if self._digits else _SHIFTED if self._shifted else _KEYS
        margin, keys = 150 if self._digits else 0, []
        for row, chars in enumerate(layout):
            boxes = rows[row].inset(margin, 0).columns(len(chars), 8)
            for column, (char, box) in enumerate(zip(chars, boxes, strict=True)):
                press, spoken = partial(self.on_text, char, 1), f"Key {_NAMES.get(char, char)}"
                # Shift is the player's own doing, so the key is no new one for that.
                key = Control(f"{row}.{column}", box, char, press, spoken=spoken, meaning="a key")
                keys.append(key)
        # Enter may have been struck before the field opened, and must still count.
        small = partial(Control, size=theme.SMALL, safe=True)
        if self._digits:
            erase, cancel, done = foot.inset(150, 0).columns(3, 8)
        else:
            shift, space, erase, cancel, done = foot.columns(5, 8)
            keys.append(small("shift", shift, "Shift", self._shift, chosen=self._shifted))
            keys.append(small("space", space, "Space", partial(self.on_text, " ", 1)))
        return [
            *keys,
            small("erase", erase, "Erase", self._erase),
            small("cancel", cancel, "Cancel", self.back, shortcut="back"),
            small("done", done, "Done", self.finish, "primary"),
        ]

    def first_focus(self, live: list[Control]) -> Control:
        return live[-1] if self._offered else live[0]

    def on_text(self, text: str, port: int) -> None:
        text = printable(text)
        self.text = (("" if self._offered else self.text) + text)[: self._limit]
        self._offered, self._problem = False, ""
        self.app.narrate("star" if self._secret else _NAMES.get(text, text))

    def on_press(self, name: str, port: int) -> None:
        if self.app.composing:
            return  # The key was the input method's.
        if name == "enter":
            self.finish()
        elif name == "erase" or (name == "button2" and self.text):
            self._erase()
        else:
            super().on_press(name, port)

    def back(self) -> None:
        self.close()
        self._cancelled()

    def paint(self, canvas: Canvas) -> None:
        canvas.shade()
        if self._above:
            box = Box(self._sheet.x, 14, self._sheet.w, self._sheet.y - 24)
            self.paint_lines(canvas, box, self._above(), theme.SMALL)
        canvas.panel(self._sheet, theme.PANEL, theme.LINE, 18)
        title, rest = self._sheet.inset(28, 20).cut_top(44, 6)
        canvas.text(self.title, title, theme.HEADING - 4, align="left", bold=True)
        field, rest = rest.cut_top(54, 2)
        self.paint_field(canvas, field)
        note, ink = (self._problem, theme.WARNING) if self._problem else (self._about, theme.MUTED)
        canvas.paragraph(note, rest._replace(h=44), theme.TINY, ink, middle=True)

    def paint_field(self, canvas: Canvas, field: Box) -> None:
        canvas.panel(field, theme.WELL, theme.GOLD)
        line = field.inset(16, 6)
        composing = printable(self.app.composing)
        typed = ("" if self._offered and composing else self.text) + composing
        shown = "•" * len(typed[-90:]) if self._secret else typed[-90:]
        while canvas.text_width(shown, theme.HEADING - 4) > line.w - 6:
            shown = shown[1:]
        if self._offered:
            width = canvas.text_width(shown, theme.HEADING - 4)
            canvas.panel(line._replace(w=width).inset(-4, 2), theme.BUTTON_LIT, radius=4)
        taken = canvas.text(shown, line, theme.HEADING - 4, align="left")
        if composing:
            wide = min(taken.w, canvas.text_width(composing, theme.HEADING - 4))
            canvas.panel(Box(taken.right - wide, line.bottom - 4, wide, 2), theme.GOLD, radius=0)
        canvas.panel(Box(taken.right + 2, line.y + 6, 2, line.h - 12), theme.GOLD, radius=0)

    def paint_lines(self, canvas: Canvas, box: Box, texts: Sequence[str], size: int) -> None:
        canvas.panel(box, theme.PANEL, theme.LINE, 12)
        inner, step = box.inset(size, size / 2), canvas.line_height(size)
        lines = [line for text in list(texts)[-9:] for line in canvas.wrap(text, inner.w, size)]
        if not lines:
            canvas.text("Nothing has been said yet.", inner, size, theme.FAINT)
        for row, line in enumerate(lines[-int(inner.h / step) :]):
            canvas.text(line, Box(inner.x, inner.y + row * step, inner.w, step), size, align="left")

    def _shift(self) -> None:
        self._shifted = not self._shifted

    def _erase(self) -> None:
        self.text, self._offered, self._problem = self.text[:-1], False, ""
        self.app.narrate("erased" if self._secret else self.text or "empty")

    def finish(self) -> None:
        self.close()
        try:
            self._done(self.text)
        except Refused as refused:
            self._problem = refused.message
            self.app.push(self)
            self.app.narrate(refused.message)
