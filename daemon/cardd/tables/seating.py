"""Who is at a table: the saved sheet of who holds each seat, and who is connected or watching."""

from __future__ import annotations

from collections.abc import Callable
from itertools import chain, count
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from cardd.games.game import Lineup
from cardproto.notices import Player
from cardproto.requests import Opponent, Style, Voice
from cardproto.text import NAME_LENGTH

if TYPE_CHECKING:
    from cardd.tables.visitor import Visitor


class Holder(Struct, omit_defaults=True):
    """Whoever holds a seat."""

    name: str
    kind: Literal["person", "bot", "ai"]
    #: A fingerprint or a guest's token. None for AI.
    key: str | None = None
    guest: bool = False
    voice: Voice | None = None
    skill: str = ""
    #: Whether the skill was drawn at random, and so is not to be shown.
    secret: bool = False
    style: Style = "normal"
    sitting_out: bool = False
    #: Turns in a row that ran out of time.
    strikes: int = 0
    #: Whether this game may enter the high scores.
    ranked: bool = False
    tally: dict[str, int] = {}
    #: For a computer that took over in this game, the key of the person who left.
    stands_in_for: str | None = None
    #: Has had no deal yet, so any cards in front of the seat are somebody else's.
    newcomer: bool = False


class Sheet(Struct, omit_defaults=True):
    """What is saved of a table, apart from its game."""

    game: str
    seats: list[Holder | None]
    host: int
    #: Where it was opened from.
    address: str
    #: A hash.
    password: str | None = None
    #: By seat, the opener's wishes for computer players.
    wishes: dict[int, Opponent] = {}
    #: Whether it was ever given a seed or a position.
    staged: bool = False
    paused_by: int | None = None
    #: The keys of those whom the host has removed from this game.
    barred: tuple[str, ...] = ()
    game_number: int = 0
    first_round: int = 1
    round: int = 0
    seq: int = 0
    clock_ms: int = 0
    #: When somebody was last at the table, in Unix seconds.
    attended: int = 0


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
        #: As at the last roll: whether anybody is there to see, and anybody who means to play.
        self.watched = self.attended = False
        #: Whether two or more people hold seats.
        self.company = False
        #: The seats that are shown no more than a watcher is.
        self.newcomers: set[int] = set()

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

    def seat_left_by(self, key: str) -> int | None:
        """The seat that somebody gave up in this game, while a computer still plays it."""
        return next((seat for seat, holder in self.holders() if holder.stands_in_for == key), None)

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
        people = self.people()
        heard = {visitor.seat for visitor in self.visitors if not visitor.pulse.silent}
        self.watched = bool(heard)
        self.away = {s: self.away.get(s, now_ms) for s in people if s not in heard}
        self.attended = len(self.away) < len(people) or (self.watched and bool(self.queue))
        self.company = len(people) > 1
        self.newcomers = {seat for seat in people if self[seat].newcomer}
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


def numbered(name: str, taken: Callable[[str], bool]) -> str:
    """The name itself, or else "Ada 2". `taken` is asked about names in folded case."""
    others = (f"{name[: NAME_LENGTH - 1 - len(str(n))].rstrip()} {n}" for n in count(2))
    return next(each for each in chain([name], others) if not taken(each.casefold()))
