"""One client in the room, from its hello until its connection ends."""

from __future__ import annotations

import secrets
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Final, TypeVar

from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from cardd.tables import results, routes
from cardd.tables.house import Peer, log_fault
from cardd.tables.pulse import Pulse
from cardproto.base import Refused
from cardproto.framing import encode
from cardproto.notices import Error, Notice
from cardproto.requests import Pong, Request, Tag

if TYPE_CHECKING:
    from cardd.tables.room import Room
    from cardd.tables.table import Table

T = TypeVar("T")

#: The most slow questions that one client may have open.
MAX_SLOW: Final = 8
#: The most requests that may wait behind one whose password is being checked.
MAX_BACKLOG: Final = 100
#: How many unanswered calls for `ready` may be saved up.
SAVED_READIES: Final = 20


class Visitor:
    def __init__(self, room: Room, peer: Peer, name: str, *, bot: bool) -> None:
        self.room = room
        self.peer = peer
        self.name = name
        self.bot = bot
        self.identity = peer.identity
        self.address = peer.address
        #: What its seats are held by. A guest's lasts only as long as the connection.
        self.key = peer.identity or f"guest-{secrets.token_hex(8)}"
        self.here = True
        self.table: Table | None = None
        self.seat: int | None = None
        self.pulse = Pulse(self, room.house.clock)
        #: The origin of any high score from its latest game.
        self.latest_game = ""
        self.credit = Credit()
        self._slow = 0
        self._backlog: deque[Request] | None = None

    @property
    def table_id(self) -> str | None:
        return self.table.id if self.table else None

    def receive(self, request: Request) -> bool:
        """Carries out a request, or answers why not. True if it is free of the rate limit."""
        if not self.here:
            return False
        if isinstance(request, Pong):
            return self.pulse.pong(request.n)
        self.pulse.heard()
        if self._backlog is None:
            return bool(self._try(partial(routes.carry_out, self, request), request.id))
        if len(self._backlog) < MAX_BACKLOG:
            self._backlog.append(request)
        else:
            self.refuse(
                Refused("busy", f"No more than {MAX_BACKLOG} requests may wait."), request.id
            )
        return False

    def gone(self) -> None:
        if self.here:
            self.dismiss()
            self.room.forget(self)

    def dismiss(self) -> None:
        """Nothing more is heard from it or said to it."""
        self.here = False
        self.pulse.stop()

    def send(self, notice: Notice) -> None:
        if self.here:
            self.room.house.outbox.post(self.peer, encode(notice))

    def refuse(self, refusal: Refused, tag: Tag = None) -> None:
        self.send(Error(refusal.code, refusal.message, tag))

    def apologise(self, tag: Tag) -> None:
        self.send(Error("fault", "The daemon met a fault of its own over that request.", tag))

    def own_table(self) -> Table:
        if self.table is None:
            raise Refused("no_table", "You are at no table. Open or join one first.")
        return self.table

    def own_seat(self) -> int:
        if self.seat is None:
            raise Refused("not_seated", "You are watching, and only a seated player can do that.")
        return self.seat

    def arrive(self, table: Table) -> None:
        self.table, self.credit = table, Credit(table.dealer.calls)
        table.seating.visitors.append(self)

    def sit(self, seat: int) -> None:
        table, self.seat = self.own_table(), seat
        if table.seating[seat].ranked:
            self.latest_game = results.origin(table, seat)
        self.pulse.quicken()

    def stand(self) -> None:
        self.table = self.seat = None
        self.room.house.lobby.changed()

    def later(
        self,
        work: Callable[[], T],
        then: Callable[[T], object],
        tag: Tag,
        *,
        in_order: bool = False,
    ) -> None:
        """Does slow work off the reactor. With `in_order`, further requests wait for it."""
        self._check_slow()
        if in_order:
            self._backlog = deque()
        outcome = self.room.house.offload(work)
        self.wait(outcome, then, tag)
        outcome.addBoth(self._catch_up if in_order else lambda _: None)

    def wait(self, outcome: Deferred[T], then: Callable[[T], object], tag: Tag) -> None:
        """Goes on with a request once slow work is done. Others may wait for the same work."""

        def done(answer: T | Failure) -> T | Failure:
            self._slow -= 1
            if isinstance(answer, Failure):
                self._try(answer.raiseException, tag)
            elif self.here:
                self._try(partial(then, answer), tag)
            return answer

        self._check_slow()
        self._slow += 1
        outcome.addBoth(done)

    def _check_slow(self) -> None:
        if self._slow >= MAX_SLOW:
            raise Refused("busy", f"No more than {MAX_SLOW} slow questions may be open at once.")

    def _catch_up(self, _: object) -> None:
        backlog, self._backlog = self._backlog, None
        for request in backlog or ():
            self.receive(request)

    def _try(self, work: Callable[[], T], tag: Tag) -> T | None:
        try:
            return work()
        except Refused as refusal:
            self.refuse(refusal, tag)
        except Exception as error:
            log_fault(f"a request from {self.address}", error)
            self.apologise(tag)
        return None


class Credit:
    """Which of a client's messages are free of the rate limit.

    Each thing that an honest client may do as fast as play goes is free once for every update that
    calls for it. So no honest client is ever slowed, and no flood is ever free.
    """

    def __init__(self, calls: int = 0) -> None:
        self._readies = calls
        self._advised_seq = self._lost_seq = -1
        self._owed = 0

    def ready(self, calls: int) -> bool:
        """`calls` counts the table's updates that called for one. It is due even if it is late."""
        due = self._readies < calls
        self._readies = max(self._readies + due, calls - SAVED_READIES)
        return due

    def advice(self, seq: int) -> bool:
        """An autopilot asks about every update."""
        first, self._advised_seq = self._advised_seq != seq, seq
        return first

    def move(self) -> bool:
        """A move in a race passes before it is judged, so it pays for any that was refused."""
        owed, self._owed = self._owed, max(0, self._owed - 1)
        return not owed

    def refused(self, seq: int) -> None:
        self._owed += self._lost_seq == seq
        self._lost_seq = seq
