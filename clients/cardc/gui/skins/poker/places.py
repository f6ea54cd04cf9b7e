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
    #: For what it says. That lies over no card, name, stack or bet.
    bubble: Box


TABLE: Final = Box(44, 58, 1192, 588)
DECK: Final = Box(374, 256, 52, 73)
BOARD: Final = Box(434, 240, 412, 106).columns(5, 8)
#: For a hand that is run twice.
TWO_BOARDS: Final = [row.columns(5, 6) for row in Box(530, 236, 220, 114).rows(2, 4)]
#: When a stud deck runs out, everybody shares the last card.
COMMON: Final = Box(860, 250, 60, 84)
PRINT: Final = Box(440, 246, 400, 34)
POT: Final = Box(396, 354, 488, 32)
STATUS: Final = Box(366, 389, 548, 26)

SIDE: Final = Box(16, 486, 344, 160)
#: Along its top: the list of hands, two arrows for the log beneath, and the reactions.
LOG_BAR: Final = [
    Box(x, 490, w, 28)
    for x, w in ((20, 102), (124, 30), (154, 30), (187, 56), (246, 58), (307, 49))
]
LOG: Final = SIDE.cut_top(34)[1]
#: It may grow upwards as far as this.
SIDE_CEILING: Final = 400
NOTES: Final = Box(920, 400, 344, 82)
#: In a corner that the closing sheet leaves empty.
CLOSING: Final = Box(16, 50, 1248, 598)
CLOSING_NOTES: Final = Box(1040, 58, 216, 80)
_TOOLS: Final = Box(920, 486, 344, 74)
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
CALL_ANY: Final = RAISES[0]
DISCARD: Final = ROW.inset(474, 0)
RESULTS: Final = ROW.inset(270, 0)
_SIT_DOWN, WATCHING, _TO_LOBBY = RESULTS.columns(3)
WATCHER_BUTTONS: Final = _SIT_DOWN, _TO_LOBBY
SHOW: Final = ROW._replace(w=260)
WAIT: Final = SHOW._replace(x=ROW.right - SHOW.w)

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


def _close(place: Place) -> Place:
    """With no room beside the plate, a bubble lies on it."""
    return place._replace(bubble=Box(place.plate.x + 68, place.plate.bottom - 24, 166, 26))


def _top_row(*xs: float) -> tuple[Place, ...]:
    return tuple(_close(_top(x)._replace(caption=Box(x - 125, 189, 250, 44))) for x in xs)


def _stacked(x: float, y: float) -> Place:
    """One of two at a side, in a game of few cards, which lie towards the middle."""
    plate = Box(x - 118, y, 236, 72)
    hand = Box(plate.right + 4 if x < 640 else plate.x - 116, y, 112, 73)
    caption = Box(x - 126, plate.bottom + 3, 252, 44)
    return _close(Place(plate, hand, (x, plate.bottom + 18), caption, plate))


NEAR: Final = Place(
    plate=Box(372, 574, 536, 72),
    hand=Box(390, 446, 500, 122),
    bet=(640, 430),
    caption=Box(612, 578, 286, 64),
    bubble=Box(620, 581, 280, 58),
)
_LEFT, _RIGHT = _side(134), _side(1146)
_FOUR, _FIVE = _top_row(250, 510, 770, 1030), _top_row(134, 387, 640, 893, 1146)
_TWO_LEFT = _stacked(134, 362), _stacked(134, 240)
_TWO_RIGHT = _stacked(1146, 240), _stacked(1146, 362)
#: By the number of seats, clockwise from the viewer's left.
_FAR: Final = {
    2: (_top(640),),
    3: (_top(270), _top(1010)),
    4: (_LEFT, _top(640), _RIGHT),
    5: (_LEFT, _top(270), _top(1010), _RIGHT),
    6: (_LEFT, _top(270), _top(640), _top(1010), _RIGHT),
    7: (_close(_LEFT), *_FOUR, _close(_RIGHT)),
    8: (_close(_LEFT), *_FIVE, _close(_RIGHT)),
    9: (*_TWO_LEFT, *_FOUR, *_TWO_RIGHT),
    10: (*_TWO_LEFT, *_FIVE, *_TWO_RIGHT),
}


def of(update: PokerUpdate, seat: int) -> Place:
    count = len(update.view.seats)
    steps = (seat - (update.seat or 0)) % count
    return _FAR[count][steps - 1] if steps else NEAR


def notes(seats: int) -> Box:
    """Over the log, once a seat has taken their place."""
    return NOTES if seats < 9 else LOG


def games(count: int) -> list[Box]:
    """Those that the dealer picks from."""
    if count <= 6:
        return [box for row in Box(292, 250, 696, 116).rows(2) for box in row.columns(3)]
    rows = Box(262, 236, 756, 150).rows(-(-count // 4), 4)
    return [box for row in rows for box in row.columns(4, 4)]


def tools(count: int) -> list[Box]:
    return [box for row in _TOOLS.rows(2, 6) for box in row.columns(-(-count // 2), 6)][:count]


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
