"""Orders the moves of a real-time game by when they were made, not by when they arrived.

A move is stamped with the time at which it would have been made by a player sitting at the
daemon: when the update that they saw was sent, plus how long they took. It then waits for as long
as an earlier move could still be on its way, and moves leave in stamp order.

The wait is the same for every seat, the slowest link's own included. A player sees their own card
before the others do, and a longer wait would be a longer head start on the next card.

The referee knows no game and reads no clock. Times are milliseconds on the table's play clock.
"""

from collections import deque
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from math import inf
from typing import Final, Generic, TypeVar

from cardd.table.race.lag import Lag
from cardproto.base import Refused
from cardproto.events import Raced

#: Whatever the table needs to play a move and to answer it.
MoveT = TypeVar("MoveT")

#: The most moves of one seat that may wait at once.
MAX_WAITING: Final = 32
#: A race that was lost by more than this was no race.
CLOSE_MS: Final = 500

_TIE_MS: Final = 0.5
#: How many updates and places are remembered.
_MEMORY: Final = 64


@dataclass(frozen=True, slots=True)
class Stamped(Generic[MoveT]):
    seat: int
    stamp_ms: float
    move: MoveT


class Referee(Generic[MoveT]):
    def __init__(self, seats: int, cap_ms: int) -> None:
        self.cap_ms = cap_ms
        #: By seat, the player's link. None for a computer player and for an empty seat.
        self.lags: list[Lag | None] = [None] * seats
        self._queues: list[deque[Stamped[MoveT]]] = [deque() for _ in range(seats)]
        self._last_stamp_ms = [-inf] * seats
        self._sent_ms: dict[int, float] = {}
        self._taken: dict[Hashable, Stamped[MoveT]] = {}
        self._favoured = 0

    def sent(self, seq: int, now_ms: float) -> None:
        """Update `seq` is going out to the players."""
        _remember(self._sent_ms, seq, self._sent_ms.get(seq, now_ms))

    def submit(
        self,
        seat: int,
        move: MoveT,
        now_ms: float,
        seq: int | None = None,
        after_ms: float | None = None,
    ) -> Stamped[MoveT]:
        """Stamps and queues a move that has just arrived."""
        if self.waiting(seat) >= MAX_WAITING:
            raise Refused("too_fast", f"No more than {MAX_WAITING} moves may wait at once.")
        stamp_ms = now_ms - self._travel_ms(seat, now_ms, seq, after_ms)
        stamp_ms = self._last_stamp_ms[seat] = max(stamp_ms, self._last_stamp_ms[seat])
        stamped = Stamped(seat, stamp_ms, move)
        self._queues[seat].append(stamped)
        return stamped

    def waiting(self, seat: int) -> int:
        return len(self._queues[seat])

    @property
    def due_ms(self) -> float | None:
        """When `release` will next have a move, unless an earlier one arrives."""
        first = self._first()
        return self._due_ms(first[0]) if first else None

    def has_move_before(self, until_ms: float) -> bool:
        """Whether a move made by then still waits. An alarm set for then must wait for it."""
        return any(queue and queue[0].stamp_ms <= until_ms for queue in self._queues)

    def release(self, now_ms: float = inf) -> Iterator[Stamped[MoveT]]:
        """The moves that have waited long enough, in the order to play them. By default, all."""
        while (first := self._first()) and self._due_ms(first[0]) <= now_ms:
            if len(first) > 1:
                self._favoured = first[0].seat + 1
            yield self._queues[first[0].seat].popleft()

    def took(self, stamped: Stamped[MoveT], place: Hashable) -> None:
        """A move was played. `place` is what it competed for, or None."""
        if place is not None:
            _remember(self._taken, place, stamped)

    def lost(self, stamped: Stamped[MoveT], place: Hashable) -> Raced | None:
        """A move was beaten: by whom and by how much, if it was close."""
        winner = self._taken.get(place)
        if winner is None or winner.seat == stamped.seat:
            return None
        by_ms = max(0, round(stamped.stamp_ms - winner.stamp_ms))
        return Raced(winner.seat, stamped.seat, by_ms) if by_ms <= CLOSE_MS else None

    def _travel_ms(
        self, seat: int, now_ms: float, seq: int | None, after_ms: float | None
    ) -> float:
        lag = self.lags[seat]
        if lag is None:
            return 0.0
        if seq is None or seq not in self._sent_ms or after_ms is None:
            return lag.least_ms(self.cap_ms)
        return lag.grant_ms(now_ms - self._sent_ms[seq] - max(0.0, after_ms), self.cap_ms)

    def _due_ms(self, stamped: Stamped[MoveT]) -> float:
        allowances_ms = (lag.allowance_ms(self.cap_ms) for lag in self.lags if lag)
        return stamped.stamp_ms + max(allowances_ms, default=0)

    def _first(self) -> list[Stamped[MoveT]]:
        """The earliest move, or all that tie for it, with the favoured seat's in front."""
        heads = [queue[0] for queue in self._queues if queue]
        if len(heads) < 2:
            return heads
        earliest_ms = min(head.stamp_ms for head in heads)
        tied = [head for head in heads if head.stamp_ms - earliest_ms < _TIE_MS]
        return sorted(tied, key=lambda head: (head.seat - self._favoured) % len(self._queues))


KeyT = TypeVar("KeyT")
ValueT = TypeVar("ValueT")


def _remember(memory: dict[KeyT, ValueT], key: KeyT, value: ValueT) -> None:
    memory.pop(key, None)
    memory[key] = value
    if len(memory) > _MEMORY:
        del memory[next(iter(memory))]
