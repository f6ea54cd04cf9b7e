"""Sheets: the reports, forms and menus that open over a table or in the lobby.

A sheet is finished text with a little structure, so a client draws it without knowing what it is
about. A report is read, a form is filled in, and a menu is chosen from. Whatever can be pressed is
an offer that makes a request. No field holds markup: all text is shown as it stands.

`cardscene.sheets` builds them, and `cardscene.sheets.sentences` reads any of them aloud.
"""

from typing import Annotated, Final, Literal

from msgspec import Meta

from cardproto.base import Record, snake_case
from cardproto.cards import Card
from cardproto.offers import Press

#: How text is coloured. The words always say the same, so nothing rests on the colour.
Tone = Literal["plain", "good", "bad", "quiet", "strong"]
#: The id of the offer that copies a report's `to_copy`.
COPY: Final = "copy"


class Portrait(Record, frozen=True):
    """A player's face."""

    #: Whose it is, for a client that has a picture of its own for that name.
    name: str
    #: One of `faces.FACES`, and the number of the colour behind it.
    face: str
    ground: int
    #: A computer's face is marked.
    computer: bool = False


# The blocks of a report


class Block(Record, frozen=True, tag_field="kind", tag=snake_case):
    """One part of a report. Blocks follow each other down the page."""


class Heading(Block, frozen=True):
    """Begins a section, which runs until the next heading."""

    text: str


class Text(Block, frozen=True):
    """A paragraph of one or more sentences."""

    text: str
    tone: Tone = "plain"
    #: An item of a list is indented, and its text begins with its own bullet or number.
    #: Something `literal`, such as a link or a command, is to be copied or typed exactly.
    style: Literal["paragraph", "item", "literal"] = "paragraph"


class Column(Record, frozen=True):
    """One column of some rows. Its heading may be empty."""

    heading: str
    #: Figures line up on the right.
    figures: bool = False
    #: A narrow screen may move this column's cell under its row, after the heading.
    minor: bool = False


class Cell(Record, frozen=True):
    """A face, some text and some cards, in that order. Any of them may be missing."""

    text: str = ""
    tone: Tone = "plain"
    face: Portrait | None = None
    cards: tuple[Card, ...] = ()


class Row(Record, frozen=True):
    """One cell for each column."""

    cells: tuple[Cell, ...]
    #: Sentences that go under the cells.
    detail: str = ""
    #: The row is about its reader, and stands out.
    own: bool = False
    #: What a press on the row does.
    offer: Press | None = None
    #: The row as a sentence, where reading out its headings and cells would not do.
    spoken: str = ""


class Rows(Block, frozen=True):
    """A table. If no column has a heading, it has no line of headings."""

    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    #: It shows a hand in play, so a client with room may draw it as a card table. The first row is
    #: the middle of that table, and the rest are players. Each has a name, cards and a sum.
    felt: bool = False
    #: It is how a tournament ended, so a client with room may draw a podium. Each row begins with
    #: a place and a name.
    podium: bool = False


class Series(Record, frozen=True):
    """One line of a chart, with a value for each of the chart's `steps`."""

    name: str
    values: tuple[int, ...]


class Chart(Block, frozen=True):
    """Up to ten lines, over two or more steps."""

    #: The places along the foot, in rising order, such as the numbers of hands.
    steps: tuple[int, ...]
    series: tuple[Series, ...]
    #: What is written before a value on the scale, such as "$".
    unit: str
    #: What the chart shows, for somebody who cannot see it.
    spoken: str
    #: How many of a value's last digits are written after a point.
    decimals: int = 0
    #: What to call the first step and the last, where they are not hands.
    ends: tuple[str, ...] = ()


class GridKey(Record, frozen=True):
    label: str
    tone: Tone


class Square(Record, frozen=True):
    text: str
    #: For each of its grid's keys, the part of the square that it fills, in percent.
    shares: tuple[int, ...]


class Grid(Block, frozen=True):
    """Rows of coloured squares. It is not read aloud, so the report must say the same in words."""

    keys: tuple[GridKey, ...]
    rows: tuple[tuple[Square, ...], ...]


class QrCode(Block, frozen=True):
    """It is drawn dark on white, with a white border of four squares."""

    #: A 1 for each dark square, and a 0 for each light one.
    rows: tuple[str, ...]
    spoken: str


class Progress(Block, frozen=True):
    """A bar for work that is still going on."""

    done: int
    total: int
    text: str


AnyBlock = Heading | Text | Rows | Chart | Grid | QrCode | Progress


# The parts of a form

#: A `switch` is "on" or "off". A `choice` is the value of one of its choices, and `several` are
#: such values with commas between them. The rest are typed, and a `secret` is hidden meanwhile.
FieldKind = Annotated[
    Literal["switch", "choice", "several", "number", "text", "secret"],
    Meta(extra={"otherwise": "text"}),
]


class Choice(Record, frozen=True):
    """The `label` is shown, and the `value` is sent."""

    value: str
    label: str


class Field(Record, frozen=True):
    """One question of a form. A client never reads or checks its value, and only sends it."""

    key: str
    label: str
    kind: FieldKind
    #: The text to be edited and sent. That of a secret is always empty.
    value: str = ""
    #: The value in words while it is not being edited, such as "60 s" or "off".
    shown: str = ""
    help: str = ""
    choices: tuple[Choice, ...] = ()
    #: For a number, the usual values in rising order, so that arrows can step through them.
    steps: tuple[str, ...] = ()
    #: What is wrong with the value, in a sentence that names the field.
    error: str = ""
    #: What leaving it empty does, such as "ask the host", if that is a way to send its form.
    if_empty: str = ""


class FieldGroup(Record, frozen=True):
    """Fields that belong together. The title may be empty."""

    title: str
    fields: tuple[Field, ...]


# The parts of a menu


class Item(Record, frozen=True):
    """One place in a menu. Its offer's `id` stays the same while the offer opens and closes."""

    offer: Press
    #: A second line, which says more about the offer or why it is closed.
    detail: str = ""
    #: A smaller button at its side, such as Watch beside a table.
    beside: Press | None = None
    #: A picture for it: a face, or a fan of cards that is only an emblem.
    face: Portrait | None = None
    cards: tuple[Card, ...] = ()


class ItemGroup(Record, frozen=True):
    """Items that belong together. The title may be empty."""

    title: str
    items: tuple[Item, ...]
    #: A sentence under the title, such as why there are no items.
    note: str = ""


# The three kinds of sheet


class BaseSheet(Record, frozen=True, kw_only=True, tag_field="kind", tag=snake_case):
    """What every sheet has."""

    title: str
    #: A line or two under the title.
    subtitle: str = ""
    #: It follows the table or the lobby, so it is to be asked for again when that changes.
    live: bool = False
    #: It is still being worked out, and is to be asked for again after so long.
    again_ms: int | None = None
    #: Offers that turn to another page, which takes this sheet's place.
    pages: tuple[Press, ...] = ()


class Report(BaseSheet, frozen=True, kw_only=True):
    """Something to read."""

    blocks: tuple[AnyBlock, ...] = ()
    #: A face for the title, such as the winner's.
    face: Portrait | None = None
    #: Offers of other views, which take this sheet's place, and the `id` of the one on show.
    tabs: tuple[Press, ...] = ()
    tab: str = ""
    #: Buttons after the blocks.
    offers: tuple[Press, ...] = ()
    #: Whether the sheets of those offers take this one's place, as its tabs' do.
    offers_turn: bool = False
    #: A client with a clipboard puts this on it when the offer whose id is "copy" is pressed.
    to_copy: str = ""


class Form(BaseSheet, frozen=True, kw_only=True):
    """Something to fill in, and to send back in `fill_in`."""

    groups: tuple[FieldGroup, ...]
    #: The label of the button that sends it.
    submit: str
    #: What to tell the player at the first press of that button, where only a second counts.
    doubt: str = ""
    #: Its `error` asks whether the values are really meant. To send them again is to say yes.
    is_query: bool = False
    #: What is wrong that is no one field's fault.
    error: str = ""
    #: Ready-made answers, each of which makes a `fill_in` of this form.
    offers: tuple[Press, ...] = ()


class Menu(BaseSheet, frozen=True, kw_only=True):
    """Something to choose from."""

    groups: tuple[ItemGroup, ...]


Sheet = Report | Form | Menu


def turning_offers(sheet: Sheet) -> tuple[Press, ...]:
    """Those whose sheet takes this one's place, and does not open on top of it."""
    if not isinstance(sheet, Report):
        return sheet.pages
    return (*sheet.pages, *sheet.tabs, *(sheet.offers if sheet.offers_turn else ()))
