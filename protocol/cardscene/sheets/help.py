"""The manual as reports: its contents, and a page for each topic.

A phone is shown nothing that is only about the window or the terminal. The manual never changes
while the program runs, so each report is made once. Only the page of a game whose table has house
rules is made afresh, to tell those.
"""

import re
from functools import cache
from itertools import groupby
from typing import Final

from msgspec.structs import replace

from cardproto import fields, kit
from cardproto.base import Refused
from cardproto.games import hosted, spec
from cardproto.sheets import AnyBlock, Cell, Column, Heading, Report, Row, Rows, Text
from cardproto.text import printable
from cardscene import manual
from cardscene.sheet_parts import opens
from cardscene.words import AnyUpdate

_SUIT_LETTERS: Final = str.maketrans("♣♦♥♠", "cdhs")
#: The name, the title and the own rules of each game that is hosted.
_Games = tuple[tuple[str, str, str], ...]


def report(topic: str = "", *, phone: bool = False, at: AnyUpdate | None = None) -> Report:
    """With no `topic`, the contents. Each game has a topic of its own name.

    `at` is the latest update of the reader's table, if they are at one.
    """
    games = tuple((game, spec(game).title, spec(game).manual) for game in hosted())
    if not topic:
        return _contents(phone, games)
    if topic not in _topics(phone, games):
        raise Refused("bad_message", fields.unknown("topic", topic, _topics(phone, games)))
    if at and at.game == topic and isinstance(at.view, kit.View) and at.view.about.unusual:
        about, topics = at.view.about, _topics(phone, games)
        page = _page(manual.read(topic, topics[topic].markdown, about.house_rules), phone, topics)
        return replace(page, subtitle=f"As played at this table. {printable(about.unusual)}")
    return _usual_page(topic, phone, games)


@cache
def _topics(phone: bool, games: _Games) -> dict[str, manual.Topic]:
    """A game that has no page in the manual brings its own."""
    topics = {each.name: each for each in manual.topics() if each.for_phones or not phone}
    for name, title, markdown in games:
        if name not in topics:
            topics[name] = manual.read(name, f"# {title}\n{markdown}")
    return topics


@cache
def _contents(phone: bool, games: _Games) -> Report:
    rows = (
        Row((Cell(each.title),), offer=opens("help", each.title, each.name))
        for each in _topics(phone, games).values()
    )
    return Report(title="Help", blocks=(Rows((Column(""),), tuple(rows)),))


@cache
def _usual_page(name: str, phone: bool, games: _Games) -> Report:
    topics = _topics(phone, games)
    return _page(topics[name], phone, topics)


def _page(topic: manual.Topic, phone: bool, topics: dict[str, manual.Topic]) -> Report:
    readable = (each for each in topic.blocks if each.for_phones or not phone)
    blocks: list[AnyBlock] = []
    for in_table, run in groupby(readable, lambda each: each.kind in ("header", "row")):
        lines = list(run)
        blocks += [_table(lines)] if in_table else map(_text, lines)
    # A page leads to those that it links to, and to those whose names begin with its own.
    family = (other for other in topics if other.startswith(f"{topic.name}-"))
    related = [other for other in dict.fromkeys((*topic.links, *family)) if other in topics]
    offers = [opens("help", topics[other].title, other) for other in related]
    offers.append(opens("help", "All topics"))
    return Report(title=topic.title, blocks=tuple(blocks), offers=tuple(offers))


def _table(lines: list[manual.Block]) -> Rows:
    header, *rows = lines
    columns = (Column(heading, minor=place > 1) for place, heading in enumerate(header.cells))
    return Rows(tuple(columns), tuple(Row(tuple(map(_cell, row.cells))) for row in rows))


def _cell(text: str) -> Cell:
    """One that is nothing but cards, such as "K♦ 10♠", is drawn as those cards."""
    if not re.fullmatch("(([2-9JQKA]|10)[♣♦♥♠] ?)+", text):
        return Cell(text)
    return Cell(cards=tuple(text.replace("10", "T").translate(_SUIT_LETTERS).split()))


def _text(block: manual.Block) -> Heading | Text:
    (text,) = block.cells
    match block.kind:
        case "heading":
            return Heading(text)
        case "item":
            return Text(text if text[0].isdigit() else f"• {text}", style="item")
        case "code":
            return Text(text, style="literal")
    return Text(text)
