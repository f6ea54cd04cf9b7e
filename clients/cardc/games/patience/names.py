"""What things are called. Columns have letters and rows numbers, so the middle cell is C3."""

from collections.abc import Sequence
from typing import Final

from cardc.games.words import listed
from cardproto.cards import Card, card_name
from cardproto.games.patience import POINTS, SIDE, Cell, Hand, View

LETTERS: Final = "ABCDEF"


def cell_name(cell: Cell) -> str:
    return f"{LETTERS[cell[1]]}{cell[0] + 1}"


def hand_name(hand: Hand) -> str:
    return hand.replace("_", " ").capitalize()


def minutes(ms: int) -> str:
    return f"{ms // 60_000}:{ms // 1000 % 60:02}"


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−")


def holding(cards: Sequence[Card | None], hand: Hand) -> str:
    """A line's cards, and what they score."""
    held = listed([card_name(card) for card in cards if card]) or "empty"
    return f"{held}. {hand_name(hand)}, {POINTS[hand]}." if POINTS[hand] else f"{held}."


def row_words(view: View, row: int) -> str:
    return f"Row {row + 1}: {holding(view.grid[row][:SIDE], view.rows[row])}"


def column_words(view: View, column: int) -> str:
    cards = [row[column] for row in view.grid]
    if column == SIDE:
        return f"Column {LETTERS[column]}, the spares: {holding(cards, 'nothing')}"
    return f"Column {LETTERS[column]}: {holding(cards, view.columns[column])}"
