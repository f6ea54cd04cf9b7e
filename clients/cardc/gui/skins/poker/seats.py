"""Draws the players: each one's plate and turn clock, and its hand or its words beneath."""

import re
from functools import cache
from math import ceil
from typing import Final

from cardc.gui.skins.poker import baize, places
from cardc.gui.widgets import theme
from cardc.gui.widgets.art import ornaments
from cardc.gui.widgets.box import Box, Point
from cardc.gui.widgets.canvas import Canvas
from cardproto.notation import Notation
from cardscene.poker.facts import PokerUpdate
from cardscene.poker.picture import SeatPicture

HURRY_MS: Final = 10_000

_AVATAR: Final = 52
_WORDS_W: Final = 148
#: The room at the end of the stack's line for the clock, or for the chance to win.
_FIGURE_W: Final = 44
#: What a long name of a hand can do without, as in "two pair, aces and queens".
_RANKS: Final = re.compile(r", (?!then )[^,;]*")
_LIGHT: Final = (340, 200)


def light(canvas: Canvas, centre: Point) -> None:
    """A pool of light behind whoever the eye should go to."""
    if not canvas.look.high_contrast:
        size = canvas.px(_LIGHT[0]), canvas.px(_LIGHT[1])
        canvas.blit(ornaments.glow(size, theme.GOLD, 0.42), centre)


def plate(
    canvas: Canvas,
    seat: SeatPicture,
    notation: Notation,
    place: places.Place,
    *,
    tag: str,
    decided: bool,
    computer: bool,
) -> None:
    """Whoever acts has a gold plate. So has a winner, once the hand is seen to be `decided`."""
    is_gold, ground = seat.to_act or (seat.won and decided), theme.WELL if seat.dim else theme.SHEET
    box = place.plate
    if place is places.NEAR:  # The rest of it has the name of one's hand.
        canvas.panel(box, theme.PANEL, theme.LINE)
        box = box._replace(w=place.caption.x - box.x - theme.GAP)
    canvas.panel(box, theme.GOLD if is_gold else ground, theme.LINE)
    if seat.name is None:
        canvas.text("Has left", box, theme.SMALL, theme.MUTED)
        return
    canvas.avatar(seat.name, places.face(place), _AVATAR, 0.4 if seat.dim else 1)
    ink = theme.INK if is_gold else theme.MUTED if seat.dim else theme.TEXT
    title, cash, doing = _lines(box)
    if not (seat.doing or tag):
        title, cash = title.moved(0, 7), cash.moved(0, 8)
    canvas.text(seat.name, title, theme.SMALL - 1, ink, "left", bold=not seat.dim)
    if seat.to_act or seat.chance is not None:
        cash = cash._replace(w=cash.w - _FIGURE_W)
    cash_ink = theme.WARNING if seat.cash < 0 and not is_gold else ink
    canvas.text(notation.written(seat.cash), cash, theme.SMALL + 1, cash_ink, "left", not seat.dim)
    if tag:
        _red_tag(canvas, doing, tag, seat.doing)
    elif decided or not seat.won:
        ink = theme.INK if is_gold else theme.MUTED
        canvas.text(
            _brief(canvas, seat.doing, doing.w), doing, theme.TINY - 1, ink, "left", seat.won
        )
    if seat.chance is not None:
        ink = theme.GOLD if seat.chance >= 50 else theme.TEXT
        canvas.text(f"{seat.chance}%", _figure(box), theme.SMALL + 1, ink, "right", bold=True)
    if seat.dealer:
        _badge(canvas, (box.x + 8, box.y + 15), "D", theme.IVORY)
    if computer:
        _badge(canvas, (box.x + 8, box.bottom - 11), seat.skill or "AI", theme.MUTED)


def shows_holding(seat: SeatPicture) -> bool:
    return bool(seat.holding) and not seat.gave_up


def holding(canvas: Canvas, seat: SeatPicture, place: places.Place, *, decided: bool) -> None:
    box, text, won = place.caption, seat.holding, seat.won and decided
    if place is places.NEAR:
        ink = theme.GOLD if won else theme.MUTED if seat.gave_up else theme.TEXT
        if canvas.text_width(text) > box.w - 16:
            text = text.replace("; " if "; " in text else ", ", "\n", 1)
        canvas.paragraph(text, box.inset(8, 0), theme.BODY, ink, "centre", True)
    elif shows_holding(seat):
        if canvas.plain_width(text, theme.TINY - 4, won) > box.w - theme.GAP:
            text = _RANKS.sub("", text)
        baize.pill(canvas, box, text, theme.TINY - 1, theme.GOLD if won else theme.TEXT, won)


def clock(canvas: Canvas, update: PokerUpdate, place: places.Place, clock_ms: int) -> None:
    """Ticks once a second, so that a table at rest costs next to nothing to draw."""
    if update.due_ms is None:
        return
    left_ms = max(0, update.due_ms - clock_ms)
    if left_ms and update.phase == "playing":
        canvas.each_second(left_ms)
    dial = _figure(place.plate).inset(2, 1).moved(2, 0)
    canvas.panel(dial, theme.ALARM if left_ms <= HURRY_MS else theme.INK, radius=10)
    canvas.text(str(ceil(left_ms / 1000)), dial.inset(3, 0), theme.TINY, bold=True)


def bubble(canvas: Canvas, place: places.Place, text: str) -> None:
    baize.pill(canvas, place.caption, text, theme.TINY, theme.INK, ground=theme.IVORY)


@cache
def _lines(plate: Box) -> tuple[Box, Box, Box]:
    words = Box(plate.x + 66, plate.y + 3, _WORDS_W, plate.h - 5)
    title, rest = words.cut_top(20)
    return title, *rest.cut_top(22)


def _figure(plate: Box) -> Box:
    cash = _lines(plate)[1]
    return cash.cut_left(cash.w - _FIGURE_W)[1]


def _brief(canvas: Canvas, doing: str, width: float) -> str:
    """Where all that a player has done would be too small to read, the latest of it."""
    parts = doing.split(" · ")
    while parts[1:] and canvas.plain_width(" · ".join(parts), theme.TINY - 4) > width:
        del parts[0]
    return " · ".join(parts)


def _red_tag(canvas: Canvas, line: Box, word: str, doing: str) -> None:
    tag, rest = line.cut_left(60, 6)
    canvas.blit(ornaments.band(canvas.rect(tag.inset(0, 1)).size, theme.ALARM), tag.centre)
    canvas.text(word, tag.inset(6, 0), theme.TINY - 3, bold=True)
    others = doing.rpartition(" · ")[0]
    canvas.text(_brief(canvas, others, rest.w), rest, theme.TINY - 1, theme.MUTED, "left")


def _badge(canvas: Canvas, centre: Point, letter: str, fill: theme.Colour) -> None:
    canvas.disc(centre, 12, fill, theme.PANEL)
    canvas.text(letter, Box.around(centre, 20, 18), theme.TINY - 1, theme.INK, bold=True)
