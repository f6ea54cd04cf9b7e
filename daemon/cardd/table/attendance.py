"""Who is connected to a table, and who is where.

`Seats` knows who holds each seat, whether or not they are connected. `Attendance` knows the
connections: who sits, who watches and who waits for a seat. A `Presence` joins the two at one
moment. It never changes, and it is all that most parts of the table know about the people.
"""

from collections.abc import Collection
from typing import NamedTuple

from cardd.table.saved import Holder, Holders
from cardd.table.services import Member
from cardproto.base import Refused
from cardproto.night import Entry, Tournament
from cardproto.notices import Halt, Ledger


class GroupState(NamedTuple):
    """What a table that belongs to a group, such as a tournament, knows of the whole."""

    tournament: Tournament
    halt: Halt | None
    #: The key of whoever acts as its host.
    host: str | None
    #: How many people are still in it.
    company: int
    #: By key, for the members of this table.
    entries: dict[str, Entry]
    #: The final ledger, once it is over.
    ledger: Ledger | None
    #: The names of the absent players whose seats somebody has come to claim.
    claims: tuple[str, ...] = ()


class Presence(NamedTuple):
    """Who is where, at one moment. This is all that most parts know of the people."""

    holders: Holders
    #: Everyone connected, in order of arrival, and their seats. A watcher has none.
    places: dict[Member, int | None]
    #: The holders who are people or their bots, and have not gone.
    people: dict[int, Holder]
    #: Those of them who are not connected or whose link is silent, and since when in play.
    away: dict[int, float]
    #: While the host is away, the next person stands in.
    host: int | None
    #: The watchers who will take a seat at the next hand.
    queue: tuple[Member, ...]
    #: Whether anybody at all is connected and answering.
    watched: bool
    #: Whether a player, or somebody who waits for a seat, is connected and answering.
    attended: bool
    group: GroupState | None = None

    @property
    def company(self) -> int:
        """How many people play this game, at this table or another."""
        return max(len(self.people), self.group.company if self.group else 0)

    def own_seat(self, member: Member) -> int:
        if (seat := self.places[member]) is None:
            raise Refused("not_seated", "You are watching, and only a seated player can do that.")
        return seat

    def name_of(self, member: Member) -> str:
        seat = self.places[member]
        return member.name if seat is None else self.people[seat].name

    def claimed_by(self, member: Member) -> Holder | None:
        """The absent player whom a browser with a new identity may be."""
        if not member.browser:
            return None
        for seat in self.away:
            holder = self.people[seat]
            if holder.name.casefold() == member.own_name.casefold() and holder.key != member.key:
                return holder
        return None

    def claims(self) -> tuple[str, ...]:
        if self.group:
            return self.group.claims
        found = map(self.claimed_by, self.watchers())
        return tuple(dict.fromkeys(holder.name for holder in found if holder))

    def watchers(self) -> list[Member]:
        """Those who could be given a seat: not a shared screen, nor somebody who holds one."""
        seated = {holder.key for holder in self.people.values()}
        unseated = (each for each, seat in self.places.items() if seat is None)
        return [each for each in unseated if not each.screen and each.key not in seated]

    @property
    def has_visitors(self) -> bool:
        return any(not member.screen for member in self.places)


def acting_host(people: Collection[int], away: Collection[int], host: int) -> int | None:
    """The host's own seat or, while the host is away, that of the first person who is here."""
    return min(people, key=lambda seat: (seat in away, seat != host), default=None)


class Attendance:
    def __init__(self) -> None:
        #: Each member, and whether it sits in the seat that its key holds.
        self.members: dict[Member, bool] = {}
        self.queue: list[Member] = []
        self.group: GroupState | None = None
        self._away_ms: dict[str | None, float] = {}

    def watch(self, member: Member) -> None:
        self.members[member] = False
        self.queue = [other for other in self.queue if other is not member]

    def wait(self, member: Member) -> None:
        self.members[member] = False
        self.queue = [*(other for other in self.queue if other.key != member.key), member]

    def sit(self, member: Member) -> None:
        self.members[member] = True
        self.queue = [other for other in self.queue if other.key != member.key]

    def part(self, member: Member) -> None:
        self.watch(member)
        del self.members[member]

    def replace_all(self, members: dict[Member, bool]) -> None:
        self.members, self.queue = dict(members), []

    def send_away(self, key: str | None, message: str) -> None:
        """Sends away the member who sits under that key, if there is one."""
        for member in [each for each, sits in self.members.items() if sits and each.key == key]:
            self.part(member)
            member.sent_away(message)

    def is_away(self, holder: Holder) -> bool:
        return holder.key in self._away_ms

    def presence(self, holders: Holders, host: int, now_ms: float) -> Presence:
        people = {seat: h for seat, h in enumerate(holders) if h and h.key and not h.gone}
        seats = {holder.key: seat for seat, holder in people.items()}
        places = {
            each: seats.get(each.key) if sits else None for each, sits in self.members.items()
        }
        heard = {seat for member, seat in places.items() if not member.silent}
        away = {n: self._away_ms.get(key, now_ms) for key, n in seats.items() if n not in heard}
        self._away_ms = {people[seat].key: since_ms for seat, since_ms in away.items()}
        attended = len(away) < len(people) or bool(heard and self.queue)
        acting = seats.get(self.group.host) if self.group else acting_host(people, away, host)
        queue = tuple(self.queue)
        return Presence(
            holders, places, people, away, acting, queue, bool(heard), attended, self.group
        )
