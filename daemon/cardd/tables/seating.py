"""Who is at a table: who holds each seat, who is connected, and who watches."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardd.games.game import Lineup
from cardd.tables.sheet import Holder, Sheet
from cardproto.notices import Player

if TYPE_CHECKING:
    from cardd.tables.visitor import Visitor


class Seating:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        #: Everyone connected, in order of arrival. Each knows its own seat.
        self.visitors: list[Visitor] = []
        #: The watchers who will take a seat at the next hand.
        self.queue: list[Visitor] = []
        self.ready: set[int] = set()
        #: The people who are not connected or whose link is silent, and since when in play.
        self.away: dict[int, float] = {}
        #: Whether anybody is there to see.
        self.attended = False

    def __getitem__(self, seat: int) -> Holder:
        holder = self._sheet.seats[seat]
        assert holder is not None
        return holder

    def holders(self) -> list[tuple[int, Holder]]:
        return [(seat, holder) for seat, holder in enumerate(self._sheet.seats) if holder]

    def people(self) -> list[int]:
        """The seats of people and of their bots."""
        return [seat for seat, holder in enumerate(self._sheet.seats) if holder and holder.key]

    def computers(self) -> list[int]:
        return [seat for seat, holder in self.holders() if not holder.key]

    def empty(self) -> list[int]:
        return [seat for seat, holder in enumerate(self._sheet.seats) if not holder]

    def seat_of(self, key: str) -> int | None:
        return next((seat for seat, holder in self.holders() if holder.key == key), None)

    def keeps(self, key: str) -> bool:
        return any(holder and holder.key == key for holder in self._sheet.seats)

    def visitor_in(self, seat: int) -> Visitor | None:
        return next((visitor for visitor in self.visitors if visitor.seat == seat), None)

    def watchers(self) -> list[Visitor]:
        return [visitor for visitor in self.visitors if visitor.seat is None]

    def name_of(self, visitor: Visitor) -> str:
        return visitor.name if visitor.seat is None else self[visitor.seat].name

    @property
    def host(self) -> int | None:
        """While the host is away, the next person stands in."""
        people = sorted(
            self.people(), key=lambda seat: (seat in self.away, seat != self._sheet.host)
        )
        return people[0] if people else None

    def take_roll(self, now_ms: float) -> None:
        heard = {visitor.seat for visitor in self.visitors if not visitor.pulse.silent}
        self.attended = bool(heard)
        self.away = {s: self.away.get(s, now_ms) for s in self.people() if s not in heard}
        self.ready.difference_update(self.away)

    def lineup(self) -> Lineup:
        holders = self.holders()
        return Lineup(
            seated=tuple(seat for seat, _ in holders),
            computers=tuple(self.computers()),
            sitting_out=tuple(seat for seat, holder in holders if holder.sitting_out),
            opener=self._sheet.host,
        )

    def players(self, *, playing: bool, show_skill: bool) -> tuple[Player | None, ...]:
        def player(seat: int, holder: Holder) -> Player:
            if holder.key:
                ready, away = seat in self.ready, seat in self.away
                return Player(holder.name, holder.kind, ready, away, holder.sitting_out)
            skill = holder.skill if show_skill or not holder.secret else None
            return Player(
                holder.name, "ai", not playing, voice=holder.voice, skill=skill, style=holder.style
            )

        return tuple(player(s, h) if h else None for s, h in enumerate(self._sheet.seats))
