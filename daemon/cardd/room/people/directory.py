"""The room's people, found by name or by device.

All of them are kept in memory, and each change is also given to the store, which commits it with
everything else of that reactor turn. The directory knows nothing of connections or tables, so a
command can use it while the daemon is stopped.
"""

import secrets
from collections.abc import Iterator
from typing import Final

from cardd.store.database import Store
from cardd.store.people import Device, Lineage, Person
from cardproto.base import Refused
from cardproto.fields import quoted
from cardproto.keys import short
from cardproto.text import NAME_LENGTH, tidy, unaccented

#: Anybody who can reach the room can come as somebody new, and all of them are kept in memory.
MOST_PEOPLE: Final = 5000


class Directory:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._by_name: dict[str, Person] = {}
        self._by_device: dict[str, Person] = {}
        #: Every id that anybody has ever had.
        self._used_ids: set[str] = set()
        for person in store.people.all():
            self._index(person)

    def __iter__(self) -> Iterator[Person]:
        """In the order of their names."""
        return iter([self._by_name[name] for name in sorted(self._by_name)])

    def named(self, name: str) -> Person | None:
        return self._by_name.get(tidy(name).casefold())

    def namesake(self, name: str, person: Person | None = None) -> Person | None:
        """Somebody other than that person whose name is that one, but for its case or accents."""
        if exact := self.named(name):
            return None if exact is person else exact
        wanted = unaccented(tidy(name))
        alike = (each for each in self._by_name.values() if unaccented(each.name) == wanted)
        return next((each for each in alike if each is not person), None)

    def find(self, name: str) -> Person:
        if person := self.named(name):
            return person
        raise Refused("unknown_person", f"The room knows nobody called {quoted(name)}.")

    def with_device(self, identity: str | None) -> Person | None:
        return self._by_device.get(identity or "")

    def has_humans(self) -> bool:
        return any(not person.bot for person in self._by_name.values())

    def unused_id(self, identity: str) -> str:
        """The id that a device would have as a new person. It is the same until that is used."""
        id = identity
        while id in self._used_ids:
            id += "+"
        return id

    def free_name(self, name: str, person: Person | None = None) -> str:
        """The name tidied, unless it is blank or belongs to somebody other than that person."""
        if not (name := tidy(name)):
            raise Refused("bad_name", '"name" must hold something printable.')
        if len(name) > NAME_LENGTH:
            raise Refused("bad_name", f'"name" can have up to {NAME_LENGTH} characters.')
        if other := self.namesake(name, person):
            advice = (
                ""
                if person
                else " If that is you, pick the name from the list. If not, add an initial."
            )
            raise Refused("name_taken", f"Somebody is already called {other.name}.{advice}")
        return name

    def check_room_for_one_more(self) -> None:
        if len(self._by_name) >= MOST_PEOPLE:
            raise Refused(
                "too_many_people",
                f"The room knows {MOST_PEOPLE:,} people, which is the most. Pick your name if you "
                "have been here before, or ask an owner to remove somebody.",
            )

    def check_not_banned(self, person: Person) -> None:
        """A ban is on a device, and must not be dodged by proving oneself on another."""
        bans = self._store.bans()
        if any(short(identity) in bans for identity in person.devices):
            raise Refused("person_banned", f"{person.name} is banned from this room.")

    # Changes

    def save(self, person: Person) -> None:
        """For a new person, or after a change to anything but their name and their devices."""
        self._index(person)
        self._store.people.put(person)

    def add_device(self, person: Person, identity: str, device: Device) -> None:
        """If the device was somebody else's, they keep their past and lose only the device."""
        if (former := self.with_device(identity)) and former is not person:
            del former.devices[identity]
            self.save(former)
        device.told_rank = person.vouchings
        person.devices[identity] = device
        self.save(person)

    def begin_lineage(self, person: Person, vouched_by: str) -> Lineage:
        person.vouchings += 1
        return Lineage(secrets.token_hex(16), person.vouchings, vouched_by)

    def end_lineage(self, person: Person, lineage: Lineage) -> None:
        """Its devices become strangers, and a PIN that one of them set no longer works."""
        for identity, device in list(person.devices.items()):
            if device.lineage == lineage:
                del person.devices[identity], self._by_device[identity]
        person.keep_pins([pin for pin in person.pins if pin.lineage != lineage])
        self.save(person)

    def rename(self, person: Person, name: str) -> None:
        name = self.free_name(name, person)
        del self._by_name[person.name.casefold()]
        person.name = name
        self.save(person)

    def merge(self, person: Person, into: Person) -> None:
        """Each device keeps its lineage, so a merge shows nobody a card of tonight's."""
        del self._by_name[person.name.casefold()]
        into.devices |= person.devices
        into.absorbed += [person.id, *person.absorbed]
        into.vouchings = max(into.vouchings, person.vouchings)
        into.owner = into.owner or person.owner
        into.face = into.face or person.face
        if person.pin and not into.pin:
            into.keep_pins(person.pins)
            into.wrong_pins, into.next_guess_s = person.wrong_pins, person.next_guess_s
        self._store.people.merge(person.id, into.id)
        self.save(into)

    def forget(self, person: Person) -> None:
        """Their career and their placings go. Ledgers keep their rows, and so still add up."""
        del self._by_name[person.name.casefold()]
        for identity in person.devices:
            del self._by_device[identity]
        self._store.people.drop_results(person.id)
        self._store.grades.forget([person.id, *person.absorbed])
        self.save(Person(person.id, "", absorbed=person.absorbed))

    def _index(self, person: Person) -> None:
        self._used_ids.update([person.id, *person.absorbed])
        if person.name:
            self._by_name[person.name.casefold()] = person
        self._by_device.update(dict.fromkeys(person.devices, person))


def latest_vouching(person: Person, after: Lineage) -> Lineage | None:
    """The person's newest lineage, if it is newer than that one."""
    later = [each.lineage for each in person.devices.values() if each.lineage.rank > after.rank]
    return max(later, key=lambda lineage: lineage.rank, default=None)


def needs_an_owner(person: Person) -> bool:
    """Whether a host's word is too little for them, as they have a better way or more to lose."""
    has_key = any(not device.browser for device in person.devices.values())
    return bool(person.pin) or has_key or person.owner
