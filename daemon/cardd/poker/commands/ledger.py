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
from cardd.poker.table.closing import beside_tab, debts_without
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
            if schema.version(db) >= people.SINCE_FORMAT:
                stored.rename_players(night, people.present_names(db))
            ledger = night.ledger(id)
            on_the_tab: Sequence[Debt] = ()
            if schema.version(db) >= tab.SINCE_FORMAT:
                ledger = beside_tab(tab.TabBook(db), ledger, night)
                if not ledger.over:
                    on_the_tab = debts_without(tab.TabBook(db), ledger, night)
            if args.json:
                text = json_line(ledger)
            elif args.csv:
                text = _csv(ledger, ledgers.owed_now(ledger) if ledger.over else on_the_tab)
            else:
                text = _report(ledger, _heading(Club(db), id), on_the_tab)
    hand_out(text, args.output, csv=args.csv)
    return 0


def _found(club: Club, wanted: str) -> tuple[str, stored.Night]:
    """The latest night that goes by that name, and its id.

    A game with no finished hand is no night, and is found only if nothing else goes by the name.
    """
    unplayed = None
    for id, data in club.every():
        if wanted in ("last", id, home_of(id)):
            night = stored.read(data)
            if night.night_record.hands:
                return id, night
            unplayed = unplayed or (id, night)
    if wanted == "last":
        raise Refused("no_history", "No hand of poker has been finished yet.")
    if unplayed:
        return unplayed
    for id, data in club.every():
        with suppress(Refused):
            if isinstance(night := stored.read(data), Director) and wanted in night.ids:
                return id, night
    raise Refused("unknown_table", f'{quoted(wanted)} has no ledger. "cardd ledger" lists them.')


def _listing(club: Club) -> str:
    past = {each.night: each for each in club.past(0, -1)}
    last_played = {id: last_s for id, _, last_s in club.in_play()}
    lines = [f"{'Night':10}  {'Played':16}  Players  Game"]
    for id, data in reversed(list(club.every())):
        if each := past.get(id):
            end = "prizes split" if _was_split(id, data) else f"won by {each.winner}"
            lines.append(f"{id:10}  {_when(each.played)}  {each.players:7}  {each.title}, {end}")
            continue
        with suppress(Refused):
            if not (night := stored.read(data)).over and night.night_record.hands:
                when, players = _when(last_played.get(id)), len([*night.standings()])
                lines.append(f"{id:10}  {when:16}  {players:7}  {night.title}, not ended")
    return "".join(f"{printable(line)}\n" for line in lines)


def _when(time_s: int | None) -> str:
    return "" if time_s is None else f"{datetime.fromtimestamp(time_s):%Y-%m-%d %H:%M}"


def _was_split(id: str, data: bytes) -> bool:
    with suppress(Refused):  # A damaged night keeps its line.
        return isinstance(night := stored.read(data), Director) and bool(night.ledger(id).split)
    return False


def _csv(ledger: Ledger, owed_now: Sequence[Payment | Debt]) -> str:
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(_COLUMNS)
    for row in ledger.rows:
        owed = [each for each in ledger.payments if each.payer == row.name]
        pays = as_text(", ".join(f"{_size(ledger, each)} to {each.payee}" for each in owed))
        in_money: tuple[object, ...] = ("", "", "", "")
        if currency := ledger.currency:
            now = [each for each in owed_now if each.payer == row.name]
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


def _report(ledger: Ledger, heading: str, on_the_tab: Sequence[Debt]) -> str:
    """`on_the_tab` is what the players of an unfinished game owe from other nights."""
    lines = [heading, *ledgers.spoken(ledger)]
    if on_the_tab:
        debts = (f"{ledgers.who_pays(each)} {ledgers.paid(ledger, each)}." for each in on_the_tab)
        lines.append(f"On the tab, without this game: {' '.join(debts)}")
    if alone := ledgers.night_alone(ledger):
        lines.append(f"This game alone: {alone}")
    return "".join(f"{printable(line)}\n" for line in lines)
