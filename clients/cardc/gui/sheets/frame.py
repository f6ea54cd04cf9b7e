"""What goes around the body of any sheet: its title, its tabs, a line of help and a row of buttons.

A sheet either fills the window, or floats on a panel over the page beneath.
"""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import Final, NamedTuple

from cardc.gui.sheets.screenful import LONGEST_TEXT, Screenful, Take, button
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import SCREEN, Box
from cardc.gui.widgets.canvas import Canvas
from cardproto.offers import Press
from cardproto.sheets import Report, Sheet

_TITLE: Final = Box(60, 50, 1160, 68)
_BODY: Final = Box(60, 126, 1160, 472)
_HINT: Final = Box(60, 604, 1160, 34)
_FOOT: Final = Box(60, 646, 1160, theme.BUTTON_HEIGHT)
#: With more tabs than this, they go down the left side.
_MOST_TABS_ACROSS: Final = 8
#: And with more than this, in two columns.
_MOST_TABS_DOWN: Final = 16
_PAD: Final = 28
_FLOATING_HINT_H: Final = 34


class Frame(NamedTuple):
    #: The ground, the title and the tabs, which are the same on every screenful.
    around: Screenful
    body: Box
    hint: Box
    foot: Box


def whole_window(
    canvas: Canvas, sheet: Sheet, tabs: Sequence[Press], tab: str, take: Take
) -> Frame:
    """`tab` is the id of the one on show."""
    around, title, body = Screenful([Canvas.room]), _TITLE, _BODY
    size, kind, tabs_w = theme.SMALL, "quiet", 0.0
    if len(tabs) > _MOST_TABS_ACROSS:
        across = 1 if len(tabs) <= _MOST_TABS_DOWN else 2
        whole = Box(_BODY.x - theme.GAP, 60, _BODY.w + theme.GAP, _BODY.bottom - 60)
        side, body = whole.cut_left(270 if across == 1 else 460, 20)
        columns = side._replace(h=_HINT.bottom - side.y).columns(across, 4)
        boxes = [box for each in columns for box in each.rows(max(12, ceil(len(tabs) / across)), 4)]
        title, body = body.cut_top(50, 4)
        size, kind = theme.SMALL - 1, "item"
    elif tabs:
        title_w = min(500, canvas.text_width(sheet.title, theme.TITLE - 4, bold=True) + 24)
        width = min(200 * len(tabs), _TITLE.w - title_w)
        top, height = (50, 40) if sheet.subtitle else (64, 48)
        boxes = _tabs_across(Box(_TITLE.right - width, top, width, height), tabs)
        tabs_w = width + 12
    else:
        boxes = []
    around.controls += [
        button(offer, box, take, kind=kind, chosen=offer.id == tab, spoken="", size=size)
        for offer, box in zip(tabs, boxes, strict=False)
    ]
    around.painters.append(partial(paint_title, sheet=sheet, box=title, tabs_w=tabs_w))
    return Frame(around, body, _HINT._replace(x=body.x, w=body.w), _FOOT)


def _tabs_across(row: Box, tabs: Sequence[Press]) -> list[Box]:
    """A longer label gets more of the row."""
    shares = [len(tab.label) + 5 for tab in tabs]
    unit, boxes = (row.w - 6 * (len(tabs) - 1)) / sum(shares), []
    for share in shares:
        box, row = row.cut_left(unit * share, 6)
        boxes.append(box)
    return boxes


def floating(canvas: Canvas, sheet: Sheet, size: tuple[float, float], *, has_foot: bool) -> Frame:
    """`size` is that of the body. The subtitle is a paragraph here, such as a question."""
    width, body_h = size
    subtitle = sheet.subtitle[:LONGEST_TEXT]
    text_h = 0.0
    if subtitle:
        text_h = min(180, len(canvas.wrap(subtitle, width)) * canvas.line_height() + 14)
    foot_h = _FLOATING_HINT_H + theme.BUTTON_HEIGHT if has_foot else 0
    height = min(SCREEN.h - 16, 2 * _PAD + 52 + text_h + body_h + foot_h)
    panel = Box.around(SCREEN.centre, width + 2 * _PAD, height)
    title, rest = panel.inset(_PAD).cut_top(44, 8)
    text, rest = rest.cut_top(text_h)
    body, rest = rest.cut_top(rest.h - foot_h)

    def paint(canvas: Canvas) -> None:
        canvas.cover(panel)
        canvas.text(sheet.title, title, theme.HEADING, bold=True)
        if subtitle:
            canvas.paragraph(subtitle, text, theme.BODY, theme.MUTED, "centre")

    return Frame(Screenful([paint]), body, *rest.cut_top(min(foot_h, _FLOATING_HINT_H)))


def paint_title(canvas: Canvas, sheet: Sheet, box: Box, tabs_w: float = 0) -> None:
    """A title with a face is a winner's, and is in gold. The subtitle runs on under the tabs."""
    ink = theme.TEXT
    if isinstance(sheet, Report) and sheet.face:
        face, box = box.cut_left(64, 12)
        canvas.disc(face.centre, 31, theme.GOLD)
        canvas.portrait(sheet.face, face.centre, 56)
        ink = theme.GOLD
    if sheet.subtitle:
        box, under = box.cut_top(box.h - 24)
        canvas.text(sheet.subtitle, under, theme.SMALL - 1, theme.MUTED, "left")
    canvas.text(
        sheet.title, box._replace(w=box.w - tabs_w), theme.TITLE - 4, ink, "left", bold=True
    )
