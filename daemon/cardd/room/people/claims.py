"""Devices that have said who they are but cannot prove it, and wait for somebody's word.

An owner may vouch for anybody. A host may vouch for somebody who has no PIN and no key, unless
that person is in a game at another table. A name has one claimant at a time, so a yes can only go
to the device that the host was shown. A claim is its device's, and outlasts a lost connection for
some minutes, because a phone goes to sleep while it waits.

A vouched device begins a new lineage, and so is shown no card that was dealt before. The person's
older devices are told, and can undo it.

A newcomer from outside waits in the same way, and any host or owner may say yes. See `doorstep`.
"""

import logging
from collections.abc import Callable, Collection
from math import inf
from typing import Final, NamedTuple

from cardd.clocks import Alarm, Clock
from cardd.room.groups import Groups
from cardd.room.people.directory import Directory, latest_vouching, needs_an_owner
from cardd.room.people.identities import Identities
from cardd.room.tables import Tables
from cardd.room.visitor import Visitor
from cardd.store.people import Person
from cardd.table.table import Table
from cardproto.base import Refused
from cardproto.fields import quoted
from cardproto.text import tidy
from cardscene.words import listed

log = logging.getLogger("cardd.room")

#: A device that has been told no must wait so long before it asks again.
AFTER_NO_S: Final = 60
#: For so long a claim waits for its device to connect again.
ASLEEP_S: Final = 600
#: Anybody who has been passed the invitation can ask, and must not be able to swamp the host.
MOST_NEWCOMERS: Final = 12


class Claim(NamedTuple):
    claimant: Visitor
    person: Person
    #: Those who have been told of it, each with what they were asked to do.
    asked: set[tuple[Visitor, str]]
    #: When it lapses, if its device is not connected.
    ends_s: float = inf
    #: Only for a newcomer, whose `person` is no more than a name so far. It brings them in.
    admit: Callable[[Visitor], None] | None = None


class Claims:
    def __init__(
        self,
        clock: Clock,
        directory: Directory,
        identities: Identities,
        tables: Tables,
        groups: Groups,
        visitors: Collection[Visitor],
    ) -> None:
        self._seconds = clock.seconds
        self._directory, self._identities = directory, identities
        self._tables, self._groups, self._visitors = tables, groups, visitors
        self._alarm = Alarm(clock, self._review)
        #: By device.
        self._claims: dict[str, Claim] = {}
        #: By `_asker`, when it was last told no.
        self._refused_s: dict[str, float] = {}

    def make(
        self, claimant: Visitor, person: Person, admit: Callable[[Visitor], None] | None = None
    ) -> None:
        if self._seconds() < self._refused_s.get(_asker(claimant), -AFTER_NO_S) + AFTER_NO_S:
            raise Refused("not_now", "You have just been told no. Ask again in a minute.")
        device, rival = _device(claimant), self._on(person.name)
        is_repeat = rival and _device(rival.claimant) == device
        if rival and not is_repeat and self._holds_its_place(rival):
            raise Refused(
                "not_now",
                f"Another device is already asking to be {person.name}. "
                "Ask again once it has been told no.",
            )
        newcomers = [each for each in self._claims if each != device and self._claims[each].admit]
        if admit and len(newcomers) >= MOST_NEWCOMERS:
            raise Refused("not_now", "Too many are waiting to be let in. Ask again in a while.")
        if rival:
            del self._claims[_device(rival.claimant)]
        asked = rival.asked if rival and is_repeat else set()
        self._claims[device] = Claim(claimant, person, asked, admit=admit)
        if not is_repeat:
            log.info("%s", self.describe(self._claims[device]))
        self._review()

    def _holds_its_place(self, claim: Claim) -> bool:
        """A TV that can come in on its own word does not keep a new phone from asking."""
        claimant = claim.claimant
        can_come_in = claimant.left_by is claim.person and self.needs_no_word(claim.person)
        return claimant.here and not (claimant.silent or can_come_in)

    def withdraw(self, claimant: Visitor) -> None:
        if self._claims.pop(_device(claimant), None):
            self._alarm.within(0)

    def arrive(self, visitor: Visitor) -> None:
        if claim := self._claims.get(_device(visitor)):
            self._claims[_device(visitor)] = claim._replace(claimant=visitor, ends_s=inf)
        self.look_again()

    def depart(self, visitor: Visitor) -> None:
        claim = self._claims.get(_device(visitor))
        if claim and claim.claimant is visitor:
            asleep_s = ASLEEP_S if visitor.identity else 0
            self._claims[_device(visitor)] = claim._replace(ends_s=self._seconds() + asleep_s)
        self.look_again()

    def needs_no_word(self, person: Person) -> bool:
        """Whether a device that they left as the TV has no better way back than its own word."""
        awake = [each for each in self._identities.connections_of(person) if not each.silent]
        return not (person.pin or awake)

    def look_again(self) -> None:
        """Somebody has come, gone or changed, so others may now be the ones to ask."""
        if self._claims:
            self._alarm.within(0)

    def stop(self) -> None:
        self._claims.clear()
        self._alarm.cancel()

    def waiting(self) -> dict[str, str]:
        """By the name that it asks for, a sentence on each device."""
        return {claim.person.name: self.describe(claim) for claim in self._claims.values()}

    def for_judge(self, judge: Visitor) -> list[Claim]:
        return [claim for claim in self._claims.values() if judge in self._judges(claim)]

    def progress(self, claimant: Visitor) -> str:
        """What a claimant is waiting for, or what else to do. It is empty for anybody else."""
        claim = self._claims.get(_device(claimant))
        if claim is None:
            return ""
        if claim.admit:
            return self.newcomers_prospect(claimant, claim.person.name)
        return self.prospect(claimant, claim.person)

    def claimed_name(self, claimant: Visitor) -> str:
        """The name of the person that it has asked to be, if it has."""
        claim = self._claims.get(_device(claimant))
        return claim.person.name if claim and not claim.admit else ""

    def newcomers_prospect(self, claimant: Visitor, name: str) -> str:
        claim = Claim(claimant, Person("", name), set())
        if judges := sorted({judge.name for judge in self._judges(claim)}):
            return f"Waiting for {listed(judges)} to let you in."
        return (
            "Nobody who could let you in is here yet. Wait for a host, "
            f"or whoever runs the room can type: cardd give-back {quoted(name)}"
        )

    def prospect(self, claimant: Visitor, person: Person) -> str:
        """The same, for a claim that may not have been made yet."""
        claim = Claim(claimant, person, set())
        name = claim.person.name
        if judges := sorted({judge.name for judge in self._judges(claim)}):
            return f"Waiting for {listed(judges)} to say that you are {name}."
        if self.needs_no_word(person):
            if claimant.left_by is person:
                return f"No other device of yours is awake now. Pick {name} again to come in."
            if any(each.left_by is person for each in self._visitors):
                return (
                    "Go to the cardd window on the computer that you left as the TV. Choose "
                    f"People, Play here again, {name}, and leave the box empty. It then asks you "
                    "to let this device in. After that, choose Be the TV again."
                )
        proof = "your PIN, or a code" if claim.person.pin else "a code"
        ways = (
            f"type {proof} from another device of yours. "
            f"Or whoever runs the room can type: cardd give-back {quoted(name)}"
        )
        if self._lacks_a_table(claim):
            return (
                "Ask a friend to open a table. That makes them a host, who can say that you are "
                f"{name}. You can also {ways}"
            )
        if not needs_an_owner(claim.person):
            return f"Nobody who could say that you are {name} is here yet. Wait for one, or {ways}"
        who = f"Only an owner of the room can say that you are {name}"
        if any(each.owner for each in self._directory):
            return f"{who}, and none is here. Wait for one, or {ways}"
        return f"{who}, and it has none yet. So {ways}"

    def answer(self, judge: Visitor | None, name: str, *, allow: bool) -> str:
        """With no `judge`, it is the word of whoever gave a command at the room's machine.

        Returns what to tell whoever answered.
        """
        if (claim := self._on(name)) is None:
            raise Refused("illegal", f"Nobody is asking to be {quoted(name)}.")
        claimant, person = claim.claimant, claim.person
        if judge and judge not in self._judges(claim):
            if needs_an_owner(person):
                raise Refused("not_owner", f"Only an owner can say who {person.name} is.")
            raise Refused("not_host", self._who_can_answer(claim))
        by = judge.name if judge else "The room's owner"
        if not allow:
            self._turn_down(claim, by)
            done = f"The device that asked to be {person.name} was told no."
        elif claim.admit:
            claim.admit(claimant)
            self._announce(f"{by} let {person.name} in.", self._tables_asked(person))
            done = f"The room knows {person.name} from now on."
            if claimant.screen or not claimant.identity:
                done = "They can come in now."
        else:
            self.vouch(claimant, person, by)
            done = f"That device is {person.name}'s from now on."
        self.withdraw(claimant)
        self._review()
        return done

    def _who_can_answer(self, claim: Claim) -> str:
        name = claim.person.name
        if self._tables_of(claim.person):
            return f"Only the host of {name}'s table, or an owner, can do that."
        who = f"Only a table's host, or an owner, can answer {name}."
        return who if self._judges(claim) else f"{who} Open a table, and as its host you can."

    def _turn_down(self, claim: Claim, by: str) -> None:
        claimant, now_s = claim.claimant, self._seconds()
        recent = {who: s for who, s in self._refused_s.items() if now_s < s + AFTER_NO_S}
        self._refused_s = recent | {_asker(claimant): now_s}
        if not claim.admit:
            claimant.tell(f"{by} did not agree that you are {claim.person.name}.")
        elif claimant.here:
            claimant.send_off(f"{by} did not let you in.")

    def undo(self, visitor: Visitor) -> None:
        """Puts out the latest device to be vouched for since this one, and any that it let in."""
        person = visitor.person
        latest = latest_vouching(person, visitor.own_lineage()) if person else None
        if not (person and latest):
            raise Refused("illegal", "No newer device has been let in as you on somebody's word.")
        self._directory.end_lineage(person, latest)
        for other in self._identities.connections_of(person):
            if other.lineage == latest.id:
                other.tell(f"{person.name} says that this device is not theirs.")
        self._identities.refresh()
        news = f"{person.name} put out the device that {latest.vouched_by} had let in as them."
        self._announce(news, self._tables_of(person))

    def vouch(self, claimant: Visitor, person: Person, by: str) -> None:
        tables = self._tables_of(person) or self._tables_asked(person)
        self._identities.move_device(claimant, person, self._directory.begin_lineage(person, by))
        self._announce(f"{by} let a new device in as {person.name}.", tables)
        for visitor in self._identities.connections_of(person):
            self._identities.tell_of_vouching(visitor)
        if claimant.browser:
            claimant.tell(
                "To come in by yourself next time, choose a PIN in the menu, under People."
            )

    def _announce(self, news: str, tables: list[Table]) -> None:
        for table in tables:
            table.tell(news)

    def _on(self, name: str) -> Claim | None:
        name = tidy(name).casefold()
        return next((e for e in self._claims.values() if e.person.name.casefold() == name), None)

    def _tables_of(self, person: Person) -> list[Table]:
        """Those at which they have a seat in a game under way, with the rest of each group."""
        own = [
            each for each in self._tables if each.has_seat_for(person.id) and each.game.under_way
        ]
        return [table for each in own for table in self._groups.tables_with(each)]

    def _tables_asked(self, person: Person) -> list[Table]:
        return self._tables_of(person) or [
            each for each in self._tables if each.presence().anyone_here
        ]

    def _judges(self, claim: Claim) -> list[Visitor]:
        """Those who are here, and whose word would do."""
        tables = [] if needs_an_owner(claim.person) else self._tables_asked(claim.person)
        return [
            each
            for each in self._visitors
            if not each.silent
            and _device(each) != _device(claim.claimant)
            and (each.is_owner or (each.table in tables and each.is_host))
        ]

    def _review(self) -> None:
        """Tells each judge who has not heard, and gives each table the names for its host."""
        self._alarm.cancel()
        names: dict[Table, list[str]] = {}
        for device, claim in list(self._claims.items()):
            claimant, person = claim.claimant, claim.person
            # The person may have been merged or forgotten, or a newcomer's name taken.
            holder = self._directory.named(person.name)
            if holder is not (None if claim.admit else person) or claim.ends_s <= self._seconds():
                del self._claims[device]
                if claim.admit and holder:
                    claimant.tell(f"Somebody else is now called {holder.name}. Please ask again.")
                continue
            self._alarm.by(claim.ends_s)
            for judge in self._judges(claim):
                if judge.table and judge.is_host:
                    names.setdefault(judge.table, []).append(person.name)
                where = "in the menu, under People" if judge.table else "under People, in the lobby"
                self._ask(judge, claim, f"Answer {where}.")
            if self._lacks_a_table(claim):
                for friend in self._visitors:
                    is_inside = friend.is_listed and _device(friend) not in self._claims
                    if (friend.person or is_inside) and not (
                        friend.table or friend.screen or friend.bot
                    ):
                        self._ask(friend, claim, "Open a table, and as its host you can answer.")
        for table in self._tables:
            table.show_claims(tuple(dict.fromkeys(names.get(table, ()))))

    def _lacks_a_table(self, claim: Claim) -> bool:
        """Whether nobody can answer, but any friend could by opening a table."""
        person = claim.person
        return not (needs_an_owner(person) or self._tables_asked(person) or self._judges(claim))

    def _ask(self, visitor: Visitor, claim: Claim, what: str) -> None:
        if (visitor, what) not in claim.asked and visitor is not claim.claimant:
            claim.asked.add((visitor, what))
            visitor.tell(f"{self.describe(claim)} {what}")

    def describe(self, claim: Claim) -> str:
        """Who asks for what, for whoever must say yes or no."""
        claimant, name = claim.claimant, claim.person.name
        if not claim.admit:
            asks = f"{self._describe_device(claimant)} asks to be {name}."
            own = self._identities.connections_of(claim.person)
            if any(each.is_seated and not each.silent for each in own):
                return f"{asks} {name} is already playing on another device."
            return asks
        if claimant.screen:
            return f"A TV at {claimant.address} asks to show the table."
        return f"Somebody new from outside, at {claimant.address}, asks to come in as {name}."

    def _describe_device(self, claimant: Visitor) -> str:
        kind = "browser" if claimant.browser else "device"
        if claimant.left_by:
            return "The screen that was left as the TV"
        if claimant.person:
            return f"{claimant.name}'s {kind} at {claimant.address}"
        beside = {e.name for e in self._visitors if e.person and e.address == claimant.address}
        shared = f" ({min(beside)}'s address too)" if len(beside) == 1 else ""
        return f"A new {kind} at {claimant.address}{shared}"


def _device(visitor: Visitor) -> str:
    return visitor.identity or visitor.key


def _asker(visitor: Visitor) -> str:
    """Identities are free, so whoever is outside is known by address."""
    return visitor.address if visitor.waits_outside else _device(visitor)
