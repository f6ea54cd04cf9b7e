"""`cardc tape`: play, verify, info and picture."""

import argparse
import re
from pathlib import Path
from typing import TYPE_CHECKING

from cardc.launch import Launch, window_size

if TYPE_CHECKING:
    from cardc.tape.reader import Tape

_VERBS = {
    "play": "watch a tape, and take over at any point",
    "verify": "check that a tape's input still makes the same moves",
    "info": "summarise a tape",
    "picture": "draw one moment of a tape into a PNG file",
}


def configure(parser: argparse.ArgumentParser) -> None:
    verbs = parser.add_subparsers(dest="verb", required=True, metavar="|".join(_VERBS))
    add = {}
    for verb, purpose in _VERBS.items():
        own = verbs.add_parser(verb, help=purpose, description=f"{purpose.capitalize()}.")
        add[verb] = own.add_argument
        add[verb]("file", type=Path, metavar="FILE")
    add["picture"]("out", type=_png, metavar="OUT.png")
    add["picture"]("--at", type=_moment, metavar="TIME", help="as 75 or 1:15; by default, the end")
    for verb in ("play", "picture"):
        add[verb]("--size", type=window_size, metavar="WxH", help="in pixels, such as 800x450")


def run(args: argparse.Namespace) -> int:
    from cardc.tape.reader import Tape

    with Tape.open(args.file) as tape:
        if args.verb == "play":
            return _play(tape, Launch(size=args.size))
        if args.verb == "verify":
            from cardc.gui.replay import verified

            print(f"{verified(tape)} {tape.flaw}".strip())
        elif args.verb == "picture":
            from cardc.gui.still import picture, save

            save(picture(tape, args.at, args.size or (1280, 720)), args.out)
            if tape.flaw:
                print(tape.flaw)
        else:
            from cardc.gui.skins.stage import skin_kind
            from cardc.tape.summary import summary

            for title, fact in summary(tape, skin_kind(tape.header.game).LAYOUT).items():
                print(f"{title + ':':<12}{fact}")
    return 0


def _play(tape: "Tape", launch: Launch) -> int:
    from cardc.gui.pages.tapes.playback import PlaybackPage
    from cardc.gui.replay import Replay
    from cardc.gui.start import Program
    from cardc.link.loop import Loop
    from cardc.link.profile import Profile

    # What cannot be played is refused before a window opens.
    replay = Replay(tape)
    if tape.flaw:
        print(tape.flaw, flush=True)
    profile = Profile.take()
    try:
        app = Program(Loop(), profile, launch)
        app.push(PlaybackPage(app, replay))
        return app.run()
    finally:
        profile.release()


def _png(text: str) -> Path:
    """Insisting on the ending keeps a slip of the hand from drawing over a tape."""
    if not text.lower().endswith(".png"):
        raise argparse.ArgumentTypeError("give a name that ends in .png")
    return Path(text)


def _moment(text: str) -> float:
    if not re.fullmatch(r"([0-9]{1,4}:){0,2}[0-9]{1,9}(\.[0-9]+)?", text):
        raise argparse.ArgumentTypeError("give seconds, such as 75.5, or a time, such as 1:15")
    return sum(float(part) * 60.0**place for place, part in enumerate(reversed(text.split(":"))))
