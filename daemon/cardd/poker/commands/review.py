"""`cardd review`: the coach, for hand histories."""

from cardkit.numpy_threads import default_to_one_thread

# This must come before the imports below, which load NumPy.
# ruff: noqa: E402
default_to_one_thread()

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from cardd.exports import complain
from cardd.poker.coach.decisions import Decision
from cardd.poker.commands import written_reviews
from cardd.poker.commands.arguments import add_file_arguments
from cardd.poker.commands.written_reviews import Found, sum_of
from cardd.poker.history.hand_files import Entry, each_hand
from cardd.poker.history.script import Script
from cardkit.progress import progress
from cardproto import fields
from cardproto.base import Refused, Wire
from cardproto.games.poker import SPEC, Discard, Fold, Raise
from cardproto.text import printable, tidy
from cardscene.poker.review import Review, line


def configure(parser: argparse.ArgumentParser) -> None:
    add_file_arguments(parser)
    add = parser.add_argument
    add("--player", metavar="NAME", help="default: everybody whose cards are known")
    add("--json", action="store_true", help="print one line for each decision")


def run(args: argparse.Namespace) -> int:
    faults, hands = 0, list[tuple[str, Entry]]()
    for file in args.files:
        try:
            hands += ((file, entry) for entry in _entries(file, args.me))
        except Refused as refused:
            faults += complain(file, refused)
    reviewer = _Reviewer(args.player, args.json)
    with progress(len(hands), "Reviewing", "Reviewed", "hands", quiet=True) as report:
        for number, (file, entry) in enumerate(hands, start=1):
            try:
                reviewer.review(number, file, entry)
            except Refused as refused:
                faults += complain(entry.place_in(file), refused)
            report(number)
    reviewer.sum_up()
    return int(faults > 0)


def _entries(file: str, me: str | None) -> Iterator[Entry]:
    """After the hands, it refuses a log in which the owner's cards had to be left out."""
    names = dict[str, None]()
    for entry in each_hand(Path(file), me):
        names |= dict.fromkeys(entry.possible_owners)
        yield entry
    if names:
        raise Refused(
            "no_history",
            "The log does not show whose it is, so only hands that were shown are reviewed. "
            f"Say who you are with --me NAME: {fields.one_of(names)}.",
        )


class _Reviewer:
    def __init__(self, player: str | None, as_json: bool) -> None:
        self._player, self._as_json = player, as_json
        self._names = dict[str, None]()
        #: Those whom the files are known to belong to.
        self._owners = set[str]()
        #: By name and currency, in hundredths of the files' own chips.
        self._reviews = defaultdict[tuple[str, str], Review](Review)

    def review(self, number: int, file: str, entry: Entry) -> None:
        played = entry.play()
        script = played.script
        self._names |= dict.fromkeys(script.names)
        self._owners.add(played.owner)
        seats = [seat for seat, name in enumerate(script.names) if self._is_wanted(name)]
        found = written_reviews.verdicts(played, seats)
        if self._as_json:
            _print_json(file, entry.heading or entry.number, script, found)
            return
        lines = [
            f"{script.names[each.decision.seat]}: {line(each.said, with_cards=True)}"
            for each in found
        ]
        if played.unjudged and seats:
            lines.append(played.unjudged)
        for each in [f"== {entry.place_in(file)}", *lines] if lines else ():
            print(printable(each), flush=True)
        for seat in seats if played.hand.phase == "done" else ():
            own = written_reviews.reviewed(played, seat, found, number, 100)
            self._reviews[script.names[seat], script.currency].add(own)

    def sum_up(self) -> None:
        if self._player and self._names and not any(map(self._is_wanted, self._names)):
            raise Refused("no_history", fields.unknown("player", self._player, self._names))
        for (name, currency), review in self._reviews.items():
            whose, mark = ("your", " (you)") if name in self._owners else ("their", "")
            if summary := review.summary(partial(_sum_of_hundredths, currency), whose):
                print("", printable(f"== {name}{mark}"), *summary, sep="\n")

    def _is_wanted(self, name: str) -> bool:
        return self._player is None or name.casefold() == tidy(self._player).casefold()


def _sum_of_hundredths(currency: str, hundredths: int) -> str:
    return sum_of(hundredths / 100, currency)


def _print_json(file: str, hand: str, script: Script, found: list[Found]) -> None:
    for index, decision, said in found:
        action = " ".join(script.actions[index].partition("#")[0].split())
        told: Wire = {
            "hand": hand,
            "player": script.names[decision.seat],
            "index": index,
            "action": action,
            "best": action if said.best == said.action else _in_phh(script, decision, said.best),
            "lost_bb": said.lost_bb,
            "grade": said.grade,
            "sure": said.sure,
            "why": said.why,
            "file": file,
        }
        print(json.dumps(told, separators=(",", ":")), flush=True)


def _in_phh(script: Script, decision: Decision, best: Wire) -> str:
    match SPEC.action(best):
        case Fold():
            deed = "f"
        case Raise(by):
            deed = f"cbr {round(script.written(decision.view.bet + by), 2)}"
        case Discard(cards):
            deed = f"sd {''.join(cards)}".strip()
        case _:
            deed = "cc"
    return f"p{decision.seat + 1} {deed}"
