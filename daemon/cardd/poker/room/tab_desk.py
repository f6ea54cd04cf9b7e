"""Answers requests about the tab, and checks who may change it.

A payment is entered by whoever received it, since only they lose by a false one, or by an owner.
It may be any sum from anybody, because friends do not always pay as the tab suggests.
"""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from cardd.poker.night import stored
from cardd.poker.night.payments import Transfer
from cardd.poker.table.tab import keep_the_rest, names_on, tab_of
from cardd.room.addon import RoomParts
from cardd.room.visitor import Visitor
from cardd.store.club import home_of, night_id
from cardd.store.tab import Repayment, TabBook
from cardd.table.table import Table
from cardproto.base import Refused
from cardproto.fields import quoted
from cardproto.money import Cents
from cardproto.night import UnfinishedNight
from cardproto.notices import Tab
from cardproto.requests import AskTab, LeaveOff, Paid, UndoPaid
from cardscene.poker.sheets.payment import Accounts
from cardscene.poker.sheets.tab import Reader
from cardscene.sums import money


class TabDesk:
    def __init__(self, room: RoomParts) -> None:
        self._store, self._today = room.services.store, room.services.today
        self._outbox, self._tables, self._changed = room.outbox, room.tables, room.books_changed
        self._visitors = room.visitors

    def tab(self, request: AskTab) -> Tab:
        found = tab_of(self._book(), request.skip)
        return replace(found, unfinished=tuple(self._unfinished()), id=request.id)

    def accounts(self) -> Accounts:
        """Everybody who has ever been on the tab, and the currencies that it has had."""
        book = self._book()
        names, balances = names_on(book), book.balances()
        people = {names[account] for owed in balances.values() for account in owed}
        return Accounts(sorted(people, key=str.casefold), sorted(balances))

    def _unfinished(self) -> Iterator[UnfinishedNight]:
        for table in self._tables:
            for_money = table.game.under_way and table.game.settings.played_for
            if for_money and not table.saved.home and (hands := self._hands_at(table)):
                yield UnfinishedNight(table.id, table.listing().title, table.left_over, hands)

    def _hands_at(self, table: Table) -> int:
        with suppress(Refused):  # A damaged night must not hide the tab.
            if data := self._store.club.night(night_id(table.id, table.saved.game_number)):
                return stored.read(data).night_record.hands
        return 0

    def reader(self, visitor: Visitor, tab: Tab) -> Reader:
        hosted = {each.night for each in tab.nights if _hosts(visitor, each.night)}
        name = visitor.person.name if visitor.person and not visitor.screen else ""
        return Reader(name, visitor.is_owner, frozenset(hosted))

    def paid(self, visitor: Visitor, request: Paid) -> None:
        book = self._book()
        names = names_on(book)
        payer, payee = (_account_called(name, names) for name in (request.payer, request.payee))
        _check_may_enter(visitor, payee, names[payee])
        if payer == payee:
            raise Refused("illegal", "Name two different people.")
        if request.currency not in book.balances():
            raise Refused("illegal", f"No night on the tab was played for {request.currency}.")
        cents, now = Cents(request.money), int(self._today())
        keep_the_rest(book, request.currency, Transfer(payer, payee, cents))
        self._store.tab.add_repayment(
            Repayment(payer, payee, request.currency, cents, now, visitor.name)
        )
        self._changed()
        sum_paid = money(cents, request.currency)
        visitor.tell(f"{names[payer]} has paid {names[payee]} {sum_paid}.", request.id)
        news = f"{visitor.name} ticked off {sum_paid} from {names[payer]} to {names[payee]}."
        self._tell_others(visitor, (payer, payee), news)

    def undo(self, visitor: Visitor, request: UndoPaid) -> None:
        paid = self._book().repayment(request.number)
        if paid is None or paid.undone_by:
            raise Refused("illegal", "There is no such payment, or it has been undone already.")
        _check_may_enter(visitor, paid.payee, "whoever was paid")
        keep_the_rest(self._store.tab, paid.currency, Transfer(paid.payer, paid.payee, -paid.money))
        self._store.tab.undo_repayment(request.number, visitor.name)
        self._changed()
        sum_paid = money(paid.money, paid.currency)
        visitor.tell(
            f"The payment of {sum_paid} is undone. The tab is as if it had not been made.",
            request.id,
        )
        news = f"{visitor.name} undid a payment of {sum_paid}, which changes your tab."
        self._tell_others(visitor, (paid.payer, paid.payee), news)

    def _tell_others(self, doer: Visitor, accounts: tuple[str, str], news: str) -> None:
        """Whoever is connected hears of a change that somebody else has made to their debts."""
        for each in self._visitors:
            if each.key in accounts and each.key != doer.key and not each.screen:
                each.tell(news)

    def leave_off(self, visitor: Visitor, request: LeaveOff) -> None:
        if not self._book().has_night(request.night):
            raise Refused("unknown_table", f"The tab has no night {quoted(request.night)}.")
        if not (visitor.is_owner or _hosts(visitor, request.night)):
            raise Refused(
                "not_host", "Only the host at that night's table, or an owner, can do that."
            )
        self._store.tab.leave_off(request.night, visitor.name if request.off else None)
        self._changed()
        where = "off" if request.off else "back on"
        visitor.tell(f"That night is {where} the tab.", request.id)

    def _book(self) -> TabBook:
        """The tab is read from the disk, so all that is waiting to be written goes there first."""
        self._outbox.flush()
        if trouble := self._outbox.trouble:
            raise Refused(trouble.code, trouble.message)
        return self._store.tab


def _account_called(name: str, names: dict[str, str]) -> str:
    for account, known in names.items():
        if known.casefold() == name.strip().casefold():
            return account
    raise Refused("illegal", f"Nobody on the tab is called {quoted(name)}.")


def _check_may_enter(visitor: Visitor, payee: str, payee_name: str) -> None:
    is_payee = visitor.key == payee and not visitor.screen
    if not (is_payee or visitor.is_owner):
        raise Refused("not_owner", f"Only {payee_name} or an owner of the room can do that.")


def _hosts(visitor: Visitor, night: str) -> bool:
    return visitor.table is not None and visitor.table.id == home_of(night) and visitor.is_host
