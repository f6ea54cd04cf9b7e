"""Poker Patience on the wire: each seat lays the same cards on a grid of its own."""

from typing import Annotated, Final, Literal, get_args

from msgspec import Meta

from cardproto import settings
from cardproto.base import Action, Count, Event, Record
from cardproto.cards import Card
from cardproto.games import Spec

Mode = Literal["normal", "extended"]
Skill = Literal["easy", "fair", "good", "expert"]
Hand = Literal[
    "royal_flush",
    "straight_flush",
    "four_of_a_kind",
    "straight",
    "full_house",
    "three_of_a_kind",
    "flush",
    "two_pair",
    "pair",
    "nothing",
]

SIDE: Final = 5
CELLS: Final = SIDE * SIDE
#: In each of parts two and three.
MOST_SWAPS: Final = 20
PARTS: Final[dict[Mode, int]] = {"normal": 1, "extended": 3}
LIMIT_MS: Final[dict[Mode, int]] = {"normal": 20 * 60_000, "extended": 60 * 60_000}
POINTS: Final[dict[Hand, int]] = {
    "royal_flush": 50,
    "straight_flush": 30,
    "four_of_a_kind": 16,
    "straight": 12,
    "full_house": 10,
    "three_of_a_kind": 6,
    "flush": 5,
    "two_pair": 3,
    "pair": 1,
    "nothing": 0,
}

Index = Annotated[int, Meta(ge=0, le=SIDE - 1)]
#: A row and a column. Column 5 holds the spare cards of part three.
Cell = tuple[Index, Annotated[int, Meta(ge=0, le=SIDE)]]
#: Five rows of five, or in part three of six. None is an empty cell.
Grid = tuple[tuple[Card | None, ...], ...]

EMPTY: Final[Grid] = ((None,) * SIDE,) * SIDE


class Settings(settings.Settings, frozen=True, kw_only=True):
    seats: Annotated[int, Meta(ge=1, le=6), settings.SEATS] = 1
    skill: Annotated[Skill, settings.SKILL] = "fair"
    mode: Annotated[
        Mode,
        Meta(
            title="Mode",
            description="Normal ends with the 25th card, within 20 minutes. "
            "Extended adds two parts of swapping, within 60.",
        ),
    ] = "normal"


class Place(Action, frozen=True):
    """Lays the card in hand on an empty cell that touches a placed card."""

    row: Index
    column: Index


class Swap(Action, frozen=True):
    """Exchanges any two cards, for one point. `legal` gives only examples."""

    a: Cell
    b: Cell


class Finish(Action, frozen=True):
    """Ends part two or three."""


class Standing(Record, frozen=True):
    """How far a seat has got. Its grid and score are None while the viewer may not see them."""

    placed: int
    part: int
    #: How long its game took, once it has finished.
    time_ms: int | None = None
    grid: Grid | None = None
    score: int | None = None


class View(Record, frozen=True, kw_only=True):
    """The viewer's own game. A watcher is shown that of the first seat."""

    grid: Grid = EMPTY
    #: The total if the game ended now: `parts`, plus the grid if a part is open, less `swaps`.
    score: int = 0
    #: The card to place.
    card: Card | None = None
    #: Every card dealt so far, in order.
    seen: tuple[Card, ...] = ()
    rows: tuple[Hand, ...] = ("nothing",) * SIDE
    columns: tuple[Hand, ...] = ("nothing",) * SIDE
    #: From 1 to 3, or 0 before the game.
    part: int = 0
    #: The grid's score at the end of each part so far.
    parts: tuple[Count, ...] = ()
    #: Those made in the whole game, and those still allowed in this part.
    swaps: Count = 0
    swaps_left: Count = 0
    #: On the play clock.
    started_ms: Count = 0
    deadline_ms: Count = 0
    #: How long the viewer's game took, once it has finished.
    time_ms: Count | None = None
    #: None for a seat that is not playing.
    seats: tuple[Standing | None, ...] = ()
    #: Once all have finished: the best score, with the shorter time winning a tie.
    winners: tuple[int, ...] = ()


class Began(Event, frozen=True):
    """A seat has reached part one, two or three."""

    part: int


class Placed(Event, frozen=True):
    """A card went down, and the grid's score rose by `gain`. In a duel only its seat is told."""

    seat: int
    card: Card
    row: int
    column: int
    gain: int


class Swapped(Event, frozen=True):
    """Two cards changed places, and the grid's score by `gain`. In a duel only its seat is told."""

    seat: int
    a: Cell
    b: Cell
    gain: int


class Finished(Event, frozen=True):
    """A seat's game has ended."""

    seat: int
    out_of_time: bool = False


class Ended(Event, frozen=True):
    """Every seat has finished."""

    winners: tuple[int, ...]


SPEC = Spec(
    title="Poker Patience",
    settings=Settings,
    view=View,
    actions=(Place, Swap, Finish),
    events=(Began, Placed, Swapped, Finished, Ended),
    skills=get_args(Skill),
    apart=True,
    boards=get_args(Mode),
)
