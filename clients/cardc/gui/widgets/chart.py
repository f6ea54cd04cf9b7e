"""Everyone's cash over a game. Each line ends at its player's name, so colour is only a help."""

from collections.abc import Sequence
from itertools import count
from typing import Final

from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardscene.sums import brief, money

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


def ticks(low: int, high: int) -> range:
    """Round numbers that span the two, in at most about six steps."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if 5 * step >= high - low)
    first = low // step * step
    return range(first, max(high, first + 1) + step, step)


def paint(
    canvas: Canvas, box: Box, rows: Sequence[Row], names: dict[int, str], *, compact: bool = False
) -> None:
    """`rows` give a hand's number and each line's sum after it, and `names` are by line."""
    left, right = (74, 122) if compact else (100, 250)
    # A name may shrink by a third, and has four fifths of the margin.
    widest = max(canvas.text_width(name, theme.TINY, bold=True) for name in names.values())
    right = max(right, round(0.9 * widest))
    plot = Box(box.x + left, box.y + 16, box.w - left - right, box.h - 50)
    sums = [cash[line] for _, cash in rows for line in names]
    levels, first = ticks(min(sums), max(sums)), rows[0][0]
    span = max(1, rows[-1][0] - first)

    def x_of(hand: int) -> float:
        return plot.x + plot.w * (hand - first) / span

    def y_of(cash: int) -> float:
        return plot.bottom - plot.h * (cash - levels[0]) / (levels[-1] - levels[0])

    for level in levels:
        rule = Box(plot.x, y_of(level), plot.w, 1)
        canvas.panel(rule, theme.LINE if level else theme.MUTED, radius=0)
        label = Box(box.x + 2, rule.y - 9, left - 10, 18)
        canvas.text(brief(level), label, theme.TINY - compact, theme.MUTED, "right")
    for hand in (first, first + span) if compact else ticks(first, first + span):
        if first <= hand <= first + span:
            label = Box.around((min(x_of(hand), plot.right - 30), plot.bottom + 20), 110, 22)
            canvas.text(f"Hand {hand:,}" if hand else "Start", label, theme.TINY, theme.MUTED)
    height = min(20 if compact else 40, (plot.h + 20) / len(names))
    final, top = rows[-1][1], plot.y - height
    richest = sorted(names, key=lambda line: -final[line])
    for rank, line in enumerate(richest):
        lowest = plot.bottom + 10 - height * (len(richest) - rank - 1)
        top = min(lowest, max(y_of(final[line]), top + height))
        points, ink = [(x_of(hand), y_of(cash[line])) for hand, cash in rows], _INKS[line]
        canvas.lines(points, ink, 2 if compact else 3)
        canvas.disc(points[-1], 4, ink)
        canvas.lines([points[-1], (plot.right + right / 8, top)], ink, 1)
        label = Box(plot.right + right / 6, top - height / 2, right * 0.8, height)
        who, *cash = label.rows(2 - compact, 0)
        canvas.text(names[line], who, theme.TINY if compact else theme.SMALL - 1, ink, "left", True)
        for each in cash:
            canvas.text(money(final[line]), each, theme.TINY, theme.TEXT, "left")
