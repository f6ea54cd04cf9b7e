"""The menus by which an owner renames, merges and removes people, and closes tables."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cardproto.notices import Lobby
from cardproto.offers import Press
from cardproto.requests import CloseTable, ForgetPerson, MakeOwner, MergePeople
from cardproto.sheets import Item, ItemGroup, Menu
from cardproto.text import printable
from cardscene import listings
from cardscene.sheet_parts import Page, face_of, opens


class Entry(NamedTuple):
    """One person, as an owner is shown them."""

    name: str
    face: str
    owner: bool
    devices: int

    @property
    def detail(self) -> str:
        devices = "1 device" if self.devices == 1 else f"{self.devices} devices"
        return f"An owner, with {devices}" if self.owner else devices


def everybody(people: Sequence[Entry], about: str) -> Menu:
    page = Page.named(about).within(len(people))
    items = tuple(
        Item(opens("person", each.name, each.name), each.detail, face=face_of(each.name, each.face))
        for each in people[page.rows]
    )
    turns = page.turns("everybody", len(people))
    return Menu(title="Everybody", groups=(ItemGroup("", items),), pages=turns, live=True)


def person(entry: Entry, *, own: bool) -> Menu:
    name = entry.name
    owning = Press(
        "owner",
        "No longer an owner" if entry.owner else "Make an owner",
        None if own else MakeOwner(name, not entry.owner),
        doubt="Press again to change what they may do.",
    )
    forgetting = Press(
        "forget",
        "Remove from the room",
        None if own else ForgetPerson(name),
        doubt=f"Press again to remove {name}. It cannot be undone.",
    )
    items = (
        Item(opens("rename", "Rename", name, id="rename"), "Their past goes with them."),
        Item(
            opens("merge", "Merge with somebody", f"{name}:0", id="merge"), "For two who are one."
        ),
        Item(owning, "An owner can do all of this, and vouch for anybody."),
        Item(
            forgetting,
            "Their devices, seats, career and place in the club go. Ledgers and debts stay.",
        ),
    )
    return Menu(title=name, subtitle=entry.detail, groups=(ItemGroup("", items),), live=True)


def nobody(name: str) -> Menu:
    """What a person's menu becomes once they have been renamed, merged or removed."""
    note = "Nobody has that name now."
    return Menu(title=printable(name) or "Nobody", groups=(ItemGroup("", (), note),))


def merge_page(about: str) -> tuple[int, str]:
    """How many rows to skip, and whose menu it is. A name may itself hold a colon."""
    name, _, skip = about.rpartition(":")
    return Page.named(f":{skip}").skip, name


def merge(name: str, people: Sequence[Entry], skip: int, obstacle: Callable[[str], str]) -> Menu:
    """`obstacle` says why the person cannot be merged into the one named, if there is a reason."""
    others = [each for each in people if each.name != name]
    page, items = Page(name, skip).within(len(others)), []
    for other in others[page.rows]:
        why_not = obstacle(other.name)
        request = None if why_not else MergePeople(name, other.name)
        sure = f"Press again to make {name} part of {other.name}. It cannot be undone."
        offer = Press(f"into:{other.name}", other.name, request, doubt=sure)
        items.append(Item(offer, why_not, face=face_of(other.name, other.face)))
    return Menu(
        title=f"Who is {name} really?",
        subtitle="The one whom you choose keeps their name, and gains the devices, past and debts.",
        groups=(ItemGroup("", tuple(items), "" if items else "The room knows nobody else."),),
        pages=page.turns("merge", len(others)),
        live=True,
    )


def tables(lobby: Lobby, about: str) -> Menu:
    listed = listings.known(lobby)
    page, items = Page.named(about).within(len(listed)), []
    for each in listed[page.rows]:
        label, sure = f"Close {listings.title(each)}", "Press again to end its game for everybody."
        offer = Press(f"close:{each.table}", label, CloseTable(each.table), doubt=sure)
        items.append(Item(offer, f"With {listings.some_names(each.people)}"))
    return Menu(
        title="Close a table",
        subtitle="A hand in play is void. A night for money goes on the tab as it stands.",
        groups=(ItemGroup("", tuple(items), "" if items else "No table is open."),),
        pages=page.turns("close_tables", len(listed)),
        live=True,
    )
