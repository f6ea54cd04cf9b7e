"""`cardd replay`: plays hand histories through our own rules."""

import argparse
import json
from pathlib import Path

from cardd.exports import complain
from cardd.poker.history import hand_story, phh_reader, phh_replay
from cardd.poker.history.hand_files import each_hand
from cardproto.base import Refused, Wire
from cardproto.text import printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", help="a .phh or .phhs file")
    parser.add_argument(
        "--json", action="store_true", help="print one line a hand, with its finishing stacks"
    )


def run(args: argparse.Namespace) -> int:
    status = 0
    for file in args.files:
        try:
            for heading, table in each_hand(Path(file)):
                place = file if heading is None else f"{file} [{heading}]"
                try:
                    print(_line(file, heading, table) if args.json else _story(place, table))
                except Refused as refused:
                    status = complain(place, refused)
        except Refused as refused:
            status = complain(file, refused)
    return status


def _line(file: str, heading: str | None, table: Wire) -> str:
    script = phh_reader.script(table)
    hand = phh_replay.replay(script)
    line: Wire = {"file": file, "finishing_stacks": phh_replay.finishing_stacks(script, hand)}
    if heading is not None:
        line["hand"] = heading
    if hand.phase != "done":
        line["finished"] = False
    return json.dumps(line, separators=(",", ":"))


def _story(place: str, table: Wire) -> str:
    script = phh_reader.script(table)
    hand = phh_replay.replay(script)
    title = f"== {printable(place)}: {hand.variant.title}"
    return "\n".join((title, *hand_story.story(script, hand), ""))
