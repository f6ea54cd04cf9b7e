"""One table, of any game. This class is all that the room may use of it.

Every input, from a client or from the clock, takes the same path, which is `_take`. The part that
owns the state concerned checks the input and yields effects, the `EffectRunner` carries them out,
one update is published for all that has happened, and the `Schedule` is set for what comes next.
"""

from collections.abc import Callable, Iterable
from itertools import chain
from math import inf
from typing import Any, NamedTuple

from msgspec.structs import replace
from twisted.internet.defer import Deferred

from cardd.clocks import Ticket
from cardd.faults import log, log_fault
from cardd.games.computer import Choice
from cardd.games.game import AnyGame
from cardd.table.addon import addon_for
from cardd.table.attendance import Attendance, Presence
from cardd.table.computer_profiles import ComputerProfiles
from cardd.table.computers import Computers
from cardd.table.effect_runner import EffectRunner
from cardd.table.effects import (
    FAULT,
    UNSEEN,
    Acted,
    Effect,
    NewGame,
    News,
    Signal,
)
from cardd.table.hints import Hints
from cardd.table.host_role import HostRole, lent_news
from cardd.table.journal import Journal, Reseat, replay
from cardd.table.left_over import LeftOver
from cardd.table.milestones import Milestones
from cardd.table.news import NewsQueue
from cardd.table.orders import Orders, carry_out
from cardd.table.pauses import Pauses
from cardd.table.play import Play
from cardd.table.publisher import Frame, Publisher
from cardd.table.race.lag import Lag
from cardd.table.results import Chart, Results
from cardd.table.routes import Routes
from cardd.table.saved import SavedTable, Tally, is_hidden_from
from cardd.table.saver import SEQ_LEAP, Saver
from cardd.table.schedule import Schedule
from cardd.table.seat_assigner import SeatAssigner
from cardd.table.seats import Seats
from cardd.table.services import Member, Services
from cardproto.base import Refused
from cardproto.events import Announced, Joined
from cardproto.games import spec
from cardproto.notices import Halt, Ledger, Listing, Update
from cardproto.requests import Pause, Request
from cardproto.settings import Settings
from cardproto.text import numbered
from cardscene import scene_kind


class Readiness(NamedTuple):
    """How things stand between rounds."""

    #: The seats that are ready.
    seats: frozenset[int]
    #: When, on the play clock, the next round is due.
    due_ms: float
    #: How many updates have called for a `ready`.
    calls: int


class Table:
    def __init__(self, services: Services, id: str, saved: SavedTable, journal: Journal) -> None:
        self.id, self.game_name, self.spec = id, saved.game, spec(saved.game)
        self.closed = False
        #: Why it was closed, if its game stays saved.
        self.kept_because = ""
        self._services = services
        seed = journal.game.settings.seed
        seed = services.luck.below(2**53) if seed is None else seed
        addon = addon_for(services, id, saved, journal.game)
        books, handle = addon.bookkeeper, addon.handle
        seats = self._seats = Seats(saved)
        self._role = HostRole(services.clock, self._role_lent)
        attendance = self._attendance = Attendance(self._role, saved.queue)
        profiles = ComputerProfiles(saved.wishes, self.spec.skills, seed)
        assigner = self._assigner = SeatAssigner(self.spec, seats, attendance, profiles, addon)
        pauses = self._pauses = Pauses(self.spec, services.clock, saved)
        self._schedule = Schedule(services.clock, pauses, self._take)
        computers = Computers(saved.game, seed, services, self._schedule.wake)
        results = Results(services.store, id, saved)
        play = self._play = Play(
            journal, computers, results, books, services.today, saved.seq, saved.clock_ms
        )
        news = self._news = NewsQueue()
        self._publisher = Publisher(id, saved.game, saved.seq, services.unread)
        self._milestones = Milestones()
        self._routes = Routes(self.spec, seats, assigner, pauses, play, handle, services)
        self._runner = EffectRunner(
            saved.game, seats, attendance, assigner, pauses, play, news, self._publisher, self.close
        )
        self._saver = Saver(services, id, saved, seats, pauses, play, news)
        self._hints = Hints(pauses, play)
        self._left_over = LeftOver(services, id, saved, journal.game)

    # How it stands

    @property
    def game(self) -> AnyGame:
        """For reading only. A game is changed through `request` and `obey`."""
        return self._play.journal.game

    @property
    def saved(self) -> SavedTable:
        """The record as last written, which is whenever the people or the round change."""
        return self._saver.written

    @property
    def seq(self) -> int:
        return self._publisher.seq

    @property
    def clock_ms(self) -> float:
        """The play clock, which stands still during a pause."""
        return self._pauses.clock.ms

    @property
    def halt(self) -> Halt | None:
        return self._pauses.shown()

    @property
    def left_over(self) -> str:
        """The date of its night, if that was for money, was never ended, and is long past."""
        return self._left_over.date(self.game, self._play.results.first_round)

    @property
    def has_finished_a_round(self) -> bool:
        """Of the game that is under way."""
        return (
            self.game.stage == "between"
            or self._play.journal.round > self._play.results.first_round
        )

    @property
    def is_long_unplayed(self) -> bool:
        return self._left_over.is_long_past

    @property
    def ended_long_ago(self) -> bool:
        """Whoever is still at such a table may only have left their phone open."""
        return self.game.stage == "over" and self.is_long_unplayed

    @property
    def shows_ledger(self) -> bool:
        """Whether its game has ended with a ledger."""
        presence = self.presence()
        ledger = presence.group.ledger if presence.group else self._play.books.final_ledger()
        return ledger is not None

    def parting_words(self, member: Member) -> str:
        seat = self.presence().places.get(member)
        return "" if seat is None else self._play.books.parting_words(self._seats[seat])

    def presence(self) -> Presence:
        return self._runner.presence()

    def readiness(self) -> Readiness:
        intermission = self._play.intermission
        return Readiness(intermission.ready, intermission.due_ms, intermission.calls)

    def has_seat_for(self, key: str) -> bool:
        """Whether a seat is held by that key."""
        return self._seats.seat_of(key) is not None

    def has_ticket_for(self, key: str) -> bool:
        return self._attendance.has_ticket(key)

    def awaits(self, key: str) -> bool:
        """Whether that person has a seat here to come back to, or a place in the queue."""
        seat = self._seats.seat_of(key)
        if seat is None:
            return self._attendance.has_ticket(key)
        return not (self._seats[seat].gone and self.game.stage == "over")

    def has_let_in(self, key: str) -> bool:
        """Whether that person may come back without the password."""
        return self.has_seat_for(key) or self._attendance.expects(key)

    def is_timing_link(self, lag: Lag) -> bool:
        """Whether the order of moves depends on that link's delay."""
        return self._play.timing.is_timing_link(lag)

    def round_trips_ms(self) -> tuple[int | None, ...]:
        return self._play.timing.round_trips_ms()

    def update_for(self, member: Member) -> Update[Any, Any]:
        """The latest update as that member has it, but with no events."""
        return self._publisher.update_for(member)

    def listing(self) -> Listing:
        game, presence = self.game, self.presence()
        title, stakes = scene_kind(self.saved.game).words.billing(game.settings)
        return Listing(
            self.id,
            self.saved.game,
            "paused" if self._pauses.halt and game.under_way else game.stage,
            len(presence.holders),
            tuple(holder.name for holder in presence.people.values()),
            self._assigner.free(game),
            len(presence.watchers()),
            locked=self.saved.password is not None,
            title=self.saved.house_name or title,
            stakes=stakes,
            here=len(presence.here()),
            kit=self.spec.is_kit,
            price=game.settings.price,
            unfinished=self.left_over if self.has_finished_a_round else "",
        )

    def ledger(self) -> Ledger | None:
        return self._play.books.ledger()

    def statistics(self) -> tuple[tuple[Tally, ...], Chart]:
        """This game's counters by seat, and the standings after its finished rounds."""
        results, number = self._play.results, self._play.journal.round
        finished = number - 1 if self.game.stage == "playing" else number
        return results.by_seat(self._seats.holders), results.chart(finished)

    # What people ask of it

    def check_fresh(self, request: Request, first_seq: int) -> None:
        """Refuses a request whose meaning has changed since the update that its sender saw.

        `first_seq` is that of the first update that the sender had from this table.
        """
        self._milestones.check(request, first_seq, self._publisher.seq)

    def request(self, member: Member, request: Request) -> bool:
        """Carries it out, or raises `Refused` having changed nothing. False after a fault."""
        runner, play = self._runner, self._play
        if (
            isinstance(request, Pause)
            and request.paused
            and self.presence().places[member] is not None
        ):
            # The moves that were made before the pause are played first.
            while play.timing.has_move_before(inf) and not self.closed:
                self._take([play.timing.release(self.clock_ms)])
        effects = self._routes.route(member, request, runner.presence(), self._publisher.seq)
        self._take(effects, Acted(member, request.id))
        return runner.asker is not None  # `_take` clears it after a fault.

    def advise(self, member: Member, skill: str, ticket: Ticket) -> Choice | Deferred[Choice]:
        """What a computer would play in that seat. Its game can then make no high score."""
        seat = self.presence().own_seat(member)
        if self.hides_cards(member):
            raise UNSEEN
        answer = self._hints.advise(seat, skill, self.presence(), ticket)
        if seat in self._play.results.ranked:
            self._play.results.unrank(seat)
            self.save()
        return answer

    def par(self, skill: str) -> Callable[[], int]:
        return self._hints.par(skill)

    def check_entry(self, member: Member, *, watch: bool) -> None:
        self._assigner.check(member, self.game, watch=watch)

    def enter(self, member: Member, *, watch: bool) -> None:
        self._take(self._assigner.enter(member, self.game, watch=watch))

    def sit_again(self, member: Member) -> None:
        """After a merge, which took them from their seat only to change its key."""
        effects = self._assigner.enter(member, self.game, watch=False)
        self._take(each for each in effects if not isinstance(each, Joined))

    def leave(self, member: Member, why: str, *, keep: bool) -> None:
        self._take(self._assigner.leave(member, self.game, why, keep=keep))

    # What the room's people mean for it

    def has_part(self, key: str) -> bool:
        """Whether that person holds a seat, or was dealt the round in play."""
        dealt = self._play.results.dealt if self.game.stage == "playing" else ()
        return self.has_seat_for(key) or any(each and each.key == key for each in dealt)

    def hides_cards(self, member: Member) -> bool:
        """Whether that member sits behind cards that it may not see."""
        seat = self.presence().places.get(member)
        if seat is None or not is_hidden_from(member, seat, self._play.results.dealt):
            return False
        return bool(self.game.view(seat) != self.game.view(None))

    def rekey(self, old: str, new: str) -> None:
        """One person has been merged into another. None of their devices may be at the table."""
        results = self._play.results
        before = self._seats.holders, self._seats.barred, results.dealt, results.tallies
        self._seats.rekey(old, new)
        results.rekey(old, new)
        self._play.books.rekey(old, new)
        if before != (self._seats.holders, self._seats.barred, results.dealt, results.tallies):
            self.refresh()

    def lift_bar(self, key: str) -> None:
        if key in self._seats.barred:
            self._seats.barred = tuple(each for each in self._seats.barred if each != key)
            self.refresh()

    def rename(self, key: str, name: str) -> None:
        seat = self._seats.seat_of(key)
        if seat is not None:
            others = {holder.name.casefold() for n, holder in self._seats.held() if n != seat}
            self._seats.amend(seat, name=numbered(name, others.__contains__))
            self.refresh()

    def release(self, key: str) -> None:
        """That person, who is not connected, leaves for good."""
        seat = self._seats.seat_of(key)
        if seat in self._seats.people():
            self._take(self._assigner.release(seat, self.game))

    def make_host(self, seat: int) -> None:
        self._seats.host = seat
        self._take([Announced(f"{self._seats[seat].name} is now the host.")])

    def show_claims(self, names: tuple[str, ...]) -> None:
        if names != self._attendance.claims:
            self._attendance.claims = names
            self.refresh()

    # What the room does to it

    def open(self, member: Member) -> None:
        self._take(self._assigner.open(member, self.game))
        if self.game.stage != "waiting":  # It was resumed from a position.
            self._play.results.start(self._play.journal.round, self._seats.holders)
            self._play.results.deal(self._seats.holders)
            self.save()

    def reopen(self, news: Iterable[Announced], *, voided: bool) -> None:
        """At the daemon's start. With `voided`, the game stands as before its last round."""
        if voided:
            self._take([NewGame(self.game, voids=True)])
            self._take([Reseat(self._seats.lineup())] if self.game.under_way else [])
        self._take(self._assigner.reopen(self.game, news))

    def name_game(self, house_name: str) -> None:
        if house_name != self.saved.house_name:
            self._saver.written = replace(self.saved, house_name=house_name)
            self.refresh()

    def announce(self, text: str) -> None:
        """Tells whoever is here, and each player who comes back before the next deal."""
        self._assigner.greet_with(Announced(text))
        self._take([Announced(text)])

    def tell(self, text: str) -> None:
        """Tells whoever is here now."""
        self._take([Announced(text)])

    def refresh(self) -> None:
        """Publishes an update that tells only who is here, and the time."""
        self._take([Signal.CHANGED])

    def look_again(self) -> None:
        """Somebody's name or the tab has changed, which a ledger or an open sheet may show."""
        self._play.books.look_again()
        self.refresh()

    def play_on(self) -> None:
        """Its game is no longer left over."""
        self._left_over.note_play()
        self.refresh()

    def follow_disk(self, trouble: str | None) -> None:
        """Saving has failed, or works again. News that was kept back meanwhile is now told."""
        self._pauses.follow_disk(trouble)
        self._services.relist(self.id)
        if trouble:
            self._news.hold_unsaved()
            self._publisher.forget_sent()
        held = [] if trouble else self._news.take_held(self.presence())
        for news in held or [News([])]:
            self._take([news])

    def save(self) -> None:
        queue = self._attendance.ticket_holders()
        self._saver.save(self.presence(), queue, self.seq, self._left_over.played_s)

    def close(self, message: str, keep: bool = False) -> None:
        """Unless it is to `keep` its game, it is archived with only its finished rounds."""
        self.kept_because = message if keep else ""
        self.stop(Refused("no_table", message))
        for member in list(self._attendance.members):
            member.sent_away(message)
        self._play.books.close()
        if keep:
            self.save()
        else:
            self._services.store.archive(self.id)
        self._services.notify_group(self.id)
        self._services.once_saved(self._saver.mark_committed)
        self._services.relist(self.id)
        log.info("table %s closed: %s", self.id, message)

    def stop(self, why: Refused) -> None:
        """It takes no more inputs. What is stored of it stays as it is."""
        self.closed = True
        self._schedule.stop()
        self._role.stop()
        self._play.timing.call_off(why)
        self._play.computers.reset()

    # What its group does to it

    def obey(self, orders: Orders) -> None:
        self._take(carry_out(orders, self._seats, self._attendance, self.game))

    def move_clock_on(self, to_ms: float) -> None:
        self._pauses.clock.move_on(to_ms)

    def real_time_s(self, at_ms: float) -> float:
        """When the play clock will reach that time, if it is not paused first."""
        return self._pauses.clock.real_s(at_ms)

    def clear_for(self, settings: Settings, why: str) -> None:
        self._take(chain(self._assigner.clear_for(type(self.game)(settings)), [Announced(why)]))

    def leave_group(self, *, afresh: bool = False) -> None:
        """With `afresh`, it is left empty and waiting. Its members are the caller's to place."""
        self._attendance.group = None
        if afresh:
            self._attendance.replace_all({})
            self._seats.holders = (None,) * len(self._seats.holders)
            self._seats.barred = ()
        self._take([NewGame(type(self.game)(self.game.settings)) if afresh else Signal.CHANGED])

    def break_up(self) -> None:
        """Closes it without a word to its members, who are the caller's to place."""
        self._attendance.replace_all({})
        self.close("Its players have moved to other tables.")

    # The path of an input

    def _role_lent(self, key: str) -> None:
        holder = next(each for each in self.presence().people.values() if each.key == key)
        self.tell(lent_news(holder.name))

    def _take(self, effects: Iterable[Effect], asker: Acted | None = None) -> None:
        """Only what has an `asker` may be refused. Anything else that is raised is a fault, after
        which the loop goes round again with the effects that repair the table."""
        runner = self._runner
        runner.asker = asker
        while not self.closed:
            try:
                runner.run(effects)
                self._publish()
                if not self.closed:
                    if not self._pauses.halt:
                        now_ms = self._pauses.clock.ms
                        self._play.prompt_computers(runner.presence(), self._publisher.seq, now_ms)
                    self._schedule.set(self._play, publish_soon=runner.readied)
                return
            except Exception as error:
                if asker and isinstance(error, Refused):
                    raise
                log_fault(f"table {self.id}", error)
                if runner.asker:
                    runner.asker.member.refuse(FAULT, runner.asker.tag)
                asker = runner.asker = None
                effects = runner.repair(error)

    def _publish(self) -> None:
        """Makes one update of all that has happened since the last, if anything has."""
        presence, play, pauses = self._runner.presence(), self._play, self._pauses
        game, publisher, saver = play.journal.game, self._publisher, self._saver
        if self.closed or self._news.next is None:
            return
        # A TV may go on showing a result, but no game is played on for it alone.
        is_watched = presence.has_visitors if game.under_way else presence.places
        if not (is_watched or presence.people or game.settings.directed):
            self.close("Everybody has left.")
            return
        self._runner.readied = False
        self._left_over.follow(game)
        pauses.review(game, presence, self.left_over)
        if game.under_way and not pauses.halt:
            self._left_over.note_play()
        halt, now_ms = pauses.shown(), pauses.clock.ms
        if halt:
            play.timing.call_off(Refused("paused", halt.message))
        due_ms = play.review(presence, publisher.seq + 1, now_ms)
        if pauses.trouble:
            frame = self._committed_frame()
        else:
            ready, books = play.intermission.ready, play.books
            number, dealt, ledger = play.journal.round, play.results.dealt, books.final_ledger()
            frame = Frame(
                game,
                number,
                presence,
                ready,
                books.last_round,
                ledger,
                dealt,
                self.saved.house_name,
            )
        news = self._news.take(frame.presence, can_save=not pauses.trouble)
        publisher.publish(frame, news, halt, int(now_ms), due_ms)
        self._milestones.follow(frame, halt, publisher.seq)

        people_changed = presence is not saver.written_presence
        if presence.group and (people_changed or game.stage != "playing"):
            self._services.notify_group(self.id)
        if people_changed or publisher.seq - saver.written.seq > SEQ_LEAP // 2:
            self.save()
            self._services.relist(self.id)
            if game.stage == "over":
                for member in presence.places:
                    member.latest_score_id = (
                        play.results.origin(member.key) or member.latest_score_id
                    )
        self._services.once_saved(saver.mark_committed)

    def _committed_frame(self) -> Frame:
        """While the disk is in trouble, viewers see only what a crash would leave."""
        saved = self._saver.committed
        game, number, _ = replay(saved.game, self._play.journal.saved_lines)
        presence = self._attendance.presence(saved.seats, saved.host, self.clock_ms)
        return Frame(game, number, presence, dealt=saved.dealt, house_name=saved.house_name)
