"""The opponents tab, laid out like the poker table at which they will sit."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from cardc.gui.app import App
from cardc.gui.pages import form
from cardc.gui.widgets import theme
from cardc.gui.widgets.art import felt
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardc.preferences import Rival
from cardproto.base import Refused
from cardproto.text import NO_NAME
from cardscene.settings import offered

Rivals = tuple[Rival, ...]

_TABLE = Box(200, 215, 880, 350)
#: Clockwise from the player's left.
_PLACES = [
    Box(x, y, 310, 222) for x, y in ((60, 372), (60, 128), (485, 128), (910, 128), (910, 372))
]


def controls(app: App, rivals: Rivals, change: Callable[[Rivals], None]) -> list[Control]:
    def put(place: int, rival: Rival) -> None:
        changed = (*rivals[:place], rival, *rivals[place + 1 :])
        if not any(each.active for each in changed):
            raise Refused("bad_setting", "You need at least one opponent.")
        change(changed)

    made = []
    for place, (rival, area) in enumerate(zip(rivals, _PLACES, strict=True)):
        settings = offered(rival)
        boxes = area.inset(10).cut_left(66, 6)[1].rows(len(settings), 4)
        for setting, box in zip(settings, boxes, strict=True):
            row = form.row(app, rival, setting, box, partial(put, place), steps=False)
            value = "random" if setting.key == "name" and not rival.name else row.value
            made.append(
                replace(
                    row,
                    id=f"{place}:{row.id}",
                    press=row.press if rival.active or setting.key == "active" else None,
                    value=value,
                    spoken=f"Opponent {place + 1}, {row.label}, {value}",
                    size=theme.TINY + 2,
                )
            )
    return made


def paint(canvas: Canvas, rivals: Rivals, name: str) -> None:
    canvas.blit(felt.table(canvas.rect(_TABLE).size, canvas.look.high_contrast), _TABLE.centre)
    names = [rival.name or f"{place}" for place, rival in enumerate(rivals, start=1)]
    for who, rival, area in zip(names, rivals, _PLACES, strict=True):
        canvas.panel(area, theme.SHEET, theme.LINE, 14)
        face = (area.x + 42, area.y + 44)
        canvas.avatar(who, face, 60, 1 if rival.active else 0.3)
    me = Box.around((640, 552), 300, 72)
    canvas.panel(me, theme.SHEET, theme.GOLD, 36)
    canvas.avatar(name or NO_NAME, (me.x + 36, me.centre[1]), 58)
    canvas.text(name or NO_NAME, me.inset(14).cut_left(60)[1], bold=True)
