"""`cardd tab`: shows or exports what is still owed from past nights."""

import argparse
import csv
import io
from pathlib import Path

import msgspec

from cardd import places
from cardd.exports import as_text, folder_with_games, hand_out
from cardd.poker.table.tab import tab_of
from cardd.store import schema
from cardd.store.tab import SINCE_FORMAT, TabBook
from cardproto.money import amount
from cardproto.notices import Tab
from cardscene.poker.sheets.tab import summary

#: The command's JSON has the whole history, and every night.
_EVERYTHING = 10**9


def configure(parser: argparse.ArgumentParser) -> None:
    form = parser.add_mutually_exclusive_group().add_argument
    form("--json", action="store_true", help="as the protocol's tab message, with all its history")
    form("--csv", action="store_true", help="a row for each payment that is due")
    parser.add_argument("--output", "-o", metavar="FILE", type=Path, help="write there")
    places.add_state_option(parser)


def run(args: argparse.Namespace) -> int:
    with schema.reading(folder_with_games(args) / schema.DATABASE) as db:
        db.execute("BEGIN")  # A running daemon must not change it between two queries.
        # The nights of a room from before the tab count as paid.
        has_tab = schema.version(db) >= SINCE_FORMAT
        tab = tab_of(TabBook(db), 0, _EVERYTHING) if has_tab else Tab(payments=())
    if args.json:
        text = f"{msgspec.json.encode(tab).decode()}\n"
    else:
        text = _csv(tab) if args.csv else f"{summary(tab)}\n"
    hand_out(text, args.output, csv=args.csv)
    return 0


def _csv(tab: Tab) -> str:
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(("from", "to", "money", "currency"))
    for debt in tab.payments:
        owed = amount(debt.money, debt.currency)
        writer.writerow((as_text(debt.payer), as_text(debt.payee), owed, debt.currency))
    return sheet.getvalue()
