"""Features of the lines taken together: they share one deck, and need somewhere to put its junk.

Each function puts the numbers of its weights into `found` from `count` on, and gives the new
count. The numbers begin at `first`. Like `outs`, this is compiled for training.
"""

from collections.abc import MutableSequence, Sequence
from typing import Final

from cardd.games.patience.computer.outs import AIMS, LineOuts, ranks_of
from cardproto.games.patience import CELLS, SIDE

#: A stage is three turns, for what is too rare to learn by turn.
STAGES: Final = 9
#: How many weights each function has.
SLACK: Final = CELLS * SIDE * 6 * (11 + SIDE)
OVERLAPS: Final = STAGES * AIMS * AIMS * 8
DEMANDS: Final = STAGES * 5 * 5 * 6 * 4 * 5


def to_straight(column: LineOuts) -> bool:
    return column.aim % 7 > 2


def slack(
    lines: Sequence[LineOuts], turn: int, first: int, found: MutableSequence[int], count: int
) -> int:
    """The lines that are not yet spoken for, and the cells in columns that have no hope."""
    free_rows, lone_rows, free_columns, hopeful, dump = 0, 0, 0, 0, 0
    for number in range(SIDE):
        row, column = lines[number], lines[SIDE + number]
        if row.cards == 0:
            free_rows += 1
        elif row.cards == 1:
            lone_rows += 1
        if column.cards == 0:
            free_columns += 1
        if to_straight(column):
            hopeful += 1
        elif column.cards:
            dump += SIDE - column.cards
    at = first + (turn * SIDE + free_columns) * 6 * (11 + SIDE)
    found[count] = at + hopeful * 11 + min(dump, 10)
    found[count + 1] = at + 6 * 11 + lone_rows * SIDE + free_rows
    return count + 2


def overlaps(
    lines: Sequence[LineOuts], stage: int, first: int, found: MutableSequence[int], count: int
) -> int:
    """For each two columns on a draw, how many cards they both want."""
    for one in range(SIDE, 2 * SIDE):
        for other in range(SIDE, one):
            a, b = lines[one], lines[other]
            if a.draw and b.draw:
                pair = (stage * AIMS + min(a.aim, b.aim)) * AIMS + max(a.aim, b.aim)
                shared = (a.wants & b.wants).bit_count()
                found[count] = first + pair * 8 + min((shared + 1) // 2, 7)
                count += 1
    return count


def demands(
    lines: Sequence[LineOuts], stage: int, first: int, found: MutableSequence[int], count: int
) -> int:
    """For each rank: the rows and straights that want it, the fullest of each, and its outs."""
    # All thirteen are tallied at once, each in the four bits that its cards have in a mask.
    rows, fullest_row, straights, fullest_straight, outs = 0, 0, 0, 0, 0
    for number in range(SIDE):
        row, column = lines[number], lines[SIDE + number]
        ranks = ranks_of(row.wants)
        rows += ranks
        fullest_row |= ranks * ((1 << row.cards) - 1)
        outs |= row.wants
        if to_straight(column) and column.cards > 1:
            ranks = ranks_of(column.wants)
            straights += ranks
            fullest_straight |= ranks * ((1 << column.cards - 1) - 1)
            outs |= column.wants
    for bit in range(0, 52, 4):
        key = (stage * 5 + (rows >> bit & 15)) * 5 + (fullest_row >> bit & 15).bit_count()
        key = (key * 6 + (straights >> bit & 15)) * 4 + (fullest_straight >> bit & 15).bit_count()
        found[count] = first + key * 5 + (outs >> bit & 15).bit_count()
        count += 1
    return count
