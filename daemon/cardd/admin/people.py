"""`cardd people`: lists the room's people, and renames, merges, forgets or makes an owner.

A running daemon is given an order. For a stopped one the command opens the room itself, on a clock
that never moves, so the same code changes the open tables as well as the people.
"""

import argparse
import sys
from contextlib import closing
from pathlib import Path
from typing import Final

from twisted.internet.defer import Deferred
from twisted.internet.task import Clock

from cardd import places
from cardd.admin.orders import Answer, ListedPerson, Order, give, waiting_lines
from cardd.admin.people_orders import listed, serve
from cardd.exports import check_has_games, json_line
from cardd.passwords import Throttle
from cardd.room.house_rules import HouseRules
from cardd.room.room import Room
from cardd.store import people, schema
from cardd.store.database import Note, Store
from cardproto.base import Refused

#: Each deed, what it does, and the names of its arguments.
_DEEDS: Final = {
    "rename": ("give somebody a new name", ("NAME", "NEW_NAME")),
    "merge": ("make the first person part of the second, with all their past", ("NAME", "INTO")),
    "forget": ("remove somebody, their devices and their place in the club", ("NAME",)),
    "owner": ("make somebody an owner of the room", ("NAME",)),
}
_RESTORED: Final = (
    "The room has been restored from a backup. Any round with hidden cards that was in play is "
    "void, and its bets are returned."
)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the list as JSON")
    places.add_state_option(parser)
    deeds = parser.add_subparsers(dest="deed", metavar="DEED")
    for deed, (what, names) in _DEEDS.items():
        own = deeds.add_parser(deed, help=what, description=f"{what.capitalize()}.")
        for attribute, shown in zip(("name", "other"), names, strict=False):
            own.add_argument(attribute, metavar=shown)
        if deed == "owner":
            own.add_argument("--remove", action="store_true", help="make them a player again")
        places.add_state_option(own)


def run(args: argparse.Namespace) -> int:
    folder = places.find_room(args, "overwrites" if args.deed else "uses")
    name, other = (_typed(getattr(args, each, "")) for each in ("name", "other"))
    order = Order(args.deed or "people", name, other)
    if args.deed == "owner" and args.remove:
        order = Order("not-owner", name)
    try:
        answer = give(folder, order)
    except Refused as refused:
        if refused.code != "not_running":
            raise
        answer = _while_stopped(folder, order)
    if args.deed:
        print(answer.message)
    elif args.json:
        print(json_line(answer.people), end="")
    else:
        print("\n".join(map(_line, answer.people)) or "The room knows nobody yet.")
        for line in waiting_lines(answer.waiting):
            print(line)
        if answer.people and not any(each.owner for each in answer.people):
            print("The room has no owner. Name one with: cardd people owner NAME", file=sys.stderr)
    return 0


def _typed(text: str) -> str:
    return text.encode(errors="replace").decode()[:200]


def _while_stopped(folder: Path, order: Order) -> Answer:
    check_has_games(folder)
    if order.verb == "people":
        with schema.reading(folder / schema.DATABASE) as db:
            has_people = schema.version(db) >= people.SINCE_FORMAT
            found = people.read_all(db) if has_people else people.from_identities(db)
            return Answer(people=listed(found, here=()))
    with places.writing_in(folder), closing(Store.open(folder)) as store:
        clock, notes = Clock(), store.notes()
        # Nobody is connected, so no slow work is asked for. Nothing may be cleared away as old.
        rules = HouseRules(archive_days=36_500, history_days=36_500)
        room = Room(store, clock, lambda work: Deferred(), Throttle(clock.seconds), rules)
        try:
            answer = serve(room, order)
        finally:
            room.stop()
            _leave_again(store, notes)
        return answer


def _leave_again(store: Store, notes: list[Note]) -> None:
    """Opening the room used up what its players were to be told, and nobody was there."""
    open_tables = store.tables()
    for note in notes:
        if note.table in open_tables:
            store.add_note(Note(note.table, note.text or _RESTORED))
    store.commit()


def _line(person: ListedPerson) -> str:
    count = len(person.devices)
    marks = {
        "1 device" if count == 1 else f"{count} devices": True,
        "a PIN": person.pin,
        "an owner": person.owner,
        "a bot": person.bot,
        "here now": person.here,
    }
    return f"{person.name:<12}  {', '.join(mark for mark, holds in marks.items() if holds)}"
