"""What a device that the room does not know is asked: who it is, and how it can show that."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from cardproto.notices import KnownPerson
from cardproto.offers import Press
from cardproto.requests import MOST_PIN, Be
from cardproto.sheets import Field, FieldGroup, Form, Item, ItemGroup, Menu
from cardproto.text import NAME_LENGTH
from cardscene.forms import Filled, Values
from cardscene.sheet_parts import Page, face_of, opens

PIN_HELP: Final = "4 to 12 digits. With it, the room knows you on any new phone or browser."


def menu(
    people: Sequence[KnownPerson],
    about: str,
    *,
    known: bool,
    new_name: str,
    waiting: str,
    claimed: str = "",
) -> Menu:
    """`new_name` is the name that the device came with, if that is nobody's yet.

    While it is `waiting` for somebody's word, it may still prove the name that it has `claimed`.
    """
    page = Page.named(about).within(len(people))
    names = tuple(
        Item(
            opens("be", each.name, each.name),
            "Here now" if each.here else "",
            face=face_of(each.name, each.face),
        )
        for each in people[page.rows]
    )
    if claimed:
        names += (Item(opens("be", "Type a PIN or a code", claimed, id="prove")),)
    if new_name:
        at_once = Press("new", "I'm new", Be(new_name, new=True))
        new = Item(at_once, f"Come in as {new_name}.", opens("new_person", "Change", id="change"))
    else:
        new = Item(opens("new_person", "I'm new", id="new"))
    groups = [ItemGroup("", names)]
    if not known:
        groups.insert(0, ItemGroup("", (new,)))
    greeting = "Been here before? Pick your name." if people else "The room knows nobody yet."
    return Menu(
        title="Who are you?",
        subtitle=waiting or greeting,
        groups=tuple(groups),
        pages=page.turns("who", len(people)),
        live=True,
        again_ms=2000 if waiting else None,
    )


def proof_form(name: str, values: Values, judge: str, prospect: str, *, has_pin: bool) -> Filled:
    """With nothing typed, it asks for the word of the `judge`, such as "the host".

    `prospect` is the sentence that then says who has been asked, or what else to do.
    """
    typed = values.get("pin", "").strip()
    code = "A code from another device of yours (People, in its menu)"
    if has_pin:
        label, submit = "PIN", "Come in"
        about = f"{code} works too. If you have neither, leave this empty to ask {judge}."
    else:
        label, submit = "Code, if you have one", f"I am {name}"
        about = f"Leave this empty to ask {judge}. {code} lets you in at once."
    field = Field("pin", label, "secret", help=about, if_empty=f"ask {judge}")
    form = Form(title=f"Are you {name}?", groups=(FieldGroup("", (field,)),), submit=submit)
    done = f"Welcome back, {name}." if typed else prospect
    filled = Filled(form, done, Be(name, typed or None))
    if len(typed) > MOST_PIN:
        return Filled(filled.refused("That is too long for a PIN or a code."))
    return filled


def taking_back_form(name: str, values: Values) -> Filled:
    """For a screen that was left as the TV, when its own word is all that there is to go by."""
    filled = proof_form(name, values, "", f"Welcome back, {name}.", has_pin=False)
    about = (
        "Leave this empty to come in, as no other device of yours is awake. "
        "Everybody is told, and you see no card that has been dealt so far."
    )
    field = replace(filled.form.groups[0].fields[0], help=about, if_empty="come in")
    return Filled(
        replace(filled.form, groups=(FieldGroup("", (field,)),)), filled.done, filled.request
    )


def new_form(suggested: str, values: Values, namesake: str = "") -> Filled:
    """`namesake` is the person who already has the name that has been typed, if anybody has."""
    name, pin = values.get("name", suggested).strip(), values.get("pin", "").strip()
    fields = (
        Field("name", "Your name", "text", name, name, f"Up to {NAME_LENGTH} characters."),
        Field("pin", "PIN", "secret", help=f"You may leave this empty. {PIN_HELP}"),
    )
    form = Form(title="I'm new", groups=(FieldGroup("", fields),), submit="Come in")
    if namesake:
        form = replace(form, offers=(opens("be", f"I am {namesake}", namesake),))
    return Filled(form, "Welcome.", Be(name, pin or None, new=True))
