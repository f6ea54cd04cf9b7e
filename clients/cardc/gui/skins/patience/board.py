"""Draws a Patience grid: its cards, the cells that are open, and what each line scores."""

from collections.abc import Collection, Mapping
from typing import Final, NamedTuple

from cardc.gui.skins.patience import places
from cardc.gui.widgets import theme
from cardc.gui.widgets.art import cards
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardproto.cards import Card
from cardproto.games.patience import POINTS, SIDE, Cell, Grid
from cardproto.games.patience.grid import hand, lines, points, put, swapped
from cardscene.patience.names import LETTERS, short_hand_name, signed

_LIT: Final = (255, 255, 255, 30)
_UNLIT: Final = (0, 0, 0, 40)
_GLOW_MS: Final = 900


class Flight(NamedTuple):
    source: Box
    began_ms: int


def cells(canvas: Canvas, grid: Grid, lit: Collection[Cell]) -> None:
    for row in range(SIDE):
        canvas.text(str(row + 1), places.number(row), theme.TINY, theme.MUTED, bold=True)
        for column in range(SIDE):
            box = places.cell((row, column))
            if (row, column) in lit:
                canvas.panel(box.inset(1), _LIT, theme.MUTED, 8)
                canvas.disc(box.centre, 5, theme.MUTED)
            else:
                canvas.panel(box.inset(2), _UNLIT, radius=8)
    for column in range(len(grid[0])):
        canvas.text(LETTERS[column], places.letter(column), theme.TINY, theme.MUTED, bold=True)
    if len(grid[0]) > SIDE:
        canvas.text("Spares", places.line_label(2 * SIDE), theme.TINY, theme.MUTED)


def laid(canvas: Canvas, grid: Grid, flights: Mapping[Cell, Flight]) -> None:
    """The cards at rest, and over them any that are on their way."""
    flying: list[tuple[Card, Box]] = []
    for row, line in enumerate(grid):
        for column, card in enumerate(line):
            box, flight = places.cell((row, column)), flights.get((row, column))
            if card and flight and (share := canvas.progress(flight.began_ms)) < 1:
                # It keeps one size all the way, since each new size is a new painting.
                flying.append((card, Box.around(flight.source.toward(box, share).centre, *box[2:])))
            elif card:
                canvas.card(card, box)
    for card, box in flying:
        canvas.card(card, box)


def labels(canvas: Canvas, grid: Grid, rose_ms: Mapping[int, int]) -> None:
    """`rose_ms` says, by line, when its points last went up."""
    for number, line in enumerate(lines(grid)):
        box, held = places.line_label(number), hand(line)
        glowing = number in rose_ms and canvas.before(rose_ms[number] + _GLOW_MS)
        if not POINTS[held]:
            canvas.panel(box, _UNLIT, radius=8)
            canvas.text("0" if all(line) else "–", box, theme.BODY, theme.FAINT)
            continue
        canvas.panel(box, theme.GOLD if glowing else theme.PANEL, theme.LINE, 8, 1)
        worth, title = box.inset(4, 4).cut_top(box.h - 26)
        ink = theme.INK if glowing else None
        canvas.text(str(POINTS[held]), worth, theme.BODY, ink or theme.GOLD, bold=True)
        canvas.text(short_hand_name(held), title, theme.TINY, ink or theme.TEXT)


def focus(
    canvas: Canvas, grid: Grid, cell: Cell, card: Card | None, marked: Cell | None, hinted: bool
) -> None:
    """The cell with the focus, and what would come of placing `card` there, or of the swap."""
    after = put(grid, cell, card) if card else swapped(grid, marked, cell) if marked else grid
    gain = points(after) - points(grid)
    if card:
        _ghost(canvas, card, cell)
    ring(canvas, cell, theme.FOCUS)
    if cell == marked:
        tag(canvas, cell, "Swap", theme.GOLD)
    elif marked or gain:
        colour = theme.GOOD if gain > 0 else theme.WARNING if gain else theme.MUTED
        tag(canvas, cell, signed(gain), colour)
    elif hinted:
        tag(canvas, cell, "Hint", theme.GOOD)


def _ghost(canvas: Canvas, card: Card, cell: Cell) -> None:
    """The card in hand, as it would lie."""
    box, look = places.cell(cell), canvas.look
    face = cards.face(card, canvas.rect(box).size, look.four_colour, look.high_contrast)
    canvas.blit(face, box.centre, 0.62)


def ring(canvas: Canvas, cell: Cell, colour: theme.Colour) -> None:
    """Wider than the usual focus ring, which is lost beside an ivory card."""
    canvas.panel(places.cell(cell).inset(-7, -5), None, colour, 13, 3)


def tag(canvas: Canvas, cell: Cell, text: str, colour: theme.Colour) -> None:
    box = places.cell(cell)
    width = min(box.w + 8, canvas.text_width(text, theme.TINY, bold=True) + 20)
    pill = Box.around((box.centre[0], box.bottom - 12), width, 24)
    canvas.panel(pill, theme.SHEET, colour, 12)
    canvas.text(text, pill.inset(6, 0), theme.TINY, colour, bold=True)
