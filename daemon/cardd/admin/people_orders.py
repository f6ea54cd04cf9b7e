"""Carries out the orders of `cardd people` on a room that the daemon or the command holds."""

from collections.abc import Collection, Iterable
from functools import partial
from typing import Final

from cardd.admin.orders import Answer, ListedPerson, Order
from cardd.room.room import Room
from cardd.store.people import Person
from cardproto.faces import portrait
from cardproto.keys import short

VERBS: Final = ("people", "rename", "merge", "forget", "owner", "not-owner")


def serve(room: Room, order: Order) -> Answer:
    deeds, name = room.people.deeds, order.target
    if order.verb == "people":
        people = listed(room.people.directory, {each.key for each in room.visitors})
        return Answer(people=people, waiting=room.people.claims.waiting())
    by_verb = {
        "rename": partial(deeds.rename, name, order.text),
        "merge": partial(deeds.merge, name, order.text),
        "forget": partial(deeds.forget, name),
        "owner": partial(deeds.make_owner, name),
        "not-owner": partial(deeds.make_owner, name, owner=False),
    }
    return Answer(room.change_people(by_verb[order.verb]))


def listed(people: Iterable[Person], here: Collection[str]) -> tuple[ListedPerson, ...]:
    """`here` has the ids of those who are connected."""
    return tuple(
        ListedPerson(
            name=each.name,
            face=portrait(each.name, each.face)[0],
            here=each.id in here,
            owner=each.owner,
            bot=each.bot,
            pin=each.pin is not None,
            devices=tuple(map(short, each.devices)),
        )
        for each in sorted(people, key=lambda each: each.name.casefold())
        if each.name
    )
