"""`cardd history`: lists the tables that have played, and exports their hands or results.

Whoever runs the room is often playing in it. So until a night is over, its hidden cards are left
out unless they are asked for, and then its players are told.
"""

import argparse
import csv
import io
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Final, NamedTuple

from cardd import places
from cardd.admin.announcements import announce
from cardd.admin.night_index import NightIndex
from cardd.exports import add_output_option, as_text, folder_with_games, hand_out
from cardd.poker.history.export import exported
from cardd.store import history, people, schema
from cardd.store.club import home_of
from cardd.store.history import Round, Summary
from cardproto import fields
from cardproto.base import Refused
from cardproto.text import printable, tidy

_COLUMNS: Final = ("table", "game", "match", "round", "ended", "seat", "name", "player", "standing")


class _Found(NamedTuple):
    table: Summary
    night: str
    played: Round
    #: Whose hidden cards to show. None is everybody's.
    seats: list[int] | None


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    about = "a table's id, a night's, or \"last\" for the last night; without one, a list"
    add("table", metavar="TABLE", nargs="?", help=about)
    whose = parser.add_mutually_exclusive_group().add_argument
    whose("--player", metavar="NAME", help="only that player's hands, as they saw them")
    whose(
        "--reveal",
        action="store_true",
        help="every hidden card even of a night in play, whose players are told",
    )
    formats = ("phh", "pokerstars")
    add(
        "--format",
        choices=formats,
        type=str.lower,
        default="phh",
        help="pokerstars is for trackers",
    )
    add("--csv", action="store_true", help="the standings after each round, in place of the hands")
    add_output_option(parser)
    places.add_state_option(parser)


def run(args: argparse.Namespace) -> int:
    folder = folder_with_games(args)
    if args.format == "pokerstars" and (args.csv or not args.player):
        raise Refused(
            "no_player", "Trackers want hands from one seat. Give --player, and no --csv."
        )
    tables, nights = history.tables(folder), NightIndex(folder)
    if args.table is None and not (args.csv or args.player or args.output or args.reveal):
        print(_listing(tables, history.players(folder), nights))
        return 0
    damaged: list[int] = []
    rounds = _wanted(folder, tables, nights, args, damaged.append)
    if args.player and not rounds:
        raise Refused("no_history", f"Nobody called {fields.quoted(args.player)} played there.")
    if args.csv:
        text, remark = _results(rounds), ""
    else:
        rounds, remark = _keep_secrets(folder, rounds, nights, args)
        text = "".join(_hands(rounds, nights, args.format, damaged.append))
    if not text and not damaged:
        raise Refused("no_history", "Only poker has hand histories. Use --csv for the results.")
    hand_out(text, args.output, csv=args.csv)
    if remark:
        print(f"This night is still in play, so {remark}", file=sys.stderr)
    if damaged:
        some = [*map(str, sorted(damaged)[:10]), *(["…"] if len(damaged) > 10 else [])]
        raise Refused(
            "damaged", f"All is exported but for what is damaged: round {', '.join(some)}."
        )
    return 0


def _wanted(
    folder: Path,
    tables: Sequence[Summary],
    nights: NightIndex,
    args: argparse.Namespace,
    damaged: Callable[[int], object],
) -> list[_Found]:
    """The rounds that the command names. A table's id stands for every night that began there."""
    name = None if args.table is None else args.table.strip().lower()
    if name is not None or not args.csv:
        home = _home(tables, nights, name)
        tables = [table for table in tables if nights.home(table.table) == home]
    by_id = {table.table: table for table in tables}
    ids = _ids_of(folder, args.player) if args.player else set()
    found = [
        _Found(
            by_id[id],
            nights.night_of(id, played.game_number),
            played,
            _seats(played, args.player, ids),
        )
        for id, played in history.rounds(folder, by_id, damaged)
    ]
    night = None
    if name == "last" and found and found[-1].table.game == "poker":
        night = found[-1].night
    elif name and name != "last":
        night = name if "-" in name and name not in by_id else nights.named(name)
    if night and not any(each.night == night for each in found):
        raise _unknown(args.table)
    return [each for each in found if night in (None, each.night) and each.seats != []]


def _home(tables: Sequence[Summary], nights: NightIndex, name: str | None) -> str:
    """The first table of whatever has that name."""
    if not tables:
        raise Refused("no_history", "No table has finished a round yet.")
    homes = {nights.home(table.table) for table in tables}
    if name is None and len(homes) > 1:
        raise Refused("no_table", 'Name a table, or "last". Run "cardd history" for the list.')
    if name is None or name == "last":
        return nights.home(tables[-1].table)
    for home in nights.home(name), home_of(name):
        if home in homes:
            return home
    raise _unknown(name)


def _unknown(name: str) -> Refused:
    message = f'No table {fields.quoted(name)} has played. Run "cardd history" for the list.'
    return Refused("unknown_table", message)


def _listing(
    tables: Sequence[Summary], players: dict[str, dict[str, str]], nights: NightIndex
) -> str:
    """A tournament is listed once, under its first table."""
    if not tables:
        return "No table has finished a round yet."
    homes: dict[str, Summary] = {}
    names: dict[str, dict[str, str]] = {}
    for table in tables:
        home = nights.home(table.table)
        names.setdefault(home, {}).update(players.get(table.table, {}))
        if earlier := homes.pop(home, None):
            table = table._replace(rounds=table.rounds + earlier.rounds)
        homes[home] = table
    width = max(len("Table"), *map(len, homes))
    game_width = max(8, *(len(table.game) for table in tables))
    lines = [f"{'Table':{width}}  {'Game':{game_width}}  Rounds  {'Last played':16}  People"]
    for home, table in homes.items():
        when = f"{datetime.fromtimestamp(table.ended):%Y-%m-%d %H:%M}"
        who = printable(", ".join(dict.fromkeys(names[home].values())))
        game = f"{table.game:{game_width}}"
        lines.append(f"{home:{width}}  {game}  {table.rounds:6}  {when}  {who}")
    return "\n".join(lines)


def _ids_of(folder: Path, name: str) -> set[str]:
    """Those under which the person of that name has played. There are none for anybody else."""
    with schema.reading(folder / schema.DATABASE) as db:
        known = people.read_all(db) if schema.version(db) >= people.SINCE_FORMAT else ()
        named = (each for each in known if each.name.casefold() == tidy(name).casefold())
        return {id for person in named for id in (person.id, *person.absorbed)}


def _seats(played: Round, player: str | None, ids: set[str]) -> list[int] | None:
    """A person is followed through renames and merges. Others go by the name that they had."""
    if player is None:
        return None
    if own := [seat for seat, key in enumerate(played.keys) if key in ids]:
        return own
    wanted = tidy(player).casefold()
    return [seat for seat, name in enumerate(played.names) if name and name.casefold() == wanted]


def _keep_secrets(
    folder: Path, rounds: list[_Found], nights: NightIndex, args: argparse.Namespace
) -> tuple[list[_Found], str]:
    """Leaves out the hidden cards of a night in play, or else tells its players of the export.

    Returns the rounds to export, and what was done about them, if anything.
    """
    live = [each for each in rounds if each.played.result.record and nights.in_play(each.night)]
    if live and not (args.reveal or args.player):
        shown = [each._replace(seats=[]) if nights.in_play(each.night) else each for each in rounds]
        return shown, "hidden cards are left out. --reveal exports them, and tells the table."
    if len({key for each in live for key in each.played.keys if key}) < 2:
        return rounds, ""
    last = live[-1]
    whose = f"{last.played.names[last.seats[0]]}'s" if last.seats else "everybody's"
    text = f"The room's owner has exported tonight's finished hands, with {whose} hidden cards."
    announce(folder, nights.tables_of(last.night), text)
    return rounds, "its table is told of the export."


def _hands(
    rounds: Sequence[_Found], nights: NightIndex, format: str, damaged: Callable[[int], object]
) -> Iterator[str]:
    """One table's hands are headed by their rounds. Those of several are counted from 1."""
    several = len({each.table.table for each in rounds}) > 1
    for count, (table, night, played, seats) in enumerate(rounds, start=1):
        if not played.result.record:
            continue
        if not (text := exported(table.table, played, seats, format, nights.tournament(night))):
            damaged(played.round)
        elif format == "phh":
            yield f"[{count if several else played.round}]\n{text}\n"
        else:
            yield f"{text}\n\n"


def _results(rounds: Iterable[_Found]) -> str:
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(_COLUMNS)
    for table, _, played, seats in rounds:
        ended = f"{datetime.fromtimestamp(played.ended, UTC):%Y-%m-%dT%H:%M:%SZ}"
        where = (as_text(table.table), table.game, played.game_number, played.round, ended)
        for seat, standing in enumerate(played.result.standings):
            if (name := played.names[seat]) and (seats is None or seat in seats):
                player = "person" if played.keys[seat] else "computer"
                writer.writerow((*where, seat, as_text(name), player, standing))
    return sheet.getvalue()
