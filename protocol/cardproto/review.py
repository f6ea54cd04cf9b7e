"""The coach on the wire: what it says of one decision."""

from typing import Annotated, Literal

from msgspec import Meta

from cardproto.base import Record, Wire
from cardproto.cards import Card

Grade = Annotated[
    Literal["good", "inaccuracy", "mistake", "blunder"], Meta(extra={"otherwise": "inaccuracy"})
]


class Verdict(Record, frozen=True, kw_only=True):
    #: How many of the view's `moves` came before it.
    move: int
    street: str
    cards: tuple[Card, ...]
    board: tuple[Card, ...]
    #: What was done and what was best, as actions and in words. They are the same if it was good.
    action: Wire
    best: Wire
    made: str
    better: str
    #: Against sound play, on average: in chips, and in big blinds or else in early bets.
    lost: int
    lost_bb: float
    grade: Grade
    #: False where the estimate is rough.
    sure: bool
    why: str
    #: How often a sound player makes each move, in a sentence. Empty where that is not known.
    mix: str = ""
    #: The kind of mistake, such as "Calling too often after the flop".
    habit: str = ""
