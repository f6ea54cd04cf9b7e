"""One client in the room, from its hello until its connection ends.

A visitor hands each request to the room, and turns a refusal or a fault into an error message. It
is the `Member` that a table knows. It also pings its client, and keeps the slow work that the
client is waiting for, so that the work is cancelled if the client goes.
"""

import secrets
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, Final, Protocol, TypeVar

import msgspec
from msgspec.structs import replace
from twisted.internet.defer import CancelledError, Deferred
from twisted.python.failure import Failure

from cardd.clocks import Alarm, Ticket, TooSlow
from cardd.faults import log_fault
from cardd.room.outbox import Outbox, Peer
from cardd.room.pulse import RACE_BEAT_S, SLOW_BEAT_S, Pulse
from cardd.room.rate_exemptions import RateExemptions
from cardd.store.people import Lineage, Person
from cardd.table.effects import FAULT
from cardd.table.race.lag import Lag
from cardd.table.services import Services
from cardd.table.table import Table
from cardproto.base import Refused
from cardproto.framing import encode
from cardproto.notices import Error, Left, Note, Notice, Ping
from cardproto.requests import Hello, Pong, Request, Tag
from cardproto.text import NAME_LENGTH, tidy

T = TypeVar("T")

#: The most slow questions that one client may have open.
MAX_SLOW: Final = 8
#: The `id` of a request that the room has made for the client, from a form.
_FROM_FORM: Final = "made from a form"


class RequestTaker(Protocol):
    """The room, as its visitors know it."""

    def carry_out(self, visitor: "Visitor", request: Request) -> bool: ...

    def forget(self, visitor: "Visitor") -> None: ...


class Visitor:
    def __init__(
        self, room: RequestTaker, services: Services, outbox: Outbox, peer: Peer, hello: Hello
    ) -> None:
        self._room = room
        self._seconds = services.clock.seconds
        self._errand = services.errand
        self._unread = services.unread
        self._outbox = outbox
        self.peer = peer
        #: The name in its hello. `Identities` decides on its `name`, `person`, `key` and `lineage`.
        self.said = self.name = tidy(hello.name)[:NAME_LENGTH]
        self.name_is_guessed = hello.guessed
        #: Whether it was asked, on arriving, which of the room's people it belongs to.
        self.may_be_known = False
        #: The name that it has picked from the list of people, and may yet have to prove.
        self.picked = ""
        self.face, self.bot, self._came_as_screen = hello.face, hello.bot, hello.screen
        #: The person who has left this device as the TV. Meanwhile it is nobody's.
        self.left_by: Person | None = None
        self.patches, self.scenes = hello.patches, hello.scenes
        self.sent: object = None
        #: The first update that it was sent at its present table.
        self._first_seq = 0
        #: By kind of request, the update that showed the last one. See `check_fresh`.
        self._done_at: dict[type[Request], int] = {}
        self.browser = hello.token is not None
        self.identity, self.address = peer.identity, peer.address
        self.person: Person | None = None
        self.key = self.lineage = peer.identity or f"guest-{secrets.token_hex(8)}"
        #: Whether the host has said yes to a TV or a guest from outside, which is no person.
        self.is_let_in = False
        self.here = True
        self.table: Table | None = None
        self.exemptions = RateExemptions()
        self.lag = Lag()
        self.silent = False
        self._pulse = Pulse(self._seconds())
        self._alarm = Alarm(services.clock, self._beat)
        self._alarm.within(SLOW_BEAT_S)
        #: The form that has just asked whether it is meant: its name, its warning and its request.
        self.queried: tuple[str, str, Request | None] | None = None
        self.latest_score_id: str | None = None
        #: The slow work that it has asked for and is still waiting for.
        self._awaited: list[Deferred[Any]] = []
        self._in_order: Deferred[Any] | None = None
        #: While a form's request is being carried out, the refusals that it has met.
        self._form_refusals: list[Refused] | None = None

    @property
    def table_id(self) -> str | None:
        return self.table.id if self.table else None

    # Who it is

    @property
    def screen(self) -> bool:
        return self._came_as_screen or self.left_by is not None

    def check_not_screen(self) -> None:
        if self.left_by:
            raise Refused(
                "not_seated",
                "This device has been left as the TV. To play here, say who you are under People.",
            )
        if self.screen:
            raise Refused("not_seated", "A shared screen can only watch.")

    @property
    def all_keys(self) -> list[str]:
        """Its key, and those under which people who were merged into its person have played."""
        return [self.key, *self.person.absorbed] if self.person else [self.key]

    def own_lineage(self) -> Lineage:
        assert self.person and self.identity
        return self.person.devices[self.identity].lineage

    @property
    def is_listed(self) -> bool:
        """Not a shared screen, nor a device whose player has yet to say who they are."""
        is_nameless = (self.browser and not self.said) or (
            self.name_is_guessed and self.may_be_known
        )
        at_the_door = is_nameless and not (self.person or self.table)
        return not (self.screen or at_the_door or self.waits_outside)

    @property
    def waits_outside(self) -> bool:
        """See `Doorstep`."""
        return self.peer.outside and not (self.person or self.left_by or self.is_let_in)

    @property
    def is_asked_who(self) -> bool:
        """Whether it is of a kind that is asked who it is, when the room does not know it."""
        return bool(self.identity) and not (self.bot or self.screen)

    @property
    def is_owner(self) -> bool:
        return bool(self.person and self.person.owner) and not self.screen

    def check_owner(self) -> None:
        if not self.is_owner:
            raise Refused("not_owner", "Only an owner of the room can do that.")

    @property
    def is_seated(self) -> bool:
        return self.table is not None and self.table.presence().places.get(self) is not None

    @property
    def is_host(self) -> bool:
        if self.table is None:
            return False
        presence = self.table.presence()
        if presence.group:
            return presence.group.host == self.key
        return presence.host is not None and presence.places.get(self) == presence.host

    def check_host(self) -> None:
        self.own_table()
        if not self.is_host:
            raise Refused("not_host", "Only the host of the table can do that.")

    # Its connection

    def receive(self, request: Request) -> bool:
        """Carries out a request, or answers why not. True if it is free of the rate limit."""
        if not self.here:
            return False
        now_s = self._seconds()
        pong = isinstance(request, Pong) and self.lag.pong(request.n, now_s * 1000)
        self.lag.heard(now_s * 1000)
        self._pulse.heard(now_s, pong=pong)
        self._set_silent(silent=False)
        if isinstance(request, Pong):
            return pong
        return bool(self._try(partial(self._room.carry_out, self, request), request.id))

    def gone(self) -> None:
        if self.here:
            self.dismiss()
            self.leave("dropped", keep=True)
            self._outbox.discard(self.peer)
            self._room.forget(self)

    def send_off(self, message: str) -> None:
        """Sends it out of its seat and the room, and says why."""
        self.leave("removed", keep=False, message=message)
        self.refuse(Refused("kicked", message))
        self._outbox.flush()
        self.gone()
        self.peer.close()

    def dismiss(self) -> None:
        """Nothing more is heard from it, said to it or worked out for it."""
        self.here = False
        self._alarm.cancel()
        for outcome in list(self._awaited):
            outcome.cancel()

    def post(self, line: bytes) -> None:
        if self.here:
            self._outbox.post(self.peer, line)

    def send(self, notice: Notice) -> None:
        self.post(encode(notice))

    def answer(self, notice: Notice, scene: Callable[[], object]) -> None:
        """Sends an answer that has a scene, which is usually the sheet about the same thing."""
        self.post(self.answer_line(notice, scene))

    def answer_line(self, notice: Notice, scene: Callable[[], object]) -> bytes:
        """The scene is made only for a client that has asked for scenes. This suits any thread."""
        line = encode(notice)
        if not self.scenes:
            return line
        try:
            return b'%b,"scene":%b}\n' % (line.removesuffix(b"}\n"), msgspec.json.encode(scene()))
        except Exception as error:
            log_fault("making a scene", error)
            return line

    def refuse(self, refusal: Refused, tag: Tag = None) -> None:
        if tag == _FROM_FORM and self._form_refusals is not None:
            self._form_refusals.append(refusal)
        else:
            self.send(Error(refusal.code, refusal.message, tag))

    def tell(self, message: str, tag: Tag = None) -> None:
        """A form says for itself what it has done."""
        if tag != _FROM_FORM:
            self.send(Note(message, tag))

    def act_for(self, request: Request, then: Callable[[Refused | None], None]) -> None:
        """Carries out a request as if the client had sent it, but tells `then` of any refusal.

        `then` is called once the request is over, which is later if a password must be checked.
        """
        refusals: list[Refused] = []
        self._form_refusals = refusals

        def over(_: object = None) -> None:
            self._form_refusals = None
            then(refusals[0] if refusals else None)

        self._try(partial(self._room.carry_out, self, replace(request, id=_FROM_FORM)), _FROM_FORM)
        if slow := self.unfinished:
            slow.addBoth(over)
        else:
            over()

    def _beat(self) -> None:
        table, now_s, racing = self.table, self._seconds(), self._racing()
        self._alarm.within(RACE_BEAT_S if racing else SLOW_BEAT_S)
        if not self._pulse.play_has_flowed(now_s, table.seq if table else None) or racing:
            trips = table.round_trips_ms() if table else ()
            self.send(Ping(self.lag.ping(now_s * 1000), trips, self.lag.rtt_ms))
        if self._pulse.silent(now_s, racing=racing):
            self._set_silent(silent=True)

    def _racing(self) -> bool:
        return self.table is not None and self.table.is_timing_link(self.lag)

    def _set_silent(self, *, silent: bool) -> None:
        if silent != self.silent:
            self.silent = silent
            if self.table:
                self.table.refresh()

    # Its table

    def own_table(self) -> Table:
        if self.table is None:
            raise Refused("no_table", "You are at no table. Open or join one first.")
        return self.table

    def arrive(self, table: Table) -> None:
        self.table, self.exemptions = table, RateExemptions(table.readiness().calls)
        self.sent, self._first_seq, self._done_at = None, table.seq + 1, {}

    def check_fresh(self, request: Request) -> None:
        """Refuses a request that would not mean what it meant to its sender."""
        if self.table and request.seq is not None:
            self.table.check_fresh(request, self._first_seq)
            if request.seq < self._done_at.get(type(request), 0):
                raise Refused("stale", "That has just been done.")

    def note_done(self, request: Request) -> None:
        """A second purchase or computer counts only from somebody who has seen the first."""
        if self.table:
            self._done_at[type(request)] = self.table.seq

    def put_away(self, night: str) -> None:
        """Another night's results may have taken its place, and those then stay."""
        if night and night == self._unread.night_for(self.key):
            self._unread.put_away(night, self.key)
            if self.table:
                self.table.refresh()

    def pass_closing_screen(self) -> None:
        """The results that are on their table, if any are, need not be shown to them again."""
        is_over = self.table and self.table.game.stage == "over"
        if self.table and is_over and (ledger := self.table.update_for(self).ledger):
            self._unread.put_away(ledger.night, self.key)

    def move_to(self, table: Table) -> None:
        """A move within a group, whose organiser tells the two tables itself."""
        if table is not self.table:
            self.arrive(table)

    def leave(self, why: str = "left", *, keep: bool, message: str = "") -> None:
        if table := self.table:
            self.sent_away(message)
            table.leave(self, why, keep=keep)

    def sent_away(self, message: str, *, to: str = "") -> None:
        if self.table:
            self.send(Left(self.table.id, message, to))
            self.table = None

    def race_begins(self) -> None:
        self._alarm.within(0)

    def refuse_raced_move(self, refusal: Refused, tag: Tag) -> None:
        self.refuse(refusal, tag)
        if self.table:
            self.exemptions.refused(self.table.seq)

    # Slow work

    def ticket(self, topic: Hashable = None) -> Ticket:
        """For slow work that this client has asked for."""
        return Ticket(self.address, asker=self, topic=topic)

    def later(
        self,
        work: Callable[[], T],
        then: Callable[[T], object],
        tag: Tag,
        *,
        in_order: bool = False,
    ) -> None:
        """Does slow work off the reactor. With `in_order`, further requests wait for it."""
        self.check_slow()
        outcome = self._errand(self.ticket(), work)
        self.wait(outcome, then, tag)
        if in_order:
            self._in_order = outcome

    @property
    def unfinished(self) -> Deferred[Any] | None:
        """Slow work that must end before its connection hands on another request.

        The requests wait there and not here, so that each is still charged for what it costs.
        """
        return self._in_order if self._in_order in self._awaited else None

    def wait(self, outcome: Deferred[T], then: Callable[[T], object], tag: Tag) -> None:
        """Goes on with a request once slow work is done. If the client goes, it is cancelled."""

        def done(answer: T | Failure) -> None:
            self._awaited.remove(outcome)
            if not isinstance(answer, Failure):
                self._try(partial(then, answer), tag)
            elif isinstance(answer.value, TooSlow):
                self.refuse(Refused("busy", "The room has no time for that now. Ask again."), tag)
            elif not isinstance(answer.value, CancelledError):
                self._try(answer.raiseException, tag)

        self.check_slow()
        self._awaited.append(outcome)
        outcome.addBoth(done)

    def check_slow(self) -> None:
        if len(self._awaited) >= MAX_SLOW:
            raise Refused("busy", f"No more than {MAX_SLOW} slow questions may be open at once.")

    def _try(self, work: Callable[[], T], tag: Tag) -> T | None:
        try:
            return work()
        except Refused as refusal:
            self.refuse(refusal, tag)
        except Exception as error:
            log_fault(f"a request from {self.address}", error)
            self.refuse(FAULT, tag)
        return None
