"""Keeps each connected visitor in step with the directory of people.

A visitor whose device the room knows is that person from its hello on. Any other visitor is a
stranger with a name that nobody else has, and becomes a new person by sitting down or by saying
that it is new. When a device changes hands, its connections leave their tables and are welcomed
again as whoever they now are.

A device that has been left as the TV is in nobody's hands. For that evening it is a shared screen,
with none of its person's seats, cards or powers.
"""

from collections.abc import Callable, Collection
from typing import Final, Literal

from cardd.room.groups import Groups
from cardd.room.house_rules import HouseRules
from cardd.room.people.directory import Directory, latest_vouching
from cardd.room.tables import Tables
from cardd.room.visitor import Visitor
from cardd.store.people import Device, Lineage, Person, Pin
from cardproto import PROTOCOL, __version__
from cardproto.base import Refused
from cardproto.faces import FACES, face_for
from cardproto.notices import Welcome
from cardproto.text import NO_NAME, numbered

GUEST: Final = Refused("guest", "A guest has no key or token for the room to know them by.")
#: Longer than any evening, and over well before the next.
TV_S: Final = 12 * 3600


class Identities:
    def __init__(
        self,
        rules: HouseRules,
        directory: Directory,
        tables: Tables,
        groups: Groups,
        visitors: Collection[Visitor],
        today: Callable[[], float],
    ) -> None:
        self._rules, self._directory, self._today = rules, directory, today
        self._tables, self._groups, self._visitors = tables, groups, visitors
        #: The connected visitors who are no person yet, by name in folded case. Only connections
        #: of one device share a name.
        self._strangers: dict[str, list[Visitor]] = {}

    def arrive(self, visitor: Visitor) -> None:
        """Works out who has said hello, and welcomes them."""
        if person := self._holder_of(visitor):
            self._take_in_hello(visitor, person)
        self._identify(visitor)
        if visitor.identity and visitor.identity == self._rules.owner:
            owner = self.enrol(visitor)
            if owner and not owner.owner:
                owner.owner = True
                self._directory.save(owner)
        self.welcome(visitor, arriving=True)
        self.tell_of_vouching(visitor)

    def welcome(self, visitor: Visitor, *, arriving: bool = False) -> None:
        if visitor.waits_outside and not visitor.is_asked_who:
            return
        own = [table for table in self._tables if visitor.person and table.awaits(visitor.key)]
        own.sort(key=lambda table: table.saved.attended_s)
        tables, guest = tuple(table.id for table in reversed(own)), visitor.identity is None
        known, sheet = visitor.person is not None, self._first_sheet(visitor, arriving=arriving)
        room = self._rules.name
        visitor.send(
            Welcome(PROTOCOL, visitor.name, room, __version__, guest, tables, known, sheet)
        )

    def depart(self, visitor: Visitor) -> None:
        namesakes = self._strangers.get(visitor.name.casefold(), [])
        if visitor in namesakes:
            namesakes.remove(visitor)
            if not namesakes:
                del self._strangers[visitor.name.casefold()]

    def connections_of(self, person: Person) -> list[Visitor]:
        return [visitor for visitor in self._visitors if visitor.person is person]

    def own_person(self, visitor: Visitor) -> Person:
        """For a request that only a person can make."""
        if person := self.enrol(visitor):
            return person
        raise GUEST

    def enrol(self, visitor: Visitor) -> Person | None:
        """Makes a person of a stranger, under the name that it has. A guest stays nobody."""
        if visitor.person or not visitor.identity or visitor.screen:
            return visitor.person
        name = numbered(visitor.name, lambda each: bool(self._directory.named(each)))
        return self._add_person(visitor, name)

    def begin_anew(self, visitor: Visitor, name: str, hashed_pin: str = "") -> None:
        """The device says that it is somebody whom the room has not met."""
        if self._directory.with_device(visitor.identity):  # Another tab has been quicker.
            raise Refused("illegal", "The room already knows this device.")
        person = self._add_person(visitor, self._directory.free_name(name), welcome=True)
        if hashed_pin:
            person.keep_pins([Pin(hashed_pin, Lineage(person.id))])
            self._directory.save(person)

    def leave_as_tv(self, visitor: Visitor) -> None:
        """It takes effect once the person has another device, from which to play."""
        person = self.own_person(visitor)
        assert visitor.identity
        person.devices[visitor.identity].tv_until_s = self._today() + TV_S
        self._directory.save(person)
        self.refresh()

    def move_device(self, visitor: Visitor, person: Person, lineage: Lineage) -> None:
        """The visitor's device has shown that it is that person's."""
        assert visitor.identity
        device = Device(lineage, visitor.browser, visitor.said or person.name)
        former = visitor.person
        self._directory.add_device(person, visitor.identity, device)
        self.refresh(welcoming=visitor)
        if former and former is not person:
            self._give_up_waiting_seats(former)

    def _give_up_waiting_seats(self, person: Person) -> None:
        """Or a name that was typed in error would stay behind, and be bought in."""
        for table in list(self._tables):
            presence = table.presence()
            is_entering = not presence.group or presence.group.tournament.state == "entering"
            is_there = any(member.key == person.id for member in presence.places)
            is_waiting = table.game.stage == "waiting" and is_entering and not table.closed
            if is_waiting and table.has_seat_for(person.id) and not is_there:
                organiser = self._groups.organiser(table)
                table.release(person.id)
                organiser.left_for_good(table)

    def refresh(self, welcoming: Visitor | None = None) -> None:
        """After any change in the directory. Whoever is now somebody else is welcomed again."""
        for visitor in list(self._visitors):
            person = self._directory.with_device(visitor.identity)
            if not (
                person or visitor.person or visitor.left_by or self._directory.named(visitor.name)
            ):
                continue
            was = visitor.key, visitor.lineage, visitor.name
            if self._keys_of(visitor) != (visitor.key, visitor.lineage):
                visitor.leave(keep=True)
            self._identify(visitor)
            if visitor is welcoming or was != (visitor.key, visitor.lineage, visitor.name):
                self.welcome(visitor)

    def rename(self, person: Person, name: str) -> None:
        self._directory.rename(person, name)
        self.refresh()
        self.show_name(person)

    def show_name(self, person: Person) -> None:
        """Puts the person's name on each seat that they hold."""
        for table in self._tables:
            if table.has_seat_for(person.id):
                group = self._groups.of(table)
                if group:
                    group.rename(person.id, person.name)
                table.rename(person.id, person.name)
                self._groups.organiser(table).table_changed(table)

    def tell_of_vouching(self, visitor: Visitor) -> None:
        """An older device hears of it once, even if it was switched off at the time."""
        if not (visitor.person and visitor.identity):
            return
        device = visitor.person.devices[visitor.identity]
        latest = latest_vouching(visitor.person, device.lineage)
        if latest and latest.rank > device.told_rank:
            device.told_rank = latest.rank
            self._directory.save(visitor.person)
            visitor.tell(
                f"{latest.vouched_by} let another device in as you. "
                "If it is not yours, undo that in the menu, under People."
            )

    def _add_person(self, visitor: Visitor, name: str, *, welcome: bool = False) -> Person:
        assert visitor.identity
        if visitor.identity != self._rules.owner:
            self._directory.check_room_for_one_more()
        id = self._directory.unused_id(visitor.identity)
        taken = [each.face for each in self._directory]
        face = visitor.face if visitor.face in FACES else face_for(name, taken)
        # Our clients offer a PIN where they ask a newcomer's name.
        person = Person(id, name, face, bot=visitor.bot, pin_offered=True)
        device = Device(Lineage(id), visitor.browser, visitor.said or name)
        self._directory.add_device(person, visitor.identity, device)
        if welcome or name != visitor.name or id != visitor.key:
            self.refresh(welcoming=visitor)
        else:  # Nothing changes for its connections, except that they are strangers no more.
            for namesake in list(self._strangers.get(name.casefold(), ())):
                if namesake.identity == visitor.identity:
                    self._identify(namesake)
        return person

    def _take_in_hello(self, visitor: Visitor, person: Person) -> None:
        """A new name or face in a known device's hello is its person's wish to change them."""
        assert visitor.identity
        device = person.devices[visitor.identity]
        face = visitor.face if visitor.face in FACES else person.face
        chosen = visitor.said if visitor.said and not visitor.name_is_guessed else device.said
        renaming = chosen != device.said
        bot = person.bot and visitor.bot  # Whoever has once come as a human may come so again.
        if renaming or (device.browser, person.face, person.bot) != (visitor.browser, face, bot):
            device.browser, device.said = visitor.browser, chosen
            person.face, person.bot = face, bot
            self._directory.save(person)
        if renaming and not self._directory.namesake(visitor.said, person):
            self.rename(person, visitor.said)

    def _holder_of(self, visitor: Visitor) -> Person | None:
        """The person whose device it is, unless they have left it as the TV."""
        person = self._directory.with_device(visitor.identity)
        if not (person and visitor.identity) or len(person.devices) == 1:
            return person
        return None if self._today() < person.devices[visitor.identity].tv_until_s else person

    def _keys_of(self, visitor: Visitor) -> tuple[str, str]:
        """Its key and its lineage, as the directory now has them."""
        if not visitor.identity:
            return visitor.key, visitor.key
        if person := self._holder_of(visitor):
            return person.id, person.devices[visitor.identity].lineage.id
        id = self._directory.unused_id(visitor.identity)
        return id, id

    def _identify(self, visitor: Visitor) -> None:
        def taken(name: str) -> bool:
            others = self._strangers.get(name, ())
            in_use = any(other.key != visitor.key for other in others)
            return in_use or bool(self._directory.named(name))

        self.depart(visitor)
        visitor.key, visitor.lineage = self._keys_of(visitor)
        visitor.person = self._holder_of(visitor)
        visitor.left_by = None if visitor.person else self._directory.with_device(visitor.identity)
        if visitor.person:
            visitor.name, visitor.face = visitor.person.name, visitor.person.face
        else:
            wanted = "the TV" if visitor.left_by else visitor.said or NO_NAME
            visitor.name = numbered(wanted, taken)
            self._strangers.setdefault(visitor.name.casefold(), []).append(visitor)

    def _first_sheet(self, visitor: Visitor, *, arriving: bool) -> Literal["", "who", "pin"]:
        person = visitor.person
        if visitor.left_by and arriving:
            return "who"
        if not visitor.is_asked_who:
            return ""
        if person is None:
            visitor.may_be_known = self._directory.has_humans()
            return "who" if visitor.may_be_known or visitor.waits_outside else ""
        # A key is not lost as a browser's token is, so a window is not troubled with the offer.
        if arriving and visitor.browser and not (person.pin or person.pin_offered):
            person.pin_offered = True
            self._directory.save(person)
            return "pin"
        return ""
