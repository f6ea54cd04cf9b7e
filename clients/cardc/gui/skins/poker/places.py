"""Where everything rests on the poker table. The viewer sits at the bottom."""

from functools import cache
from typing import Final, NamedTuple

from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box, Point
from cardscene.poker.facts import PokerUpdate


class Place(NamedTuple):
    plate: Box
    #: The row that its cards are spread along. They are as tall as it is.
    hand: Box
    bet: Point
    #: For the name of a hand that it shows.
    caption: Box
    bubble: Box


TABLE: Final = Box(44, 58, 1192, 588)
DECK: Final = Box(362, 256, 52, 73)
BOARD: Final = Box(434, 240, 412, 106).columns(5, 8)
PRINT: Final = Box(440, 246, 400, 34)
POT: Final = Box(396, 354, 488, 32)
STATUS: Final = Box(366, 389, 548, 26)
GAMES: Final = [box for row in Box(292, 250, 696, 116).rows(2) for box in row.columns(3)]
CHAMPION: Final = Box(290, 54, 700, 426)

SIDE: Final = Box(16, 486, 344, 160)
#: It may grow upwards as far as this.
SIDE_CEILING: Final = 400
NOTES: Final = Box(920, 400, 344, 82)
TOOLS: Final = [box for row in Box(920, 486, 344, 74).rows(2, 6) for box in row.columns(2, 6)]
#: The stakes, or in no-limit the slider and its presets.
STAKES: Final = Box(920, 566, 344, 80)
SLIDER: Final = Box(936, 570, 312, 34)
PRESETS: Final = [Box(x, 606, w, 35) for x, w in ((923, 79), (1004, 83), (1089, 78), (1169, 92))]

ROW: Final = Box(16, 656, 1248, theme.BUTTON_HEIGHT)
_STAYING, RAISING = ROW.cut_left(648, theme.GAP)
FOLD, CHECK, CALL = _STAYING.columns(3)
RAISES: Final = RAISING.columns(3)
LESS: Final = Box(RAISING.x, ROW.y, 84, ROW.h)
STEP: Final = Box(LESS.right + 6, ROW.y, 144, ROW.h)
MORE: Final = LESS._replace(x=STEP.right + 6)
WAGER: Final = ROW.cut_left(MORE.right - ROW.x, theme.GAP)[1]
DISCARD: Final = ROW.inset(474, 0)

#: How far a card that is marked for the discard stands out of the hand.
LIFT: Final = 20


def _top(x: float) -> Place:
    plate = Box(x - 118, 52, 236, 72)
    hand, caption = Box(x - 118, 129, 236, 73), Box(x - 180, 207, 360, 26)
    return Place(plate, hand, (x + (640 - x) / 8, 220), caption, Box(x - 244, 54, 118, 68))


def _side(x: float) -> Place:
    plate, inward = Box(x - 118, 246, 236, 72), 1 if x < 640 else -1
    hand, caption = Box(x - 118, 323, 236, 73), Box(x - 126, 401, 252, 44)
    bubble = Box(x - 59 - 62 * inward, 168, 118, 68)
    return Place(plate, hand, (x + 188 * inward, 346), caption, bubble)


NEAR: Final = Place(
    plate=Box(372, 574, 536, 72),
    hand=Box(390, 446, 500, 122),
    bet=(640, 430),
    caption=Box(612, 578, 286, 64),
    bubble=Box(372, 386, 118, 56),
)
_FAR: Final = (_side(134), _top(270), _top(640), _top(1010), _side(1146))
#: By the number of seats, clockwise from the viewer's left.
_TAKEN: Final = {2: (2,), 3: (1, 3), 4: (0, 2, 4), 5: (0, 1, 3, 4), 6: (0, 1, 2, 3, 4)}


def of(update: PokerUpdate, seat: int) -> Place:
    count = len(update.view.seats)
    steps = (seat - (update.seat or 0)) % count
    return _FAR[_TAKEN[count][steps - 1]] if steps else NEAR


@cache
def card(place: Place, index: int, count: int) -> Box:
    """Spaced for a whole hand of that many, so that a new card moves no other."""
    row = place.hand
    width = row.h / 1.4
    step = min(width + row.h / 16, (row.w - width) / (count - 1))
    left = row.centre[0] - (width + step * (count - 1)) / 2
    return Box(left + step * index, row.y, width, row.h)


def face(place: Place) -> Point:
    """The middle of the avatar."""
    return place.plate.x + 35, place.plate.centre[1]


def heap(board_size: int) -> Point:
    """Where the pot's chips lie: in the middle, or under the board beside the sum."""
    return (540, 374) if board_size else (640, 324)
