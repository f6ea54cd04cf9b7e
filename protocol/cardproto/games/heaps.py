"""Heaps on the wire: four heaps of matches, and whoever takes the last match loses."""

from typing import Annotated, Final, Literal, get_args

from msgspec import Meta

from cardproto import settings
from cardproto.base import Action, Count, Event, Record
from cardproto.games import Spec

HEAPS: Final = 4
MOST_MATCHES: Final = 18

Skill = Literal["easy", "fair", "good", "ingenious"]
Heap = Annotated[int, Meta(ge=0, le=MOST_MATCHES)]
Heaps = Annotated[tuple[Heap, ...], Meta(min_length=HEAPS, max_length=HEAPS)]
Seat = Annotated[int, Meta(ge=0, le=1)]


class Settings(settings.Settings, frozen=True, kw_only=True):
    skill: Annotated[Skill, settings.SKILL] = "fair"
    turn_seconds: settings.TurnSeconds = None

    @property
    def turn_limit_s(self) -> int | None:
        return self.turn_seconds


class Take(Action, frozen=True):
    """Takes one or more matches from one heap."""

    heap: Annotated[int, Meta(ge=0, le=HEAPS - 1)]
    count: Annotated[int, Meta(ge=1, le=MOST_MATCHES)]


class Laid(Event, frozen=True):
    """The heaps of a new game lie ready."""

    heaps: Heaps
    first: Seat


class Took(Event, frozen=True):
    """A seat took matches."""

    seat: Seat
    heap: Annotated[int, Meta(ge=0, le=HEAPS - 1)]
    count: Annotated[int, Meta(ge=1, le=MOST_MATCHES)]


class Won(Event, frozen=True):
    """The other seat took the last match."""

    seat: Seat


class View(Record, frozen=True, kw_only=True):
    heaps: Heaps = (0,) * HEAPS
    #: The heaps as they were laid, and who moved first.
    start: Heaps = (0,) * HEAPS
    first: Seat | None = None
    turn: Seat | None = None
    last: Took | None = None
    winner: Seat | None = None
    #: Games won at this table, by seat.
    wins: tuple[Count, Count] = (0, 0)


SPEC = Spec(
    title="Heaps",
    settings=Settings,
    view=View,
    actions=(Take,),
    events=(Laid, Took, Won),
    skills=get_args(Skill),
    hides_cards=False,
)
