"""Works out the tab from the store: who is to pay whom, under the names that they have today."""

from collections import Counter
from datetime import date
from typing import Final

from cardd.poker.night.payments import Transfer, after, keeping
from cardd.store.tab import GUEST, Repayment, TabBook
from cardproto.money import Cents
from cardproto.night import Debt, TabEntry, TabNight
from cardproto.notices import Tab
from cardproto.text import numbered

#: How many payments and nights one answer lists.
PAGE: Final = 20
_FORGOTTEN: Final = "A former player"


def names_on(book: TabBook) -> dict[str, str]:
    """By account, a name that nobody else on the tab has."""
    people = book.names()
    names = {account: name for account, name in people.items() if name}
    taken = {name.casefold() for name in names.values()}
    accounts = {account for owed in book.balances().values() for account in owed}
    for account in sorted(accounts - names.keys()):
        names[account] = numbered(_name_of_stranger(account), taken.__contains__)
        taken.add(names[account].casefold())
    return names


def _name_of_stranger(account: str) -> str:
    return f"{account.removeprefix(GUEST)} (guest)" if account.startswith(GUEST) else _FORGOTTEN


def debts_in(
    book: TabBook, currency: str, owed: dict[str, int], names: dict[str, str]
) -> list[Debt]:
    """`owed` and `names` are by account."""
    by_name: Counter[str] = Counter()
    for account in sorted(owed, key=names.__getitem__):
        by_name[names[account]] += owed[account]
    asked = [
        Transfer(names.get(payer, ""), names.get(payee, ""), money)
        for payer, payee, money in (book.asked(currency) if book.has_repayments() else ())
    ]
    due = keeping(asked, by_name)
    return [Debt(payer, payee, Cents(money), currency) for payer, payee, money in due]


def keep_the_rest(book: TabBook, currency: str, paid: Transfer) -> None:
    """To be called as a payment is entered or undone, so that nobody else's changes."""
    names = names_on(book)
    accounts = {name: account for account, name in names.items()}
    debts = debts_in(book, currency, book.balances().get(currency, {}), names)
    asked = [Transfer(accounts[each.payer], accounts[each.payee], each.money) for each in debts]
    book.keep_asked(currency, after(asked, paid))


def tab_of(book: TabBook, skip: int = 0, most: int = PAGE) -> Tab:
    """With a page of its history and its nights, which leaves out the latest `skip` of each."""
    names = names_on(book)
    debts = (
        debt
        for currency, owed in sorted(book.balances().items())
        for debt in debts_in(book, currency, owed, names)
    )
    history = (_entry(each, names) for each in book.repayments(skip, most + 1))
    nights = (
        TabNight(each.night, str(date.fromtimestamp(each.played)), each.title, each.left_off_by)
        for each in book.nights(skip, most + 1)
    )
    all_history, all_nights = tuple(history), tuple(nights)
    return Tab(
        payments=tuple(debts),
        history=all_history[:most],
        more_history=len(all_history) > most,
        nights=all_nights[:most],
        more_nights=len(all_nights) > most,
    )


def _entry(paid: Repayment, names: dict[str, str]) -> TabEntry:
    payer, payee = (names.get(each) or _name_of_stranger(each) for each in (paid.payer, paid.payee))
    return TabEntry(
        payer=payer,
        payee=payee,
        money=paid.money,
        currency=paid.currency,
        number=paid.number or 0,
        date=str(date.fromtimestamp(paid.entered)),
        by=paid.entered_by,
        undone_by=paid.undone_by,
    )
