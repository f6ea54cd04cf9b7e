"""A question, or a short menu, on a sheet above the page."""

from collections.abc import Callable, Mapping
from functools import partial

from cardc.gui.app import App
from cardc.gui.pages.page import Page
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import SCREEN, Box
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control

#: By label. The sheet closes before the choice is carried out, and None only closes it.
Choices = Mapping[str, Callable[[], object] | None]

_WIDTH = 720
_PAD = 32
_ROW = theme.BUTTON_HEIGHT + theme.GAP


class Dialog(Page):
    """The first choice has the focus. Back takes the one named `cancel`, or else just closes."""

    overlay = True
    bar = ()

    def __init__(self, app: App, title: str, text: str, choices: Choices, cancel: str = "") -> None:
        super().__init__(app)
        self.title, self._text, self._choices, self._cancel = title, text, choices, cancel
        self._columns = len(choices) if len(choices) <= 3 else 2 + (len(choices) > 14)
        rows = -(-len(choices) // self._columns)
        self._text_height = min(200, 30 * (len(text) // 52 + 1) + 14) if text else 0
        height = 2 * _PAD + 56 + self._text_height + rows * _ROW
        self._sheet = Box.around(SCREEN.centre, _WIDTH * (1.3 if len(choices) > 14 else 1), height)

    @property
    def speech(self) -> str:
        return f"{self.title.rstrip('.')}. {self._text}".replace("?.", "?")

    def controls(self) -> list[Control]:
        inner = self._sheet.inset(_PAD)
        top = inner.y + 56 + self._text_height + theme.GAP
        across = Box(inner.x, top, inner.w, theme.BUTTON_HEIGHT).columns(self._columns)
        return [
            Control(
                label,
                across[place % self._columns].moved(0, place // self._columns * _ROW),
                label,
                partial(self._choose, label),
                "button" if place else "primary",
            )
            for place, label in enumerate(self._choices)
        ]

    def paint(self, canvas: Canvas) -> None:
        canvas.shade()
        canvas.panel(self._sheet, theme.SHEET, theme.LINE, 18)
        title, rest = self._sheet.inset(_PAD).cut_top(44, 12)
        canvas.text(self.title, title, theme.HEADING, bold=True)
        if self._text:
            box = rest._replace(h=self._text_height)
            canvas.paragraph(self._text, box, theme.BODY, theme.MUTED, "centre")

    def back(self) -> None:
        self._choose(self._cancel)

    def _choose(self, label: str) -> None:
        self.close()
        if action := self._choices.get(label):
            action()
