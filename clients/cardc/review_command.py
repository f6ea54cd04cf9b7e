"""`cardc review`: the coach, for a tape."""

import argparse
from contextlib import ExitStack, closing
from pathlib import Path

from cardc.link.loop import Loop
from cardc.tape import shelf
from cardc.tape.reader import NotATape, Tape
from cardc.tape_review import TapeReview
from cardkit.progress import progress
from cardproto.base import Refused
from cardproto.notices import Reviewed
from cardproto.text import printable
from cardscene.poker import review


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", type=Path, metavar="FILE", help="default: the latest tape of poker")
    add("--all", action="store_true", help="tell of the good decisions too")


def run(args: argparse.Namespace) -> int:
    with ExitStack() as stack:
        tape, loop = stack.enter_context(_opened(args.file or _latest())), Loop()

        def changed(reviewed: Reviewed | None) -> None:
            report(tape_review.answered)
            for verdict in reviewed.verdicts if reviewed else ():
                if reviewed and (args.all or verdict.poor):
                    print(review.told((reviewed.number, verdict), with_cards=True), flush=True)
            if tape_review.finished:
                loop.stop()

        tape_review = stack.enter_context(closing(TapeReview(loop.reactor, tape, changed)))
        with progress(
            len(tape.index.hands), "Reviewing", "Reviewed", "hands", quiet=True
        ) as report:
            loop.run()
    summary = tape_review.review.summary() or [f"{tape.name} holds no decision in a finished hand."]
    print(*summary, *map(printable, filter(None, [*tape_review.troubles, tape.flaw])), sep="\n")
    return int(bool(tape_review.troubles) or tape.damaged or not tape_review.finished)


def _opened(path: Path) -> Tape:
    try:
        return Tape.open(path)
    except NotATape as refused:
        advice = "If it is a hand history, use cardd review."
        raise Refused("bad_tape", f"{refused.message} {advice}") from None


def _latest() -> Path:
    for path in shelf.tapes():
        try:
            with Tape.open(path) as tape:
                if tape.header.game == "poker":
                    return path
        except Refused:
            continue
    taped = "The window tapes each game. In the terminal, type review at the table."
    raise Refused("bad_tape", f"There is no tape of poker yet. {taped}")
