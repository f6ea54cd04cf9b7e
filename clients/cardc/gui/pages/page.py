"""A screen on the program's stack. Unlike a table screen, it may reach the whole program."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from cardc.gui.app import App
from cardc.gui.stacked import Stacked
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardscene import clocks
from cardscene.words import minutes

T = TypeVar("T")

#: Beneath a page's title, and above its hint and its row of buttons.
BODY = Box(60, 128, 1160, 468)
HINT = Box(60, 602, 1160, 34)
FOOT = Box(60, 646, 1160, theme.BUTTON_HEIGHT)
_TURN = Box(730, 7, 220, 30)


class Page(Stacked):
    def __init__(self, app: App) -> None:
        super().__init__()
        self.app = app

    def close(self) -> None:
        """Takes it off the stack, with any pages above it."""
        self.app.close(self)

    def look_again(self) -> None:
        """A press may have closed the page, and what its controls were made from."""
        if self.app.pages[-1:] == [self]:
            super().look_again()

    def back(self) -> None:
        self.close()

    def command(self, name: str) -> None:
        if name == "back":
            self.back()
        else:
            self.app.command(name)

    def field_opener(self) -> Control | None:
        focused = self.focused()
        return focused if focused and focused.opens_field else None

    def on_text(self, text: str, port: int) -> None:
        """Opens the field that the text is meant for, and begins it with that text."""
        if text.strip() and (opener := self.field_opener()) and opener.press:
            self.focus = opener.id
            opener.press()
            if (field := self.app.pages[-1]).typing:
                field.on_text(text, port)
                # An Enter that was struck before the field opened arrives as a press of button 1.
                field.focus = "done"

    def paint(self, canvas: Canvas) -> None:
        canvas.room()
        canvas.text(
            self.title, Box(BODY.x, 58, BODY.w, 58), theme.TITLE - 4, align="left", bold=True
        )

    def paint_focus(self, canvas: Canvas, focused: Control) -> None:
        super().paint_focus(canvas, focused)
        if focused.hint and not self.overlay:
            canvas.text(focused.hint, HINT, theme.SMALL, theme.MUTED, "left")

    def paint_over(self, canvas: Canvas) -> None:
        """A page that hides a table tells of the player's turn there, and of the time left."""
        beneath = (page.live_skin for page in self.app.pages if page is not self)
        skin = next(filter(None, beneath), None)
        if self.overlay or self.live_skin or not (skin and skin.update.legal):
            return
        words = "It is your turn"
        if deadline := clocks.deadline(skin.update):
            left_ms = max(1, deadline.due_ms - skin.clock_ms(canvas.now_ms))
            canvas.each_second(left_ms)
            words = f"Your turn · {minutes(left_ms + 999)}"
        canvas.panel(_TURN, theme.GOLD, radius=_TURN.h / 2)
        canvas.text(words, _TURN, theme.SMALL, theme.INK, bold=True)

    def back_control(self) -> Control:
        return Control(
            "back", FOOT._replace(w=170), "Back", self.back, "outline", "back", safe=True
        )


class Scroll(Generic[T]):
    """Shows a long list a page at a time, with buttons to turn the pages."""

    def __init__(self, rows: int) -> None:
        self.rows = rows
        self.page = 0

    def shown(self, items: Sequence[T]) -> Sequence[T]:
        first = min(self.page, self.pages(items) - 1) * self.rows
        return items[first : first + self.rows]

    def pages(self, items: Sequence[T]) -> int:
        return max(1, -(-len(items) // self.rows))

    def controls(self, items: Sequence[T], box: Box, before: str = "‹ Earlier") -> list[Control]:
        pages = self.pages(items)
        if pages == 1:
            return []
        page = min(self.page, pages - 1)

        def turn(to: int) -> Callable[[], None]:
            return partial(setattr, self, "page", to % pages)

        less, more = box.columns(2)
        where = f"Page {page + 1} of {pages}."
        return [
            Control("page_up", less, before, turn(page - 1), shortcut="page_up", hint=where),
            Control("page_down", more, "More ›", turn(page + 1), shortcut="page_down", hint=where),
        ]
