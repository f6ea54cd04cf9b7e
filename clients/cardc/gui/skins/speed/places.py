"""Where things rest on the Speed table. Row 0 is the near one, and row 1 the far one."""

from functools import cache
from typing import Final

from cardc.gui.widgets.box import Box, Point
from cardproto.games.speed import STACKS

CARD_W: Final = 112
CARD_H: Final = 157
MIDDLE: Final = (640, 368)

PLATES: Final = (Box(24, 498, 256, 157), Box(24, 82, 256, 157))
BUBBLE: Final = Box(24, 250, 230, 44)
#: Between each row and the centre, for a line that its player must not miss.
BANNERS: Final = (Box(290, 450, 700, 30), Box(290, 256, 700, 30))
#: Beside each row, for the keys that play it.
LEGENDS: Final = (Box(1010, 484, 246, 112), Box(1010, 112, 246, 112))
CLOCK: Final = Box(1030, 332, 226, 72)
PAUSE: Final = Box(1073, 611, 140, 44)
NOTES: Final = Box(990, 56, 274, 250)
RESULT: Final = Box(290, 250, 700, 236)
RESULT_BUTTONS: Final = Box(290, 664, 700, 46)

_ROW_Y: Final = (576, 160)
#: How far each face-down card shows from under the one above it.
_PEEK: Final = 5
#: Centre cards lie a little askew, so that a card landing on its like is noticed.
_ASKEW: Final = ((0, 0), (5, -3), (-4, 2), (2, 3), (-5, -2))


def card_at(centre: Point) -> Box:
    return Box.around(centre, CARD_W, CARD_H)


@cache
def stack(row: int, number: int, depth: int = 0) -> Box:
    x = MIDDLE[0] + (number - STACKS // 2) * 136
    return card_at((x, _ROW_Y[row] + depth * (_PEEK if row else -_PEEK)))


def key_cap(row: int, number: int) -> Box:
    x, y = stack(row, number).centre
    return Box.around((x, y + (-102 if row else 106)), 100, 22)


@cache
def pile(number: int, height: int = 0) -> Box:
    dx, dy = _ASKEW[height % len(_ASKEW)]
    return card_at((MIDDLE[0] + (150 if number else -150) + dx, MIDDLE[1] + dy))


def side(seat: int) -> Box:
    return Box.around((MIDDLE[0] + (294 if seat else -294), MIDDLE[1]), 80, 112)


def stack_at(row: int, point: Point) -> int | None:
    """The stacks' targets meet, so a hurried click between two still finds one."""
    return next((n for n in range(STACKS) if stack(row, n).inset(-12, -24).holds(point)), None)


def pile_toward(row: int, point: Point) -> int | None:
    """The pile on that side of the table, once a dragged card has left its row for the centre."""
    advance = (point[1] - _ROW_Y[row]) * (1 if row else -1)
    return int(point[0] >= MIDDLE[0]) if advance > CARD_H / 2 else None
