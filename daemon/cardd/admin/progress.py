"""`cardd progress`: what somebody's mistakes have cost over the weeks, from the room's database.

It tells of no card, and of no night that is still in play. While the room is stopped, it first
grades whatever hands of theirs the room has not yet got to.
"""

from cardkit.numpy_threads import default_to_one_thread

# This must come before the imports below, which load NumPy.
# ruff: noqa: E402
default_to_one_thread()

import argparse
from contextlib import closing
from functools import cache
from pathlib import Path

from msgspec.structs import asdict

from cardd import places
from cardd.admin.night_index import NightIndex
from cardd.exports import folder_with_games, json_line
from cardd.poker.practice import grading
from cardd.poker.practice.progress import standing
from cardd.store import grades, people, schema
from cardd.store.database import Store
from cardd.store.grades import GradeBook, Grading, OwnHand
from cardd.store.people import Person
from cardkit.progress import progress
from cardproto import fields
from cardproto.base import Refused, Wire
from cardproto.text import tidy
from cardscene.poker.sheets.progress import Standing, in_sentences


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="one of the room's people")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    places.add_state_option(parser)


def run(args: argparse.Namespace) -> int:
    folder = folder_with_games(args)
    try:
        _grade_the_rest(folder, args.name)
    except Refused as refused:
        if refused.code != "in_use":
            raise
    with schema.reading(folder / schema.DATABASE) as db:
        db.execute("BEGIN")  # A running daemon must not change it between two queries.
        if schema.version(db) < grades.SINCE_FORMAT:
            raise Refused("in_use", "An earlier release is running this room. Stop it first.")
        book = GradeBook(db)
        hands = _finished_hands(folder, book, _named([*people.read_all(db)], args.name))
        found = standing(hands, book.mistakes_in(hands))
    if args.json:
        print(json_line(_figures(found)), end="")
    else:
        print("\n".join(in_sentences(found)))
    return 0


def _figures(found: Standing) -> Wire:
    """A week goes by its date alone. Its words and its place in a chart are for screens."""
    weeks = [
        {"monday": each.monday, "hands": each.hands, "cost": each.cost} for each in found.weeks
    ]
    return asdict(found) | {"weeks": weeks}


def _grade_the_rest(folder: Path, name: str) -> None:
    """Each hand is saved as it is graded, so Ctrl-C loses nothing."""
    with places.writing_in(folder), closing(Store.open(folder)) as store:
        hands = _finished_hands(folder, store.grades, _named(store.people.all(), name))
        waiting = [hand for hand in hands if hand.cost is None]
        with progress(len(waiting), "Grading", "Graded", "hands", quiet=True) as report:
            for count, hand in enumerate(waiting, start=1):
                played = next(store.rounds_among(hand.table, [hand.round]), None)
                found = grading.grade(played, hand.person) if played else Grading(counts=False)
                store.grades.put_grading(hand, found)
                store.commit()
                report(count)


def _named(everybody: list[Person], name: str) -> Person:
    known = {person.name.casefold(): person for person in everybody if person.name}
    if (person := known.get(tidy(name).casefold())) is None:
        names = [each.name for each in known.values()]
        raise Refused("no_history", fields.unknown("player", name, names))
    return person


def _finished_hands(folder: Path, book: GradeBook, person: Person) -> list[OwnHand]:
    nights = NightIndex(folder)

    @cache
    def in_play(table: str, game_number: int) -> bool:
        return nights.in_play(nights.night_of(table, game_number))

    hands = book.latest_hands([person.id, *person.absorbed])
    return [hand for hand in hands if not in_play(hand.table, hand.game_number)]
