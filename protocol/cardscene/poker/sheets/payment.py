"""The form that enters a payment on the tab.

It is opened either for a payment that the tab asks for, or for any other. Any sum will do, but one
that turns a debt round may be a slip of the finger, and so has to be confirmed.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple

from msgspec.structs import replace

from cardproto.base import Refused
from cardproto.money import Cents
from cardproto.night import Debt
from cardproto.notation import in_currency
from cardproto.notices import Tab
from cardproto.requests import MOST_PAID, Paid
from cardproto.sheets import Choice, Field, FieldGroup, Form
from cardproto.text import printable
from cardscene.forms import Filled, Values
from cardscene.poker.sheets.tab import AFTER, Reader, about_debt
from cardscene.sums import money

_CHANGED: Final = Refused("not_now", "The tab has changed since. Look at it again.")


class Accounts(NamedTuple):
    names: Sequence[str]
    currencies: Sequence[str]


def form(tab: Tab, accounts: Accounts, reader: Reader, about: str, values: Values) -> Filled:
    """`about` says how the tab stood for its reader, so that a second press cannot pay twice."""
    if about.startswith(AFTER):
        debt, fields = _chosen(accounts, reader, values)
        title, usual, help = "Enter a payment", "", "Whatever was handed over."
    elif found := next((each for each in tab.payments if about_debt(each) == about), None):
        debt, fields, owed = found, [], money(found.money, found.currency)
        title = printable(f"{debt.payer} owes {debt.payee} {owed}")
        usual = in_currency(debt.currency).typed(debt.money)
        help = f"All of the {owed}, or whatever was handed over."
    else:
        raise _CHANGED
    cents, sum_field = _sum_paid(debt.currency, values.get("money", usual), help)
    if not (values or usual):  # Nothing is wrong with a form that has only just been opened.
        sum_field = Field("money", "Sum paid", "number", help=help)
    fields.append(sum_field)
    paid = Debt(debt.payer, debt.payee, cents, debt.currency)
    is_whole = bool(cents) and not any(each.error for each in fields)
    if is_whole and about.startswith(AFTER) and _entered_since(tab, about, paid):
        raise _CHANGED
    submit = f"Tick off {sum_field.shown}" if cents else "Tick it off"
    shown = Form(title=title, groups=(FieldGroup("", tuple(fields)),), submit=submit)
    if not is_whole:
        return Filled(shown)
    told = printable(f"{paid.payer} has paid {paid.payee} {sum_field.shown}.")
    if (left := _owes(tab, paid.payer, paid.currency) - cents) > 0:
        told += printable(f" {paid.payer} still owes {money(Cents(left), paid.currency)} in all.")
    request = Paid(paid.payer, paid.payee, cents, paid.currency)
    return Filled(shown, told, request, warning=_turned_round(tab, paid))


def _chosen(accounts: Accounts, reader: Reader, values: Values) -> tuple[Debt, list[Field]]:
    """Who paid whom in which currency, and the fields that ask. The debt has no sum."""
    payees = [name for name in accounts.names if reader.may_enter(name)]
    if not payees or len(accounts.names) < 2:
        raise Refused("not_owner", "Whoever is paid enters it, and you are not on the tab.")
    payee = _choice("to", "Paid to", sorted(payees, key=lambda n: n != reader.name), values)
    payers = sorted(accounts.names, key=lambda name: name == payee.value)
    payer = _choice("from", "Paid by", payers, values)
    if payer.value == payee.value and not (payer.error or payee.error):
        if payees[1:]:
            payee = replace(payee, error="Name two different people.")
        else:
            payer = replace(payer, error="Whoever is paid enters it. Name somebody who paid you.")
    if not payees[1:]:
        payer = replace(payer, choices=payer.choices[:-1])  # The last is the reader.
    fields = [payer, payee]
    currency = _choice("currency", "Currency", accounts.currencies, values)
    debt = Debt(fields[0].value, payee.value, Cents(0), currency.value)
    return debt, [*fields, currency] if accounts.currencies[1:] or currency.error else fields


def _choice(key: str, label: str, options: Sequence[str], values: Values) -> Field:
    typed = values.get(key, options[0]).strip().casefold()
    found = next((each for each in options if each.casefold() == typed), None)
    value, choices = found or options[0], tuple(Choice(e, printable(e)) for e in options)
    error = "" if found else f"{label} must be one of its choices."
    return Field(key, label, "choice", value, printable(value), choices=choices, error=error)


def _sum_paid(currency: str, typed: str, help: str) -> tuple[Cents, Field]:
    """The sum is 0 if it will not do."""
    notation, text = in_currency(currency), printable(typed)
    try:
        cents = notation.read(text)
    except Refused as refusal:
        error = f"Sum paid: {refusal.message}" if text.strip() else "Give the sum that was paid."
    else:
        if 0 < cents <= MOST_PAID:
            return Cents(cents), Field(
                "money", "Sum paid", "number", text, notation.written(cents), help
            )
        least = f"Sum paid must be at least {notation.written(1)}."
        error = least if cents <= 0 else "Sum paid is too large."
    return Cents(0), Field("money", "Sum paid", "number", text, text, help, error=error)


def _entered_since(tab: Tab, about: str, paid: Debt) -> bool:
    seen = about.removeprefix(AFTER)
    if not (seen.isdecimal() and len(seen) < 12):
        raise _CHANGED
    newer = (each for each in tab.history if each.number > int(seen) and not each.undone_by)
    return any(about_debt(each) == about_debt(paid) for each in newer)


def _owes(tab: Tab, name: str, currency: str) -> int:
    debts = [each for each in tab.payments if each.currency == currency]
    to_pay = sum(each.money for each in debts if each.payer == name)
    return to_pay - sum(each.money for each in debts if each.payee == name)


def _turned_round(tab: Tab, paid: Debt) -> str:
    """Says so if the payer would end up being owed money, or the payee owing it."""
    if (left := _owes(tab, paid.payer, paid.currency) - paid.money) < 0:
        return printable(f"{paid.payer} will then be owed {money(Cents(-left), paid.currency)}.")
    if (left := _owes(tab, paid.payee, paid.currency) + paid.money) > 0:
        return printable(f"{paid.payee} will then owe {money(Cents(left), paid.currency)}.")
    return ""
