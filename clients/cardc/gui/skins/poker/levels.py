"""A tournament's moments in the middle of the table: a new level, a break, and a split.

The seats stay in sight round them, since their stacks are the standings.
"""

from typing import Final

from cardc.gui.skins import furniture
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardproto.games.poker import Settings
from cardproto.night import Tournament
from cardscene.night import tournaments
from cardscene.night.titles import stakes_title

_MIDDLE: Final = Box(386, 212, 508, 214)
_OVER_THE_BOARD: Final = Box(416, 244, 448, 122)


def paint_level(canvas: Canvas, event: Tournament, settings: Settings, start_ms: float) -> None:
    canvas.panel(_OVER_THE_BOARD, theme.PANEL, theme.LINE, 18)
    title, blinds = _OVER_THE_BOARD.inset(12, 10).cut_top(60, 4)
    furniture.band(canvas, title, f"Level {event.level}", theme.GOLD, start_ms)
    canvas.text(stakes_title(settings, event.blinds), blinds, bold=True)


def paint_break(canvas: Canvas, event: Tournament, settings: Settings, clock_ms: int) -> None:
    canvas.panel(_MIDDLE, theme.PANEL, theme.LINE, 18)
    title, rest = _MIDDLE.inset(16, 12).cut_top(40)
    clock, blinds = rest.cut_top(110)
    seconds = max(0, -(-((event.due_ms or 0) - clock_ms) // 1000))
    canvas.text("Break", title, theme.HEADING, bold=True)
    canvas.text(f"{seconds // 60}:{seconds % 60:02}", clock, 96, theme.GOLD, bold=True)
    canvas.text(tournaments.upcoming(event, settings), blinds)


def paint_split(canvas: Canvas, event: Tournament, settings: Settings) -> None:
    """What each player would take, and who has agreed."""
    if (deal := tournaments.deal(event, settings)) is None:
        return
    canvas.panel(_MIDDLE, theme.PANEL, theme.LINE, 18)
    title, rest = _MIDDLE.inset(20, 8).cut_top(34)
    canvas.text("Split the prizes?", title, bold=True)
    for share, row in zip(deal.shares, rest.rows(max(4, len(deal.shares)), 0), strict=False):
        name, others = row.cut_left(170, 6)
        money, answer = others.cut_left(110, 16)
        ink = theme.GOOD if share.agrees else theme.MUTED
        canvas.text(share.name, name, theme.SMALL, align="left")
        canvas.text(share.money, money, theme.SMALL, theme.GOLD, "right", bold=True)
        canvas.text(share.answer, answer, theme.SMALL, ink, "left")
