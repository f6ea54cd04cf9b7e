"""The sheets about people, by name: who a device is, its person's own menu, and an owner's."""

from dataclasses import replace
from functools import partial
from typing import Final

from cardd.room.people.directory import latest_vouching, needs_an_owner
from cardd.room.sheets.situation import SheetMaker, Situation, Slow
from cardproto.base import Refused
from cardproto.sheets import Menu, Report
from cardproto.text import tidy
from cardscene.forms import Filled
from cardscene.sheets import owner_menus, who, you


def _who(asked: Situation) -> Menu:
    people, visitor = asked.room.people, asked.visitor
    free = visitor.said and not people.directory.namesake(visitor.said)
    return who.menu(
        people.listed(),
        asked.about,
        known=bool(visitor.person or visitor.left_by),
        new_name=visitor.said if free else "",
        waiting=people.claims.progress(visitor),
        claimed=people.claims.claimed_name(visitor),
    )


def _be(asked: Situation) -> Filled:
    person = asked.room.people.directory.find(asked.about)
    judge = "an owner" if needs_an_owner(person) else "the host"
    claims = asked.room.people.claims
    if asked.visitor.left_by is person and claims.needs_no_word(person):
        return who.taking_back_form(person.name, asked.values)
    prospect = claims.prospect(asked.visitor, person)
    return who.proof_form(person.name, asked.values, judge, prospect, has_pin=bool(person.pin))


def _new_person(asked: Situation) -> Filled:
    said, directory = asked.visitor.said, asked.room.people.directory
    suggested = "" if directory.namesake(said) else said
    namesake = directory.namesake(tidy(asked.values.get("name", "")))
    filled = who.new_form(suggested, asked.values, namesake.name if namesake else "")
    if asked.visitor.waits_outside:
        return replace(filled, done="The host has been asked to let you in.")
    return filled


def _people(asked: Situation) -> Menu:
    people, visitor = asked.room.people, asked.visitor
    person = visitor.person
    latest = latest_vouching(person, visitor.own_lineage()) if person else None
    claims = people.claims.for_judge(visitor)
    return you.menu(
        you.Standing(
            name=visitor.name,
            has_device=bool(visitor.identity) and not visitor.screen,
            is_tv=visitor.left_by is not None,
            known=person is not None,
            has_pin=bool(person and person.pin),
            vouched_by=latest.vouched_by if latest else "",
            owner=visitor.is_owner,
            room_has_owner=any(each.owner for each in people.directory),
            could_host=visitor.is_seated and not visitor.is_host,
            askers={each.person.name: people.claims.describe(each) for each in claims},
            newcomers={each.person.name for each in claims if each.admit},
        )
    )


def _pin(asked: Situation) -> Filled:
    return you.pin_form(asked.values)


def _device(asked: Situation) -> Report | Slow:
    """Drawing a QR code is slow."""
    visitor, proofs = asked.visitor, asked.room.people.proofs
    visitor.check_not_screen()
    if visitor.person is None:
        raise Refused("illegal", "The room does not know you yet. Sit down at a table first.")
    has_pin = bool(visitor.person.pin)
    # Whoever asks for one more code names the one that they know to be spent.
    if (spent := proofs.just_used(visitor)) and spent != asked.about:
        return you.code_used_report(visitor.name, spent, has_pin=has_pin)
    code = proofs.code_for(visitor)
    try:
        link = you.link_with_code(asked.room.invitation(visitor).link, visitor.name, code)
    except Refused:  # The room serves no phones, but the code can still be typed.
        link = ""
    return Slow(partial(you.code_report, visitor.name, code, link, has_pin=has_pin))


def _rename(asked: Situation) -> Filled:
    return you.rename_form(asked.room.people.directory.find(asked.about).name, asked.values)


def _everybody(asked: Situation) -> Menu:
    return owner_menus.everybody(_entries(asked), asked.about)


def _person(asked: Situation) -> Menu:
    asked.visitor.check_owner()
    directory = asked.room.people.directory
    if (person := directory.named(asked.about)) is None:
        return owner_menus.nobody(asked.about)
    entry = owner_menus.Entry(person.name, person.face, person.owner, len(person.devices))
    return owner_menus.person(entry, own=person is asked.visitor.person)


def _merge(asked: Situation) -> Menu:
    people, entries = asked.room.people, _entries(asked)
    page, name = owner_menus.merge_page(asked.about)
    if (person := people.directory.named(name)) is None:
        return owner_menus.nobody(name)

    def obstacle(into: str) -> str:
        return people.deeds.obstacle_to_merging(person, people.directory.find(into))

    return owner_menus.merge(person.name, entries, page, obstacle)


def _tables(asked: Situation) -> Menu:
    asked.visitor.check_owner()
    return owner_menus.tables(asked.room.lobby(asked.visitor), asked.about)


def _entries(asked: Situation) -> list[owner_menus.Entry]:
    asked.visitor.check_owner()
    return [
        owner_menus.Entry(each.name, each.face, each.owner, len(each.devices))
        for each in asked.room.people.directory
    ]


SHEETS: Final[dict[str, SheetMaker]] = {
    "who": _who,
    "be": _be,
    "new_person": _new_person,
    "people": _people,
    "pin": _pin,
    "device": _device,
    "rename": _rename,
    "everybody": _everybody,
    "person": _person,
    "merge": _merge,
    "close_tables": _tables,
}
