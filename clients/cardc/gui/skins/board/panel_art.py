"""Draws what stands round a board's zones: the plates, the figures, the charts and the result."""

from collections.abc import Sequence
from math import ceil
from typing import Final

from cardc.gui.skins.board.layout import Layout, faces_height, figure_height
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardproto.board import Board, Chart, Figure, Plate, Result
from cardscene.design import DESIGN, TeamLook, rgb
from cardscene.words import AnyUpdate, minutes, name

#: With less than this left, a countdown changes its colour.
_HURRY_MS: Final = 60_000
#: The mark of a computer would hide too much of a smaller face, as in a chart.
_SMALLEST_MARKED_FACE: Final = 28
_TO_MOVE: Final = "To move"


def panels(
    canvas: Canvas,
    board: Board,
    layout: Layout,
    update: AnyUpdate,
    clock_ms: int,
    shown: int | None,
) -> None:
    """`shown` is the seat whose zones lie in the middle, if the viewer could pick another."""
    if layout.figures:
        _figures(canvas, layout.figures, board.figures, clock_ms, update.phase == "playing")
    for chart, box in zip(board.charts, layout.charts, strict=False):
        _chart(canvas, box, chart, board, update)
    for seat, box in layout.plates.items():
        if plate := board.plate(seat):
            state = _state(canvas, plate, update, seat, clock_ms)
            filled = board.round_table and plate.state != "plain"
            if filled and plate.note:  # The gold says that, and the note needs the room.
                state = state.removeprefix(_TO_MOVE).removeprefix(" · ")
            _plate(canvas, box, plate, update, seat, state, seat == shown, filled)


def result(
    canvas: Canvas, box: Box, ending: Result, update: AnyUpdate, began_ms: int | None = None
) -> None:
    """The winners of a whole game rise into it, from `began_ms`."""
    is_quiet = update.phase == "between"
    canvas.panel(box, theme.SHEET, theme.LINE if is_quiet else theme.GOLD, 16)
    wide = box.w > 300
    rest = box.inset(16, 18 if wide else 8)
    if ending.winners:
        faces, rest = rest.cut_top(faces_height(wide=wide))
        share = 1 if began_ms is None else canvas.progress(began_ms, 2 * theme.MOVE_MS)
        pitch = min(faces.h + 12, faces.w / len(ending.winners))
        row = Box.around(faces.centre, pitch * len(ending.winners), faces.h)
        for seat, place in zip(ending.winners, row.columns(len(ending.winners), 0), strict=True):
            centre, diameter = place.moved(0, 16 * (1 - share)).centre, pitch * 0.78
            canvas.disc(centre, diameter / 2 + 4, theme.GOLD)
            canvas.avatar(name(update, seat), centre, diameter, share)
    title, rest = rest.cut_top(70 if wide else 44)
    size = theme.TITLE + 6 if wide and not is_quiet else theme.HEADING
    canvas.text(ending.title, title, size, theme.TEXT if is_quiet else theme.GOLD, bold=True)
    for line, row in zip(ending.lines, rest.rows(max(1, len(ending.lines)), 0), strict=False):
        canvas.paragraph(line, row, theme.BODY if wide else theme.SMALL, theme.TEXT, "centre", True)


def _state(canvas: Canvas, plate: Plate, update: AnyUpdate, seat: int, clock_ms: int) -> str:
    """What the table adds to a plate: who is away, who is to move, and for how long."""
    player = update.players[seat] if seat < len(update.players) else None
    parts = []
    if player and player.away:
        parts.append("Away")
    elif plate.state == "to_move":
        parts.append(_TO_MOVE)
    if plate.state == "to_move" and update.due_ms is not None:
        left_ms = max(1, update.due_ms - clock_ms)
        canvas.each_second(left_ms)
        parts.append(f"{ceil(left_ms / 1000)} s")
    return " · ".join(parts)


def _team(plate: Plate | None) -> TeamLook | None:
    return None if plate is None or plate.team is None else DESIGN.teams[plate.team]


def _face(canvas: Canvas, box: Box, update: AnyUpdate, seat: int, team: TeamLook | None) -> None:
    """A partner's has the team's colour round it and its sign at the foot. A computer's says AI."""
    if team:
        canvas.disc(box.centre, box.w / 2 + 2, rgb(team.colour))
    canvas.avatar(name(update, seat), box.centre, box.w)
    player = update.players[seat] if seat < len(update.players) else None
    if player and player.kind == "ai" and box.w >= _SMALLEST_MARKED_FACE:
        mark = Box.around((box.centre[0] - 3, box.centre[1] + box.w / 2 - 3), 20, 13)
        canvas.panel(mark, theme.INK, radius=4)
        canvas.text("AI", mark.inset(0, -1), theme.TINY - 3, theme.TEXT, bold=True)
    if team:
        badge = Box.around((box.right - 3, box.centre[1] + box.w / 2 - 4), 14, 14)
        canvas.panel(badge, rgb(team.colour), radius=4)
        canvas.text(team.sign, badge.inset(-2).moved(0, -2), theme.TINY - 3, theme.INK)


def _plate(
    canvas: Canvas,
    box: Box,
    plate: Plate,
    update: AnyUpdate,
    seat: int,
    state: str,
    shown: bool,
    filled: bool,
) -> None:
    """A `tall` plate has two lines for its note, and a `large` one has larger text too."""
    lit, team = plate.state != "plain", _team(plate)
    tall, large = box.h > 60, box.h > 80
    ground = theme.GOLD if filled else theme.BUTTON if shown else theme.SHEET
    edge = rgb(team.colour) if team else theme.GOLD if lit else theme.LINE
    canvas.panel(box, ground, edge, 12, 2.5 if lit or team else 1.5)
    if shown:
        canvas.panel(Box(box.x + 3, box.y + 10, 3, box.h - 20), theme.TEXT, radius=1.5)
    inside = box.inset(9, 8 if large else 5 if tall else 3)
    face, rest = inside.cut_left(58 if large else min(34, box.h - 8), 7)
    _face(canvas, face, update, seat, team)
    who = name(update, seat)
    ink = theme.INK if filled else None
    title, note = rest.cut_top(rest.h / (3 if tall else 2))
    score = canvas.text(plate.score, title, theme.SMALL, ink or theme.GOLD, "right", True)
    title = title._replace(w=title.w - score.w - 4)
    canvas.text(
        who, title, theme.BODY if large else theme.TINY + 1, ink or theme.TEXT, "left", True
    )
    said = f"★ {plate.note}" if plate.state == "won" else plate.note
    if large:
        note, last = note.rows(2, 0)
        canvas.text(state, last, theme.SMALL, theme.GOLD, "left")
        canvas.text(said, note, theme.TINY + 1, theme.MUTED, "left")
        return
    said = " · ".join(filter(None, (state, said)))
    colour = ink or (theme.GOLD if lit else theme.MUTED)
    if tall:
        canvas.paragraph(said, note, theme.TINY, colour, "left", True)
    else:
        canvas.text(said, note, theme.TINY - 1, colour, "left")


def _figures(
    canvas: Canvas, box: Box, figures: Sequence[Figure], clock_ms: int, running: bool
) -> None:
    canvas.panel(box, theme.PANEL, theme.LINE, 14)
    rest = box.inset(16, 8)
    for figure in figures:
        row, rest = rest.cut_top(figure_height(figure))
        line, note = row.cut_top(46)
        value, size, colour = figure.value, theme.TITLE - 4, theme.GOLD
        if figure.until_ms is not None:
            left_ms = max(0, figure.until_ms - clock_ms)
            if left_ms and running:
                canvas.each_second(left_ms)
            value, size = minutes(left_ms + 999), theme.HEADING
            colour = theme.WARNING if left_ms <= _HURRY_MS else theme.TEXT
        # Large text lets the label grow only into room that the value does not need.
        spare = line.w - 8 - canvas.text_width(value, size, bold=True)
        label_w = min(line.w * 0.6, max(spare, canvas.plain_width(figure.label, theme.SMALL)))
        taken = canvas.text(
            figure.label, line._replace(w=label_w), theme.SMALL, theme.MUTED, "left"
        )
        beside = line.cut_left(taken.w, 8)[1]
        canvas.text(value, beside, size, colour, "right", figure.until_ms is None)
        if figure.note:
            canvas.text(figure.note, note, theme.TINY, theme.MUTED, "left")


def _chart(canvas: Canvas, box: Box, chart: Chart, board: Board, update: AnyUpdate) -> None:
    canvas.panel(box, theme.PANEL, theme.LINE, 14)
    title, rest = box.inset(16, 8).cut_top(30)
    canvas.text(chart.title, title, theme.SMALL, theme.MUTED, bold=True)
    for entry, row in zip(chart.entries, rest.rows(max(1, len(chart.entries)), 0), strict=False):
        colour = theme.GOLD if entry.lit else theme.TEXT
        for seat in entry.seats:
            face, row = row.cut_left(min(24, row.h - 3), 8)
            _face(canvas, face, update, seat, _team(board.plate(seat)))
        size = theme.BODY if entry.seats else theme.TINY + 1
        value = canvas.text(entry.value, row, size, colour, "right", True)
        row = row._replace(w=row.w - max(30, value.w + 8))
        gain, ink = (f"★ {entry.note}", theme.GOLD) if entry.best else (entry.note, theme.MUTED)
        note = canvas.text(gain, row, theme.TINY, ink, "right")
        label = row._replace(w=max(1, row.w - note.w - 4))
        if len(entry.seats) > 1:
            canvas.paragraph(entry.label, label, theme.TINY, colour, "left", True)
        else:
            canvas.text(entry.label, label, theme.TINY + 1, colour, "left", entry.lit)
