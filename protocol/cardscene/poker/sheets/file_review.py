"""The reports on a file of somebody's own hands: the coach's review, and the list.

As in the coach's report on a night, a row makes `ask_hand`.
"""

from typing import Final

from msgspec.structs import replace

from cardproto.offers import Press
from cardproto.requests import AskHand
from cardproto.sheets import Cell, Column, Progress, Report, Row, Rows, Text
from cardproto.text import printable
from cardscene.poker.hand_file import HandFile, Told
from cardscene.poker.sheets import coach
from cardscene.sheet_parts import Page, opens
from cardscene.words import counted, listed

_TABS: Final = {"costliest": "Costliest", "every": "Every decision", "hands": "All the hands"}
_COLUMNS: Final = (
    Column("Hand", figures=True),
    Column("Your cards"),
    Column("Board"),
    Column("Won by"),
)


def report(file: HandFile, about: str) -> Report:
    title, opened = printable(file.name), file.opened
    troubles = [Text(printable(file.trouble), "bad")] if file.trouble else []
    if opened is None:
        reading = Progress(0, 1, f"Read {counted(len(file.hands), 'hand')}")
        return Report(title=title, blocks=tuple(troubles or [reading]))
    if not file.hands:
        return Report(title=title, blocks=tuple(troubles))
    if unread := sum(1 for each in file.hands.values() if each.trouble):
        sentence = f"{counted(unread, 'hand')} cannot be read. All the hands tells why."
        troubles.append(Text(sentence, "quiet"))
    if hidden := sum(1 for number in file.judged if not file.hands[number].own_cards):
        sentence = f"The file does not show your cards in {counted(hidden, 'hand')}"
        troubles.append(Text(f"{sentence}, so your moves there are not graded.", "quiet"))
    page = Page.named(about or ("costliest" if opened.names else "hands"))
    if page.topic == "hands":
        sheet = _every_hand(file, page)
    else:
        answered = len(file.judged)
        sheet = coach.report(
            file.review, answered, opened.total, about=about, over=True, notation=opened.notation
        )
    whose = ""
    if opened.names:
        some = "as" if opened.total == len(file.hands) else f"{opened.total:,} of them"
        whose = f", {some} played by {printable(listed([*opened.names[:3]]))}"
    return replace(
        sheet,
        title=title,
        subtitle=counted(len(file.hands), "hand") + whose,
        blocks=(*troubles, *sheet.blocks),
        tabs=tuple(opens("coach", label, tab, id=tab) for tab, label in _TABS.items()),
        tab=page.topic,
    )


def _every_hand(file: HandFile, page: Page) -> Report:
    hands = [*file.hands.values()]
    page = page.within(len(hands))
    rows = Rows(_COLUMNS, tuple(map(_row, hands[page.rows])))
    return Report(title="", blocks=(rows,), pages=page.turns("coach", len(hands)))


def _row(told: Told) -> Row:
    winners = Cell("Not read", "bad") if told.trouble else Cell(printable(listed([*told.winners])))
    cells = (Cell(f"{told.number:,}", "quiet"), Cell(cards=told.own_cards), Cell(cards=told.board))
    offer = Press(f"hand:{told.number}", f"Hand {told.number:,}", AskHand(told.number), safe=True)
    return Row((*cells, winners), printable(told.trouble), offer=offer)
