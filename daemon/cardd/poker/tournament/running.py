"""A running tournament: tells its director what its tables did, and them what it has decided.

One step is one reactor turn, and so one commit. No kill can fall between a player's leaving one
table and reaching another. A step reads how things stand rather than what happened, so after a
restart it just carries on.
"""

from collections.abc import Iterable
from math import inf
from typing import Final, cast

import msgspec

from cardd.poker.night import approvals, entries, splits, status, steering
from cardd.poker.night.director import Director
from cardd.poker.night.night_record import Who
from cardd.poker.night.seating import FIRST
from cardd.poker.rules.game import Poker
from cardd.poker.table import night_store
from cardd.poker.table.accounts import who_is
from cardd.poker.table.closing import ledger_today
from cardd.poker.tournament import floor_plan
from cardd.poker.tournament.floor_plan import TablePlan
from cardd.poker.tournament.hand_orders import HandOrders
from cardd.poker.tournament.phase import TournamentPhase
from cardd.room.outbox import Outbox
from cardd.room.tables import Tables
from cardd.room.visitor import Visitor
from cardd.table.attendance import GroupState, Presence
from cardd.table.orders import Orders
from cardd.table.pauses import EMPTY, unfinished
from cardd.table.saved import Holder, holder_for
from cardd.table.seat_assigner import REMOVED
from cardd.table.services import Member, Services
from cardd.table.table import Table
from cardproto import requests
from cardproto.base import Refused
from cardproto.night import Tournament
from cardproto.notices import Halt, Ledger
from cardproto.text import numbered
from cardscene.night import tournaments

_STRAY_MS: Final = 1000
_FIXED: Final = Refused("not_now", "A tournament's seats and stacks cannot be changed.")


class RunningTournament(TournamentPhase):
    def __init__(
        self,
        services: Services,
        outbox: Outbox,
        tables: Tables,
        night: str,
        director: Director,
        holders: Iterable[Holder] = (),
    ) -> None:
        """`holders` are those who have entered, and sit at no table yet."""
        super().__init__(services, outbox, tables)
        self.night, self.director = night, director
        self.home = tables.find(director.ids[FIRST])
        self._others, self._arrivals = list(holders), list[Member]()
        self._written = b""
        self._entered = director.over
        self._final: Ledger | None = None
        self._ended_s = -inf
        #: Voters whom a restart has cut off. They keep their vote until they are back, or a deal.
        self._cut_off = {each.who.key for each in director.players.entrants if each.has_vote}
        # Each table kept the time of its own last move.
        now_ms = max(director.now_ms, *(each.clock_ms for each in self.tables))
        for table in self.tables:
            table.move_clock_on(now_ms)

    @property
    def ids(self) -> list[str]:
        """Of every table that it has had."""
        return self.director.ids

    @property
    def tables(self) -> list[Table]:
        return list(self._open().values())

    @property
    def free(self) -> int:
        director = self.director
        return (
            director.settings.field - len(director.players.entered())
            if director.takes_entries
            else 0
        )

    @property
    def may_reopen(self) -> bool:
        """Not at once, for a `ready` that was meant for the next hand may be on its way."""
        since_ms = 1000 * (self._services.clock.seconds() - self._ended_s)
        return self.director.over and since_ms >= self.director.settings.paced(_STRAY_MS)

    def status(self) -> Tournament:
        host = self._host()
        return status.running(self.director, host.name if host else "")

    def ledger(self) -> Ledger:
        return self._final or ledger_today(self._services.store, self.night, self.director)

    def look_again(self) -> None:
        if self._final:
            self._final = None
            self.step()

    def knows(self, key: str) -> bool:
        return self.director.players.number_of(key) is not None

    def rekey(self, old: str, new: str) -> None:
        self.director.rekey(old, new)

    def rename(self, key: str, name: str) -> None:
        self.director.rename(key, name)

    def make_host(self, key: str) -> None:
        self.director.host = key

    def abandon(self) -> None:
        self.stop()
        if not self.director.over:
            self.director.abandon()
        self._save()
        night_store.post_results(self._services, self.night, self.director)

    # Requests

    def admit(self, visitor: Visitor, asked: Table) -> tuple[Table, bool] | None:
        """Where to send somebody who wants a seat, and whether only to watch. None once seated."""
        director = self.director
        entrants = director.players.entrants
        if any(each.removed and each.who.key == visitor.key for each in entrants):
            raise REMOVED
        if self.knows(visitor.key):
            own = next((table for table in self.tables if table.has_seat_for(visitor.key)), None)
            return own or asked, own is None
        names = {entrants[n].who.name.casefold() for n in director.players.entered()}
        holder = holder_for(visitor, numbered(visitor.name, names.__contains__))
        if director.takes_entries:
            self._check_seat_for_one_more()
        director.enter(who_is(holder))
        if visitor.table not in self.tables:
            visitor.leave(keep=True)
        self._seat(visitor, holder)
        return None

    def request(self, visitor: Visitor, request: requests.Request) -> bool:
        director = self.director
        match request:
            case requests.Rebuy(amount):
                self._buy(visitor, amount)
            case requests.CancelRebuy():
                approvals.take_back(director, self._number(visitor))
            case requests.Approve():
                self.check_host(visitor)
                self._approve(visitor.name, request)
            case requests.Split(by):
                splits.agree(director, self._number(visitor), by)
            case requests.ProposeSplit():
                splits.propose(director, self._number(visitor))
            case requests.Configure(changes):
                self.check_host(visitor)
                steering.configure(director, changes, visitor.name, int(self.home.clock_ms))
            case requests.SetLevel(level):
                self.check_host(visitor)
                steering.set_level(director, level, visitor.name, int(self.home.clock_ms))
            case requests.CancelEntry(name):
                self.check_host(visitor)
                self._cancel_entry(visitor, name)
            case requests.Pause(paused):
                self._check_running(visitor)
                director.pause(visitor.name if paused else None, int(self.home.clock_ms))
            case requests.Finish():
                self._check_running(visitor)
                director.finish(visitor.name)
            case requests.Correct() | requests.HandOver():
                self.check_host(visitor)
                raise _FIXED
            case requests.Ready():
                # Somebody who has just gone out has done nothing wrong by sending it.
                out = (
                    self.knows(visitor.key)
                    and visitor.own_table().presence().places[visitor] is None
                )
                return out or director.over
            case _:
                return False
        self.step()
        return True

    def is_host(self, visitor: Visitor) -> bool:
        return (host := self._host()) is not None and host.key == visitor.key

    def _buy(self, visitor: Visitor, amount: int | None) -> None:
        director, number = self.director, self._number(visitor)
        if amount not in (None, director.on_sale(number)) and director.on_sale(number):
            raise Refused("illegal", f"Only {director.on_sale(number):,} chips are on sale.")
        if _is_all_in(visitor):
            raise Refused("not_now", "You cannot buy chips while you are all in.")
        if director.settings.approve_rebuys and not self.is_host(visitor):
            approvals.ask(director, number)
            return
        director.buy(number)
        if not visitor.is_seated:
            self._seat(visitor, holder_for(visitor, director.players.entrants[number].who.name))

    def _approve(self, host: str, request: requests.Approve) -> None:
        """Somebody who is not connected gets a seat too, which waits for them."""
        who = approvals.answer(self.director, request.name or "", host, allow=request.allow).who
        members = [cast(Visitor, m) for table in self.tables for m in table.presence().places]
        own = [each for each in members if each.key == who.key]
        if request.allow and own and not any(each.is_seated for each in own):
            self._seat(own[-1], holder_for(own[-1], who.name))

    def _cancel_entry(self, host: Visitor, name: str) -> None:
        """Once the tournament is over, its results are entered again without that entry."""
        key = entries.cancel(self.director, name, host.name, host.key)
        message = f"{host.name} has cancelled your entry."
        for table in self.tables:
            for member in [each for each in table.presence().places if each.key == key]:
                cast(Visitor, member).leave(keep=True, message=message)
            table.release(key)
        if self.director.over:
            self._enter_results()
            self._outbox.flush()  # The closing screen reads the tab from the disk.
            self._final = None

    def _check_running(self, visitor: Visitor) -> None:
        self.check_host(visitor)
        if self.director.over:
            raise Refused("not_now", "The tournament is over.")

    def _check_seat_for_one_more(self) -> None:
        seats = len(self.director.seating.tables) * self.director.settings.seats
        if len(self.director.players.alive()) >= seats:
            self._tables.check_side_tables(self.home, 1)

    def _number(self, visitor: Visitor) -> int:
        if (number := self.director.players.number_of(visitor.key)) is None:
            raise Refused("not_seated", "You are watching, and only an entrant can do that.")
        return number

    def _seat(self, visitor: Visitor, holder: Holder) -> None:
        for table in self.tables:
            for other in [
                m for m in table.presence().places if m.key == visitor.key and m is not visitor
            ]:
                cast(Visitor, other).leave(keep=True, message="You came from another connection.")
        self._others.append(holder)
        self._arrivals.append(visitor)
        self.step()

    # One step

    def step(self) -> None:
        self._alarm.cancel()
        if self.home.closed:
            return
        director, tables = self.director, self._open()
        for number in list(director.in_play):
            if number not in tables or tables[number].game.stage != "playing":
                director.hand_ended(
                    number, _poker_at(tables[number]).outcome() if number in tables else None
                )
        presences = {number: table.presence() for number, table in tables.items()}
        if not director.over:
            self._note_who_cannot_answer(tables.values())
        halt, now_ms = self._halt(presences.values()), self.home.clock_ms
        idle = [n for n in director.seating.tables if n not in director.in_play]
        due = {n: _rested_ms(tables[n]) if n in tables else 0 for n in idle}
        stopped = halt or self._outbox.trouble or director.over
        rested = [] if stopped else [number for number in idle if due[number] <= now_ms]
        dealing = [] if stopped else director.advance(int(now_ms), rested)
        cleared = [] if director.over else rested
        plans = floor_plan.draw_up(director, presences, cleared, self._others, self._arrivals)
        self._others, self._arrivals = [], []
        self._give_orders(plans, dealing, halt)
        self._save()
        times = [ms for ms in (*due.values(), director.due_ms or inf) if ms > now_ms]
        self._alarm.by(self.home.real_time_s(min(times, default=inf)))

    def _note_who_cannot_answer(self, tables: Iterable[Table]) -> None:
        """A phone that has only just locked is waited for, until its player has been sat out."""
        players, absent = self.director.players, set[str | None]()
        for table in tables:
            presence = table.presence()
            self._cut_off -= {holder.key for holder in presence.here()}
            away = (presence.people[seat] for seat in presence.away)
            absent |= {holder.key for holder in away if holder.sitting_out} - self._cut_off
            absent |= {holder.key for holder in presence.holders if holder and holder.gone}
            for key in table.saved.barred:
                if (number := players.number_of(key)) is not None:
                    players.entrants[number].removed = True
        splits.note_absent(self.director, absent - {None})

    def _give_orders(
        self, plans: dict[int, TablePlan], dealing: list[int], halt: Halt | None
    ) -> None:
        director, champion = self.director, None
        if director.over:
            self._final = self.ledger()
            plan, champion = floor_plan.gather(director, plans)
            plans = {FIRST: plan}
            if self.home.game.stage == "over":  # Its seats are settled.
                plans[FIRST] = plan._replace(holders=[*self.home.presence().holders])
        tables = {number: self._table(number) for number in sorted(plans)}
        for spare in set(self.tables) - set(tables.values()):
            spare.break_up()
        news, director.news = director.news, []
        host, shown = self._host(), self.status()
        here = {member.key for plan in plans.values() for member in plan.members}
        # Whoever comes back, at any table, must be known as an entrant from their first update.
        entered = (each.who.key for each in director.players.entrants)
        absent = [key for key in entered if key and key not in here]
        by_key = status.entries(director, [*here, *absent], host.key if host else None)
        company = sum(1 for n in director.players.alive() if director.players.entrants[n].who.key)
        for number, table in tables.items():
            holders, members, stacks = plans[number]
            keys = [*(member.key for member in members), *absent]
            own = {key: by_key[key] for key in keys if key in by_key}
            group = GroupState(shown, halt, host.key if host else None, company, own, self._final)
            told = [event for event, where in news if where in (None, number)]
            for member in members:
                cast(Visitor, member).move_to(table)
            game = _poker_at(table)
            blinds = director.blinds() if number in dealing else None
            hand = game.state.number + 1 if game.under_way else 1
            settings = steering.settings_for_table(director, game.next_settings)
            label = director.label(self.night, number)
            play = HandOrders(game, settings, stacks, blinds, label, champion)
            table.obey(Orders(group, tuple(holders), members, told, play.inputs))
            if blinds:
                self._cut_off.clear()
                places = _poker_at(table).state.positions
                director.dealt(number, hand, places.big if places else -1)

    def _save(self) -> None:
        director = self.director
        if director.over and not self._entered:
            self._entered, self._ended_s = True, self._services.clock.seconds()
            self._enter_results()
        # The time alone is not worth a write.
        state = msgspec.json.encode(msgspec.structs.replace(director, now_ms=0))
        if state != self._written:
            self._written = state
            night_store.keep(self._services, self.night, director)

    def _enter_results(self) -> None:
        first_round, ranked = self.home.saved.first_round, not self.home.saved.staged
        night_store.enter(self._services, self.night, self.director, first_round, ranked=ranked)

    def _halt(self, presences: Iterable[Presence]) -> Halt | None:
        if date := self.home.left_over:
            return unfinished(date)
        if by := self.director.paused_by:
            # A pause covers the table, and may be the very time in which a split is talked over.
            event, settings = self.status(), self.director.settings
            talk = tournaments.split_words(event, settings) if tournaments.is_talking(event) else []
            agreed = [f"{tournaments.agreement(event)}."] if talk else []
            return Halt("asked", " ".join([f"{by} paused the tournament.", *talk, *agreed]))
        presences = list(presences)
        watched = any(presence.anyone_here for presence in presences) or bool(self._arrivals)
        awaited = any(presence.people for presence in presences) and not self.director.over
        # A watcher is no reason to blind away people who are not there.
        return (
            None
            if any(presence.player_here for presence in presences) or (watched and not awaited)
            else EMPTY
        )

    def _host(self) -> Who | None:
        """If the role is lent, it goes to the entrant who has been here longest."""
        players = self.director.players
        whos = (players.entrants[number].who for number in players.entered())
        entrants = {who.key: who for who in whos if who.key}
        members = (each for table in self.tables for each in table.presence().places)
        here = [each.key for each in members if each.key in entrants and not each.silent]
        return entrants.get(self._role.follow(self.director.host, entrants, here) or "")

    def _open(self) -> dict[int, Table]:
        found = enumerate(map(self._tables.get, self.director.ids))
        return {number: table for number, table in found if table and not table.closed}

    def _table(self, number: int) -> Table:
        """One that was lost to a fault is opened again, for the director knows its stacks."""
        ids = self.director.ids
        if number < len(ids) and (table := self._tables.get(ids[number])):
            return table
        table = self._tables.add_beside(self.home, number)
        ids[number : number + 1] = [table.id]
        return table


def _poker_at(table: Table) -> Poker:
    assert isinstance(table.game, Poker)
    return table.game


def _rested_ms(table: Table) -> float:
    return table.readiness().due_ms if table.game.under_way else 0


def _is_all_in(visitor: Visitor) -> bool:
    table = visitor.own_table()
    seat, game = table.presence().places[visitor], _poker_at(table)
    playing = game.stage == "playing"
    return playing and seat is not None and game.view(None).seats[seat].status == "all_in"
