"""The one design that the window and the page share: type, spacing, motion and colour.

The values are in `data/design.toml`, which also says what each is for. This module reads them into
`DESIGN`. A colour is written "#rrggbb", as CSS, SVG and pygame all take it.
"""

from importlib import resources
from typing import Final

import msgspec.toml

from cardproto.base import Record


class TypeSizes(Record, frozen=True):
    tiny: float
    small: float
    body: float
    heading: float
    title: float
    huge: float


class Typeface(Record, frozen=True):
    family: str
    regular_file: str
    bold_file: str
    sizes: TypeSizes


class Space(Record, frozen=True):
    tight: float
    gap: float
    margin: float
    radius: float


class Motion(Record, frozen=True):
    quick_ms: int
    move_ms: int
    stagger_ms: int
    beat_ms: int
    ease: tuple[float, float, float, float]


class Colours(Record, frozen=True):
    room: str
    glow: str
    well: str
    panel: str
    raised: str
    button: str
    button_lit: str
    line: str
    text: str
    muted: str
    faint: str
    good: str
    warning: str
    gold: str
    gold_lit: str
    mark: str
    alarm: str
    ink: str
    focus: str
    shade_strong: str
    shade_good: str
    paper: str
    paper_edge: str
    gilt: str


class TableLook(Record, frozen=True):
    title: str
    lit: str
    cloth: str
    edge: str
    rail: str
    piping: str


class TeamLook(Record, frozen=True):
    colour: str
    sign: str


class Design(Record, frozen=True):
    type: Typeface
    space: Space
    motion: Motion
    colours: Colours
    #: By the suit's letter.
    suits: dict[str, str]
    #: By name, with the default first.
    tables: dict[str, TableLook]
    backs: dict[str, str]
    teams: tuple[TeamLook, ...]


DESIGN: Final = msgspec.toml.decode(
    (resources.files("cardscene") / "data" / "design.toml").read_bytes(), type=Design
)


def rgb(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return red, green, blue
