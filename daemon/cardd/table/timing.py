"""Who may move, and when a move is played.

`Timing` has two forms. A game of turns has a `TurnClock`, which plays a move at once and moves for
a player whose time runs out. A real-time game has a `Race`, which holds moves to put them in order.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from math import inf

from cardd.games.game import AnyGame
from cardd.table.attendance import Presence
from cardd.table.effects import Attempt, Effects
from cardd.table.race.lag import Lag
from cardproto.base import Refused
from cardproto.requests import Act


class Timing(ABC):
    """Times are on the play clock. `seq` is the latest update, so a change shows in the next."""

    #: When the turn in play runs out, for all to see.
    deadline_ms = inf

    @abstractmethod
    def follow(self, movers: Sequence[int], moved: Sequence[int], seq: int, now_ms: float) -> None:
        """Catches up with an input, which has ended the turns of the seats in `moved`."""

    @abstractmethod
    def published(self, game: AnyGame, presence: Presence, seq: int, now_ms: float) -> None:
        """Update `seq` is going out."""

    @abstractmethod
    def turns(self, seq: int) -> Mapping[int, int]:
        """The seats that have a move to choose, each with a number that changes when it is void."""

    @abstractmethod
    def submit(self, attempt: Attempt, now_ms: float, act: Act | None = None) -> Iterator[Attempt]:
        """Takes a move, and gives it back now or from `release`."""

    @property
    @abstractmethod
    def due_ms(self) -> float:
        """When `release` will have a move."""

    @abstractmethod
    def release(self, now_ms: float) -> Attempt: ...

    @abstractmethod
    def judged(self, attempt: Attempt, game: AnyGame, refusal: Refused | None) -> Effects:
        """The rules have played the move just given out, or refused it."""

    def check(self, seat: int, act: Act, seq: int) -> None:
        """Refuses a client's move that comes too late."""

    def extend(self, seat: int, ms: int) -> bool:
        """Adds to a turn, unless that has been done already."""
        return False

    def unspent_ms(self, seat: int, now_ms: float) -> int:
        """What is left of the time that was added to the seat's turn."""
        return 0

    def reseat(self, seat: int, now_ms: float) -> None:
        """The seat has changed hands."""

    def has_move_before(self, until_ms: float) -> bool:
        """Whether a move that was made by then still waits."""
        return False

    def call_off(self, why: Refused) -> None:
        """Refuses every move that waits."""

    def is_timing_link(self, lag: Lag) -> bool:
        """Whether the order of moves hangs on that link's delay."""
        return False

    def round_trips_ms(self) -> tuple[int | None, ...]:
        """By seat, where the players' links are timed."""
        return ()
