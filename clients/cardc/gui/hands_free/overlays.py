"""The strip in the top bar that shows what is heard or lit, and the scanner's light itself."""

from collections.abc import Iterable
from typing import Final

from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas

#: It covers the bar's own words, and no control on any screen.
STRIP: Final = Box(6, 3, 712, theme.BAR_HEIGHT - 6)

_LIGHT: Final = (120, 226, 255)
_WASH: Final = (*_LIGHT, 46)


def question(canvas: Canvas, text: str, how: str) -> None:
    canvas.panel(STRIP, theme.GOLD, radius=STRIP.h / 2)
    inner = STRIP.inset(18, 2)
    taken = canvas.text(how, inner.cut_left(inner.w - 230)[1], theme.TINY, theme.INK, "right")
    canvas.text(
        text, inner._replace(w=inner.w - taken.w - 12), theme.BODY + 2, theme.INK, "left", True
    )


def notice(canvas: Canvas, text: str, share: float | None = None, *, live: bool = False) -> None:
    """`share` fills a bar: the sound's level, or a download's progress."""
    canvas.panel(STRIP, theme.SHEET, theme.WARNING if live else theme.GOLD, STRIP.h / 2)
    inner = STRIP.inset(18, 2)
    if share is not None:
        inner, room = inner.cut_left(inner.w - 260, 12)
        track = room.inset(0, room.h / 2 - 5)
        canvas.panel(track, theme.WELL, theme.LINE, 5)
        done = track._replace(w=max(10, round(track.w * share / 4) * 4))
        canvas.panel(done, theme.GOOD if live else theme.GOLD, radius=5)
    canvas.text(text, inner, theme.SMALL, align="left")


def fits(canvas: Canvas, text: str) -> bool:
    return "\n" not in text and canvas.text_width(text, theme.SMALL) <= STRIP.w - 36


def hint(canvas: Canvas, text: str) -> None:
    canvas.text(text, STRIP.inset(12, 2), theme.TINY + 1, theme.MUTED, "left")


def light(canvas: Canvas, boxes: Iterable[Box], label: str, player: int) -> None:
    """The label lies at the right of the strip, so that the bar's own words stay in sight."""
    for box in boxes:
        canvas.panel(box.inset(-5), _WASH, _LIGHT, theme.RADIUS + 4, 5)
    width = min(330, canvas.text_width(label, theme.SMALL, bold=True) + 36)
    right = STRIP.right if player == 1 else STRIP.right - 340
    pill = Box(right - width, STRIP.y, width, STRIP.h)
    canvas.panel(pill, _LIGHT, radius=STRIP.h / 2)
    canvas.text(label, pill.inset(14, 2), theme.SMALL, theme.INK, bold=True)
