"""Each kind of poker as data: its streets, its betting and its ranking."""

from dataclasses import dataclass
from functools import cached_property
from typing import Final, Literal


@dataclass(frozen=True)
class Street:
    """What is dealt before one round of betting."""

    title: str
    down: int = 0
    up: int = 0
    board: int = 0
    #: The most cards that each player may swap.
    draw: int = 0
    #: At a fixed limit, whether the bet is the doubled one.
    big: bool = False


@dataclass(frozen=True)
class Variant:
    title: str
    streets: tuple[Street, ...]
    #: What starts the pot. It also sets who opens each round: after `antes` the last to raise,
    #: after a `bring_in` the best hand showing, and after `blinds` the dealer's left.
    forced: Literal["antes", "bring_in", "blinds"]
    betting: Literal["three_sizes", "fixed_limit", "no_limit"]
    #: The best low of eight or better takes half of each pot.
    high_low: bool = False
    #: A beaten hand need not be shown.
    mucking: bool = True

    @cached_property
    def face_up(self) -> tuple[bool, ...]:
        """For each of a player's cards, in the order dealt."""
        return tuple(up for s in self.streets for up in (False,) * s.down + (True,) * s.up)

    @cached_property
    def board_size(self) -> int:
        return sum(street.board for street in self.streets)

    @cached_property
    def draws(self) -> bool:
        return any(street.draw for street in self.streets)


_DRAW = (Street("Opening bets", down=5), Street("Closing bets", draw=3))
_STUD5 = (
    Street("Second street", down=1, up=1),
    Street("Third street", up=1),
    Street("Fourth street", up=1, big=True),
    Street("Fifth street", up=1, big=True),
)
_STUD7 = (
    Street("Third street", down=2, up=1),
    Street("Fourth street", up=1),
    Street("Fifth street", up=1, big=True),
    Street("Sixth street", up=1, big=True),
    Street("Seventh street", down=1, big=True),
)
_HOLDEM = (
    Street("Before the flop", down=2),
    Street("The flop", board=3),
    Street("The turn", board=1, big=True),
    Street("The river", board=1, big=True),
)

VARIANTS: Final[dict[str, Variant]] = {
    "draw": Variant("Five-card draw", _DRAW, "antes", "three_sizes", mucking=False),
    "stud5": Variant("Five-card stud", _STUD5, "bring_in", "fixed_limit"),
    "stud7": Variant("Seven-card stud", _STUD7, "bring_in", "fixed_limit"),
    "stud7_hilo": Variant("Stud high/low", _STUD7, "bring_in", "fixed_limit", high_low=True),
    "holdem": Variant("Limit hold'em", _HOLDEM, "blinds", "fixed_limit"),
    "holdem_nl": Variant("No-limit hold'em", _HOLDEM, "blinds", "no_limit"),
}
