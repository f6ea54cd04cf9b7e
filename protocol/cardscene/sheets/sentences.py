"""Any sheet as sentences, for the terminal and for narration.

`sentences` reads a whole sheet from top to bottom, and `labelled` adds what to type for each line.
The functions for one row, item or field say the same, so that a window can speak whichever has
the focus.
"""

from collections.abc import Iterator
from itertools import count

from cardproto.cards import card_name
from cardproto.offers import Press
from cardproto.sheets import (
    AnyBlock,
    Cell,
    Chart,
    Field,
    Form,
    Grid,
    Item,
    Menu,
    QrCode,
    Report,
    Row,
    Rows,
    Sheet,
    Text,
)
from cardproto.text import printable
from cardscene.words import listed

#: What a cell holds when there is nothing to tell.
_BLANK = ("", "–")

#: One line of a sheet, and what it tells of. A lone offer is held as an item with no detail.
_Line = tuple[str, Item | Field | None]


def sentences(sheet: Sheet) -> list[str]:
    """For somebody who only listens."""
    return [printable(text) for text, _ in _lines(sheet) if text]


def labelled(sheet: Sheet) -> list[str]:
    """For somebody who answers by typing. A line begins with what to type for it, in brackets.

    That is a field's key, or an offer's number among the sheet's `choices`, counted from 1.
    """
    numbers, said = count(1), []
    for text, subject in _lines(sheet):
        if isinstance(subject, Field):
            text = f"[{subject.key}] {text}"
        elif subject is not None:
            number = next(numbers)
            text = f"[{number}] {text}"
            if subject.beside and subject.beside.makes:
                text += f" Or type {verb(subject.beside)} {number}."
        if text:
            said.append(printable(text))
    return said


def choices(sheet: Sheet) -> list[Item]:
    """The offers in the order in which they are read out. A closed one keeps its place."""
    return [subject for _, subject in _lines(sheet) if isinstance(subject, Item)]


def verb(offer: Press) -> str:
    """The words that tell an item's offer from the one beside it, such as "join" or "watch"."""
    return offer.id.partition(":")[0].replace("_", " ")


def typed_doubt(doubt: str, typed: str) -> str:
    """For somebody who has no button to press again."""
    if "Press again " not in doubt:
        return f"{doubt} Type {typed} once more, or back."
    words = doubt.replace("Press again ", f"Type {typed} once more ", 1)
    return f"{words} To change nothing, type back."


def offer_words(offer: Press) -> str:
    words = offer.spoken or offer.label
    return _sentence(words if offer.makes else f"{words}, not available")


def item_words(item: Item) -> str:
    return _joined(offer_words(item.offer), item.detail)


def row_words(table: Rows, row: Row) -> str:
    if row.spoken:
        return row.spoken
    parts = []
    for column, cell in zip(table.columns, row.cells, strict=False):
        if words := _cell_words(cell):
            parts.append(f"{column.heading}: {words}" if column.heading else words)
    return _joined(*parts, row.detail)


def field_words(field: Field) -> str:
    value = "hidden" if field.kind == "secret" else field.shown or field.value or "empty"
    return _joined(f"{field.label}: {value}", field.error)


def field_help(field: Field) -> str:
    """What somebody who is about to change the field needs to know."""
    labels = ", ".join(choice.label for choice in field.choices)
    return _joined(field.help, f"The choices are {labels}" if labels else "")


def _lines(sheet: Sheet) -> Iterator[_Line]:
    yield _joined(sheet.title, sheet.subtitle), None
    if isinstance(sheet, Report):
        yield from _report(sheet)
    elif isinstance(sheet, Form):
        yield from _form(sheet)
    else:
        yield from _menu(sheet)
    yield from _offers(sheet.pages)


def _report(report: Report) -> Iterator[_Line]:
    for tab in report.tabs:
        if tab.id == report.tab:
            yield _sentence(tab.label), None
    for block in report.blocks:
        yield from _block(block)
    for tab in report.tabs:
        words = _sentence(f"{tab.label}, just read") if tab.id == report.tab else offer_words(tab)
        yield words, Item(tab)
    yield from _offers(report.offers)


def _block(block: AnyBlock) -> Iterator[_Line]:
    match block:
        case Rows():
            for row in block.rows:
                yield row_words(block, row), Item(row.offer) if row.offer else None
        case Chart() | QrCode():
            yield block.spoken, None
        case Grid():
            return
        case Text(style="literal"):
            yield block.text, None
        case _:
            yield _sentence(block.text.removeprefix("• ")), None


def _form(form: Form) -> Iterator[_Line]:
    """Its offers get no numbers, because a number may be the answer to a field."""
    yield form.error, None
    for group in form.groups:
        yield _sentence(group.title), None
        yield from ((field_words(field), field) for field in group.fields)
    yield from ((offer_words(offer), None) for offer in form.offers)


def _menu(menu: Menu) -> Iterator[_Line]:
    for group in menu.groups:
        yield _joined(group.title, group.note), None
        yield from ((item_words(item), item) for item in group.items)


def _offers(offers: tuple[Press, ...]) -> Iterator[_Line]:
    return ((offer_words(offer), Item(offer)) for offer in offers)


def _cell_words(cell: Cell) -> str:
    text = "" if cell.text in _BLANK else cell.text
    return f"{text} {listed([card_name(card) for card in cell.cards])}".strip()


def _joined(*parts: str) -> str:
    return " ".join(_sentence(part) for part in parts if part)


def _sentence(text: str) -> str:
    """A voice pauses at a comma or a full stop, and not at a raised dot or the end of a line."""
    text = text.replace(" · ", ", ")
    return text if not text or text[-1] in ".!?:…" else f"{text}."
