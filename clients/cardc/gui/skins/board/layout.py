"""Where the parts of a board lie in the window.

There are three columns. The left holds the result, whatever lies aside, the figures and the
buttons. The right is there only for charts, unless the table is round. The table has the rest.
At a round table the seats are spread about it, with the viewer's at the bottom. Otherwise their
plates are listed in one of the side columns.

A change that moves a control needs a new `BoardSkin.LAYOUT`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final

from cardc.gui.widgets.box import Box
from cardproto.board import Board, Figure, Zone
from cardscene.board.places import is_counters, is_shown, present

LEFT: Final = Box(20, 56, 244, 652)
RIGHT: Final = Box(1020, 56, 240, 652)
HINT: Final = Box(LEFT.x, 664, LEFT.w, 44)
SCORES: Final = Box(RIGHT.x, 664, RIGHT.w, 44)
RESULT_BUTTONS: Final = Box(LEFT.x, 552, LEFT.w, 156)

_GAP: Final = 10
_TRAY_HEIGHT: Final = 138
_COUNTERS_HEIGHT: Final = 58
_BUTTON_WIDTH: Final = 190
_PILES_HEIGHT: Final = 220
_PLATE: Final = (184, 56)
#: The height of a far seat: its plate, and its zones beneath that.
_SEAT_HEIGHT: Final = 128


@dataclass
class Layout:
    #: The seat at the bottom of the table, and how many seats there are.
    near: int = 0
    seats: int = 1
    #: By id, for the zones that are in sight.
    zones: dict[str, Box] = field(default_factory=dict)
    plates: dict[int, Box] = field(default_factory=dict)
    #: By the id of the offer.
    buttons: dict[str, Box] = field(default_factory=dict)
    charts: list[Box] = field(default_factory=list)
    figures: Box | None = None
    result: Box | None = None
    #: The oval, where the seats are spread round one.
    table: Box | None = None
    middle: Box = field(default=Box(284, 56, 976, 652))
    #: For the status line, and for chat and news. They are the same box where room is short.
    message: Box = LEFT
    notes: Box = LEFT


def arrange(
    board: Board, near: int, shown: int | None, buttons: Sequence[str], *, has_scores: bool
) -> Layout:
    """`shown` is the seat whose zones the middle shows, and `buttons` are ids of offers."""
    layout = Layout(near, max(1, len(board.plates)))
    round_table = board.round_table
    has_right = (bool(board.charts) and not round_table) or has_scores
    if has_right:
        layout.middle = layout.middle._replace(w=RIGHT.x - 16 - layout.middle.x)
    zones = [zone for zone in board.zones if is_shown(zone)]
    middle = [zone for zone in zones if zone.area == "middle" and zone.seat in (None, shown)]
    is_cleared = not any(present(zone) for zone in middle)
    # Hands that are turned up at the end need the room of the whole table.
    has_seats = round_table and (is_cleared or not board.result)
    strip = _spread_seats(layout, board, zones) if has_seats else None
    strip = _fill_middle(layout, middle) or strip

    if board.result and is_cleared:
        size = min(620, layout.middle.w), min(layout.middle.h, 116 + 40 * len(board.result.lines))
        layout.result = Box.around(layout.middle.centre, *size)
        if board.result.winners:
            grown = layout.result.inset(0, -faces_height(wide=True) / 2)
            layout.result = grown._replace(y=max(grown.y, layout.middle.y - 56))
    left = fill_left(layout, board)
    if round_table:
        left = fill_charts(layout, board, left._replace(h=RESULT_BUTTONS.y - left.y))
    else:
        right = fill_charts(layout, board, RIGHT._replace(h=SCORES.y - _GAP - RIGHT.y))
        if has_right:
            list_plates(layout, board, right)
        else:
            left = list_plates(layout, board, left)

    if board.result:
        top = RESULT_BUTTONS.y
    elif round_table:
        top = HINT.y
        _lay_choices(layout, middle, buttons)
    else:
        top = _stack_buttons(layout, buttons)
    layout.notes = left._replace(h=max(40, top - _GAP - left.y))
    layout.message = strip or layout.notes
    return layout


def fill_left(layout: Layout, board: Board) -> Box:
    """Places the result or the zones aside, then the figures. Gives the room that is left."""
    rest = LEFT
    aside = [zone for zone in board.zones if zone.area == "aside" and is_shown(zone)]
    if board.round_table and board.figures:  # They keep their place when a last trick comes.
        layout.figures, rest = rest.cut_top(16 + sum(map(figure_height, board.figures)), _GAP)
    if board.result and layout.result is None:
        lines = min(5 if board.result.winners else 3, len(board.result.lines))
        height = faces_height(wide=False) + 44 * lines if board.result.winners else 66 * lines
        layout.result, rest = rest.cut_top(70 + height, _GAP)
    elif aside:
        lone_pile = len(aside) == 1 and aside[0].kind == "pile"
        area, rest = rest.cut_top(240 if lone_pile else min(300, 132 * len(aside)), _GAP)
        layout.zones |= zip((zone.id for zone in aside), area.rows(len(aside), _GAP), strict=True)
    if board.figures and not board.round_table:
        layout.figures, rest = rest.cut_top(16 + sum(map(figure_height, board.figures)), _GAP)
    return rest


def faces_height(*, wide: bool) -> float:
    """Of the winners' faces, in a result that lies on the table or in a column."""
    return 130 if wide else 80


def figure_height(figure: Figure) -> float:
    return 70 if figure.note else 46


def fill_charts(layout: Layout, board: Board, room: Box) -> Box:
    """Gives the room that is left. Charts that do not fit are squeezed."""
    heights = [
        46 + sum(44 if len(entry.seats) > 1 else 26 for entry in chart.entries)
        for chart in board.charts
    ]
    squeeze = min(1, (room.h - _GAP * len(heights)) / max(1, sum(heights)))
    for height in heights:
        box, room = room.cut_top(height * squeeze, _GAP)
        layout.charts.append(box)
    return room


def list_plates(layout: Layout, board: Board, room: Box) -> Box:
    """One above the other, the best first. Gives the room that is left."""
    ranks = sorted((plate.rank, seat) for seat, plate in enumerate(board.plates) if plate)
    if not ranks:
        return room
    # Two players have room for large plates, and for what they say beneath them.
    roomy = len(ranks) <= 2 and room.h > 500
    height, gap = (92, 46) if roomy else (min(52, room.h / len(ranks) - 5), 5)
    for _, seat in ranks:
        layout.plates[seat], room = room.cut_top(height, gap)
    return room


def side_by_side(layout: Layout, zones: Sequence[Zone], area: Box) -> None:
    """Each gets a share of the width that suits its kind."""
    shares = [1.0 if zone.kind == "pile" else 2.6 for zone in zones]
    unit = (area.w - 6 * (len(zones) - 1)) / max(1, sum(shares))
    if all(zone.kind == "pile" for zone in zones) and unit > area.h * 0.6:
        unit = area.h * 0.6
        area = Box.around(area.centre, (unit + 6) * len(zones) - 6, area.h)
    for zone, share in zip(zones, shares, strict=True):
        layout.zones[zone.id], area = area.cut_left(unit * share, 6)


def _fill_middle(layout: Layout, zones: list[Zone]) -> Box | None:
    """Each row has a band to itself. Gives the strip beneath, if rows alone leave one free."""
    rows = [zone for zone in zones if zone.kind == "row"]
    others = [zone for zone in zones if zone.kind != "row"]
    if layout.table:
        rows = [zone for zone in rows if not is_counters(zone)]
    rest = layout.middle
    if layout.table and rows:  # A tray leaves the choices no room unless it is kept for them.
        rest = rest._replace(h=rest.h - _COUNTERS_HEIGHT)
    height = min(_TRAY_HEIGHT, rest.h / max(1, len(rows) + (2 if others else 0)) - _GAP)
    for zone in rows:
        layout.zones[zone.id], rest = rest.cut_top(height, _GAP)
    if layout.table and all(zone.kind == "pile" for zone in others):
        rest = rest._replace(h=min(rest.h, _PILES_HEIGHT))  # The choices lie beneath them.
    side_by_side(layout, others, rest)
    return rest if rows and not others and not layout.table and rest.h > 50 else None


def _spread_seats(layout: Layout, board: Board, zones: list[Zone]) -> Box:
    """Seats go clockwise from the viewer's. Gives the strip for the status line."""
    area, count = layout.middle, layout.seats
    layout.table = Box(area.x - 14, area.y + 6, area.w + 28, area.h - 60)
    others = [(layout.near + step) % count for step in range(1, count)]
    each_side = 0 if len(others) <= 2 else 1 if len(others) <= 5 else 2
    top, rest = area.cut_top(_SEAT_HEIGHT, 6)
    band, bottom = rest.cut_top(rest.h - 222)
    west, band = band.cut_left(_PLATE[0] if each_side else 0, 6)
    layout.middle, east = band.cut_left(band.w - west.w - 6, 6)
    north = top.columns(max(1, len(others) - 2 * each_side), 6)
    sides = [side.rows(each_side, 6) if each_side else [] for side in (west, east)]
    for seat, box in zip(others, [*reversed(sides[0]), *north, *sides[1]], strict=False):
        box = Box.around(box.centre, box.w, _SEAT_HEIGHT)
        plate, beneath = box.cut_top(_PLATE[1], 6)
        layout.plates[seat] = Box.around(plate.centre, min(plate.w, _PLATE[0] + 20), plate.h)
        own = [zone for zone in zones if zone.area == "seat" and zone.seat == seat]
        width = min(beneath.w, 200 * max(1, len(own)))
        side_by_side(layout, own, Box.around(beneath.centre, width, beneath.h))

    own = [zone for zone in zones if zone.area == "seat" and zone.seat == layout.near]
    line, hand = bottom.cut_top(64, 20)
    plate, line = line.cut_left(_PLATE[0], 6)
    layout.plates[layout.near] = plate._replace(h=70)  # Its note has two lines.
    piles = [zone for zone in own if zone.kind == "pile"]
    beside, line = line.cut_left(56 * len(piles), 6)
    side_by_side(layout, piles, beside)
    side_by_side(layout, [zone for zone in own if zone.kind != "pile"], hand)
    return line.inset(0, 4)


def _lay_choices(layout: Layout, zones: list[Zone], offers: Sequence[str]) -> None:
    """Buttons and counters lie along the near edge of the middle, and a trick makes way."""
    rest = layout.middle
    if offers:
        rest, band = rest.cut_top(rest.h - HINT.h - 4, 2)
        row = Box.around(band.centre, min(band.w, _BUTTON_WIDTH * len(offers)), HINT.h)
        layout.buttons |= zip(offers, row.columns(len(offers), 6), strict=True)
    for zone in filter(is_counters, zones):
        rest, layout.zones[zone.id] = rest.cut_top(rest.h - _COUNTERS_HEIGHT)
    for zone in zones:
        if zone.kind == "trick":
            box = layout.zones[zone.id]
            layout.zones[zone.id] = box._replace(h=min(box.h, rest.bottom - box.y))


def _stack_buttons(layout: Layout, offers: Sequence[str]) -> float:
    """Above the Hint button, and two abreast if there are many. Gives the top of the stack."""
    across = 2 if len(offers) > 2 else 1
    rows = -(-len(offers) // across)
    top = HINT.y - rows * (HINT.h + _GAP)
    for number, offer in enumerate(offers):
        row = HINT._replace(y=top + number // across * (HINT.h + _GAP))
        layout.buttons[offer] = row.columns(across, 6)[number % across]
    return top
