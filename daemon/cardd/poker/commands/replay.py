"""`cardd replay`: plays hand histories through our own rules."""

import argparse
import json
from pathlib import Path

from cardd.exports import complain
from cardd.poker.commands.arguments import add_file_arguments
from cardd.poker.history import hand_story
from cardd.poker.history.hand_files import each_hand
from cardd.poker.history.script import Replayed, finishing_stacks
from cardproto.base import Refused, Wire
from cardproto.text import printable


def configure(parser: argparse.ArgumentParser) -> None:
    add_file_arguments(parser)
    add = parser.add_argument
    add("--json", action="store_true", help="print one line a hand, with its finishing stacks")


def run(args: argparse.Namespace) -> int:
    status = 0
    for file in args.files:
        try:
            for entry in each_hand(Path(file), args.me):
                place = entry.place_in(file)
                try:
                    played = entry.play()
                except Refused as refused:
                    status = complain(place, refused)
                else:
                    print(
                        _line(file, entry.heading, played) if args.json else _story(place, played)
                    )
        except Refused as refused:
            status = complain(file, refused)
    return status


def _line(file: str, heading: str | None, played: Replayed) -> str:
    script, hand = played.script, played.hand
    line: Wire = {"file": file, "finishing_stacks": finishing_stacks(script, hand)}
    if heading is not None:
        line["hand"] = heading
    if script.site:
        line["players"] = script.names
    if script.site and script.site.stacks:
        line["rake"] = script.written(script.site.rake)
        line["settled_stacks"] = [*map(script.written, script.site.stacks)]
    if hand.phase != "done":
        line["finished"] = False
    return json.dumps(line, separators=(",", ":"))


def _story(place: str, played: Replayed) -> str:
    title = f"== {printable(place)}: {played.hand.variant.title}"
    return "\n".join((title, *hand_story.story(played.script, played.hand), ""))
