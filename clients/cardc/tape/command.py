"""`cardc tape`: play, verify and info."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardc.tape.reader import Tape

_VERBS = {
    "play": "watch a tape, and take over at any point",
    "verify": "check that a tape's input still makes the same moves",
    "info": "summarise a tape",
}


def configure(parser: argparse.ArgumentParser) -> None:
    verbs = parser.add_subparsers(dest="verb", required=True, metavar="play|verify|info")
    for verb, purpose in _VERBS.items():
        own = verbs.add_parser(verb, help=purpose, description=f"{purpose.capitalize()}.")
        own.add_argument("file", type=Path, metavar="FILE")


def run(args: argparse.Namespace) -> int:
    from cardc.games.words import counted
    from cardc.tape.reader import Tape

    with Tape.open(args.file) as tape:
        if args.verb == "play":
            return _play(tape)
        if args.verb == "verify":
            from cardc.tape.verify import verify

            actions = counted(verify(tape), "action")
            print(f"{tape.name} verifies: the screens sent the same {actions}. {tape.flaw}".strip())
        else:
            from cardc.tape.summary import summary

            for title, fact in summary(tape).items():
                print(f"{title + ':':<12}{fact}")
    return 0


def _play(tape: "Tape") -> int:
    from cardc.gui.app import App
    from cardc.launch import Launch
    from cardc.link.loop import Loop
    from cardc.link.profile import Profile
    from cardc.tape.playback import PlaybackPage

    if tape.index and tape.flaw:
        print(tape.flaw, flush=True)
    profile = Profile.take()
    try:
        app = App(Loop(), profile, Launch())
        app.push(PlaybackPage(app, tape))
        return app.run()
    finally:
        profile.release()
