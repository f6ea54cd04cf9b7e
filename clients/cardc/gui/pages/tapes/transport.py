"""The transport's picture: a time line with a mark for each hand, and the player's pointer."""

import pygame

from cardc.devices.reading import Reading
from cardc.gui.replay import Replay
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box, Point
from cardc.gui.widgets.canvas import Canvas
from cardc.tape.reader import clock

PANEL = Box(0, 630, theme.WIDTH, 90)
LINE = Box(96, 644, 1088, 8)
BUTTONS = Box(16, 668, 1248, 44)

_ARROW = ((0, 0), (0, 24), (6, 18.5), (10.5, 28), (14.5, 26), (10, 17), (18, 17))
_MOST_MARKS = 150


def moment_at(replay: Replay, point: Point) -> int:
    line = replay.tape.index.time_line
    return line.tape_ms(round(line.length_ms * max(0, min(1, (point[0] - LINE.x) / LINE.w))))


def paint_line(canvas: Canvas, replay: Replay) -> None:
    window = canvas.window
    canvas.panel(
        Box(window.x, PANEL.y, window.w, window.bottom - PANEL.y + 1), theme.PANEL, radius=0
    )
    line = replay.tape.index.time_line
    length_ms = line.length_ms

    def across(ms: int) -> float:
        return LINE.w * min(1, line.shown_ms(ms) / max(1, length_ms))

    canvas.panel(LINE, theme.BUTTON, theme.LINE, radius=4)
    canvas.panel(LINE._replace(w=max(8, across(replay.ms))), theme.GOLD, radius=4)
    if len(replay.hands) <= _MOST_MARKS:
        for mark in replay.hands[1:]:
            canvas.panel(
                Box(LINE.x + across(mark.ms) - 1, LINE.y, 2, LINE.h), theme.PANEL, radius=0
            )
    canvas.disc((LINE.x + across(replay.ms), LINE.centre[1]), 9, theme.IVORY)
    label = Box(BUTTONS.x, LINE.y - 9, 66, 26)
    canvas.text(clock(line.shown_ms(replay.ms)), label, theme.TINY, theme.TEXT, "left")
    canvas.text(clock(length_ms), label.moved(BUTTONS.w - 66, 0), theme.TINY, theme.MUTED, "right")


def paint_pointer(canvas: Canvas, reading: Reading) -> None:
    """In gold, so that it is not taken for the viewer's own."""
    if reading.pointer is None:
        return
    x, y = reading.pointer
    if reading.click:
        canvas.disc((x, y), 18, (*theme.GOLD, 90), theme.GOLD)
    corners = [(x + dx, y + dy) for dx, dy in _ARROW]
    pygame.draw.polygon(canvas.surface, theme.GOLD, [canvas.at(corner) for corner in corners])
    canvas.lines([*corners, corners[0]], theme.INK, 1.5)
