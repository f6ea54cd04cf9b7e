"""One table, of any game. Every input, from a client or from the clock, goes through `_take`."""

from collections.abc import Iterable
from itertools import chain
from math import inf
from typing import Any, Final

import msgspec
from msgspec.structs import replace

from cardd.clocks import Alarm
from cardd.faults import log, log_fault
from cardd.games.game import AnyGame, Told
from cardd.table.attendance import Attendance, Roll
from cardd.table.bookkeeper import Bookkeeper
from cardd.table.computer_profiles import Casting
from cardd.table.computers import Computers
from cardd.table.directed import Orders, carry_out
from cardd.table.effects import (
    FAULT,
    Acted,
    Attempt,
    Close,
    Effect,
    Effects,
    GoOn,
    NewGame,
    News,
    Reseated,
    Signal,
)
from cardd.table.journal import End, Input, Journal, Move, Reseat, replay
from cardd.table.milestones import Milestones
from cardd.table.news import NewsQueue
from cardd.table.pauses import Pauses
from cardd.table.play import Play, Task
from cardd.table.publisher import Frame, Publisher
from cardd.table.repairs import Repairs
from cardd.table.results import Results
from cardd.table.routes import Routes
from cardd.table.saved import Holder, SavedTable
from cardd.table.seating import Door
from cardd.table.seats import Seats
from cardd.table.services import Member, Services
from cardproto.base import Event, Refused
from cardproto.events import Announced, Raced, Said
from cardproto.games import spec
from cardproto.notices import Listing, Update
from cardproto.requests import Pause, Request
from cardproto.settings import Settings
from cardscene import scene_kind

#: `seq` is not saved at every update, so after a restart it leaps ahead by more than can be lost.
SEQ_LEAP: Final = 10_000
#: The most things that a table does by itself in one reactor turn.
TASKS_A_TURN: Final = 8


class Table:
    def __init__(self, services: Services, id: str, saved: SavedTable, journal: Journal) -> None:
        self.id = id
        self.spec = spec(saved.game)
        self.closed = False
        #: As last written, and as a crash would now leave it. A new table counts its opener in.
        self.saved = saved
        self._safe = saved if any(saved.seats) else None
        self._services = services
        seed = journal.game.settings.seed
        seed = services.luck.below(2**53) if seed is None else seed
        self._alarm = Alarm(services.clock, self._ring)
        self._seats = Seats(saved)
        self._attendance = Attendance()
        casting = Casting(saved.wishes, self.spec.skills, seed)
        books = Bookkeeper(services, id, saved, journal.game)
        self._door = Door(self.spec, self._seats, self._attendance, casting, books.left_with)
        self.pauses = Pauses(self.spec, services.clock, saved)
        computers = Computers(saved.game, seed, services, self._thought)
        results = Results(services.store, id, saved)
        self.play = Play(
            self.spec, journal, computers, results, books, services.today, saved.seq, saved.clock_ms
        )
        self._news = NewsQueue()
        self._publisher = Publisher(id, saved.game, saved.seq)
        self._milestones = Milestones()
        self._routes = Routes(
            self.spec, self._seats, self._door, self.pauses, self.play, services.practice
        )
        self._repairs = Repairs(saved.game)
        self._roll: Roll | None = None
        #: The roll at the last save.
        self._saved_roll: Roll | None = None
        #: A burst of readies makes one update, at the end of the reactor turn.
        self._readied = False
        #: Who is owed a word, should the input in hand meet a fault.
        self._asker: Acted | None = None
        #: What is next due, and when in real time.
        self._next: tuple[float, Task] = inf, lambda _: ()

    @property
    def game(self) -> AnyGame:
        return self.play.journal.game

    @property
    def seq(self) -> int:
        return self._publisher.seq

    def roll(self) -> Roll:
        if self._roll is None:
            seats, now_ms = self._seats, self.pauses.clock.ms
            self._roll = self._attendance.take_roll(seats.holders, seats.host, now_ms)
        return self._roll

    def keeps(self, key: str) -> bool:
        return self._seats.seat_of(key) is not None

    def update_for(self, member: Member) -> Update[Any, Any]:
        """The latest update as that member has it, but with no events."""
        return self._publisher.update_for(member)

    def check_fresh(self, request: Request, first_seq: int) -> None:
        """Refuses a request whose meaning has changed since the update that its sender saw.

        `first_seq` is that of the first update that the sender had from this table.
        """
        self._milestones.check(request, first_seq, self.seq)

    def listing(self) -> Listing:
        game, roll = self.game, self.roll()
        title, stakes = scene_kind(self.saved.game).words.billing(game.settings)
        return Listing(
            self.id,
            self.saved.game,
            "paused" if self.pauses.halt and game.under_way else game.stage,
            len(roll.holders),
            tuple(holder.name for holder in roll.people.values()),
            self._door.free(game),
            len(roll.watchers()),
            locked=self.saved.password is not None,
            title=title,
            stakes=stakes,
        )

    # The path of an input

    def _take(self, effects: Iterable[Effect], asker: Acted | None = None) -> None:
        """Only what has an `asker` may be refused. Anything else that is raised is a fault."""
        self._asker = asker
        while not self.closed:
            try:
                self._apply(effects)  # Checked by its owner, given to the rules, and journalled.
                self._publish()
                self._set_alarm()
                return
            except Exception as error:
                if asker and isinstance(error, Refused):
                    raise
                log_fault(f"table {self.id}", error)
                if self._asker:
                    self._asker.member.refuse(FAULT, self._asker.tag)
                asker = self._asker = None
                effects = self._repairs.mend(self.play.journal, self._seats.lineup())

    def _apply(self, effects: Iterable[Effect]) -> None:
        for effect in effects:
            match effect:
                case Attempt():
                    self._apply(self._attempt(effect))
                case News(told, acted):
                    self._news.add(told, acted)
                case Said() | Raced():
                    self._news.add([Told(effect, "all")])
                case Event():
                    self._mark_changed(Told(effect, "all"))
                case Signal.CHANGED:
                    self._mark_changed()
                case Signal.STALE:
                    self._roll = None
                case GoOn():
                    self._go_on(effect)
                case Reseated(seat):
                    self._mark_changed()
                    self.play.reseat(seat, self.roll(), self.pauses.clock.ms)
                    if self.game.under_way:
                        self._feed(Reseat(self._seats.lineup()))
                case NewGame():
                    if effect.voids:
                        self._news.take_back()
                    self._news.forget_game()
                    self._mark_changed()
                    self.play.change(effect, self.seq, self.pauses.clock.ms)
                    self.pauses.ask(None)
                case Signal.REBUILD:
                    self._mark_changed()
                    self.play.rebuild(self.saved.game, self.seq, self.pauses.clock.ms)
                case Close(message):
                    self.close(message)
                case _:
                    self._feed(effect)

    def _publish(self) -> None:
        """Makes one update of all that has happened since the last, if anything has."""
        roll, journal = self.roll(), self.play.journal
        if self.closed or self._news.next is None:
            return
        if not (roll.places or roll.people or journal.game.settings.directed):
            self.close("Everybody has left.")
            return
        self._readied = False
        self.pauses.review(journal.game, roll)
        halt, now_ms = self.pauses.shown(), self.pauses.clock.ms
        if halt:
            self.play.timing.call_off(Refused("paused", halt.message))
        due_ms = self.play.review(roll, self.seq + 1, now_ms)
        ready, books = self.play.intermission.ready, self.play.books
        night = books.last_hand, books.final_ledger()
        frame = Frame(journal.game, journal.round, roll, ready, *night)
        if self.pauses.trouble:
            frame = self._safe_frame()
        news = self._news.take(frame.roll, can_save=not self.pauses.trouble)
        self._publisher.publish(frame, news, halt, int(now_ms), due_ms)
        self._milestones.follow(frame, halt, self.seq)
        if roll.floor and (roll is not self._saved_roll or journal.game.stage != "playing"):
            self._services.call_floor(self.id)
        if roll is not self._saved_roll or self.seq - self.saved.seq > SEQ_LEAP // 2:
            self.save()
            self._services.relist(self.id)
            for member in roll.places if journal.game.stage == "over" else ():
                member.latest_game = self.play.results.origin(member.key) or member.latest_game
        self._services.once_saved(self._mark_saved)

    def _set_alarm(self) -> None:
        if self.closed:
            return
        if self.pauses.halt:
            self._next = self.pauses.resume_s, lambda _: [Signal.CHANGED]
        else:
            self.play.prompt_computers(self.roll(), self.seq, self.pauses.clock.ms)
            due_ms, task = self.play.next_task()
            self._next = self.pauses.clock.real_s(due_ms), task
        if self._readied:
            self._next = 0, lambda _: [News([])]
        self._alarm.by(self._next[0])

    # What comes from the room

    def open(self, member: Member) -> None:
        self._take(self._door.open(member, self.game))
        if self.game.stage != "waiting":
            self.play.results.start(self.play.journal.round, self._seats.holders)
            self.play.results.deal(self._seats.holders)
            self.save()

    def reopen(self, news: Iterable[Announced], *, voided: bool) -> None:
        """At the daemon's start. With `voided`, the game stands as before its last round."""
        if voided:
            self._take([NewGame(self.game, voids=True)])
            self._take([Reseat(self._seats.lineup())] if self.game.under_way else [])
        self._take(self._door.reopen(self.game, news))

    def announce(self, text: str) -> None:
        """Tells whoever is here, and each player who comes back before the next deal."""
        self._door.greet_with(Announced(text))
        self._take([Announced(text)])

    def check_entry(self, member: Member, *, watch: bool) -> None:
        self._door.check(member, self.game, watch=watch)

    def enter(self, member: Member, *, watch: bool) -> None:
        self._take(self._door.enter(member, self.game, watch=watch))

    def leave(self, member: Member, why: str, *, keep: bool) -> None:
        self._take(self._door.leave(member, self.game, why, keep=keep))

    def request(self, member: Member, request: Request) -> bool:
        """Carries it out, or raises `Refused` having changed nothing. False after a fault."""
        if isinstance(request, Pause) and request.paused and self.roll().places[member] is not None:
            # The moves that were made before it stand.
            while self.play.timing.holds(inf) and not self.closed:
                self._take([self.play.timing.release(self.pauses.clock.ms)])
        effects = self._routes.route(member, request, self.roll(), self.seq)
        self._take(effects, Acted(member, request.id))
        return self._asker is not None

    def give_back(self, holder: Holder, member: Member) -> None:
        self.play.results.rekey(holder.key, member.key)
        self.play.books.rekey(holder, member.key)
        self._take(self._door.give_back(holder, member))

    def unrank(self, seat: int) -> None:
        if seat in self.play.results.ranked:
            self.play.results.unrank(seat)
            self.save()

    def refresh(self) -> None:
        """An update with no news, but for who is here and the time."""
        self._take([Signal.CHANGED])

    def follow_disk(self, trouble: str | None) -> None:
        """Saving has failed, or works again. News that was kept back meanwhile is now told."""
        self.pauses.follow_disk(trouble)
        self._services.relist(self.id)
        if trouble:
            self._news.hold_unsaved()
            self._publisher.forget_sent()
        for news in ([] if trouble else self._news.take_held(self.roll())) or [News([])]:
            self._take([news])

    def save(self) -> None:
        seats, results, journal = self._seats, self.play.results, self.play.journal
        before, self._saved_roll = self._saved_roll, self.roll()
        floor = self.roll().floor
        visited = self.roll().has_visitors or (before and before.has_visitors)
        attended = visited or (floor and not floor.halt)
        self.saved = replace(
            self.saved,
            seats=seats.holders,
            host=seats.host,
            barred=seats.barred,
            paused_by=self.pauses.asked_by,
            clock_ms=int(self.pauses.clock.ms),
            staged=results.staged,
            game_number=results.game_number,
            first_round=results.first_round,
            dealt=results.dealt,
            tallies=results.tallies,
            ranked=results.ranked,
            round=journal.round,
            seeded_after=journal.seeded_after,
            seq=self.seq,
            attended_s=self._services.ran_s() if attended else self.saved.attended_s,
        )
        self._safe = self._safe or self.saved
        self._services.store.put_table(self.id, msgspec.json.encode(self.saved))
        self._services.once_saved(self._mark_saved)

    def close(self, message: str) -> None:
        """Archives the table: only its finished rounds are kept."""
        self.stop(Refused("no_table", message))
        for member in list(self._attendance.members):
            member.sent_away(message)
        self.play.books.close()
        self._services.store.archive(self.id)
        self._services.call_floor(self.id)
        self._services.once_saved(self._mark_saved)
        self._services.relist(self.id)
        log.info("table %s closed: %s", self.id, message)

    def stop(self, why: Refused) -> None:
        self.closed = True
        self._alarm.cancel()
        self.play.timing.call_off(why)
        self.play.computers.reset()

    # What comes from a tournament

    def obey(self, orders: Orders) -> None:
        self._take(carry_out(orders, self._seats, self._attendance, self.game))

    def own_host(self) -> tuple[Holder, bool] | None:
        """Who would be its host if it stood alone, and whether they are away."""
        roll, host = self.roll(), self._seats.host
        seat = min(roll.people, key=lambda seat: (seat in roll.away, seat != host), default=None)
        return None if seat is None else (roll.people[seat], seat in roll.away)

    def clear_for(self, settings: Settings, why: str = "The host changed the settings.") -> None:
        self._take(chain(self._door.clear_for(type(self.game)(settings)), [Announced(why)]))

    def end_direction(self, *, afresh: bool = False) -> None:
        """With `afresh`, it is left empty and waiting. Its members are the caller's to place."""
        self._attendance.floor = None
        if afresh:
            self._attendance.replace_all({})
            self._seats.holders = (None,) * len(self._seats.holders)
        self._take([NewGame(type(self.game)(self.game.settings)) if afresh else Signal.CHANGED])

    def break_up(self) -> None:
        """Closes it without a word to its members, who are the caller's to place."""
        self._attendance.replace_all({})
        self.close("Its players have moved to other tables.")

    # Effects

    def _mark_changed(self, *told: Told) -> None:
        self._roll = None
        self._news.add(list(told))

    def _feed(self, given: Input, acted: Acted | None = None) -> None:
        game, journal = self.game, self.play.journal
        before = game.stage, journal.round
        told = self.play.feed(given, self.roll, self.seq, self.pauses.clock.ms)
        self._news.add(told, acted)
        if before != (game.stage, journal.round):
            self._mark_changed()
            if game.stage != "playing":
                self._repairs.forget_faults()
            if game.stage == "over":
                self._apply(self._door.admit_queue(game))
            elif game.stage == "between" and self.play.books.last_hand:
                self._feed(End(self.play.books.leader()))

    def _attempt(self, attempt: Attempt) -> Effects:
        (seat, action, acted, held_ms, timed_out, absent), game, refusal = attempt, self.game, None
        timing, self._asker = self.play.timing, acted or self._asker
        if timed_out:
            holder = self._seats[seat]
            bank_ms = 1000 * game.settings.bank_s - holder.spent_ms
            here = seat not in self.roll().away and not holder.sitting_out
            if bank_ms >= 1000 and here and timing.extend(seat, bank_ms):
                self._seats.spend(seat, bank_ms)
                yield Announced(f"{holder.name} has {bank_ms // 1000} s more, from the time bank.")
                return
            yield from self._seats.strike(seat, may_sit_out=self.spec.drop_in)
        unspent_ms = timing.unspent_ms(seat, self.pauses.clock.ms)
        try:
            action = action or (game.resignation if absent else game.default)(seat)
            self._feed(Move(seat, action, held_ms), acted)
        except Refused as refused:
            refusal = refused
            self.play.computers.rest(seat, self.pauses.clock.ms)
        yield from timing.judged(attempt, game, refusal)
        if acted and not refusal:
            if unspent_ms:
                self._seats.spend(seat, -unspent_ms)
                yield Signal.CHANGED
            yield from self._seats.forgive(seat)

    def _go_on(self, asked: GoOn) -> None:
        intermission = self.play.intermission
        if self.game.settings.directed:  # Its tournament says when.
            self._readied = True
            return
        if asked.if_due:
            intermission.review(self.game, self.roll())
            if self.pauses.halt or intermission.due_ms > self.pauses.clock.ms:
                self._readied = True
                return
        try:
            self._apply(self._door.next_round(self.game, fill=asked.fill, short=asked.short))
        except Refused as refusal:
            self._mark_changed(Told(Announced(refusal.message), "all"))
            intermission.refused(self.game, self.roll())

    # What the table does by itself

    def _ring(self) -> None:
        for _ in range(TASKS_A_TURN):
            at_s, task = self._next
            if self.closed or at_s > self._services.clock.seconds():
                break
            self._take(task(self.pauses.clock.ms))
        self._alarm.cancel()
        if not self.closed:
            self._alarm.by(self._next[0])

    def _thought(self) -> None:
        self._next = 0, lambda _: ()
        self._alarm.within(0)

    def _safe_frame(self) -> Frame:
        """While the disk is in trouble, viewers see only what a crash would leave."""
        safe = self._safe or self.saved
        game, number, _ = replay(safe.game, self.play.journal.saved_lines)
        roll = self._attendance.take_roll(safe.seats, safe.host, self.pauses.clock.ms)
        return Frame(game, number, roll)

    def _mark_saved(self) -> None:
        self._safe = self.saved
        self.play.journal.mark_saved()
        self._news.mark_saved()
