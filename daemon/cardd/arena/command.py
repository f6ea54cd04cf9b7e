"""`cardd arena`: its arguments, its progress and its table of results."""

import argparse
import json
import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Final

from cardproto.base import Refused
from cardproto.games import GAMES, spec
from cardproto.guard import add_think_option, positive
from cardproto.settings import Settings, describe
from cardproto.text import printable

if TYPE_CHECKING:
    from cardd.arena.match import Match, Outcome

_MOST_FAULTS_SHOWN: Final = 10


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Plays matches on the real rules, with no network, and ranks the players. "
        "For example: cardd arena poker expert rule --seats 6"
    )
    add = parser.add_argument
    add("game", type=str.lower, choices=GAMES, metavar="GAME", help=", ".join(GAMES))
    add(
        "players",
        nargs="+",
        metavar="PLAYER",
        help="a skill such as good or good:tight, a poker yardstick (caller, raiser or rule), "
        "or a bot's file; the last fills the seats that are left",
    )
    add("--seats", type=int, metavar="N", help="default: one for each player named")
    add("--rounds", type=positive(int), metavar="N", help="hands or games to play in all")
    add("--seed", type=int, metavar="N", help="repeats a run")
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="a table setting")
    add("--json", action="store_true", help="print the results as JSON, in the order given")
    add("--jobs", type=positive(int), metavar="N", help="processes to use (default: every core)")
    add_think_option(parser)


def run(args: argparse.Namespace) -> int:
    from cardd.arena import match as matches
    from cardd.arena.contests import contest
    from cardd.arena.entrants import Entrant

    entrants = tuple(Entrant.named(args.game, name) for name in args.players)
    settings = _settings(args)
    seeds = (args.seed, settings.seed, secrets.randbelow(10**6))
    match = matches.Match(
        args.game,
        # A bot that knew the seed could work out the cards.
        settings.parse(settings.to_wire() | {"seed": None}),
        entrants,
        args.rounds or contest(args.game).rounds,
        next(seed for seed in seeds if seed is not None),
        args.think_seconds,
    )
    with _progress(match.deals * match.tables, contest(args.game).noun) as report:
        outcome = matches.run(match, args.jobs or matches.cores(), report)

    for fault, times in outcome.faults.most_common(_MOST_FAULTS_SHOWN):
        print(fault + (f" ({times:,} times)" if times > 1 else ""), file=sys.stderr)
    if (unshown := len(outcome.faults) - _MOST_FAULTS_SHOWN) > 0:
        print(f"There were {unshown:,} other kinds of fault.", file=sys.stderr)
    if args.json:
        players = [standing._asdict() for standing in outcome.standings]
        rounds = match.deals * match.tables
        print(json.dumps({"players": players, "rounds": rounds, "seed": match.seed}))
    else:
        print(_table(match, outcome))
    return 0


def _settings(args: argparse.Namespace) -> Settings:
    game, named = spec(args.game), len(args.players)
    fewest, most = next(s.bounds for s in describe(game.settings) if s.key == "seats") or (2, 2)
    wanted = game.settings.from_pairs(args.set)
    seats = wanted.get("seats", max(named, fewest)) if args.seats is None else args.seats
    if not fewest <= seats <= most:
        span = most if fewest == most else f"{fewest} to {most}"
        raise Refused("bad_setting", f"{game.title} seats {span} players, not {seats}.")
    if named > seats:
        raise Refused("bad_setting", f"{named} players are named, but --seats is {seats}.")
    return game.settings.parse(wanted | {"seats": seats})


@contextmanager
def _progress(total: int, noun: str) -> Iterator[Callable[[int], None]]:
    """A bar on a terminal, and elsewhere a line for each quarter."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import Progress

        with Progress(console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task(f"Playing {total:,} {noun}", total=total)
            yield lambda done: bar.update(task, completed=done)
        return
    quarters = 0

    def report(done: int) -> None:
        nonlocal quarters
        if 4 * done // total > quarters:
            quarters = 4 * done // total
            print(f"Played {done:,} of {total:,} {noun}", file=sys.stderr)

    yield report


def _table(match: "Match", outcome: "Outcome") -> str:
    from cardd.arena.contests import contest

    rules, seats = contest(match.game), match.settings.seats
    names = [printable(standing.name) for standing in outcome.standings]
    if (copies := seats - len(names) + 1) > 1:
        names[-1] += f" (x{copies})"
    ranked = sorted(zip(names, outcome.standings, strict=True), key=lambda row: -row[1].mean)
    sign = "+" if ranked[-1][1].mean < 0 else ""
    width = max(len("Player"), *map(len, names))
    rows = [
        f"{spec(match.game).title}: {match.deals * match.tables:,} {rules.noun}, "
        f"{seats} seat{'s' * (seats > 1)}, seed {match.seed}",
        "",
        f"   {'Player':<{width}}  {rules.unit:>13}  95% interval",
    ]
    for rank, (name, (_, mean, ci95)) in enumerate(ranked, start=1):
        interval = f"{mean - ci95:{sign}.3f} to {mean + ci95:{sign}.3f}"
        rows.append(f"{rank}  {name:<{width}}  {mean:>{sign}13.3f}  {interval}")
    return "\n".join(rows)
