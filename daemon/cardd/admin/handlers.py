"""Carries out the owner's orders inside the running daemon."""

import logging
from collections.abc import Sequence
from functools import partial

from cardd.admin import people_orders
from cardd.admin.orders import Answer, Order, Person, Status
from cardd.net.bans import as_ban, covers
from cardd.net.gate import BANNED, Gate
from cardd.room.visitor import Visitor
from cardproto import __version__
from cardproto.address import Address
from cardproto.base import Refused
from cardproto.fields import quoted
from cardproto.keys import short
from cardproto.text import tidy

log = logging.getLogger("cardd.admin")


class Handlers:
    def __init__(self, gate: Gate, name: str, listening: Sequence[Address], key: str) -> None:
        self._gate = gate
        self._room = gate.room
        self._name = name
        self._listening = tuple(map(str, listening))
        self._fingerprint = key
        self._opened_at = gate.clock.seconds()

    def serve(self, order: Order) -> Answer:
        if order.verb == "status":
            return Answer(status=self._status())
        deeds = {"kick": self._kick, "ban": self._ban, "unban": self._unban, "close": self._close}
        deeds |= {"invite": self._invite, "give-back": self._give_back}
        deeds["announce"] = partial(self._announce, order.text)
        try:
            if order.verb in people_orders.VERBS:
                answer = people_orders.serve(self._room, order)
            else:
                answer = Answer(deeds[order.verb](tidy(order.target)))
        except Refused as refused:
            return Answer(refused.message, refused=True)
        if order.verb != "invite" and answer.message:  # The link is a secret.
            log.info("by the owner's order: %s", answer.message)
        return answer

    def _status(self) -> Status:
        return Status(
            room=self._name,
            version=__version__,
            listening=self._listening,
            fingerprint=short(self._fingerprint),
            uptime_s=int(self._gate.clock.seconds() - self._opened_at),
            password=self._gate.password_file.exists(),
            disk_trouble=self._room.disk_trouble,
            connections=len(self._gate.connected),
            people=tuple(
                Person(
                    each.name, each.identity and short(each.identity), each.address, each.table_id
                )
                for each in self._room.visitors
            ),
            tables=tuple(self._room.listings()),
            bans=dict(self._gate.bans.notes),
            shelved={id: each.why for id, each in self._room.tables.shelved.items()},
            waiting=self._room.people.claims.waiting(),
        )

    def _kick(self, who: str) -> str:
        ban = as_ban(who)
        visitors = self._covered(ban) if ban else self._connections_of(self._named(who))
        if not visitors:
            raise _nobody(who)
        for visitor in visitors:
            visitor.send_off("The room's owner has sent you out.")
        return f"Sent out {_names(visitors)}."

    def _ban(self, who: str) -> str:
        ban = as_ban(who)
        bans, name = ([ban], "") if ban else self._devices_of(who)
        visitors = [visitor for each in bans for visitor in self._covered(each)]
        for each in bans:
            note = name or _names(visitors) or self._gate.bans.notes.get(each, "")
            self._gate.bans.add(each, note)
        for visitor in visitors:
            visitor.send_off(BANNED)
        banned = f"Banned {', '.join(bans)}"
        return f"{banned}, and sent out {_names(visitors)}." if visitors else f"{banned}."

    def _devices_of(self, name: str) -> tuple[list[str], str]:
        """The short fingerprint of each device that somebody has, and their name as written."""
        person = self._room.people.directory.named(name)
        if person and person.devices:
            return [short(identity) for identity in person.devices], person.name
        visitor = self._named(name)
        if visitor.identity is None:
            raise Refused(
                "guest",
                f"{visitor.name} is a guest, with no identity to ban. "
                f"To keep out everyone at that address: cardd ban {visitor.address}",
            )
        return [short(visitor.identity)], visitor.name

    def _unban(self, who: str) -> str:
        notes = self._gate.bans.notes
        bans = [ban for ban in notes if ban == as_ban(who)] or [
            ban for ban, note in notes.items() if who and note.casefold() == who.casefold()
        ]
        if not bans:
            raise Refused("no_ban", f"{quoted(who)} is not banned. `cardd status` lists the bans.")
        for ban in bans:
            self._gate.bans.lift(ban)
        return f"Lifted the ban on {', '.join(bans)}."

    def _close(self, table: str) -> str:
        self._room.close_table(table)
        return f"Closed table {table}."

    def _announce(self, text: str, table: str) -> str:
        self._room.announce(table, tidy(text))
        return f"Told table {table}: {tidy(text)}"

    def _invite(self, new: str) -> str:
        """Gives a line for the link at each of the room's addresses."""
        if new and self._gate.site.on:
            self._gate.site.renew()
        return "\n".join(self._gate.site.links())

    def _give_back(self, name: str) -> str:
        self._room.give_back(name)
        return f"Let in the device that asked to be {name}."

    def _covered(self, ban: str) -> list[Visitor]:
        return [each for each in self._room.visitors if covers(ban, each.identity, each.address)]

    def _connections_of(self, visitor: Visitor) -> list[Visitor]:
        return [each for each in self._room.visitors if each.key == visitor.key]

    def _named(self, name: str) -> Visitor:
        visitors = list(self._room.visitors)
        found = [each for each in visitors if each.name == name] or [
            each for each in visitors if each.name.casefold() == name.casefold()
        ]
        if not found:
            raise _nobody(name)
        return found[0]


def _names(visitors: Sequence[Visitor]) -> str:
    return ", ".join(visitor.name for visitor in visitors)


def _nobody(who: str) -> Refused:
    hint = "`cardd status` lists each name, fingerprint and address."
    return Refused("nobody", f"Nobody in the room matches {quoted(who)}. {hint}")
