"""Where things lie on the Heaps table, and how they are drawn."""

from typing import Final

import pygame

from cardc.gui.skins import furniture
from cardc.gui.widgets import theme
from cardc.gui.widgets.art import vector
from cardc.gui.widgets.art.cache import STORE
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardproto.games.heaps import HEAPS
from cardscene.heaps.words import HeapsUpdate
from cardscene.words import counted, does, name

TRAYS: Final = Box(284, 60, 976, 520).rows(HEAPS, 10)
#: The near player's, then the far one's.
PLATES: Final = (Box(20, 460, 248, 120), Box(20, 60, 248, 120))
BUBBLE: Final = Box(20, 190, 248, 44)
NOTES: Final = Box(20, 246, 248, 204)
MESSAGE: Final = Box(284, 588, 976, 56)
HINT: Final = Box.around((MESSAGE.centre[0], 678), 200, 48)
RESULT: Final = Box.around((MESSAGE.centre[0], 320), 620, 200)
RESULT_BUTTONS: Final = Box.around((MESSAGE.centre[0], 676), 700, theme.BUTTON_HEIGHT)

_PITCH: Final = 39
#: Matches lie in fives, to be counted at a glance.
_GROUP, _GROUP_GAP = 5, 18
_MATCH: Final = (20, 92)
_LIFT: Final = 8
_MARKED: Final = (240, 196, 92, 60)


def match_place(heap: int, number: int) -> Box:
    """The strip of the tray that belongs to one match, counted from 0 at the left."""
    tray = TRAYS[heap]
    x = tray.x + 116 + number * _PITCH + number // _GROUP * _GROUP_GAP
    return Box(x, tray.y, _PITCH, tray.h)


def tray(canvas: Canvas, heap: int, size: int, key: str) -> None:
    box = TRAYS[heap]
    canvas.panel(box, theme.PANEL if size else theme.BUTTON_OFF, theme.LINE, 14)
    title, count = Box(box.x + 10, box.y + 14, 96, box.h - 26).cut_top(28)
    label = f"Heap {heap + 1}" + (f" · {key}" if key not in ("", str(heap + 1)) else "")
    canvas.text(label, title, theme.TINY + 1, theme.MUTED)
    canvas.text(str(size), count, theme.TITLE + 6, theme.TEXT if size else theme.FAINT, bold=True)


def matches(canvas: Canvas, heap: int, size: int, marked: int) -> None:
    """The last `marked` of them are lifted, ready to be taken."""
    if marked:
        first, last = match_place(heap, size - marked), match_place(heap, size - 1)
        canvas.panel(first._replace(w=last.right - first.x).inset(0, 5), _MARKED, theme.GOLD)
        room = Box(last.right + 6, last.y + 26, 88, last.h - 52)
        verb, count = room.cut_top(26)
        canvas.text("Take", verb, theme.SMALL, theme.GOLD)
        canvas.text(str(marked), count, theme.HEADING + 4, theme.GOLD, bold=True)
    for number in range(size):
        lift = _LIFT * (number >= size - marked)
        match(canvas, match_place(heap, number).moved(0, 4 - lift))


def match(canvas: Canvas, place: Box, alpha: float = 1) -> None:
    canvas.blit(_match((canvas.px(_MATCH[0]), canvas.px(_MATCH[1]))), place.centre, alpha)


def plate(canvas: Canvas, box: Box, update: HeapsUpdate, seat: int, clock_ms: int) -> None:
    player, moving = update.players[seat], update.view.turn == seat
    lit = moving or update.view.winner == seat
    wins, state = furniture.plate(canvas, box, name(update, seat), lit).rows(2, 0)
    about = [counted(update.view.wins[seat], "win"), player.skill if player else None]
    canvas.text(" · ".join(filter(None, about)), wins, theme.TINY + 1, theme.MUTED, "left")
    said = "Away" if player and player.away else "To move" if moving else ""
    if moving and update.due_ms is not None:
        left_ms = max(1, update.due_ms - clock_ms)
        canvas.each_second(left_ms)
        said += f" · {-(-left_ms // 1000)} s"
    canvas.text(said, state, theme.SMALL, theme.GOLD, "left")


def result(canvas: Canvas, update: HeapsUpdate, winner: int) -> None:
    canvas.panel(RESULT, theme.SHEET, theme.GOLD, 18)
    headline, rest = RESULT.inset(28, 22).cut_top(70)
    reason, start = rest.rows(2, 0)
    canvas.text(does(update, winner, "win"), headline, theme.TITLE + 6, theme.GOLD, bold=True)
    canvas.text(f"{does(update, 1 - winner, 'took', 'took')} the last match.", reason)
    heaps = " · ".join(map(str, update.view.start))
    canvas.text(f"The heaps began as {heaps}", start, theme.SMALL, theme.MUTED)


@STORE.keeps
def _match(size: vector.Size) -> pygame.Surface:
    head = "M9 1C13.5 1 16 6 16 12C16 18 13.5 22 9 22C4.5 22 2 18 2 12C2 6 4.5 1 9 1Z"
    shapes = (
        vector.fill(vector.rounded(8, 14, 9, 78, 2), "#000000", 0.3),
        vector.fill(vector.rounded(4.8, 14, 8.4, 76, 1.5), "#f0d9a6"),
        vector.fill(vector.rounded(10.4, 14, 2.8, 76, 1), "#c9a568"),
        vector.fill(head, "#d8402f"),
        vector.fill("M12 2.2Q17.6 9 15.4 16Q13.8 22 9 22Q15 15 12 2.2Z", "#9c2419"),
        vector.line("M6.6 5.6Q5 8 5 11.4", "#ff9d86", 1.7),
    )
    return vector.render(size, _MATCH, "".join(shapes))
