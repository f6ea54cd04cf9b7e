"""A night's ledger as people are shown it: by their present names, and beside the tab.

A night's own payments settle that night alone. The tab also counts other nights and what has been
paid, so the ledger of a finished night carries the tab's payments wherever they differ.
"""

import msgspec
from msgspec.structs import replace

from cardd.poker.night import stored
from cardd.poker.night.stored import Night
from cardd.poker.table.tab import debts_in, names_on
from cardd.store.database import Store
from cardd.store.tab import GUEST, TabBook
from cardproto.night import Debt, OnTheTab
from cardproto.notices import Ledger


def ledger_today(store: Store, id: str, night: Night) -> Ledger:
    night = stored.read(msgspec.json.encode(night))  # What is stored keeps the names that it had.
    stored.rename_players(night, store.people.present_names() if night.over else store.tab.names())
    return beside_tab(store.tab, night.ledger(id), night)


def beside_tab(book: TabBook, ledger: Ledger, night: Night) -> Ledger:
    if not (ledger.over and ledger.for_tab and ledger.payments):
        return ledger
    return replace(ledger, tab=_on_the_tab(book, ledger, night))


def debts_without(book: TabBook, ledger: Ledger, night: Night) -> list[Debt]:
    """What the tab asks of an unfinished game's players, or for them. That game is not in it."""
    if not ledger.currency:
        return []
    names, players = names_on(book), set()
    for (_, who, _), row in zip(night.standings(), ledger.rows, strict=True):
        if who.key and (account := who.identity or GUEST + who.name) in names:
            if row.name not in names.values():
                names[account] = row.name
            players.add(names[account])
    debts = debts_in(book, ledger.currency, book.balances().get(ledger.currency, {}), names)
    return [each for each in debts if players & {each.payer, each.payee}]


def _on_the_tab(book: TabBook, ledger: Ledger, night: Night) -> OnTheTab | None:
    assert ledger.currency
    names, owed = names_on(book), dict(book.balances().get(ledger.currency, {}))
    is_counted = book.has_night(ledger.night)
    players = {row.name for row in ledger.rows}
    for who, row in stored.players(ledger.night, night):
        if who.key:
            account = who.identity or GUEST + who.name
            if not who.identity and account in names and is_counted:
                names[account] = row.name if row.name not in names.values() else names[account]
            players.add(names.setdefault(account, row.name))
            if not is_counted:  # It has only just ended, and has yet to reach the disk.
                owed[account] = owed.get(account, 0) + row.money
    debts = tuple(
        each
        for each in debts_in(book, ledger.currency, owed, names)
        if players & {each.payer, each.payee}
    )
    if book.is_left_off(ledger.night):
        return OnTheTab(debts, left_off=True)
    tonight = {(each.payer, each.payee, each.money) for each in ledger.payments}
    other_nights = book.has_night_besides(ledger.night)
    ticked_off = book.has_repayments()
    is_same = tonight == {(each.payer, each.payee, each.money) for each in debts}
    if is_same or not (other_nights or ticked_off):
        return None
    return OnTheTab(debts, other_nights, ticked_off)
