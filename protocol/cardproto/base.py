"""The roots of every record on the wire, and the refusal that any of them may meet."""

import re
from typing import Annotated, Any

from msgspec import Meta, Struct

#: A JSON object whose type depends on the game.
Wire = dict[str, Any]

Count = Annotated[int, Meta(ge=0, le=2**53)]
SeatNumber = Annotated[int, Meta(ge=0, le=9)]


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Record(Struct, frozen=True, gc=False):
    """Plain data that never changes and never refers back to itself."""


class Action(Record, frozen=True, tag_field="do", tag=snake_case):
    """A move in a game. `class Call(Action)` is `{"do":"call"}`."""


class Event(Record, frozen=True, tag_field="event", tag=snake_case):
    """Something that just happened. `class Dealt(Event)` is `{"event":"dealt"}`."""


class Refused(Exception):
    """A request that changed nothing: a code for programs, and a sentence for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
