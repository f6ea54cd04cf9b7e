"""The card room: who is in it, and where each of their requests goes."""

import time
from collections.abc import Callable, Collection
from functools import partial

from msgspec.structs import replace

from cardd import passwords
from cardd.clocks import Clock, Offload, Think, WakingClock
from cardd.games.chance import Chance, SystemChance
from cardd.room import claims, new_table
from cardd.room.house_rules import HouseRules
from cardd.room.housekeeping import Housekeeping
from cardd.room.lobby import LobbyBoard
from cardd.room.outbox import Outbox, Peer
from cardd.room.questions import Questions
from cardd.room.running_time import RunningTime
from cardd.room.sheets.registry import Sheets
from cardd.room.sheets.situation import Sources
from cardd.room.tables import Tables
from cardd.room.tournament import Running
from cardd.room.tournaments import Tournaments
from cardd.room.visitor import Visitor
from cardd.store.club import home_of
from cardd.store.database import Store
from cardd.table.seats import numbered
from cardd.table.services import Services
from cardd.table.table import Table
from cardd.workers.errands import Errands
from cardproto import PROTOCOL, __version__, requests
from cardproto.base import Refused
from cardproto.fields import quoted
from cardproto.notices import Invitation, Listing, Welcome
from cardproto.text import NAME_LENGTH, NO_NAME, tidy


class Room:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        offload: Offload,
        throttle: passwords.Throttle,
        rules: HouseRules | None = None,
        *,
        think: Think | None = None,
        coach: Think | None = None,
        luck: Chance | None = None,
        today: Callable[[], float] = time.time,
    ) -> None:
        self._rules = rules = rules or HouseRules()
        self._throttle = throttle
        self._visitors: dict[Visitor, None] = {}
        #: By name in folded case. Only connections of one identity share a name.
        self._names: dict[str, list[Visitor]] = {}
        self._stopped = False
        #: Gives the link for phones, to a peer who may have asked for them to be served.
        self.invite: Callable[[Peer, bool], Invitation] = _no_web
        self._clock = WakingClock(clock, self._woke)
        self._outbox = Outbox(store, self._clock, self._follow_disk)
        self._running = RunningTime(store, clock)
        self._services = Services(
            store=store,
            clock=self._clock,
            offload=offload,
            think=think or (lambda _, work: offload(work)),
            coach=coach or (lambda _, work: offload(work)),
            errand=Errands(offload).run,
            luck=luck or SystemChance(),
            today=today,
            ran_s=self._running.seconds,
            practice=rules.practice,
            once_saved=self._outbox.once_saved,
            relist=self._relist,
            call_floor=self._call_floor,
        )
        self.tables = Tables(rules, self._services, self._outbox)
        self.tournaments = Tournaments(self._services, self.tables)
        self._lobby = LobbyBoard(self._clock, self.tables, self.tournaments, self._visitors)
        self._questions = Questions(self._services, self._outbox)
        sources = Sources(
            room_name=rules.name,
            questions=self._questions,
            tournaments=self.tournaments,
            lobby=self._lobby.as_seen_by,
            invitation=lambda visitor: self.invite(visitor.peer, False),
            may_follow=self._may_follow,
        )
        self._sheets = Sheets(self._clock, sources)
        self._housekeeping = Housekeeping(
            rules, self._services, self._outbox, self._running, self.tables, self.tournaments
        )
        self.tables.start()
        self._running.reach(max((table.saved.attended_s for table in self.tables), default=0))
        self.tournaments.start()
        self._housekeeping.sweep()

    # For the network and for the daemon's owner

    def enter(self, peer: Peer, hello: requests.Hello) -> Visitor:
        def taken(name: str) -> bool:
            return any(other.key != peer.identity for other in self._names.get(name, ()))

        name = numbered(wanted := tidy(hello.name)[:NAME_LENGTH] or NO_NAME, taken)
        visitor = Visitor(self, self._services, self._outbox, peer, replace(hello, name=name))
        visitor.own_name = wanted
        if self._stopped:
            visitor.dismiss()
            return visitor
        if not self._visitors:
            self._clock.start()
        self._visitors[visitor] = None
        self._names.setdefault(name.casefold(), []).append(visitor)
        own = [table for table in self.tables if peer.identity and table.keeps(peer.identity)]
        own.sort(key=lambda table: table.saved.attended_s)
        tables, guest = tuple(table.id for table in reversed(own)), peer.identity is None
        visitor.send(Welcome(PROTOCOL, name, self._rules.name, __version__, guest, tables))
        self._lobby.changed()
        return visitor

    @property
    def visitors(self) -> Collection[Visitor]:
        return list(self._visitors)

    @property
    def sheet_names(self) -> list[str]:
        return self._sheets.names

    def listings(self) -> tuple[Listing, ...]:
        return tuple(table.listing() for table in self.tables)

    @property
    def disk_trouble(self) -> str | None:
        return self._outbox.trouble.message if self._outbox.trouble else None

    def kick(self, visitor: Visitor, message: str) -> None:
        visitor.leave("removed", keep=False, message=message)
        visitor.refuse(Refused("kicked", message))
        self._outbox.flush()
        visitor.gone()
        visitor.peer.close()

    def close_table(self, id: str) -> None:
        table, message = self.tables.find(id), "The table was closed by the room's owner."
        if event := self.tournaments.of(table):
            self.tournaments.close(event, message)
        else:
            table.close(message)
        self._outbox.flush()

    def announce(self, id: str, text: str) -> None:
        """Tells everybody at that table, or in its tournament."""
        table = self.tables.find(id)
        event = self.tournaments.of(table)
        for each in event.tables if event else [table]:
            each.announce(text)
        self._outbox.flush()

    def give_back(self, name: str, only: Table | None = None) -> None:
        """Seats the browser that claims to be the absent player of that name."""
        for table in [only] if only else self.tables:
            event = self.tournaments.of(table)
            tables = event.tables if event else [table]
            for own, claimant, holder in claims.among(tables):
                if holder.name.casefold() == name.casefold():
                    assert isinstance(claimant, Visitor) and claimant.table and holder.key
                    if claimant.table is not own:
                        claimant.table.leave(claimant, "left", keep=True)
                        claimant.arrive(own)
                    if isinstance(event, Running):
                        event.director.rekey(holder.key, claimant.key)
                    own.give_back(holder, claimant)
                    if event:
                        event.step()
                    return
        raise Refused("illegal", f"Nobody is waiting to have the seat of {quoted(name)} back.")

    def stop(self) -> None:
        """Saves and sends what is left. Every seat stays as it is, for the next start."""
        if not self._stopped:
            self._stopped = True
            self._housekeeping.stop()
            self.tournaments.stop()
            self.tables.stop()
            self._lobby.stop()
            self._sheets.stop()
            self._outbox.stop()
            self._clock.stop()
            for visitor in self._visitors:
                visitor.dismiss()

    # For visitors

    def carry_out(self, visitor: Visitor, request: requests.Request) -> bool:
        """True if the request is free of the rate limit."""
        if visitor.screen and isinstance(request, requests.Open | requests.Chat):
            raise Refused("not_seated", "A shared screen can only watch.")
        visitor.check_fresh(request)
        match request:
            case requests.Act():
                return visitor.own_table().request(visitor, request) and visitor.exemptions.move()
            case requests.Ready():
                due = visitor.exemptions.ready(visitor.own_table().play.intermission.calls)
                return self._at_table(visitor, request) and due
            case requests.Advise():
                self._questions.advise(visitor, request)
                return visitor.exemptions.advice(visitor.own_table().seq)
            case requests.Hello():
                raise Refused("bad_message", "You have already said hello.")
            case requests.Browse():
                self._lobby.browse(visitor, always=request.always)
            case requests.Invite(start):
                visitor.send(replace(self.invite(visitor.peer, start), id=request.id))
            case requests.GiveBack(name):
                self._check_host(visitor)
                self.give_back(name, visitor.own_table())
            case requests.Open():
                self._open(visitor, request)
            case requests.Join():
                self._join(visitor, request)
            case requests.Leave():
                table = visitor.own_table()
                visitor.leave(keep=request.keep)
                if not request.keep:
                    self.tournaments.left_for_good(table)
            case requests.AskSheet():
                self._sheets.ask(visitor, request)
            case requests.FillIn():
                self._sheets.fill_in(visitor, request)
            case requests.AskLedger(str() as night):
                may_follow = self._may_follow(visitor, night)
                visitor.send(
                    self._questions.named_ledger(visitor, request, night, may_follow=may_follow)
                )
            case requests.AskLedger():
                visitor.send(
                    self._questions.ledger(visitor, request, self.tournaments.of(visitor.table))
                )
            case requests.AskHands():
                visitor.send(
                    self._questions.hands(visitor, request, self.tournaments.of(visitor.table))
                )
            case requests.AskHand():
                self._questions.hand(visitor, request, self.tournaments.of(visitor.table))
            case requests.AskReview():
                review = self._questions.review(
                    visitor, request, self.tournaments.of(visitor.table)
                )
                visitor.wait(review, visitor.send, request.id)
            case requests.AskClub():
                visitor.send(self._questions.club(visitor, request))
            case requests.AskScores():
                visitor.send(self._questions.high_scores(visitor, request))
            case requests.AskPar():
                self._questions.par(visitor, request)
            case requests.AskStats():
                visitor.send(self._questions.stats(visitor, request))
            case requests.AskHistory():
                self._questions.history(visitor, request, self.tournaments.of(visitor.table))
            case requests.Rebuy() | requests.AddComputer():
                self._at_table(visitor, request)
                visitor.note_done(request)
            case requests.Configure() | requests.Restart():
                self._at_table(visitor, request)
                if visitor.table:
                    self.tournaments.follow(visitor.table)
            case _:
                self._at_table(visitor, request)
        return False

    def forget(self, visitor: Visitor) -> None:
        del self._visitors[visitor]
        namesakes = self._names[visitor.name.casefold()]
        namesakes.remove(visitor)
        if not namesakes:
            del self._names[visitor.name.casefold()]
        self._lobby.forget(visitor)
        if not self._visitors:
            self._clock.stop()

    def _check_host(self, visitor: Visitor) -> None:
        roll = visitor.own_table().roll()
        if visitor.key != (
            roll.floor.host if roll.floor else roll.host is not None and roll.people[roll.host].key
        ):
            raise Refused("not_host", "Only the host of the table can do that.")

    def _at_table(self, visitor: Visitor, request: requests.Request) -> bool:
        table = visitor.own_table()
        return self.tournaments.request(visitor, request) or table.request(visitor, request)

    def _open(self, visitor: Visitor, request: requests.Open) -> None:
        self.tables.check_limits(visitor.address)
        saved, game = new_table.prepare(self._services, request, visitor.address)

        def set_up(password: str | None) -> None:
            self.tables.check_limits(visitor.address)
            visitor.leave(keep=True)
            table = self.tables.add(replace(saved, password=password), game, visitor.name)
            visitor.arrive(table)
            table.open(visitor)
            self.tournaments.follow(table)

        if request.password:
            hashing = partial(passwords.hash_password, request.password)
            visitor.later(hashing, set_up, request.id, in_order=True)
        else:
            set_up(None)

    def _join(self, visitor: Visitor, request: requests.Join) -> None:
        table = self.tournaments.find(request.table)
        stored = table.saved.password

        def unlock(right: bool) -> None:
            self._throttle.check(visitor.address)
            if not right:
                self._throttle.miss(visitor.address)
                raise Refused("wrong_table_password", "That is not this table's password.")
            self._admit(visitor, self.tournaments.find(table.id), request)

        if stored is None or self._is_inside(visitor, table):
            self._admit(visitor, table, request)
        elif not request.password:
            raise Refused("table_password_needed", "This table needs a password.")
        else:
            self._throttle.check(visitor.address)
            checking = partial(passwords.verify, request.password, stored)
            visitor.later(checking, unlock, request.id, in_order=True)

    def _is_inside(self, visitor: Visitor, table: Table) -> bool:
        """Whether the visitor has already been let in to that table, or to its tournament."""
        event = self.tournaments.of(table)
        if event and (event.knows(visitor.key) or visitor.table in event.tables):
            return True
        return visitor.table is table or table.keeps(visitor.key)

    def _may_follow(self, visitor: Visitor, night: str) -> bool:
        """Whether the visitor could watch the table of a night that is still in play."""
        table = self.tables.get(home_of(night))
        if table is None:
            return False
        return table.saved.password is None or self._is_inside(visitor, table)

    def _admit(self, visitor: Visitor, table: Table, request: requests.Join) -> None:
        event = self.tournaments.of(table)
        watch = request.watch or visitor.screen
        watch = watch or claims.is_claimant(visitor, event.tables if event else [table])
        if event:
            for each in event.tables:
                each.check_entry(visitor, watch=True)
            if not (place := (table, True) if watch else event.admit(visitor, table)):
                return
            table, watch = place
        table.check_entry(visitor, watch=watch)
        if event and visitor.table in event.tables and visitor.table is not table:
            visitor.table.leave(visitor, "left", keep=True)  # With no word that it has left.
            visitor.arrive(table)
        elif visitor.table is not table:
            visitor.leave(keep=True)
            visitor.arrive(table)
        table.enter(visitor, watch=watch)
        self.tournaments.heard_from(table)

    # For what lies below

    def _call_floor(self, id: str) -> None:
        if table := self.tables.get(id):
            self.tournaments.heard_from(table)

    def _relist(self, id: str) -> None:
        self.tables.drop_if_closed(id)
        self._sheets.tables_changed()
        self._lobby.changed()

    def _follow_disk(self) -> None:
        for table in self.tables:
            table.follow_disk(self.disk_trouble)
            self.tournaments.heard_from(table)

    def _woke(self) -> None:
        """The players' own clocks ran on, and are put right."""
        for table in self.tables:
            if table.roll().places:
                table.refresh()


def _no_web(peer: Peer, start: bool) -> Invitation:
    raise Refused("no_web", "This room does not serve phones.")
