"""What a half-filled grid is likely to score in the end: its points, plus learned weights.

Each line has weights for its outs at this turn. Each empty cell has one for the two lines that
cross there, since a single card must serve both. A cell's bit in a mask is five times its row
plus its column. Like `outs`, this is compiled for training.
"""

from collections.abc import MutableSequence, Sequence
from typing import Final

from cardd.games.patience.computer.outs import (
    AIMS,
    DRAWS,
    SETS,
    SHAPES,
    LineOuts,
    read_column,
    read_row,
)
from cardd.games.patience.computer.rivalry import (
    DEMANDS,
    OVERLAPS,
    SLACK,
    STAGES,
    demands,
    overlaps,
    slack,
)
from cardproto.games.patience import CELLS, SIDE

_GRID: Final = 2**CELLS - 1
_ROW: Final = 2**SIDE - 1
_COLUMN: Final = _GRID // _ROW
_BUT_LAST_COLUMN: Final = _GRID ^ _COLUMN << SIDE - 1
_MIDDLE: Final = 1 << CELLS // 2

#: Where each kind of weight begins.
_DRAWS_AT: Final = 2 * CELLS * SETS
_STAGED_DRAWS_AT: Final = _DRAWS_AT + CELLS * DRAWS
_ROOM_AT: Final = _STAGED_DRAWS_AT + STAGES * DRAWS
_CROSSINGS_AT: Final = _ROOM_AT + 2 * CELLS * (SIDE + 1) ** 2
_WANTED_AT: Final = _CROSSINGS_AT + STAGES * SHAPES * AIMS * 12
RIVALRY_AT: Final = _WANTED_AT + 3 * CELLS * 52
_OVERLAPS_AT: Final = RIVALRY_AT + SLACK
_DEMANDS_AT: Final = _OVERLAPS_AT + OVERLAPS
WEIGHTS: Final = _DEMANDS_AT + DEMANDS
#: For the lines, the empty cells and the wanted cards, and then for `rivalry`.
MOST_FEATURES: Final = 6 * SIDE + CELLS + 3 + (2 + 10 + 13)


def reach(taken: int) -> int:
    """The cells that may take a card. The first goes in the middle, which leaves the most."""
    wide = taken | (taken & _BUT_LAST_COLUMN) << 1 | taken >> 1 & _BUT_LAST_COLUMN
    return (wide | wide << SIDE | wide >> SIDE) & _GRID & ~taken if taken else _MIDDLE


def read(lines: Sequence[int], live: int, card: int) -> list[LineOuts]:
    """The five rows and five columns, each with the card added if it has room."""
    readings = []
    for number in range(2 * SIDE):
        line = lines[number] | card if lines[number].bit_count() < SIDE else lines[number]
        readings.append(read_row(line, live) if number < SIDE else read_column(line, live))
    return readings


def features(lines: Sequence[LineOuts], taken: int, found: MutableSequence[int]) -> int:
    """Puts the numbers of a grid's weights into `found`, and gives their count."""
    turn, open_cells, count = taken.bit_count() - 1, reach(taken), 0
    stage, by_rows, by_columns, by_both = turn // 3, 0, 0, 0
    for number in range(2 * SIDE):
        line, way = lines[number], number // SIDE
        if line.cards == SIDE:
            continue
        cells = _COLUMN << number - SIDE if way else _ROW << number * SIDE
        room = line.cards * (SIDE + 1) + (open_cells & cells).bit_count()
        found[count] = _ROOM_AT + (way * CELLS + turn) * (SIDE + 1) ** 2 + room
        count += 1
        if line.cards:
            found[count] = (way * CELLS + turn) * SETS + line.sets
            count += 1
            by_rows |= 0 if way else line.wants
        if line.draw:
            found[count] = _DRAWS_AT + turn * DRAWS + line.draw
            found[count + 1] = _STAGED_DRAWS_AT + stage * DRAWS + line.draw
            count += 2
            by_columns |= line.wants
    empty = _GRID & ~taken
    while empty:
        cell = ((empty & -empty) - 1).bit_count()
        empty &= empty - 1
        row, column = lines[cell // SIDE], lines[SIDE + cell % SIDE]
        if row.cards and column.cards:
            shared = row.wants & column.wants
            crossing = (stage * SHAPES + row.aim) * AIMS + column.aim
            outs = min(shared.bit_count(), 5) * 2 + (open_cells >> cell & 1)
            found[count] = _CROSSINGS_AT + crossing * 12 + outs
            count += 1
            by_both |= shared
    if turn < CELLS - 1:
        # Two lines that wait for the same card cannot both get it.
        for kind, wanted in enumerate((by_rows, by_columns, by_both)):
            found[count] = _WANTED_AT + (kind * CELLS + turn) * 52 + wanted.bit_count()
            count += 1
        count = slack(lines, turn, RIVALRY_AT, found, count)
        count = overlaps(lines, stage, _OVERLAPS_AT, found, count)
        count = demands(lines, stage, _DEMANDS_AT, found, count)
    return count


def prospects(
    lines: Sequence[int],
    taken: int,
    live: int,
    card: int,
    weights: Sequence[float],
    found: MutableSequence[int],
) -> list[tuple[float, int]]:
    """Each open cell, after the final score to expect with the card there."""
    readings, with_card = read(lines, live, 0), read(lines, live, card)
    points, open_cells, worths = 0, reach(taken), []
    for line in readings:
        points += line.points
    for cell in range(CELLS):
        if open_cells >> cell & 1:
            row, column = cell // SIDE, SIDE + cell % SIDE
            before = readings[row], readings[column]
            readings[row], readings[column] = with_card[row], with_card[column]
            gain = with_card[row].points + with_card[column].points
            worth = float(points + gain - before[0].points - before[1].points)
            for place in range(features(readings, taken | 1 << cell, found)):
                worth += weights[found[place]]
            readings[row], readings[column] = before
            worths.append((worth, cell))
    return worths
