"""Puts the parts of this package together, and answers the requests about people.

Nothing about a person is changed while the disk is in trouble, because the answer would tell of
something that a crash could still take back.
"""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from cardd import passwords
from cardd.room.groups import Groups
from cardd.room.house_rules import HouseRules
from cardd.room.outbox import Outbox
from cardd.room.people.claims import Claims
from cardd.room.people.directory import Directory
from cardd.room.people.doorstep import Doorstep
from cardd.room.people.identities import GUEST, Identities
from cardd.room.people.owners import OwnerDeeds
from cardd.room.people.proofs import Proofs, checked_pin
from cardd.room.tables import Tables
from cardd.room.visitor import Visitor
from cardd.store.people import Lineage, Person
from cardd.table.services import Services
from cardproto import requests
from cardproto.base import Refused
from cardproto.faces import portrait
from cardproto.notices import KnownPerson, People


class PeopleDesk:
    def __init__(
        self,
        rules: HouseRules,
        services: Services,
        outbox: Outbox,
        tables: Tables,
        groups: Groups,
        visitors: Collection[Visitor],
        changed: Callable[[], None],
    ) -> None:
        """`changed` is called when a visitor's name or seats may have changed."""
        self.tables, self.groups = tables, groups
        self._outbox, self._visitors, self._changed = outbox, visitors, changed
        directory = self.directory = Directory(services.store)
        identities = self.identities = Identities(
            rules, directory, tables, groups, visitors, services.today
        )
        self.proofs = Proofs(services, directory)
        self.claims = Claims(services.clock, directory, identities, tables, groups, visitors)
        self.doorstep = Doorstep(identities, self.claims)
        self.deeds = OwnerDeeds(directory, identities, tables, groups)

    def answerers(self) -> dict[type[requests.Request], Callable[[Visitor, Any], None]]:
        changing: dict[type[requests.Request], Callable[[Visitor, Any], None]] = {
            requests.Be: self._be,
            requests.BeTv: self._be_tv,
            requests.SetPin: self._set_pin,
            requests.GiveBack: self._give_back,
            requests.UndoVouching: self._undo,
            requests.RenamePerson: self._rename,
            requests.MergePeople: self._as_owner,
            requests.ForgetPerson: self._as_owner,
            requests.MakeOwner: self._as_owner,
            requests.CloseTable: self._as_owner,
            requests.TakeOver: self._as_owner,
        }
        answerers = {kind: partial(self._answer, each) for kind, each in changing.items()}
        return {requests.AskPeople: self._send_people, **answerers}

    def change(self, deed: Callable[[], str | None]) -> str:
        """The path of every change, whether a client or a command has asked for it."""
        if trouble := self._outbox.trouble:
            raise Refused(trouble.code, trouble.message)
        done = deed()
        self.claims.look_again()
        self._changed()
        return done or ""

    def listed(self) -> tuple[KnownPerson, ...]:
        """The people whom a human could be."""
        here = {visitor.key for visitor in self._visitors}
        return tuple(
            KnownPerson(each.name, portrait(each.name, each.face)[0], each.id in here)
            for each in self.directory
            if not each.bot
        )

    def _answer(
        self, answerer: Callable[[Visitor, Any], None], visitor: Visitor, request: requests.Request
    ) -> None:
        if not (visitor.left_by and isinstance(request, requests.Be) and not request.new):
            visitor.check_not_screen()
        self.change(partial(answerer, visitor, request))

    def _send_people(self, visitor: Visitor, request: requests.AskPeople) -> None:
        visitor.send(People(self.listed(), request.id))

    def _be(self, visitor: Visitor, request: requests.Be) -> None:
        if not visitor.identity:
            raise GUEST
        if request.new:
            self._be_new(visitor, request)
            return
        person = self.directory.find(request.name)
        self.directory.check_not_banned(person)
        if request.pin:
            proved = partial(self._proved, visitor, person)
            self.proofs.check(visitor, person, request.pin, proved, request.id)
        elif visitor.person is person:
            self.identities.refresh(welcoming=visitor)
        elif visitor.left_by is person and self.claims.needs_no_word(person):
            self.claims.withdraw(visitor)
            self.claims.vouch(visitor, person, "The TV")
        else:
            self.claims.make(visitor, person)
            visitor.tell(self.claims.progress(visitor), request.id)

    def _be_new(self, visitor: Visitor, request: requests.Be) -> None:
        pin = checked_pin(request.pin) if request.pin else None
        if visitor.person:
            raise Refused("illegal", f"The room already knows this device as {visitor.name}'s.")
        self.directory.free_name(request.name)

        def go_on(hashed_pin: str) -> None:
            self.change(partial(self._come_in_or_knock, visitor, request, hashed_pin))

        if pin:
            visitor.later(partial(passwords.hash_password, pin), go_on, request.id, in_order=True)
        else:
            go_on("")

    def _come_in_or_knock(self, visitor: Visitor, request: requests.Be, hashed_pin: str) -> None:
        name = self.directory.free_name(request.name)
        come_in = partial(self.identities.begin_anew, name=name, hashed_pin=hashed_pin)
        if visitor.waits_outside:
            self.doorstep.knock(visitor, name, come_in)
            visitor.tell(self.claims.progress(visitor), request.id)
        else:
            come_in(visitor)
            self.claims.withdraw(visitor)
            visitor.tell("Your PIN is set." if hashed_pin else f"Welcome, {name}.", request.id)

    def _be_tv(self, visitor: Visitor, request: requests.BeTv) -> None:
        self.identities.leave_as_tv(visitor)
        if visitor.left_by:  # Others may have seen its code.
            self.proofs.end_codes(visitor.left_by)
            visitor.tell("This screen is the TV for tonight.", request.id)
        else:
            visitor.tell("This screen still plays as you, until your phone is in.", request.id)

    def _proved(self, visitor: Visitor, person: Person, lineage: Lineage) -> None:
        self.claims.withdraw(visitor)
        self.change(partial(self.identities.move_device, visitor, person, lineage))

    def _set_pin(self, visitor: Visitor, request: requests.SetPin) -> None:
        pin = checked_pin(request.pin)
        self.identities.own_person(visitor)
        self.proofs.set_pin(visitor, pin, partial(self._pin_set, visitor, request.id), request.id)

    def _pin_set(self, visitor: Visitor, tag: requests.Tag) -> None:
        self.claims.look_again()  # A host's word is no longer enough for this person.
        visitor.tell("Your PIN is set.", tag)

    def _give_back(self, visitor: Visitor, request: requests.GiveBack) -> None:
        visitor.tell(self.claims.answer(visitor, request.name, allow=request.allow), request.id)

    def _undo(self, visitor: Visitor, request: requests.UndoVouching) -> None:
        self.claims.undo(visitor)
        visitor.tell("That device is no longer yours.", request.id)

    def _rename(self, visitor: Visitor, request: requests.RenamePerson) -> None:
        """Anybody may change their own name."""
        if visitor.person is not self.directory.find(request.name):
            visitor.check_owner()
        visitor.tell(self.deeds.rename(request.name, request.to), request.id)

    def _as_owner(self, visitor: Visitor, request: requests.Request) -> None:
        visitor.check_owner()
        match request:
            case requests.MergePeople(name, into):
                done = self.deeds.merge(name, into)
            case requests.ForgetPerson(name):
                self._check_not_oneself(visitor, name)
                done = self.deeds.forget(name)
            case requests.MakeOwner(name, owner):
                self._check_not_oneself(visitor, name)
                done = self.deeds.make_owner(name, owner=owner)
            case requests.CloseTable(id):
                table = self.tables.find(id)
                done = f"The table of {table.listing().title or table.spec.title} is closed."
                if table.game.under_way and table.game.settings.played_for:
                    done += " Any finished hands now count on the tab."
                self.groups.organiser(table).close(table, f"{visitor.name} closed the table.")
            case _:
                done = self._take_over(visitor)
        visitor.tell(done, request.id)

    def _check_not_oneself(self, visitor: Visitor, name: str) -> None:
        if self.directory.find(name) is visitor.person:
            raise Refused("illegal", "Only another owner can do that to you.")

    def _take_over(self, visitor: Visitor) -> str:
        table = visitor.own_table()
        seat = table.presence().own_seat(visitor)
        if group := self.groups.of(table):
            group.make_host(visitor.key)
        table.make_host(seat)
        self.groups.organiser(table).table_changed(table)
        return "You are now the host."
