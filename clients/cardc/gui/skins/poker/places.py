"""Where everything rests on the poker table.

The viewer sits at the bottom, and the others are spread round the table by how many are there. The
two bottom corners and the row beneath them belong to no seat, so no control depends on who sits.
"""

from functools import cache
from typing import Final, NamedTuple

from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box, Point
from cardscene.poker.facts import PokerUpdate


class Place(NamedTuple):
    plate: Box
    #: The row that its cards are spread along. At any seat but one's own, the plate hides its foot.
    hand: Box
    bet: Point
    #: For the name of the hand that it shows, or else for what it says.
    caption: Box


TABLE: Final = Box(70, 92, 1140, 486)
BOARD: Final = Box(424, 250, 432, 112).columns(5, 8)
#: For a hand that is run twice.
TWO_BOARDS: Final = [row.columns(5, 6) for row in Box(508, 250, 264, 140).rows(2, 4)]
#: When a stud deck runs out, everybody shares the last card.
COMMON: Final = Box(860, 264, 60, 84)
#: Cards are dealt from the middle of the table, and thrown away to it. No deck lies there.
MIDDLE: Final = Box.around((640, 306), 60, 84)
POT: Final = Box(396, 367, 488, 30)
STATUS: Final = Box(386, 399, 508, 26)
#: For who has won, over a board, and in the middle of a table that has none.
BAND: Final = Box(256, 200, 768, 44)
LONE_BAND: Final = Box(270, 272, 740, 68)

#: The left corner has the log, the odds or the advice, and beneath them the buttons for those.
SIDE: Final = Box(16, 496, 364, 118)
#: That panel may grow upwards as far as this.
SIDE_CEILING: Final = 400
TOOLS: Final = Box(16, 618, 364, 32).columns(3, 6)
#: Between hands there are four, each as wide as its label needs.
FOUR_TOOLS: Final = [Box(x, 618, w, 32) for x, w in ((16, 72), (92, 92), (188, 98), (290, 90))]
#: The right corner has the state of the game, or in no-limit the slider and its presets.
STAKES: Final = Box(900, 572, 364, 78)
SLIDER: Final = Box(916, 574, 332, 34)
PRESETS: Final = Box(904, 610, 356, 36).columns(4, 4)
REACTIONS: Final = Box(1004, 618, 260, 32).columns(3, 6)
COME_BACK: Final = Box(1084, 618, 180, 32)
#: Notes lie above the last lines of the log, or at the right while that corner is open.
NOTES: Final = SIDE._replace(h=72)
SPARE: Final = Box(900, 496, 364, 72)

ROW: Final = Box(16, 658, 1248, theme.BUTTON_HEIGHT)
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
SHOW: Final = ROW._replace(w=258)
WAIT: Final = SHOW._replace(x=ROW.right - SHOW.w)

#: How far a card stands out of its hand if it is marked, and if it is one of the winning five.
LIFT: Final = 20
RISE: Final = 10


def _far(x: float, y: float, bet: Point) -> Place:
    """With the middle of its plate's top edge at that point."""
    plate = Box(x - 110, y, 220, 64)
    return Place(plate, Box(x - 102, y - 46, 204, 84), bet, Box(x - 115, y + 66, 230, 24))


def _top(*xs: float) -> tuple[Place, ...]:
    return tuple(_far(x, 104, (x + (640 - x) * 0.28, 218)) for x in xs)


def _sides(*ys: float) -> tuple[tuple[Place, ...], tuple[Place, ...]]:
    """Those at the left from the bottom up, and those at the right from the top down."""
    left = tuple(_far(128, y, (312, y + 32)) for y in reversed(ys))
    return left, tuple(_far(1152, y, (968, y + 32)) for y in ys)


NEAR: Final = Place(
    plate=Box(392, 586, 496, 64),
    hand=Box(392, 454, 496, 126),
    bet=(640, 438),
    caption=Box(628, 590, 252, 56),
)
#: A watcher has no hand to hold, so the seat at the bottom is like any other.
_BOTTOM: Final = _far(640, 548, (640, 466))
_ONE_LEFT, _ONE_RIGHT = _sides(300)
_TWO_LEFT, _TWO_RIGHT = _sides(254, 402)
#: By how many others are there, clockwise from the viewer's left.
_FAR: Final = {
    1: _top(640),
    2: _top(330, 950),
    3: (*_ONE_LEFT, *_top(640), *_ONE_RIGHT),
    4: (*_ONE_LEFT, *_top(430, 850), *_ONE_RIGHT),
    5: (*_ONE_LEFT, *_top(330, 640, 950), *_ONE_RIGHT),
    6: (*_ONE_LEFT, *_top(256, 512, 768, 1024), *_ONE_RIGHT),
    7: (*_TWO_LEFT, *_top(360, 640, 920), *_TWO_RIGHT),
    8: (*_TWO_LEFT, *_top(268, 516, 764, 1012), *_TWO_RIGHT),
    9: (*_TWO_LEFT, *_top(176, 408, 640, 872, 1104), *_TWO_RIGHT),
}


def seating(update: PokerUpdate) -> dict[int, Place]:
    """By seat, for those who are there, or whose cards or chips still are."""
    seats, first = update.view.seats, update.seat or 0
    clockwise = ((first + step) % len(seats) for step in range(len(seats)))
    there = [
        n
        for n in clockwise
        if update.players[n] or seats[n].cards or seats[n].staked or n == update.seat
    ]
    bottom = _BOTTOM if update.seat is None else NEAR
    return dict(zip(there, (bottom, *_FAR.get(len(there) - 1, ())), strict=False))


def games(count: int) -> list[Box]:
    """Those that the dealer picks from."""
    if count <= 6:
        return [box for row in Box(292, 250, 696, 116).rows(2) for box in row.columns(3)]
    rows = Box(262, 216, 756, 172).rows(-(-count // 4), 4)
    return [box for row in rows for box in row.columns(4, 4)]


@cache
def card(place: Place, index: int, count: int) -> Box:
    """Spaced for a whole hand of that many, so that a new card moves no other."""
    row = place.hand
    width = row.h / 1.4
    step = min(width + row.h / 16, (row.w - width) / max(1, count - 1))
    left = row.centre[0] - (width + step * (count - 1)) / 2
    return Box(left + step * index, row.y, width, row.h)


def face(place: Place) -> Point:
    """The middle of the avatar."""
    return place.plate.x + place.plate.h / 2 + 1, place.plate.centre[1]


def heap(board_size: int) -> Point:
    """Where the pot's chips lie: in the middle, or under the board beside the sum."""
    return (560, 386) if board_size else (640, 330)
