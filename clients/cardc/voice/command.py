"""`cardc listen`: tries the microphone, or files, against all of poker's phrases."""

import argparse
import os
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

from cardc.voice import extra, files
from cardc.voice.microphone import Microphone
from cardc.voice.sound import Samples, between_pauses
from cardproto.base import Refused
from cardproto.text import printable
from cardscene.poker.spoken import BETTING
from cardscene.spoken.common import QUESTIONS
from cardscene.spoken.vocabulary import Vocabulary

if TYPE_CHECKING:
    from cardc.voice.recogniser import Recogniser

POKER = Vocabulary("poker", examples=(*QUESTIONS, *BETTING))


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE.wav", type=Path, help="without any, the microphone")
    add("--microphone", metavar="NAME", default="", help="a part of its name")
    add("--model", metavar="FOLDER", default="", help=f"where the files of {extra.MODEL} are")


def run(args: argparse.Namespace) -> int:
    """Prints a line for each saying: its command, or "?"."""
    if not extra.installed():
        raise Refused("no_voice", extra.NOT_INSTALLED)
    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"  # Or it would turn `kill` into an unread event.
    if not args.files:
        Microphone(args.microphone, id).close()  # Better to fail before a download.
    recogniser, status = _load(args.model), 0
    for source in args.files or _sayings(args.microphone):
        command = None
        try:
            sound = files.read(source) if isinstance(source, Path) else source
            command = recogniser.recognise(sound, POKER)
        except Refused as refused:
            print(f"cardc: {printable(refused.message)}", file=sys.stderr)
            status = 1
        print(command or "?", flush=True)
    return status


def _load(folder: str) -> "Recogniser":
    from rich.console import Console
    from rich.progress import Progress

    from cardc.voice import model

    bar = Progress(console=Console(stderr=True))
    task = bar.add_task("Fetching the speech model", total=1)

    def show(share: float) -> None:
        bar.start()
        bar.update(task, completed=share)

    try:
        return model.load(folder, show)
    finally:
        if bar.live.is_started:
            bar.stop()


def _sayings(microphone: str) -> Iterator[Samples]:
    """A terminal cannot tell when a key comes up, so each saying ends at a pause."""
    chunks: SimpleQueue[Samples] = SimpleQueue()
    with closing(Microphone(microphone, chunks.put)), suppress(KeyboardInterrupt):
        print("Listening. Say a move, such as: raise to forty. Ctrl+C ends.", file=sys.stderr)
        try:
            yield from between_pauses(chunks.get(timeout=5) for _ in count())
        except Empty:
            raise Refused("no_microphone", "The microphone has stopped giving sound.") from None
