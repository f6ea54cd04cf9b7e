"""Draws a ledger: the standings, who pays whom, the chip graph and the stories of the night."""

from collections.abc import Sequence
from typing import Final

from cardc.gui.skins.poker import places
from cardc.gui.widgets import chart, theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardproto.night import LedgerRow
from cardproto.notices import Ledger
from cardproto.text import printable
from cardscene.night.ledgers import Sheet

ROWS: Final = 10
SHEET: Final = Box(16, 50, 1248, 598)
_HEAD, _BODY = SHEET.inset(22, 12).cut_top(84, 6)
_LEFT, _RIGHT = _BODY.cut_left(690, 22)
_STORY_H: Final = 46
_NAME_W: Final = 262
_PAYMENT_H: Final = 24
_MOST_PAYMENTS: Final = 10

Row = tuple[LedgerRow, tuple[str, ...]]


def lines(sheet: Sheet) -> list[Box]:
    """Where each row lies, beneath the headings."""
    room = _LEFT.h - 26 - _STORY_H * min(2, len(sheet.stories))
    height = min(54, room / min(ROWS, max(1, len(sheet.rows))))
    return [Box(_LEFT.x, _LEFT.y + 24 + n * height, _LEFT.w, height - 3) for n in range(ROWS)]


def paint(canvas: Canvas, ledger: Ledger, sheet: Sheet, rows: Sequence[Row], own: str) -> None:
    canvas.faces = {printable(row.name): row.face for row in ledger.rows[:1]} | {
        printable(row.name): row.face for row, _ in rows
    }
    canvas.panel(SHEET, theme.SHEET, theme.GOLD if ledger.over else theme.LINE, 18, 2)
    _heading(canvas, ledger, sheet)
    _cells(canvas, _LEFT._replace(h=22), sheet.headings, theme.TINY, [theme.MUTED] * 9)
    for row, line in zip(rows, lines(sheet), strict=False):
        _row(canvas, line, row, sheet.headings, own)
    told = sheet.stories[:2]
    for number, (heading, story) in enumerate(told):
        box = Box(_LEFT.x, _LEFT.bottom - (len(told) - number) * _STORY_H, _LEFT.w, _STORY_H)
        label, rest = box.cut_left(126, 6)
        canvas.text(heading, label, theme.TINY + 1, theme.GOLD, "left", bold=True)
        canvas.paragraph(story, rest, theme.TINY + 1, middle=True)
    corrections = [story for _, story in sheet.stories[2:]]
    graph = _payments(canvas, sheet, own, corrections)
    canvas.panel(graph, theme.WELL, radius=12)
    if len(ledger.graph_hands) > 1 and ledger.graph:
        chart.paint(canvas, graph.inset(6), *plotted(ledger), compact=True)
    else:
        waits = "the last ten players" if ledger.format == "tournament" else "the first hand"
        canvas.text(f"The graph begins with {waits}.", graph.inset(12), theme.SMALL, theme.FAINT)


def plotted(ledger: Ledger) -> tuple[list[chart.Row], dict[int, str]]:
    drawn = ledger.graph[:ROWS]
    sums = zip(*(each.chips for each in drawn), strict=False)
    names = {number: printable(each.name) for number, each in enumerate(drawn)}
    return [*zip(ledger.graph_hands, sums, strict=False)], names


def _heading(canvas: Canvas, ledger: Ledger, sheet: Sheet) -> None:
    title, subtitle = _HEAD.cut_top(54)
    colour = theme.GOLD if ledger.over else theme.TEXT
    taken = canvas.text(sheet.title, title.inset(210, 0), theme.TITLE, colour, bold=True)
    canvas.text(sheet.subtitle, subtitle.inset(100, 0), theme.SMALL, theme.MUTED)
    if ledger.over and ledger.rows:
        face = (taken.x - 48, title.centre[1])
        canvas.disc(face, 30, theme.GOLD)
        canvas.avatar(printable(ledger.rows[0].name), face, 54)
        stars = Box(taken.right + 16, title.y, 110, title.h)
        if stars.right <= places.CLOSING_NOTES.x:
            canvas.text("★ ★ ★", stars, theme.HEADING - 4, theme.GOLD, "left")


def _row(canvas: Canvas, line: Box, row: Row, headings: Sequence[str], own: str) -> None:
    who, cells = row
    mine, name = who.name == own, printable(who.name)
    canvas.panel(line, theme.BUTTON if mine else theme.WELL, theme.LINE if mine else None, 8, 1)
    ink, size = theme.GOLD if who.place == 1 else theme.TEXT, theme.SMALL
    canvas.text(str(who.place), Box(line.x + 2, line.y, 38, line.h), size, ink, bold=True)
    canvas.avatar(name, (line.x + 60, line.centre[1]), min(38, line.h - 4))
    canvas.text(name, Box(line.x + 86, line.y, _NAME_W - 86, line.h), size, ink, "left", bold=True)
    result = theme.GOOD if who.net > 0 else theme.WARNING if who.net else theme.TEXT
    inks = {"Result": result, "Worth": result, "Prize": theme.GOLD}
    inks |= dict.fromkeys(("Luck", "Chip luck"), theme.MUTED)
    _cells(canvas, line, cells, size, [inks.get(each, theme.TEXT) for each in headings])


def _cells(
    canvas: Canvas, line: Box, cells: Sequence[str], size: int, inks: Sequence[theme.Colour]
) -> None:
    boxes = line.inset(10, 0).cut_left(_NAME_W - 10)[1].columns(len(cells), 8)
    for cell, box, ink in zip(cells, boxes, inks, strict=False):
        canvas.text(cell, box, size, ink, "right")


def _payments(canvas: Canvas, sheet: Sheet, own: str, corrections: Sequence[str]) -> Box:
    """Fills the foot of the right side, and gives the room above."""
    paid = sorted(sheet.payments, key=lambda each: own not in each[:2])
    paid, more = (sheet.payments, 0) if len(paid) <= _MOST_PAYMENTS else (paid[:8], len(paid) - 8)
    notes = [f"And {more} more, which cardd ledger lists."] * bool(more)
    notes += [sheet.unsettled] * bool(sheet.unsettled) + [*corrections[-2:]]
    notes += [f"And {len(corrections) - 2} more corrections."] * (len(corrections) > 2)
    height = 34 + _PAYMENT_H * len(paid) + 40 * len(notes)
    graph, rest = _RIGHT.cut_top(max(150, _RIGHT.h - height - 8), 8)
    title, rest = rest.cut_top(30, 2)
    canvas.text("Who pays whom", title, theme.SMALL, theme.GOLD, "left", bold=True)
    squeeze = min(1, rest.h / max(1, height - 34))
    for payer, payee, amount in paid:
        line, rest = rest.cut_top(_PAYMENT_H * squeeze)
        ink, (who, total) = (
            theme.GOLD if own in (payer, payee) else theme.TEXT,
            line.cut_left(320, 6),
        )
        canvas.text(f"{payer}  →  {payee}", who, theme.SMALL - 1, ink, "left")
        canvas.text(amount, total, theme.SMALL - 1, ink, "right", bold=True)
    for note in notes:
        line, rest = rest.cut_top(40 * squeeze)
        canvas.paragraph(note, line, theme.TINY, theme.MUTED)
    return graph
