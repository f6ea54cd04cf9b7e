"""`cardd tab`: shows or exports what is still owed from past nights."""

import argparse
import csv
import io
import time
from contextlib import suppress
from datetime import date

from msgspec.structs import replace

from cardd import places
from cardd.exports import add_output_option, as_text, folder_with_games, hand_out, json_line
from cardd.poker.night import stored
from cardd.poker.table.tab import tab_of
from cardd.store import schema
from cardd.store.club import Club, home_of
from cardd.store.tab import SINCE_FORMAT, TabBook
from cardd.table.left_over import AFTER_S
from cardproto.base import Refused
from cardproto.money import amount
from cardproto.night import UnfinishedNight
from cardproto.notices import Tab
from cardscene.poker.sheets.tab import summary

#: The command's JSON has the whole history, and every night.
_EVERYTHING = 10**9


def configure(parser: argparse.ArgumentParser) -> None:
    form = parser.add_mutually_exclusive_group().add_argument
    form("--json", action="store_true", help="as the protocol's tab message, with all its history")
    form("--csv", action="store_true", help="a row for each payment that is due")
    add_output_option(parser)
    places.add_state_option(parser)


def run(args: argparse.Namespace) -> int:
    with schema.reading(folder_with_games(args) / schema.DATABASE) as db:
        db.execute("BEGIN")  # A running daemon must not change it between two queries.
        # The nights of a room from before the tab count as paid.
        has_tab = schema.version(db) >= SINCE_FORMAT
        tab = Tab(payments=())
        if has_tab:
            tab = replace(tab_of(TabBook(db), 0, _EVERYTHING), unfinished=_unfinished(Club(db)))
    if args.json:
        text = json_line(tab)
    elif args.csv:
        text = _csv(tab)
    else:
        text = f"{summary(tab)}\n"
    hand_out(text, args.output, csv=args.csv)
    return 0


def _unfinished(club: Club) -> tuple[UnfinishedNight, ...]:
    found = []
    for id, data, last_s in club.in_play():
        with suppress(Refused):  # A damaged night must not hide the tab.
            night = stored.read(data)
            if not night.over and (ledger := night.ledger(id)).for_tab and ledger.hands:
                day = str(date.fromtimestamp(last_s)) if time.time() - last_s >= AFTER_S else ""
                found.append(UnfinishedNight(home_of(id), night.title, day, ledger.hands))
    return tuple(found)


def _csv(tab: Tab) -> str:
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(("from", "to", "money", "currency"))
    for debt in tab.payments:
        owed = amount(debt.money, debt.currency)
        writer.writerow((as_text(debt.payer), as_text(debt.payee), owed, debt.currency))
    return sheet.getvalue()
