"""Where everybody in a running tournament is to be, by its director's word. It changes nothing."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from cardd.poker.night.director import Director
from cardd.poker.night.night_record import Who
from cardd.poker.night.seating import FIRST
from cardd.table.attendance import Presence
from cardd.table.saved import Holder
from cardd.table.services import Member


class TablePlan(NamedTuple):
    """Of one table."""

    holders: list[Holder | None]
    members: dict[Member, bool]
    stacks: dict[int, int]


def draw_up(
    director: Director,
    presences: Mapping[int, Presence],
    cleared: Collection[int],
    others: Iterable[Holder],
    arrivals: Collection[Member],
) -> dict[int, TablePlan]:
    """By table. Whoever is out stays in their seat, to see the end, until it has been `cleared`.

    `others` and `arrivals` are holders and members who have no seat yet.
    """
    entrants, size = director.players.entrants, director.settings.seats
    held = [holder for presence in presences.values() for holder in presence.holders if holder]
    known = {_mark(holder): holder for holder in (*held, *others)}
    seated: dict[str, int] = {}
    plans: dict[int, TablePlan] = {}
    for number, table in director.seating.tables.items():
        now = presences[number].holders if number in presences else (None,) * size
        plan = plans[number] = TablePlan([None] * size, {}, dict.fromkeys(range(size), 0))
        for seat, player in table.players.items():
            who = entrants[player].who
            holder = known.get(_mark(who)) or _from_record(who)
            if holder is not now[seat]:
                holder = replace(holder, name=who.name, newcomer=True)
            plan.holders[seat], plan.stacks[seat] = holder, entrants[player].chips
            seated[_mark(who)] = number
    for number in plans.keys() & presences.keys() - set(cleared):
        for seat, last in enumerate(presences[number].holders):
            if last and not plans[number].holders[seat] and _mark(last) not in seated:
                plans[number].holders[seat], seated[_mark(last)] = last, number
    for number, presence in presences.items():
        for member, place in presence.places.items():
            if member not in arrivals:
                sits = place is not None and member.key in seated
                goal = seated[member.key] if sits else number if number in plans else FIRST
                plans[goal].members[member] = sits
    for member in arrivals:
        plans[seated.get(member.key, FIRST)].members[member] = member.key in seated
    return plans


def gather(director: Director, plans: Mapping[int, TablePlan]) -> tuple[TablePlan, int]:
    """Once it is over: everybody at the first table, and the winner's seat there."""
    entrants = director.players.entrants
    winner = max(director.players.alive(), key=lambda number: entrants[number].chips)
    table, seat = director.seating.where(winner) or (FIRST, 0)
    home, holder = plans[FIRST], plans[table].holders[seat]
    if holder and table != FIRST:
        holder = replace(holder, newcomer=True)
        seat = min(home.stacks, key=home.stacks.__getitem__)
        home.holders[seat], home.stacks[seat] = holder, entrants[winner].chips
    keys = {each.key for each in home.holders if each}
    members = {
        m: sits and m.key in keys for plan in plans.values() for m, sits in plan.members.items()
    }
    return home._replace(members=members), seat


def _mark(who: Holder | Who) -> str:
    return who.key or f"computer {who.name}"


def _from_record(who: Who) -> Holder:
    """For somebody whose table has lost track of them."""
    if who.kind == "computer":
        return Holder(who.name, "ai", skill="fair", face=who.face)
    return Holder(who.name, who.kind, who.key, who.guest, face=who.face, gone=True)
