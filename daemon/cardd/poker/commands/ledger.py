"""`cardd ledger`: lists the nights of poker that a room has kept, and exports one."""

import argparse
import csv
import io
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import Final

from cardd import places
from cardd.exports import add_output_option, as_text, folder_with_games, hand_out, json_line
from cardd.poker.night import stored
from cardd.poker.night.director import Director
from cardd.poker.table.closing import beside_tab
from cardd.store import people, schema, tab
from cardd.store.club import SINCE_FORMAT, Club, home_of
from cardproto.base import Refused
from cardproto.fields import quoted
from cardproto.money import Cents, amount
from cardproto.night import Debt, LedgerRow, Payment
from cardproto.notices import Ledger
from cardproto.text import printable
from cardscene.night import ledgers
from cardscene.sums import money

_COLUMNS: Final = (
    *("place", "name", "player", "bought_in", "stack", "net", "prize", "luck", "pays"),
    *("money", "currency", "pays_money", "owes_now"),
)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    about = "a table's id, a night's, or \"last\"; without one, a list"
    add("table", metavar="TABLE", nargs="?", help=about)
    form = parser.add_mutually_exclusive_group().add_argument
    form("--json", action="store_true", help="as the protocol's ledger message")
    form("--csv", action="store_true", help="a row for each player")
    add_output_option(parser)
    places.add_state_option(parser)


def run(args: argparse.Namespace) -> int:
    folder = folder_with_games(args)
    with schema.reading(folder / schema.DATABASE) as db:
        db.execute("BEGIN")  # A running daemon must not change it between two queries.
        if schema.version(db) < SINCE_FORMAT or not next(Club(db).every(), None):
            raise Refused("no_history", "No night of poker has a ledger yet.")
        if args.table is None and not (args.json or args.csv):
            text = _listing(Club(db))
        else:
            id, night = _found(Club(db), (args.table or "last").strip().lower())
            if night.over and schema.version(db) >= people.SINCE_FORMAT:
                stored.rename_players(night, people.present_names(db))
            ledger = night.ledger(id)
            if schema.version(db) >= tab.SINCE_FORMAT:
                ledger = beside_tab(tab.TabBook(db), ledger, night)
            if args.json:
                text = json_line(ledger)
            elif args.csv:
                text = _csv(ledger)
            else:
                text = _report(ledger, _heading(Club(db), id))
    hand_out(text, args.output, csv=args.csv)
    return 0


def _found(club: Club, wanted: str) -> tuple[str, stored.Night]:
    """The latest night that goes by that name, and its id."""
    for id, data in club.every():
        if wanted in ("last", id, home_of(id)):
            return id, stored.read(data)
    for id, data in club.every():
        with suppress(Refused):
            if isinstance(night := stored.read(data), Director) and wanted in night.ids:
                return id, night
    raise Refused("unknown_table", f'{quoted(wanted)} has no ledger. "cardd ledger" lists them.')


def _listing(club: Club) -> str:
    past = {each.night: each for each in club.past(0, -1)}
    lines = [f"{'Night':10}  {'Played':16}  Players  Game"]
    for id, data in reversed(list(club.every())):
        if each := past.get(id):
            when = f"{datetime.fromtimestamp(each.played):%Y-%m-%d %H:%M}"
            lines.append(f"{id:10}  {when}  {each.players:7}  {each.title}, won by {each.winner}")
            continue
        with suppress(Refused):
            if not (night := stored.read(data)).over:
                lines.append(
                    f"{id:10}  {'in play':16}  {len([*night.standings()]):7}  {night.title}"
                )
    return "".join(f"{printable(line)}\n" for line in lines)


def _csv(ledger: Ledger) -> str:
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(_COLUMNS)
    for row in ledger.rows:
        owed = [each for each in ledger.payments if each.payer == row.name]
        pays = as_text(", ".join(f"{_size(ledger, each)} to {each.payee}" for each in owed))
        in_money: tuple[object, ...] = ("", "", "", "")
        if currency := ledger.currency:
            now = [each for each in ledgers.owed_now(ledger) if each.payer == row.name]
            debts = _debts(owed, currency), _debts(now, currency)
            in_money = amount(row.money, currency), currency, *debts
        sums = _sums(ledger, row)
        writer.writerow((row.place, as_text(row.name), row.player, *sums, pays, *in_money))
    return sheet.getvalue()


def _sums(ledger: Ledger, row: LedgerRow) -> tuple[object, ...]:
    """A tournament's buy-ins and prizes are money, so they are taken from its cents."""
    if ledger.format == "cash" or not (currency := ledger.currency):
        return row.bought_in, row.stack, row.net, row.prize, row.luck
    prize = None if row.prize is None else _exact(row.paid_money + row.money, currency)
    net = _exact(row.money, currency)
    return _exact(row.paid_money, currency), row.stack, net, prize, row.luck


def _size(ledger: Ledger, payment: Payment) -> object:
    if ledger.format == "cash" or not ledger.currency:
        return payment.amount
    return _exact(payment.money, ledger.currency)


def _exact(cents: int, currency: str) -> str:
    """Such as "20" or "12.50"."""
    return re.sub(r"\.0+$", "", str(amount(Cents(cents), currency)))


def _debts(owed: Sequence[Payment | Debt], currency: str) -> str:
    return as_text("; ".join(f"{money(each.money, currency)} to {each.payee}" for each in owed))


def _heading(club: Club, id: str) -> str:
    played = next((each.played for each in club.past(0, -1) if each.night == id), None)
    if played is None:
        return f"Night {id}."
    return f"Night {id}, played on {datetime.fromtimestamp(played):%Y-%m-%d}."


def _report(ledger: Ledger, heading: str) -> str:
    lines = [heading, *ledgers.spoken(ledger)]
    if alone := ledgers.night_alone(ledger):
        lines.append(f"This game alone: {alone}")
    return "".join(f"{printable(line)}\n" for line in lines)
