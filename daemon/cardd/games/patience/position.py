"""Turns a view from outside back into a sheet, if a game could have reached it."""

from cardd.games.game import require
from cardd.games.patience.sheet import Sheet
from cardproto.games.patience import (
    CELLS,
    LIMIT_MS,
    MOST_SWAPS,
    PARTS,
    POINTS,
    SIDE,
    Cell,
    Mode,
    View,
)
from cardproto.games.patience.grid import around, cards_on, points


def sheet_of(view: View, mode: Mode) -> Sheet:
    require(1 <= view.part <= PARTS[mode], f"the {mode} game has no part {view.part}")
    width = SIDE + 1 if view.part == 3 else SIDE
    require([len(row) for row in view.grid] == [width] * SIDE, "the grid has the wrong shape")
    require(len(set(view.seen)) == len(view.seen), "a card was dealt twice")
    cards = cards_on(view.grid)
    require(sorted(cards) == sorted(view.seen[: len(cards)]), "the grid holds cards not dealt")
    require(view.part == 1 or len(cards) == SIDE * width, "the grid has gaps")
    sheet = Sheet(
        view.grid, _laid(view), view.part, view.parts, view.swaps, view.swaps_left, view.time_ms
    )
    require(len(view.seen) == sheet.dealt, "the cards dealt do not fit the grid")
    require(not (sheet.playing and view.part == 1 and len(cards) == CELLS), "part one is over")
    _check_count(sheet)
    require(view.score == sheet.score, "the score does not fit the grid")
    require((view.time_ms or 0) <= LIMIT_MS[mode], "it took longer than the time limit")
    return sheet


def _laid(view: View) -> tuple[Cell, ...]:
    if view.part > 1:  # Swaps have hidden the order, and only its length matters now.
        return tuple(divmod(cell, SIDE) for cell in range(CELLS))
    cells = {card: (r, c) for r, row in enumerate(view.grid) for c, card in enumerate(row)}
    laid = tuple(cells[card] for card in view.seen if card in cells)
    for count, cell in enumerate(laid[1:], 1):
        require(any(near in laid[:count] for near in around(cell)), "a card touches no earlier one")
    return laid


def _check_count(sheet: Sheet) -> None:
    """The parts and swaps so far."""
    scored = sheet.part - 1 if sheet.playing else sheet.part
    require(len(sheet.parts) == scored, "the parts scored do not fit")
    require(
        all(p <= 2 * SIDE * max(POINTS.values()) for p in sheet.parts), "a part scores too much"
    )
    require(sheet.playing or sheet.parts[-1] == points(sheet.grid), "the last part does not fit")
    if sheet.playing and sheet.part > 1:
        earlier = sheet.swaps - (MOST_SWAPS - sheet.swaps_left)
        fits = sheet.swaps_left <= MOST_SWAPS and 0 <= earlier <= MOST_SWAPS * (sheet.part - 2)
    else:
        fits = not sheet.swaps_left and sheet.swaps <= MOST_SWAPS * (sheet.part - 1)
    require(fits, "the swaps do not add up")
