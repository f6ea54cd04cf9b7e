"""Comings and goings: how a visitor gets a seat, and what becomes of it afterwards."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardd.tables.journal import BuyIn, Reseat
from cardd.tables.seating import Holder, numbered
from cardproto.base import Refused
from cardproto.events import Announced, Departed, Joined
from cardproto.notices import Left

if TYPE_CHECKING:
    from cardd.tables.table import Table
    from cardd.tables.visitor import Visitor


class Door:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._seating = table.seating
        #: News from while the table was empty, told to each who comes back before the next deal.
        self.greeting: Announced | None = None

    @property
    def free(self) -> int:
        """How many more people could sit, now or at the next hand."""
        if self._table.under_way and not self._table.spec.drop_in:
            return 0
        return max(0, len(self._open_seats()) - len(self._seating.queue))

    def check(self, visitor: Visitor, *, watch: bool) -> None:
        """Refuses a visitor whom `enter` could not place."""
        if visitor.key in self._table.sheet.barred:
            raise Refused("removed", "The host has removed you from this game.")
        expected = self._seating.keeps(visitor.key) or visitor in self._seating.queue
        if not (watch or expected or self.free):
            why = "Every seat is taken" if not self._open_seats() else "That game has begun"
            raise Refused("table_full", f"{why}, but you can watch.")

    def open(self, visitor: Visitor) -> None:
        """Seats whoever opened the table. A game resumed from a position gets its AI at once."""
        table = self._table
        if table.game.stage != "waiting":
            table.sheet.game_number = 1
            table.computers.fill()
        visitor.arrive(table)
        self.seat(visitor, table.sheet.host)
        table.show()

    def enter(self, visitor: Visitor, *, watch: bool) -> None:
        table, seating = self._table, self._seating
        if newcomer := visitor.table is not table:
            visitor.arrive(table)
        own = seating.seat_of(visitor.key)
        if visitor.seat is not None:
            table.note()
        elif watch:
            seating.queue[:] = (other for other in seating.queue if other is not visitor)
            table.note(*([Joined(visitor.name, None)] if newcomer else []))
        elif own is not None:
            self._take_back(visitor, own)
        elif not table.under_way and self._open_seats():
            self._admit(visitor)
        else:
            seating.queue[:] = [*(v for v in seating.queue if v.key != visitor.key), visitor]
            table.note(*([Joined(visitor.name, None)] if newcomer else []))
            back = seating.seat_left_by(visitor.key) is not None
            promise = "have their seat back" if back else "be dealt in"
            table.note(Announced(f"{visitor.name} will {promise} at the next hand."))
        table.show()

    def leave(self, visitor: Visitor, why: str, *, keep: bool) -> None:
        table, seat = self._table, visitor.seat
        table.note(Departed(self._seating.name_of(visitor), seat, why))
        self._part(visitor)
        if seat is not None and (self._seating[seat].guest or not keep):
            self.release(seat)
        table.show()

    def send_away(self, visitor: Visitor, message: str) -> None:
        self._part(visitor)
        visitor.send(Left(self._table.id, message))

    def seat(self, visitor: Visitor, seat: int) -> None:
        """Puts a visitor who is at the table into a seat, as it stands."""
        table = self._table
        names = {h.name.casefold() for s, h in self._seating.holders() if h.key and s != seat}
        holder = Holder(
            numbered(visitor.name, names.__contains__),
            "bot" if visitor.bot else "person",
            visitor.key,
            guest=visitor.identity is None,
        )
        self._seating.queue[:] = (v for v in self._seating.queue if v.key != visitor.key)
        self._change(seat, holder)
        table.computers.yield_name(holder.name)
        visitor.sit(seat)
        table.note(Joined(holder.name, seat))

    def release(self, seat: int) -> None:
        """Ends a person's hold on a seat. Once there are cards in front of it, AI takes it."""
        table = self._table
        name, stand_in = self._seating[seat].name, None
        if table.game.stage != "waiting":
            stand_in = table.computers.draw(seat)
            if table.under_way:
                stand_in.stands_in_for = self._seating[seat].key
                table.note(Announced(f"{stand_in.name} takes over from {name}."))
            else:
                stand_in.name = name  # The result on show is still theirs.
        self._change(seat, stand_in)

    def clear(self, seat: int) -> None:
        """Empties a seat between games."""
        self._change(seat, None)

    def admit_queue(self) -> None:
        """Seats the latecomers."""
        while self._seating.queue and self._open_seats():
            self._admit(self._seating.queue[0])

    def _admit(self, visitor: Visitor) -> None:
        """Whoever left this game gets their seat as it stands, or leaving would be a free rebuy."""
        table, former = self._table, self._seating.seat_left_by(visitor.key)
        seat = self._open_seats()[0] if former is None else former
        self.seat(visitor, seat)
        self._seating[seat].newcomer = table.game.stage != "waiting"
        if table.under_way and former is None:
            self._seating[seat].tally = {}
            table.feed(BuyIn(seat, rebuy=False))

    def _open_seats(self) -> list[int]:
        """Empty seats first, then those of computer players who are out, then the rest."""
        contenders = self._table.game.contenders() or ()
        computers = sorted(self._seating.computers(), key=lambda seat: (seat in contenders, -seat))
        return self._seating.empty() + computers

    def _take_back(self, visitor: Visitor, seat: int) -> None:
        if earlier := self._seating.visitor_in(seat):
            self.send_away(earlier, "You took your seat from another connection.")
        visitor.sit(seat)
        self._table.turns.forgive(seat)
        self._table.note(Joined(self._seating[seat].name, seat))
        if self.greeting:
            self._table.tell(self.greeting)

    def _part(self, visitor: Visitor) -> None:
        self._seating.visitors.remove(visitor)
        if visitor in self._seating.queue:
            self._seating.queue.remove(visitor)
        visitor.stand()

    def _change(self, seat: int, holder: Holder | None) -> None:
        table, sheet = self._table, self._table.sheet
        if holder and (before := sheet.seats[seat]):
            holder.tally = before.tally
        sheet.seats[seat] = holder
        if sheet.paused_by == seat and not (holder and holder.key):
            sheet.paused_by = self._seating.host
        self._seating.ready.discard(seat)
        table.computers.unseat(seat)
        table.turns.restart(seat)
        table.note()
        if sheet.host not in self._seating.people() and (heir := self._seating.host) is not None:
            sheet.host = heir
            if heir != seat:
                table.note(Announced(f"{self._seating[heir].name} is now the host."))
        if table.under_way:
            table.feed(Reseat(self._seating.lineup()))
