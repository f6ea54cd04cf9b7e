"""Where each grid lies when several people share the window, and how one is drawn."""

from typing import Final, NamedTuple

from cardc.gui.widgets import theme
from cardc.gui.widgets.art import cards
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardproto.cards import Card
from cardproto.games.patience import POINTS, SIDE, Cell, View
from cardscene.patience.names import LETTERS, figure

AREA: Final = Box(274, 52, 998, 660)
#: Each port's own, for its cursor and its frame.
COLOURS: Final = (
    *(theme.GOLD, (120, 200, 255), theme.PINK),
    *(theme.GOOD, (255, 170, 100), (196, 170, 255)),
)

_HEAD, _FOOT, _EDGE = 46, 26, 15
_SHAPE: Final = 5 / 7
_LIT: Final = (255, 255, 255, 34)


class Desk(NamedTuple):
    box: Box
    #: Room is kept for the spare column of an extended game.
    columns: int

    @classmethod
    def of(cls, port: int, people: int, *, extended: bool) -> "Desk":
        across = 2 if people in (2, 4) else 3
        boxes = [box for row in AREA.rows(1 + (people > 3), 8) for box in row.columns(across, 8)]
        return cls(boxes[(port - 1) % len(boxes)], SIDE + extended)

    @property
    def pitch(self) -> tuple[float, float]:
        wide = (self.box.w - 2 * _EDGE - 40) / self.columns
        tall = min((self.box.h - _HEAD - _FOOT - _EDGE) / SIDE, wide / _SHAPE)
        return min(wide, tall * _SHAPE + 10), tall

    def cell(self, at: Cell) -> Box:
        (across, down), (x, y) = self.pitch, self.box.centre
        y += (_HEAD + _EDGE - _FOOT) / 2
        centre = x + (at[1] - (self.columns - 1) / 2) * across, y + (at[0] - SIDE // 2) * down
        return Box.around(centre, (down - 3) * _SHAPE, down - 3)

    @property
    def finish(self) -> Box:
        return Box(self.box.right - 160, self.box.y + 7, 84, 32)


def frame(
    canvas: Canvas, desk: Desk, port: int, title: str, state: str, score: int, *, lit: bool
) -> None:
    colour = COLOURS[port - 1]
    canvas.panel(desk.box, theme.PANEL, colour if lit else theme.LINE, 14, 2.5 if lit else 1.5)
    head = desk.box.inset(12, 4)._replace(h=_HEAD - 4)
    words, points = head.cut_left(head.w - 60)
    who, doing = words.cut_top(23)
    canvas.text(title, who._replace(w=who.w - 90), theme.SMALL, colour, "left", bold=True)
    canvas.text(state, doing, theme.TINY - 1, theme.MUTED, "left")
    canvas.text(figure(score), points, theme.HEADING, theme.TEXT, "right", bold=True)


def grid(canvas: Canvas, desk: Desk, view: View, open_cells: list[Cell]) -> None:
    for row, line in enumerate(view.grid):
        for column, card in enumerate(line):
            box = desk.cell((row, column))
            if card:
                canvas.card(card, box)
            elif (row, column) in open_cells:
                canvas.panel(box, _LIT, theme.MUTED, 5, 1)
            else:
                canvas.panel(box, theme.WELL, radius=5)
    for n in range(SIDE):
        first, last, foot = desk.cell((n, 0)), desk.cell((n, desk.columns - 1)), desk.cell((4, n))
        canvas.text(str(n + 1), Box(first.x - 22, first.y, 16, first.h), 13, theme.FAINT)
        _points(canvas, Box(last.right + 5, last.y, 28, last.h), POINTS[view.rows[n]])
        _points(canvas, Box(foot.x, foot.bottom + 2, foot.w, 22), POINTS[view.columns[n]])
    for column in range(len(view.grid[0])):
        top = desk.cell((0, column))
        canvas.text(LETTERS[column], Box(top.x, top.y - 18, top.w, 17), 13, theme.FAINT)


def cursor(canvas: Canvas, box: Box, colour: theme.Colour, card: Card | None = None) -> None:
    """With the card in hand as it would lie there, if it could."""
    if card:
        look = canvas.look
        face = cards.face(card, canvas.rect(box).size, look.four_colour, look.high_contrast)
        canvas.blit(face, box.centre, 0.62)
    canvas.panel(box.inset(-4), None, colour, 8, 3.5)


def mark(canvas: Canvas, box: Box, colour: theme.Colour) -> None:
    """The first card of a swap."""
    canvas.panel(box, (*colour[:3], 130), colour, 5)
    canvas.text("⇄", box, theme.HEADING, theme.INK, bold=True)


def standings(canvas: Canvas, box: Box, ranking: list[tuple[str, int]]) -> None:
    for (who, score), row in zip(ranking, box.rows(len(COLOURS), 0), strict=False):
        canvas.text(who, row._replace(w=row.w - 50), theme.SMALL, align="left")
        canvas.text(figure(score), row, theme.SMALL, theme.GOLD, "right", bold=True)


def _points(canvas: Canvas, box: Box, points: int) -> None:
    canvas.text(str(points) if points else "", box, theme.TINY + 1, theme.GOLD, bold=True)
