"""`cardd history`: lists the tables that have played, and exports their hands or results."""

import argparse
import csv
import io
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Final

from cardd import places
from cardd.exports import as_text, folder_with_games, hand_out
from cardd.phh.exporting import exported
from cardd.store import history
from cardd.store.history import Round, Summary
from cardproto import fields
from cardproto.base import Refused
from cardproto.text import printable, tidy

_COLUMNS: Final = ("table", "game", "match", "round", "ended", "seat", "name", "player", "standing")
#: A round, and whose secrets to show.
_Found = tuple[Summary, Round, list[int] | None]


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("table", metavar="TABLE", nargs="?", help='a table\'s id or "last"; without one, a list')
    add("--player", metavar="NAME", help="only that player's hands, as they saw them")
    formats = ("phh", "pokerstars")
    add(
        "--format",
        choices=formats,
        type=str.lower,
        default="phh",
        help="pokerstars is for trackers",
    )
    add("--csv", action="store_true", help="the standings after each round, in place of the hands")
    add("--output", "-o", metavar="FILE", type=Path, help="write there, such as night.phhs")
    places.add_state_option(parser)


def run(args: argparse.Namespace) -> int:
    folder = folder_with_games(args)
    if args.format == "pokerstars" and (args.csv or not args.player):
        raise Refused(
            "no_player", "Trackers want hands from one seat. Give --player, and no --csv."
        )
    tables = history.tables(folder)
    if args.table is None and not (args.csv or args.player or args.output):
        print(_listing(tables))
        return 0
    if args.table is not None or not args.csv:
        tables = [_chosen(tables, args.table)]
    damaged: list[int] = []
    rounds = [
        (table, played, seats)
        for table in tables
        for played in history.rounds(folder, table.table, damaged.append)
        if (seats := _seats(played, args.player)) != []
    ]
    if args.player and not rounds:
        raise Refused("no_history", f"Nobody called {fields.quoted(args.player)} played there.")
    parts = _results(rounds) if args.csv else _hands(rounds, args.format, damaged.append)
    if not (text := "".join(parts)) and not damaged:
        raise Refused("no_history", "Only poker has hand histories. Use --csv for the results.")
    hand_out(text, args.output, csv=args.csv)
    if damaged:
        some = ", ".join(map(str, sorted(damaged)[:10])) + ", …" * (len(damaged) > 10)
        raise Refused("damaged", f"All is exported but for what is damaged: round {some}.")
    return 0


def _chosen(tables: list[Summary], wanted: str | None) -> Summary:
    if not tables:
        raise Refused("no_history", "No table has finished a round yet.")
    if wanted is None and len(tables) > 1:
        raise Refused("no_table", 'Name a table, or "last". Run "cardd history" for the list.')
    if wanted is None or wanted.lower() == "last":
        return tables[-1]
    for table in tables:
        if table.table.lower() == wanted.lower():
            return table
    message = f'No table {fields.quoted(wanted)} has played. Run "cardd history" for the list.'
    raise Refused("unknown_table", message)


def _listing(tables: list[Summary]) -> str:
    if not tables:
        return "No table has finished a round yet."
    width = max(len("Table"), *(len(table.table) for table in tables))
    lines = [f"{'Table':{width}}  {'Game':8}  Rounds  {'Last played':16}  People"]
    for table in tables:
        when = f"{datetime.fromtimestamp(table.ended):%Y-%m-%d %H:%M}"
        people = printable(", ".join(table.people))
        lines.append(f"{table.table:{width}}  {table.game:8}  {table.rounds:6}  {when}  {people}")
    return "\n".join(lines)


def _seats(played: Round, player: str | None) -> list[int] | None:
    """Whose secrets to show. None is everyone's."""
    if player is None:
        return None
    wanted = tidy(player).casefold()
    return [seat for seat, name in enumerate(played.names) if name and name.casefold() == wanted]


def _hands(
    rounds: Iterable[_Found], format: str, damaged: Callable[[int], object]
) -> Iterator[str]:
    for table, played, seats in rounds:
        if played.result.record:
            if not (text := exported(table.table, played, seats, format)):
                damaged(played.round)
            else:
                yield f"[{played.round}]\n{text}\n" if format == "phh" else f"{text}\n\n"


def _results(rounds: Iterable[_Found]) -> Iterator[str]:
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(_COLUMNS)
    for table, played, seats in rounds:
        ended = f"{datetime.fromtimestamp(played.ended, UTC):%Y-%m-%dT%H:%M:%SZ}"
        where = (as_text(table.table), table.game, played.game_number, played.round, ended)
        for seat, standing in enumerate(played.result.standings):
            if (name := played.names[seat]) and (seats is None or seat in seats):
                player = "person" if played.keys[seat] else "computer"
                writer.writerow((*where, seat, as_text(name), player, standing))
    yield sheet.getvalue()
