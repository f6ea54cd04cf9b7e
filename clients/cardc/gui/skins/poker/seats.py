"""Draws the players: each one's plate, turn clock, shown hand and speech bubble."""

from functools import cache
from math import ceil
from typing import Final

from cardc.gui.skins.poker import baize, places
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardproto.notation import Notation
from cardscene.poker.facts import PokerUpdate
from cardscene.poker.picture import SeatPicture

BUBBLE_MS: Final = 2400
#: Chat is not spoken, so it stays that much longer for each letter.
LETTER_MS: Final = 60
HURRY_MS: Final = 10_000

_AVATAR: Final = 54
_PLATE_W: Final = 236


def plate(canvas: Canvas, seat: SeatPicture, notation: Notation, place: places.Place) -> None:
    box, won, dim = place.plate, seat.won, seat.dim
    if seat.name is None:
        canvas.panel(box, theme.WELL, radius=16)
        canvas.text("Empty seat", box, theme.SMALL, theme.FAINT)
        return
    edge = theme.GOLD if won else theme.GOOD if seat.to_act else theme.LINE
    canvas.panel(box, theme.SHEET, edge, 16, 1 if edge is theme.LINE else 3)
    canvas.avatar(seat.name, places.face(place), _AVATAR, 0.35 if dim else 1)
    title, cash, doing = _lines(box)
    ink = theme.FAINT if dim else theme.TEXT
    canvas.text(seat.name, title, theme.SMALL - 1, ink, "left", bold=True)
    colour = theme.FAINT if dim else theme.WARNING if seat.cash < 0 else theme.GOLD
    canvas.text(
        notation.written(seat.cash), cash._replace(w=cash.w - 38), theme.SMALL, colour, "left"
    )
    colour = theme.GOLD if won else theme.FAINT if dim else theme.MUTED
    canvas.text(seat.doing, doing, theme.TINY, colour, "left", bold=won)
    if seat.chance is not None:
        dial = Box.around((box.x + _PLATE_W - 38, box.bottom - 18), 64, 26)
        canvas.panel(dial, theme.GOLD if seat.chance >= 50 else theme.IVORY, radius=13)
        canvas.text(f"{seat.chance}%", dial.inset(4, 0), theme.SMALL + 1, theme.INK, bold=True)
    if seat.dealer:
        _badge(canvas, (box.x + 13, box.y + 13), "D", theme.PINK)
    if seat.skill:
        _badge(canvas, (box.x + 13, box.bottom - 13), seat.skill, theme.MUTED)


def caption(canvas: Canvas, seat: SeatPicture, place: places.Place) -> None:
    box, gone, text = place.caption, seat.gave_up, seat.holding
    colour = theme.GOLD if seat.won else theme.TEXT
    if place is places.NEAR:
        canvas.panel(Box(box.x - 4, box.y + 8, 1, box.h - 16), theme.LINE, radius=0)
        colour = theme.FAINT if gone else colour
        canvas.paragraph(text, box.inset(6, 0), theme.BODY, colour, "centre", middle=True)
    elif text and not gone and not seat.bet:
        if box.h > 26 and canvas.text_width(text, theme.TINY) > box.w - 20:
            canvas.panel(box, theme.SHEET, radius=13)
            text = text.replace("; ", "\n")
            canvas.paragraph(text, box.inset(8, 1), theme.TINY, colour, "centre", middle=True)
        else:
            top = max(box.y, place.hand.bottom + 3)
            baize.pill(canvas, box._replace(y=top, h=26), text, theme.TINY, colour)


def clock(canvas: Canvas, update: PokerUpdate, clock_ms: int) -> None:
    """Ticks once a second, so that a table at rest costs next to nothing to draw."""
    if update.due_ms is None or update.view.turn is None:
        return
    left_ms = max(0, update.due_ms - clock_ms)
    seconds = ceil(left_ms / 1000)
    if left_ms and update.phase == "playing":
        canvas.each_second(left_ms)
    box = places.of(update, update.view.turn).plate
    colour = theme.WARNING if left_ms <= HURRY_MS else theme.GOOD
    dial = Box.around((box.x + _PLATE_W - 26, box.centre[1]), 38, 20)
    canvas.panel(dial, colour, radius=10)
    canvas.text(str(seconds), dial, theme.TINY, theme.INK, bold=True)


def bubble(canvas: Canvas, place: places.Place, text: str, until_ms: int) -> None:
    if not canvas.before(until_ms):
        return
    room = place.bubble
    if place is places.NEAR:
        canvas.text("◀", Box.around((room.x - 2, room.centre[1]), 30, 22), theme.BODY, theme.IVORY)
        canvas.panel(room, theme.IVORY, radius=12)
        canvas.paragraph(text, room.inset(8, 3), theme.SMALL, theme.INK, "centre", middle=True)
        return
    if place.plate.holds(room.centre):
        canvas.panel(room, theme.IVORY, radius=12)
        canvas.text(text, room.inset(6, 0), theme.TINY, theme.INK)
        return
    lines = len(canvas.wrap(text, room.w - 12, theme.TINY))
    height = min(room.h, lines * canvas.line_height(theme.TINY) + 12)
    if room.bottom < place.plate.y:
        box = room._replace(y=room.bottom - height, h=height)
        tail, tip = "▼", (box.centre[0], box.bottom + 1)
    else:
        box = Box.around(room.centre, room.w, height)
        tail, tip = "▶", (box.right + 2, box.centre[1] - 1)
    canvas.text(tail, Box.around(tip, 30, 22), theme.BODY, theme.IVORY)
    canvas.panel(box, theme.IVORY, radius=12)
    canvas.paragraph(text, box.inset(6, 3), theme.TINY, theme.INK, "centre", middle=True)


@cache
def _lines(plate: Box) -> list[Box]:
    return Box(plate.x + 70, plate.y + 4, _PLATE_W - 78, plate.h - 8).rows(3, 0)


def _badge(canvas: Canvas, centre: tuple[float, float], letter: str, fill: theme.Colour) -> None:
    canvas.disc(centre, 12, fill, theme.SHEET)
    canvas.text(letter, Box.around(centre, 20, 17), theme.TINY, theme.INK, bold=True)
