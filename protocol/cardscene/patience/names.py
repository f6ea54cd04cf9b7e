"""What things are called. Columns have letters and rows numbers, so the middle cell is C3."""

from collections.abc import Sequence
from typing import Final

from cardproto.cards import Card, card_name
from cardproto.games.patience import POINTS, SIDE, Cell, Grid, Hand, View
from cardscene.words import listed

LETTERS: Final = "ABCDEF"


def cell_name(cell: Cell) -> str:
    return f"{LETTERS[cell[1]]}{cell[0] + 1}"


def hand_name(hand: Hand) -> str:
    return hand.replace("_", " ").capitalize()


def short_hand_name(hand: Hand) -> str:
    return {"four_of_a_kind": "4 of a kind", "three_of_a_kind": "3 of a kind"}.get(
        hand, hand_name(hand)
    )


def figure(points: int) -> str:
    return str(points).replace("-", "−")


def holding(cards: Sequence[Card | None], hand: Hand) -> str:
    """A line's cards, and what they score."""
    held = listed([card_name(card) for card in cards if card]) or "empty"
    return f"{held}. {hand_name(hand)}, {POINTS[hand]}." if POINTS[hand] else f"{held}."


def cell_words(grid: Grid, cell: Cell, *, is_open: bool) -> str:
    """A cell, and for an open one the cards that a new card would join."""
    row, column = cell
    if card := grid[row][column]:
        return f"{cell_name(cell)}, {card_name(card)}"
    if not is_open:
        return f"{cell_name(cell)}, out of reach"
    beside = {"Row": grid[row], "Column": [line[column] for line in grid]}
    joins = (f" {way}: {holding(line, 'nothing')}" for way, line in beside.items() if any(line))
    return f"{cell_name(cell)}, open.{''.join(joins)}"


def row_words(view: View, row: int) -> str:
    return f"Row {row + 1}: {holding(view.grid[row][:SIDE], view.rows[row])}"


def column_words(view: View, column: int) -> str:
    cards = [row[column] for row in view.grid]
    if column == SIDE:
        return f"Column {LETTERS[column]}, the spares: {holding(cards, 'nothing')}"
    return f"Column {LETTERS[column]}: {holding(cards, view.columns[column])}"
