"""Sentences that show for a few seconds."""

from bisect import bisect
from collections import deque
from itertools import accumulate

from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas

_PAD = 10
#: More than a line of chat. A room may send a megabyte.
_LONGEST = 400
#: From here on a character counts as four, for it takes more room and a far dearer font.
_WIDE = 0x2E80


class Notes:
    def __init__(self) -> None:
        #: Each text, and when it goes.
        self._shown: deque[tuple[str, int]] = deque(maxlen=4)

    def add(self, now_ms: int, text: str) -> None:
        widths = accumulate(4 if ord(char) >= _WIDE else 1 for char in text[: _LONGEST + 1])
        if (end := bisect(list(widths), _LONGEST)) < len(text):
            text = f"{text[:end]}…"
        others = [note for note in self._shown if note[0] != text]
        self._shown.clear()
        self._shown.extend([*others, (text, now_ms + min(12_000, 2500 + 55 * len(text)))])

    def draw(
        self,
        canvas: Canvas,
        area: Box,
        size: float = theme.SMALL,
        edge: theme.Colour = theme.LINE,
        *,
        covers: bool = False,
    ) -> bool:
        """As many of the latest as fit, the oldest at the top. True if there were any.

        With `covers`, they hide all that lies in the area.
        """
        heights: list[tuple[str, float]] = []
        room = area.h
        for text, until_ms in reversed(self._shown):
            if canvas.before(until_ms):
                lines = len(canvas.wrap(text, area.w - 2 * _PAD, size))
                height = min(area.h, lines * canvas.line_height(size) + _PAD + 1)
                if height > room:
                    break
                heights.insert(0, (text, height))
                room -= height + 4
        top = area.y
        if covers and heights:
            canvas.panel(area, theme.SHEET, theme.LINE, 12, 1)
        for text, height in heights:
            width = min(area.w, canvas.text_width(text, size) + 2 * _PAD + 2)
            spare = (area.w - width) * area.x / max(1, theme.WIDTH - area.w)
            box = Box(area.x + spare, top, width, height)
            canvas.panel(box, theme.SHEET, edge, 8)
            canvas.paragraph(text, box.inset(_PAD, _PAD / 2), size, middle=True)
            top += height + 4
        return bool(heights)
