"""Any sheet as sentences, for the terminal and for narration.

`sentences` reads a whole sheet from top to bottom. The functions for one row, item or field say
the same as it does, so that a window can speak whichever has the focus.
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

#: One line of a sheet, and the offer or the field that it tells of.
_Line = tuple[str, Press | Field | None]


def sentences(sheet: Sheet, *, numbered: bool = False) -> list[str]:
    """With `numbered`, the line of each of the sheet's `controls` begins with its number from 1."""
    numbers, said = count(1), []
    for text, control in _lines(sheet):
        if numbered and _is_open(control):
            text = f"[{next(numbers)}] {text}"
        if text:
            said.append(printable(text))
    return said


def controls(sheet: Sheet) -> list[Press | Field]:
    """The fields and the open offers, in the order in which they are read out."""
    return [control for _, control in _lines(sheet) if control and _is_open(control)]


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
    choices = ", ".join(choice.label for choice in field.choices)
    return _joined(field.help, f"The choices are {choices}" if choices else "")


def _lines(sheet: Sheet) -> Iterator[_Line]:
    yield _joined(sheet.title, sheet.subtitle), None
    if isinstance(sheet, Report):
        yield from _report(sheet)
    elif isinstance(sheet, Form):
        yield from _form(sheet)
    else:
        yield from _menu(sheet)
    yield from _open_offers(sheet.pages)


def _report(report: Report) -> Iterator[_Line]:
    for tab in report.tabs:
        if tab.id == report.tab:
            yield _sentence(tab.label), None
    for block in report.blocks:
        yield from _block(block)
    yield from _open_offers(tuple(tab for tab in report.tabs if tab.id != report.tab))
    yield from _open_offers(report.offers)


def _block(block: AnyBlock) -> Iterator[_Line]:
    match block:
        case Rows():
            yield from ((row_words(block, row), row.offer) for row in block.rows)
        case Chart() | QrCode():
            yield block.spoken, None
        case Text(style="literal"):
            yield block.text, None
        case _:
            yield _sentence(block.text.removeprefix("• ")), None


def _form(form: Form) -> Iterator[_Line]:
    yield form.error, None
    for group in form.groups:
        yield _sentence(group.title), None
        yield from ((field_words(field), field) for field in group.fields)
    yield from _open_offers(form.offers)


def _menu(menu: Menu) -> Iterator[_Line]:
    for group in menu.groups:
        yield _joined(group.title, group.note), None
        for item in group.items:
            yield item_words(item), item.offer
            yield from _open_offers((item.beside,) if item.beside else ())


def _open_offers(offers: tuple[Press, ...]) -> Iterator[_Line]:
    return ((offer_words(offer), offer) for offer in offers if offer.makes)


def _is_open(control: Press | Field | None) -> bool:
    return isinstance(control, Field) or (control is not None and control.makes is not None)


def _cell_words(cell: Cell) -> str:
    text = "" if cell.text in _BLANK else cell.text
    return f"{text} {listed([card_name(card) for card in cell.cards])}".strip()


def _joined(*parts: str) -> str:
    return " ".join(_sentence(part) for part in parts if part)


def _sentence(text: str) -> str:
    """A voice pauses at a comma or a full stop, and not at a raised dot or the end of a line."""
    text = text.replace(" · ", ", ")
    return text if not text or text[-1] in ".!?:…" else f"{text}."
