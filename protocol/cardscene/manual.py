"""The players' manual, read from the same Markdown that the docs link to.

Each file of `data/manual` is one topic. The reader knows headings, paragraphs, lists, tables and
code, and makes plain text of each. A page or a section that is only about the window or the
terminal has the line `<!-- not for phones -->` under its heading.

A game's page tells its usual rules. Two more kinds of comment make it true of one table. In
`100<!-- target -->`, the number gives way to the table's setting of that name. A line that has
`<!-- if passing=off: TEXT -->` gives way to TEXT, which may be empty, at a table with that setting.

What several games share is written once. A line with a link and `<!-- include -->` gives way to the
page that it links to, and with `<!-- include opening -->` to the part before that page's sections.
"""

import re
from collections.abc import Mapping
from functools import cache
from importlib import resources
from typing import Final, Literal, NamedTuple

from cardproto.games import GAMES
from cardproto.registry import KIT_GAMES
from cardscene.settings import shown

_FIRST = ("start", "friends", *GAMES, *(game.split("_")[0] for game in KIT_GAMES))
_NOT_FOR_PHONES: Final = "<!-- not for phones -->"
_NUMBER: Final = re.compile(r"(-?\d+)<!-- (\w+) -->")
_OTHERWISE: Final = re.compile(r" ?<!-- if (\w+)=(\w+):(.*?)-->")
_INCLUDE: Final = re.compile(r"^.*\]\(([\w-]+)\.md\).*<!-- include( opening)? -->$", re.MULTILINE)
_FOLDER: Final = resources.files("cardscene") / "data" / "manual"


class Block(NamedTuple):
    kind: Literal["heading", "paragraph", "item", "header", "row", "code"]
    #: One text, or a table row's cells.
    cells: tuple[str, ...]
    for_phones: bool = True


class Topic(NamedTuple):
    name: str
    title: str
    blocks: tuple[Block, ...]
    #: The names of the topics that it links to.
    links: tuple[str, ...]
    for_phones: bool
    markdown: str


@cache
def topics() -> tuple[Topic, ...]:
    """The first steps, then each game's pages, then the rest."""

    def place(topic: Topic) -> tuple[int, str]:
        family = re.split("[-_]", topic.name)[0]
        return _FIRST.index(family) if family in _FIRST else len(_FIRST), topic.name

    pages = [page for page in _FOLDER.iterdir() if page.name.endswith(".md")]
    return tuple(sorted((read(p.name[:-3], p.read_text("utf-8")) for p in pages), key=place))


def has(name: str) -> bool:
    return any(topic.name == name for topic in topics())


def read(name: str, markdown: str, house_rules: Mapping[str, object] | None = None) -> Topic:
    """Without `house_rules`, the page tells the usual ones."""
    whole = _INCLUDE.sub(_included, markdown)
    title, _, body = _as_played(whole, house_rules or {}).partition("\n")
    opening, *sections = re.split(r"^(?=##+ )", body, flags=re.MULTILINE)
    blocks = _blocks(opening)
    for section in sections:
        for_phones = _NOT_FOR_PHONES not in section
        blocks += [block._replace(for_phones=for_phones) for block in _blocks(section)]
    links = tuple(dict.fromkeys(re.findall(r"\]\(([\w-]+)\.md", body)))
    for_phones = _NOT_FOR_PHONES not in opening
    return Topic(name, title.strip("# \r"), tuple(blocks), links, for_phones, markdown)


def _included(line: re.Match[str]) -> str:
    """The page's title becomes a heading. A line that names no page of the manual stays."""
    page = _FOLDER / f"{line[1]}.md"
    if not page.is_file():
        return line[0]
    text = page.read_text("utf-8")
    return "#" + (text.partition("\n## ")[0] if line[2] else text)


def _as_played(markdown: str, house_rules: Mapping[str, object]) -> str:
    values = {key: shown(value) for key, value in house_rules.items()}
    lines = []
    for line in markdown.splitlines():
        if otherwise := _OTHERWISE.search(line):
            key, value, instead = otherwise.groups()
            line = instead.strip() if values.get(key) == value else _OTHERWISE.sub("", line)
            if not line:
                continue  # An empty line would end the paragraph.
        lines.append(_NUMBER.sub(lambda number: values.get(number[2], number[1]), line))
    return "\n".join(lines)


def _blocks(markdown: str) -> list[Block]:
    blocks: list[Block] = []
    in_code = False
    # Whether the line before was of a paragraph or an item, which this line may then continue.
    running = False
    for line in markdown.replace(_NOT_FOR_PHONES, "").splitlines():
        text = _plain(line.strip())
        was_running, running = running, False
        if line.startswith("```"):
            in_code = not in_code
        elif in_code:
            blocks.append(Block("code", (line,)))
        elif re.fullmatch(r"[|: -]+", text) and blocks:
            blocks[-1] = blocks[-1]._replace(kind="header")
        elif text.startswith("|"):
            blocks.append(Block("row", tuple(map(str.strip, text.strip("|").split("|")))))
        elif text.startswith("#"):
            blocks.append(Block("heading", (text.lstrip("# "),)))
        elif text:
            running = True
            if re.match(r"(-|\d+\.) ", text):
                blocks.append(Block("item", (text.removeprefix("- "),)))
            elif was_running:
                blocks[-1] = blocks[-1]._replace(cells=(f"{blocks[-1].cells[0]} {text}",))
            else:
                blocks.append(Block("paragraph", (text,)))
    return blocks


def _plain(text: str) -> str:
    return re.sub(r"\*\*|`", "", re.sub(r"\[([^]]+)\]\([^)]+\)", r"\1", text))
