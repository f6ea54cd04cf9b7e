"""Where things lie on the Patience table: the player's own column, the grid, and the others."""

from typing import Final

from cardc.gui.widgets.box import Box
from cardproto.games.patience import SIDE, Cell

CARD: Final = (80, 112)
_PITCH: Final = (100, 118)
_FIRST: Final = (452, 130)
#: The spare column stands apart, for it belongs to no row.
_SPARE_GAP: Final = 10

STAGE: Final = Box(20, 56, 244, 240)
HAND: Final = Box.around((STAGE.centre[0], STAGE.y + 136), 130, 182)
TALLY: Final = Box(20, 306, 244, 128)
MESSAGE: Final = Box(20, 442, 244, 158)
#: Once the buttons of the result have come.
LAST_MESSAGE: Final = MESSAGE._replace(h=102)
FINISH: Final = Box(20, 610, 244, 44)
HINT: Final = Box(20, 664, 244, 44)
RESULT_BUTTONS: Final = Box(20, 552, 244, 156)

POINTS: Final = Box(1020, 56, 240, 278)
RIVALS: Final = Box(1020, 344, 240, 310)
SCORES: Final = Box(1020, 664, 240, 44)


def cell(at: Cell) -> Box:
    row, column = at
    x = _FIRST[0] + column * _PITCH[0] + _SPARE_GAP * (column == SIDE)
    return Box.around((x, _FIRST[1] + row * _PITCH[1]), *CARD)


def letter(column: int) -> Box:
    return Box.around((cell((0, column)).centre[0], 59), 40, 22)


def number(row: int) -> Box:
    return Box.around((cell((row, 0)).x - 17, cell((row, 0)).centre[1]), 20, 24)


def line_label(line: int) -> Box:
    """The five rows, then the five columns."""
    if line < SIDE:
        return Box.around((328, cell((line, 0)).centre[1]), 104, 52)
    return Box.around((cell((0, line - SIDE)).centre[0], 690), 97, 48)


def rival(place: int) -> Box:
    return RIVALS.rows(6, 5)[place]
