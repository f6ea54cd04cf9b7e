"""The forms that take a sum of chips: a raise, a player's top-up, and the host's correction.

A top-up or a correction that is sent in mid-hand is kept by the table until the next deal.
"""

import msgspec
from msgspec.structs import replace

from cardproto.base import Refused
from cardproto.fields import quoted
from cardproto.notation import Notation
from cardproto.numerals import whole_number
from cardproto.offers import Amount, Press
from cardproto.requests import MOST_CHIPS, Act, Correct, FillIn, Rebuy
from cardproto.sheets import Field, FieldGroup, Form, Item, ItemGroup, Menu
from cardproto.text import printable
from cardscene import table
from cardscene.forms import Filled, Values
from cardscene.poker import purchases
from cardscene.poker.choices import raise_label
from cardscene.poker.facts import PokerUpdate, stacks_before_hand
from cardscene.poker.menu import may_correct
from cardscene.poker.scene import PokerScene
from cardscene.sheet_parts import empty_seat, face_of, opens


def wager(update: PokerUpdate, values: Values) -> Filled:
    """A bet or a raise of any amount, given as the total. The button says what it comes to."""
    offer = PokerScene(update).offers.get("wager")
    if not (isinstance(offer, Amount) and offer.makes):
        raise Refused("not_now", "You cannot bet a sum of your choice just now.")
    least, most = offer.base + offer.least, offer.base + offer.most
    notation = update.settings.notation
    field, total = _chips_field(
        "sum", "The sum", values.get("sum", notation.typed(least)), least, most, notation
    )
    form = Form(title=offer.label, groups=(FieldGroup("", (field,)),), submit=offer.label)
    if total is None:
        bounds = f"{update.settings.written(least)} to {update.settings.written(most)}"
        has_fraction = "." in field.value and not notation.decimals
        return Filled(replace(form, submit="Whole numbers only" if has_fraction else bounds))
    by = total - offer.base
    label = raise_label(update, by)
    move = Act(seq=update.seq, action=msgspec.to_builtins(offer.made(by)))
    return Filled(replace(form, submit=label), f"{label}.", move)


def top_up(update: PokerUpdate, values: Values) -> Filled:
    offer = _top_up_offer(update)
    if update.settings.directed:
        raise Refused("not_now", "A tournament has no top-ups. Any rebuy or add-on is a fixed sum.")
    if not update.settings.rebuys:
        raise Refused("not_now", "This table has no rebuys, so no chips can be added.")
    if offer is None:
        raise Refused("not_now", f"{_why_no_top_up(update)}, so no chips can be added.")
    notation = update.settings.notation
    text = values.get("amount", notation.typed(offer.presets[0][1]))
    field, amount = _chips_field("amount", "Chips to add", text, offer.least, offer.most, notation)
    usual = (
        Press(
            f"add:{chips}",
            _adding(update, chips),
            FillIn("top_up", "", {"amount": notation.typed(chips)}),
            doubt=_price_doubt(update, chips),
        )
        for chips in dict.fromkeys(chips for _, chips in offer.presets)
    )
    form = Form(
        title="Top up",
        subtitle="What you add goes in the ledger as bought.",
        groups=(FieldGroup("", (field,)),),
        submit="Top up",
        offers=tuple(usual),
    )
    if amount is None:
        return Filled(form)
    if doubt := _price_doubt(update, amount):
        form = replace(form, submit=_adding(update, amount), doubt=doubt)
    if update.settings.approve_rebuys and not table.is_host(update):
        done = f"The host has been asked for {update.settings.written(amount)}."
    elif purchases.is_in_hand(update):
        done = f"Up to {update.settings.written(amount)} will be added at the next deal."
    else:
        done = f"You added {update.settings.written(amount)}."
    return Filled(form, done, Rebuy(amount))


def _why_no_top_up(update: PokerUpdate) -> str:
    if update.phase == "waiting":
        return "The game has not begun"
    if update.phase == "over":
        return "The game is over"
    if update.last_hand:
        return "This is the last hand"
    if update.seat is None:
        return "You are only watching"
    if stacks_before_hand(update.view)[update.seat] < 0:
        return "Your stack is below zero"
    return "Your stack is at the limit for top-ups"


def _adding(update: PokerUpdate, chips: int) -> str:
    """The price is left out where the chips are written as money themselves."""
    written, price = update.settings.written(chips), purchases.price_of(chips, update.settings)
    if purchases.is_in_hand(update):  # A pot that is won meanwhile leaves room for less.
        written, price = f"up to {written}", "" if price in ("", written) else f"at most {price}"
    return f"Add {written} for {price}" if price not in ("", written) else f"Add {written}"


def _price_doubt(update: PokerUpdate, chips: int) -> str:
    price = purchases.price_of(chips, update.settings)
    at_most = "at most " if purchases.is_in_hand(update) else ""
    return f"Press again to pay {at_most}{price}." if price else ""


def stacks_menu(update: PokerUpdate) -> Menu:
    """The host picks whose stack to correct. It has a place for every seat."""
    _check_correcting(update)
    items = []
    for seat, player in enumerate(update.players):
        if player is None or player.gone:
            items.append(empty_seat(seat))
            continue
        stack, label = (
            stacks_before_hand(update.view)[seat],
            printable(f"{seat + 1}. {player.name}"),
        )
        offer = opens("stack", label, f"{stack}:{player.name}", id=f"seat:{seat}")
        items.append(
            Item(offer, update.settings.written(stack), face=face_of(player.name, player.face))
        )
    return Menu(title="Correct a stack", groups=(ItemGroup("", tuple(items)),), live=True)


def correction(update: PokerUpdate, about: str, values: Values) -> Filled:
    """`about` is "STACK:NAME", with the stack that the host saw.

    The correction is the difference from that, so what is won or lost meanwhile still counts.
    """
    _check_correcting(update)
    seen, _, name = about.partition(":")
    if (seat := table.seat_of(update, name)) is None:
        raise Refused("illegal", f"Nobody called {quoted(name)} is at this table.")
    was = whole_number(seen, "bad_message")
    notation = update.settings.notation
    text = values.get("stack", notation.typed(max(0, was)))
    field, stack = _chips_field("stack", "The right stack", text, 0, MOST_CHIPS, notation)
    form = Form(
        title=printable(f"{name} has {update.settings.written(was)}"),
        subtitle="Everybody is told of a correction, and the ledger shows it.",
        groups=(FieldGroup("", (field,)),),
        submit="Correct it",
    )
    if stack is None:
        return Filled(form)
    if stack == was:
        return Filled(form, "Nothing was changed.")
    now = stacks_before_hand(update.view)[seat]
    request = Correct(seat, min(max(0, now + stack - was), MOST_CHIPS))
    if update.view.stage == "done":
        return Filled(form, "The stack has been corrected.", request)
    return Filled(form, "The stack will be corrected at the next deal.", request)


def _chips_field(
    key: str, label: str, text: str, least: int, most: int, notation: Notation
) -> tuple[Field, int | None]:
    """The field, and the chips that its text stands for, if they are within those bounds."""
    text, bounds = printable(text), f"from {notation.written(least)} to {notation.written(most)}"
    try:
        chips = notation.read(text)
    except Refused:
        chips = None
    kind = "sum" if notation.decimals else "whole number"
    help = f"A {kind} {bounds}."
    if chips is None or not least <= chips <= most:
        error = f"{label} must be a {kind} {bounds}."
        if notation.mistakes_for_money(text):
            error += " It counts chips, not money."
        return Field(key, label, "number", text, text, help, error=error), None
    return Field(key, label, "number", notation.typed(chips), notation.written(chips), help), chips


def _top_up_offer(update: PokerUpdate) -> Amount | None:
    offer = PokerScene(update).offers.get("top_up")
    return offer if isinstance(offer, Amount) and update.phase != "waiting" else None


def _check_correcting(update: PokerUpdate) -> None:
    table.check_host(update)
    if not may_correct(update):
        raise Refused("not_now", "A stack can be corrected only while a cash game goes on.")
