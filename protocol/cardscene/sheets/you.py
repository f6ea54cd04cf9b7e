"""The People menu, and what it leads to for anybody: a PIN, another device, and a new name."""

from collections.abc import Collection, Mapping
from typing import NamedTuple
from urllib.parse import quote

from cardproto.offers import Press
from cardproto.requests import GiveBack, RenamePerson, SetPin, TakeOver, UndoVouching
from cardproto.sheets import (
    AnyBlock,
    Field,
    FieldGroup,
    Form,
    Item,
    ItemGroup,
    Menu,
    QrCode,
    Report,
    Text,
)
from cardscene import invitations
from cardscene.forms import Filled, Values
from cardscene.sheet_parts import opens
from cardscene.sheets.who import PIN_HELP

_CHOOSE_PIN = opens("pin", "Choose a PIN")
_NAMING_AN_OWNER = (
    "An owner lets in whoever has lost their PIN, and merges people. "
    "To name one, type this at the room's machine: cardd people owner NAME"
)


class Standing(NamedTuple):
    """How the room sees whoever has opened the menu."""

    name: str
    #: Whether they have a key or a token, and whether the room knows it.
    has_device: bool
    known: bool
    #: Whether this device has been left as the TV.
    is_tv: bool
    has_pin: bool
    #: Who vouched for a newer device of theirs, if anybody has.
    vouched_by: str
    owner: bool
    room_has_owner: bool
    #: Whether they sit at a table of which somebody else is the host.
    could_host: bool
    #: By the name that it asks for, a sentence on each device that waits for their word.
    askers: Mapping[str, str]
    #: Those of the names that belong to nobody yet.
    newcomers: Collection[str] = ()


def menu(you: Standing) -> Menu:
    """Those who ask come and go, and so they come last."""
    groups = [ItemGroup("You", _own_items(you))]
    if you.owner:
        hosting = Press("take_over", "Take over as host", TakeOver() if you.could_host else None)
        items = (
            Item(opens("everybody", "Everybody"), "Rename, merge or remove."),
            Item(opens("main_table", "The main table"), "Where the invitation and the TV lead."),
            Item(opens("close_tables", "Close a table"), "Ends its game for everybody."),
            Item(hosting, "At the table where you sit."),
        )
        groups.append(ItemGroup("As an owner", items))
    if not you.room_has_owner:
        groups.append(ItemGroup("The room has no owner yet", (), _NAMING_AN_OWNER))
    if you.askers:
        askers = tuple(
            _asker(name, question, new=name in you.newcomers)
            for name, question in you.askers.items()
        )
        groups.append(ItemGroup("Waiting for your word", askers))
    return Menu(title="People", subtitle=f"You are {you.name}.", groups=tuple(groups), live=True)


def _own_items(you: Standing) -> tuple[Item, ...]:
    pin_label = "Change my PIN" if you.has_pin else "Choose a PIN"
    undoing = UndoVouching() if you.vouched_by else None
    undo = Press("undo", "That was not me", undoing, doubt="Press again to put that device out.")
    if you.vouched_by:
        about_undo = f"{you.vouched_by} let another device in as you. This puts it out."
    else:
        about_undo = "Undoes a vouching."
    about_lending = "Your PIN brings you back."
    if not you.has_pin:
        about_lending = "Choose a PIN first, or you may lose sight of your cards."
    about_lending += " You give up your seat in a game that has not begun, and keep any other."
    becoming = Item(opens("who", "I am somebody else", when=you.has_device), about_lending)
    renaming = opens("rename", "Change my name", you.name, id="rename", when=you.known)
    about_renaming = "Your past goes with you."
    if you.has_device and not (you.known or you.is_tv):
        about_renaming = (
            "Your name is kept once you sit down. For another, choose I am somebody else."
        )
    if you.is_tv:
        becoming = Item(opens("who", "Play here again"), "Say who you are.")
    return (
        Item(opens("pin", pin_label, when=you.has_device), "To be known on a new browser."),
        Item(opens("device", "Add another device", when=you.known), "Shows a code for it."),
        Item(renaming, about_renaming),
        becoming,
        Item(undo, about_undo),
    )


def _asker(name: str, question: str, *, new: bool) -> Item:
    sure = "Press again if it really is them."
    agreeing = f"Let {name} in" if new else f"Yes, that is {name}"
    refusing = f"No, keep {name} out" if new else f"No, that is not {name}"
    yes = Press(f"give_back:{name}", agreeing, GiveBack(name), doubt=sure)
    no = Press(f"turn_down:{name}", "No", GiveBack(name, allow=False), refusing)
    return Item(yes, question, no)


def pin_form(values: Values) -> Filled:
    form = Form(
        title="Choose a PIN",
        subtitle="You can skip this, and find it later in the menu, under People.",
        groups=(FieldGroup("", (Field("pin", "PIN", "secret", help=PIN_HELP),)),),
        submit="Save",
    )
    return Filled(form, "Your PIN is set.", SetPin(values.get("pin", "")))


def rename_form(name: str, values: Values) -> Filled:
    typed = values.get("name", name)
    field = Field("name", "Name", "text", typed, typed)
    form = Form(title=f"Rename {name}", groups=(FieldGroup("", (field,)),), submit="Rename")
    return Filled(form, f"{name} has been renamed.", RenamePerson(name, typed))


def link_with_code(link: str, name: str, code: str) -> str:
    """The room's link for phones, made to bring in whoever opens it as that person."""
    return f"{link}&be={quote(name, safe='')}&code={code}"


def code_report(name: str, code: str, link: str, *, has_pin: bool) -> Report:
    """With no `link`, the code can only be typed."""
    blocks: list[AnyBlock] = []
    if link:
        blocks += [
            QrCode(invitations.qr_rows(link), f"A code that lets a phone in as {name}."),
            Text("Point your own phone's camera at this."),
        ]
    blocks += [
        Text(f"On any device that asks who you are, choose {name} and type this code:"),
        Text(code, "strong", "literal"),
        Text("It works once, within five minutes. Whoever uses it can see your cards.", "quiet"),
    ]
    offers = () if has_pin else (_CHOOSE_PIN,)
    return Report(title="Add another device", blocks=tuple(blocks), offers=offers, again_ms=2000)


def code_used_report(name: str, spent: str, *, has_pin: bool) -> Report:
    blocks = [Text(f"Your other device is in, as {name}.", "strong")]
    offers = [opens("device", "Show a new code", spent, id="new_code")]
    if not has_pin:
        blocks.append(Text("Should its battery die, a PIN gets you your cards on any phone."))
        offers.append(_CHOOSE_PIN)
    return Report(title="Add another device", blocks=tuple(blocks), offers=tuple(offers))
