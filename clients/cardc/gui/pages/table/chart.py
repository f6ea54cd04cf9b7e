"""Everyone's cash over a game. Each line ends at its player's name, so colour is only a help."""

from collections.abc import Sequence
from itertools import count
from typing import Final

from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardscene.poker.facts import money

Row = tuple[int, Sequence[int]]

_INKS: Final = (
    theme.GOLD,
    (120, 190, 255),
    theme.PINK,
    theme.GOOD,
    (200, 168, 255),
    (255, 160, 96),
    (96, 224, 216),
    (236, 236, 236),
    (255, 112, 112),
    (184, 200, 120),
)
_LABEL_H: Final = 40


def ticks(low: int, high: int) -> range:
    """Round numbers that span the two, in at most about six steps."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if 5 * step >= high - low)
    first = low // step * step
    return range(first, max(high, first + 1) + step, step)


def paint(canvas: Canvas, box: Box, rows: Sequence[Row], names: dict[int, str]) -> None:
    """`rows` give a hand's number and each seat's cash after it, and `names` are by seat."""
    plot = Box(box.x + 100, box.y + 22, box.w - 100 - 250, box.h - 66)
    sums = [cash[seat] for _, cash in rows for seat in names]
    levels, last = ticks(min(sums), max(sums)), max(1, rows[-1][0])

    def x_of(hand: int) -> float:
        return plot.x + plot.w * hand / last

    def y_of(cash: int) -> float:
        return plot.bottom - plot.h * (cash - levels[0]) / (levels[-1] - levels[0])

    for level in levels:
        rule = Box(plot.x, y_of(level), plot.w, 1)
        canvas.panel(rule, theme.LINE if level else theme.MUTED, radius=0)
        label = Box(box.x + 4, rule.y - 11, 88, 22)
        canvas.text(money(level), label, theme.TINY, theme.MUTED, "right")
    for hand in ticks(0, last):
        if hand <= last:
            label = Box.around((x_of(hand), plot.bottom + 22), 110, 22)
            canvas.text(f"Hand {hand:,}" if hand else "Start", label, theme.TINY, theme.MUTED)
    final, top = rows[-1][1], plot.y - _LABEL_H
    richest = sorted(names, key=lambda seat: -final[seat])
    for rank, seat in enumerate(richest):
        lowest = plot.bottom - _LABEL_H * (len(richest) - rank - 1)
        top = min(lowest, max(y_of(final[seat]), top + _LABEL_H))
        points, ink = [(x_of(hand), y_of(cash[seat])) for hand, cash in rows], _INKS[seat]
        canvas.lines(points, ink, 3)
        canvas.disc(points[-1], 5, ink)
        canvas.lines([points[-1], (plot.right + 34, top)], ink, 1)
        who, cash = Box(plot.right + 42, top - 21, 200, 42).rows(2, 0)
        canvas.text(names[seat], who, theme.SMALL - 1, ink, "left", bold=True)
        canvas.text(money(final[seat]), cash, theme.TINY, theme.TEXT, "left")
