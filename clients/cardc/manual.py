"""The players' manual, read from the same Markdown that the docs link to."""

import re
from functools import cache
from importlib import resources
from typing import Literal, NamedTuple

from cardproto.games import GAMES

_FIRST = ("start", "friends", *GAMES)


class Block(NamedTuple):
    kind: Literal["heading", "paragraph", "item", "header", "row", "code"]
    #: One text, or a table row's cells.
    cells: tuple[str, ...]


class Topic(NamedTuple):
    name: str
    title: str
    blocks: tuple[Block, ...]

    @property
    def sentences(self) -> list[str]:
        return [": ".join(filter(None, block.cells)) for block in self.blocks]


@cache
def topics() -> tuple[Topic, ...]:
    """The first steps, then each game's pages, then the rest."""

    def place(topic: Topic) -> tuple[int, str]:
        family = re.split("[-_]", topic.name)[0]
        return _FIRST.index(family) if family in _FIRST else len(_FIRST), topic.name

    folder = resources.files("cardc") / "data" / "manual"
    pages = [page for page in folder.iterdir() if page.name.endswith(".md")]
    return tuple(sorted((read(p.name[:-3], p.read_text("utf-8")) for p in pages), key=place))


def read(name: str, markdown: str) -> Topic:
    title, *lines = markdown.splitlines()
    blocks: list[Block] = []
    code = running = False
    for line in lines:
        text = _plain(line.strip())
        was_running, running = running, False
        if line.startswith("```"):
            code = not code
        elif code:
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
    return Topic(name, title.lstrip("# "), tuple(blocks))


def _plain(text: str) -> str:
    return re.sub(r"\*\*|`", "", re.sub(r"\[([^]]+)\]\([^)]+\)", r"\1", text))
