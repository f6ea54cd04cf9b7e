"""The log of the hand in play, and the list of the night's earlier hands.

A row of that list makes `ask_hand`. Its answer is no sheet: a client shows it on poker's own table.
"""

from typing import Final

from cardproto.night import PastHand
from cardproto.notation import Notation
from cardproto.notices import Hands
from cardproto.offers import Press
from cardproto.requests import AskHand
from cardproto.sheets import Cell, Column, Heading, Report, Row, Rows, Text
from cardscene.poker import captions, past
from cardscene.poker.facts import PokerUpdate
from cardscene.sheet_parts import DASH, Page, opens, tone_of

_COLUMNS: Final = (
    Column("Hand", figures=True),
    Column("Your cards"),
    Column("Board", minor=True),
    Column("", minor=True),
    Column("Your result", figures=True),
)


def this_hand(update: PokerUpdate) -> Report:
    if update.phase == "waiting" or not update.view.hand:
        return Report(title="This hand", blocks=(Text("No hand has been dealt yet."),), live=True)
    blocks = (
        Heading(line) if kind == "street" else Text(line, "plain" if kind == "move" else "strong")
        for line, kind in captions.log(update)
    )
    return Report(title="This hand", blocks=tuple(blocks), live=True)


def earlier(hands: Hands, notation: Notation, about: str = "") -> Report:
    """`hands` are those of the page that `about` names, the latest first."""
    page, rows = Page.named(about), tuple(_row(hand, notation) for hand in hands.hands)
    none = Text("No hand has been finished yet.", "quiet")
    return Report(
        title="Earlier hands",
        blocks=(Rows(_COLUMNS, rows) if rows else none,),
        offers=(opens("coach", "The coach"),),
        pages=page.turns("hands", hands.count, ("Later", "Earlier")),
        # A new hand moves every row down, which only the first page should follow.
        live=page.skip == 0,
    )


def _row(hand: PastHand, notation: Notation) -> Row:
    cells = (
        Cell(f"{hand.number:,}", "quiet"),
        Cell(cards=hand.cards),
        Cell(cards=hand.board),
        Cell(past.outcome(hand, notation)),
        Cell(notation.signed(hand.net) if hand.net else DASH, tone_of(hand.net)),
    )
    offer = Press(f"hand:{hand.number}", f"Hand {hand.number:,}", AskHand(hand.number), safe=True)
    return Row(cells, offer=offer, spoken=past.told(hand, notation))
