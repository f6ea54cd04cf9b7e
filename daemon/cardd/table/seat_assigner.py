"""How somebody gets a seat, and what becomes of it when they go.

Every arrival and departure changes both the `Seats` and the `Attendance`, and this keeps the two in
step. Somebody who comes in mid-game waits in a queue for the next deal. When somebody leaves in
mid-game, a computer takes over, or else the seat is marked as gone until the round has ended.
"""

from collections.abc import Iterable
from typing import Final

from msgspec.structs import replace

from cardd.games.chip_game import ChipGame
from cardd.games.game import AnyGame
from cardd.table.addon import TableAddon
from cardd.table.attendance import Attendance
from cardd.table.computer_profiles import ComputerProfiles
from cardd.table.effects import Effects, NewGame, Signal
from cardd.table.intermission import goes_again
from cardd.table.journal import BuyIn, Deal, Start
from cardd.table.saved import Holder, holder_for, lineage_to_save
from cardd.table.seats import Seats
from cardd.table.services import Member
from cardproto.base import Refused
from cardproto.events import Announced, Departed, Joined
from cardproto.faces import FACES, face_for
from cardproto.games import Spec
from cardproto.text import numbered

REMOVED: Final = Refused("removed", "The host has removed you from this game.")


class SeatAssigner:
    """Keeps the seats and the attendance in step."""

    def __init__(
        self,
        spec: Spec,
        seats: Seats,
        attendance: Attendance,
        profiles: ComputerProfiles,
        addon: TableAddon,
    ) -> None:
        self._books, self._before_deal = addon.bookkeeper, addon.before_deal
        self._spec = spec
        self._seats = seats
        self._attendance = attendance
        self._profiles = profiles
        #: News for players who come back before the next deal, each with the keys of those told.
        self._greetings: dict[Announced, set[str]] = {}

    def free(self, game: AnyGame) -> int:
        """How many more people could sit, now or at the next hand."""
        if game.under_way and not self._spec.drop_in:
            return 0
        return max(0, len(self._open_seats(game)) - len(self._attendance.queue))

    def check(self, member: Member, game: AnyGame, *, watch: bool) -> None:
        """Refuses a member whom `enter` could not place."""
        if member.key in self._seats.barred:
            raise REMOVED
        seated = self._seats.seat_of(member.key) is not None
        seated = seated or self._seat_to_reclaim(member, game) is not None
        if not (watch or seated or self._attendance.has_ticket(member.key) or self.free(game)):
            why = "That game has begun" if self._open_seats(game) else "Every seat is taken"
            raise Refused("table_full", f"{why}, but you can watch.")

    # People

    def open(self, member: Member, game: AnyGame) -> Effects:
        """Seats whoever opened the table. A game resumed from a position gets its AI at once."""
        filling = list(self.fill(game)) if game.stage != "waiting" else []
        # The rules hear of no seat until all are taken.
        yield from [*filling, *self._seat(member, self._seats.host)]

    def reopen(self, game: AnyGame, news: Iterable[Announced]) -> Effects:
        """After a restart of the daemon, which no guest's token outlives."""
        self._greetings = {each: set() for each in news}
        for seat in self._seats.people():
            if self._seats[seat].guest:
                yield from self._release(seat, game)
        yield Signal.CHANGED

    def greet_with(self, news: Announced) -> None:
        self._greetings[news] = {member.key for member in self._attendance.members}

    def enter(self, member: Member, game: AnyGame, *, watch: bool) -> Effects:
        seats, attendance = self._seats, self._attendance
        unannounced = member in attendance.members or member.screen
        arrival = [] if unannounced else [Joined(member.name, None)]
        if attendance.members.get(member):
            if watch and not self._has_begun(game):
                yield from self._stand_up(member)
        elif watch:
            attendance.watch(member)
            yield from arrival
        elif (own := seats.seat_of(member.key)) is not None:
            yield from self._take_back(member, own)
        elif (former := self._seat_to_reclaim(member, game)) is not None:
            yield Announced(f"{seats[former].name} gives the seat back to {member.name}.")
            yield from self._seat(member, former)
        elif not game.under_way and self._open_seats(game):
            yield from self._admit(member, game)
        elif attendance.has_ticket(member.key):
            attendance.wait(member)
        else:
            attendance.wait(member)
            yield from arrival
            back = seats.seat_left_by(member.key) is not None
            promise = "have their seat back" if back else "take a seat"
            if not self._books.last_round:
                yield Announced(f"{member.name} will {promise} at the next hand.")
        yield Signal.CHANGED

    def leave(self, member: Member, game: AnyGame, why: str, *, keep: bool) -> Effects:
        seat = self._seats.seat_of(member.key) if self._attendance.members[member] else None
        self._attendance.part(member, dropped=why == "dropped")
        if member.screen or why == "merged":  # Somebody who is merged comes straight back.
            yield Signal.CHANGED
            return
        yield Departed(member.name if seat is None else self._seats[seat].name, seat, why)
        if seat is not None and (self._seats[seat].guest or not keep):
            yield from self._release(seat, game)

    def remove(self, seat: int, game: AnyGame) -> Effects:
        if not (holder := self._seats[seat]).key:
            # Its name stays beside its cards until the next deal.
            yield Departed(holder.name, seat, "removed")
            leaving = None if game.stage == "waiting" else replace(holder, gone=True, invited=False)
            yield from self._put(seat, leaving)
            return
        self._seats.bar(seat)
        self._attendance.send_away(
            holder.key, "The host removed you from the table.", watching_too=True
        )
        yield Departed(self._seats[seat].name, seat, "removed")
        if self._attendance.group and self._has_begun(game) and game.stage != "over":
            yield Announced(
                f"{holder.name}'s entry stands, and any chips are blinded away, "
                "unless the host cancels it under Entries."
            )
        yield from self._release(seat, game)

    def hand_over(self, seat: int, friend: Member | None, game: AnyGame) -> Effects:
        holder = self._seats[seat]
        self._attendance.send_away(
            holder.key, "Your seat was handed over while your link was silent."
        )
        if friend:
            yield Announced(f"{friend.name} takes over from {holder.name}.")
            yield from self._seat(friend, seat)
        else:
            yield from self._release(seat, game)

    def release(self, seat: int, game: AnyGame) -> Effects:
        """Somebody who is not connected gives up their seat."""
        yield Departed(self._seats[seat].name, seat, "left")
        yield from self._release(seat, game)

    def admit_queue(self, game: AnyGame) -> Effects:
        while self._attendance.queue and self._open_seats(game):
            yield from self._admit(self._attendance.queue[0], game)

    # Games and rounds

    def fill(self, game: AnyGame) -> Effects:
        for seat in self._seats.empty():
            yield from self._put(seat, self._draw(seat, game))

    def offer_to_speak(self, member: Member, tag: str) -> Effects:
        if self._attendance.speakers.get(member, "") != tag:
            self._attendance.speakers[member] = tag
            yield Signal.CHANGED

    def add_computer(self, game: AnyGame) -> Effects:
        """In mid-game it has a first stack, and is dealt in at the next hand."""
        seat = self._seats.empty()[0]
        computer = replace(self._draw(seat, game), invited=True, newcomer=game.stage != "waiting")
        yield from self._put(seat, computer)
        if game.under_way:
            yield BuyIn(seat, rebuy=False)
        if game.under_way and not self._books.last_round:
            yield Announced(f"{computer.name}, a computer, will be dealt in at the next hand.")
        else:
            yield Announced(f"{computer.name}, a computer, sits down.")

    def clear_for(self, game: AnyGame) -> Effects:
        """Another game takes the table, with the people and invited computers in their seats."""
        self._seats.resize(game.settings.seats)
        if game.settings.seed is not None:
            self._profiles.reseed(game.settings.seed)
        yield NewGame(game)

    def next_round(self, game: AnyGame, *, fill: bool, short: bool = False) -> Effects:
        """Deals the next round, or begins a game. See `GoOn` for `fill` and `short`."""
        company = {holder.key for _, holder in self._seats.held() if holder.key}
        for seat in self._seats.gone():
            yield from self._put(seat, None)
        if game.stage == "between":
            yield from self.admit_queue(game)
            yield from self._before_deal(game, self._seats)
            yield Deal(self._seats.lineup())
        else:
            yield from self.unseat_absent()
            yield from self.admit_queue(game)
            if not game.settings.fill and goes_again(game, self._seats.holders):
                short = True
            # Only a drop-in game can be played with an empty seat.
            short = short and self._spec.drop_in
            # A computer takes the place of a friend only when somebody has asked for that.
            friend_went = game.stage == "over" and len(self._seats.people()) < len(company)
            fills = fill or (game.settings.fill and not friend_went)
            has_opponent = len(self._seats.held()) > 1
            if self._seats.empty() and not (fills or (short and has_opponent)):
                yield from self._wait_for_players(game)
                return
            yield from self._begin_game(game, filling=fill or not short)
        self._greetings = {}
        if game.stage == "playing":
            self._seats.dealt_in()
            yield Signal.CHANGED

    def _wait_for_players(self, game: AnyGame) -> Effects:
        """A rematch that lacks players goes to the waiting room, where the host can choose."""
        if game.stage == "over":
            yield from self.clear_for(type(game)(game.next_settings))
            yield Announced("Not everybody is here for a rematch, so the table waits.")
        yield Signal.CHANGED

    def unseat_absent(self) -> Effects:
        """A game begins without those who are away."""
        for seat in self._seats.people():
            holder = self._seats[seat]
            if self._attendance.is_away(holder):
                self._attendance.send_away(holder.key, "The game began without you.")
                yield Departed(holder.name, seat, "left")
                yield from self._put(seat, None)

    def _begin_game(self, game: AnyGame, *, filling: bool) -> Effects:
        """The last game's computers go, unless the host invited them. New ones may fill in."""
        seats = self._seats
        last_games = seats.computers() if game.stage == "over" else []
        leaving = [seat for seat in last_games if not seats[seat].invited]
        if isinstance(game, ChipGame):
            staying = tuple(seat for seat, _ in seats.held() if seat not in leaving)
            seated = tuple(range(game.settings.seats)) if filling else staying
            game.check_start(replace(seats.lineup(), seated=seated))
        for seat in leaving:
            yield from self._put(seat, None)
        if filling:
            yield from self.fill(game)
        seats.begin_game()
        yield Start(seats.lineup())

    def _admit(self, member: Member, game: AnyGame) -> Effects:
        """Whoever left this game gets their seat as it stands, or leaving would be a free rebuy."""
        former = self._seats.seat_left_by(member.key)
        seat = self._open_seats(game)[0] if former is None else former
        yield from self._seat(member, seat, newcomer=game.stage != "waiting")
        if game.under_way and former is None:
            purse = (
                None if game.settings.has_stand_ins else self._books.left_with(self._seats[seat])
            )
            yield BuyIn(seat, rebuy=False, amount=purse)

    def _seat_to_reclaim(self, member: Member, game: AnyGame) -> int | None:
        """The seat that the member gave up, in a game whose stand-ins give it back at once."""
        return self._seats.seat_left_by(member.key) if game.STANDS_IN and game.under_way else None

    def _open_seats(self, game: AnyGame) -> list[int]:
        """Empty seats first, then those of computer players who are out, then the rest."""
        contenders = game.contenders() or ()
        computers = [seat for seat in self._seats.computers() if not self._seats[seat].gone]
        computers.sort(key=lambda seat: (seat in contenders, -seat))
        return self._seats.empty() + self._seats.gone() + computers

    def _seat(self, member: Member, seat: int, *, newcomer: bool = False) -> Effects:
        seats = self._seats
        names = {seats[other].name.casefold() for other in seats.people() if other != seat}
        beside = seats.holders[:seat] + seats.holders[seat + 1 :]
        holder = holder_for(member, numbered(member.name, names.__contains__), beside)
        holder = replace(holder, newcomer=newcomer)
        self._attendance.sit(member)
        yield from self._put(seat, holder)
        yield Joined(holder.name, seat)

    def _take_back(self, member: Member, seat: int) -> Effects:
        sitting = [each for each, seated in self._attendance.members.items() if seated]
        if any(each.key == member.key and each.identity != member.identity for each in sitting):
            yield Announced(f"{self._seats[seat].name}'s seat has moved to another device.")
        self._attendance.send_away(member.key, "You took your seat from another connection.")
        self._attendance.sit(member)
        if (was := self._seats[seat]).gone:
            yield from self._put(seat, replace(was, gone=False))
        face = member.face if member.face in FACES else was.face or face_for(member.name)
        self._seats.amend(seat, face=face, browser=member.browser, lineage=lineage_to_save(member))
        yield from self._seats.forgive(seat)
        yield Joined(self._seats[seat].name, seat, back=True)
        for news, told in self._greetings.items():
            if member.key not in told:
                told.add(member.key)
                yield news

    def _has_begun(self, game: AnyGame) -> bool:
        group = self._attendance.group
        return game.stage != "waiting" or bool(group and group.tournament.state != "entering")

    def _stand_up(self, member: Member) -> Effects:
        """Somebody in the waiting room would rather watch."""
        seat = self._seats.seat_of(member.key)
        assert seat is not None
        self._attendance.watch(member)
        yield Announced(f"{self._seats[seat].name} will just watch.")
        yield from self._put(seat, None)

    def _release(self, seat: int, game: AnyGame) -> Effects:
        """Ends a person's hold on a seat. In mid-game AI may take it. A result stays theirs."""
        leaver, stand_in = self._seats[seat], None
        if game.stage == "over" or (self._has_begun(game) and not game.settings.has_stand_ins):
            stand_in = replace(leaver, gone=True)
        elif game.under_way:
            stand_in = replace(self._draw(seat, game), stands_in_for=leaver.key)
            yield Announced(f"{stand_in.name} takes over from {leaver.name}.")
        yield from self._put(seat, stand_in)

    def _draw(self, seat: int, game: AnyGame) -> Holder:
        return self._profiles.draw(seat, self._seats.holders, game.settings.skill)

    def _put(self, seat: int, holder: Holder | None) -> Effects:
        seats, host = self._seats, self._seats.host
        yield from seats.put(seat, holder, lambda heir: not self._attendance.is_away(seats[heir]))
        if seats.host not in (host, seat) and not self._attendance.group:
            yield Announced(f"{seats[seats.host].name} is now the host.")
