"""`cardd status`."""

import argparse
from collections.abc import Iterator, Sequence

import msgspec

from cardd import places
from cardd.admin.orders import Order, Status, give, waiting_lines


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print it as JSON, for programs")
    places.add_state_option(parser)


def run(args: argparse.Namespace) -> int:
    status = give(places.find_room(args), Order("status")).status
    assert status
    print(msgspec.json.encode(status).decode() if args.json else "\n".join(_report(status)))
    return 0


def _report(status: Status) -> Iterator[str]:
    yield from _aligned(
        [
            ("Room", status.room),
            ("Running", f"cardd {status.version}, for {_span(status.uptime_s)}"),
            ("Listening on", ", ".join(status.listening)),
            ("Fingerprint", status.fingerprint),
            ("Password", "set" if status.password else "none"),
            ("Saving", status.disk_trouble or "working"),
            ("Connections", f"{status.connections:,}"),
        ]
    )
    people = [(p.identity or "guest", p.address, p.table or "-", p.name) for p in status.people]
    yield from _section("Nobody is connected.", ("IDENTITY", "ADDRESS", "TABLE", "NAME"), people)
    yield from waiting_lines(status.waiting)
    tables = [
        (t.table, t.game, t.phase, str(t.seats), str(t.watchers), ", ".join(t.people))
        for t in status.tables
    ]
    yield from _section(
        "No tables.", ("TABLE", "GAME", "PHASE", "SEATS", "WATCHING", "PEOPLE"), tables
    )
    yield from (f"{id}  {why}" for id, why in status.shelved.items())
    yield from _section("No bans.", ("BANNED", "NAME"), list(status.bans.items()))


def _section(if_none: str, heads: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    return ["", *_aligned([heads, *rows])] if rows else ["", if_none]


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Names go in the last column, where letters of any width disturb nothing."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()


def _span(seconds: int) -> str:
    for unit, size in (("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * size:
            return f"{seconds // size} {unit}"
    return f"{seconds} s"
