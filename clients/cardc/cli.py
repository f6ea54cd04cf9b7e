"""The `cardc` command."""

import argparse
import os
import re
import sys
from importlib import import_module
from pathlib import Path

from cardc.launch import Launch, add_player_options, window_size
from cardc.link import venue
from cardc.link.profile import Profile
from cardc.plan import checked
from cardc.tape.recorder import check_target
from cardkit.command import Parser, status_of
from cardkit.files import use_utf8_streams
from cardkit.numpy_threads import default_to_one_thread
from cardproto import __version__
from cardproto.address import Address
from cardproto.base import Refused
from cardproto.games import GAMES
from cardproto.registry import KIT_GAMES

#: Each module offers `configure(parser)` and `run(args)`, and is imported only when asked for.
_SUBCOMMANDS = {
    "text": ("cardc.text.command", "play in a terminal, or with a screen reader"),
    "tape": ("cardc.tape_command", "play, verify, summarise or draw a recording"),
    "listen": ("cardc.voice.command", "try voice control on the microphone, or on sound files"),
    "review": ("cardc.review_command", "have the coach grade your poker on a tape"),
    "bot": ("cardc.bot", "seat a program of your own at a table"),
}
_DISPLAYS = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
_DEVICES = "set up keyboards, mice and gamepads"


def main(arguments: list[str] | None = None) -> int:
    use_utf8_streams()
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # Nothing here multiplies large matrices, and each idle BLAS thread costs time and memory.
    default_to_one_thread()
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        return status_of("cardc", lambda: _run(arguments))
    except KeyboardInterrupt:
        return 1


def _run(arguments: list[str]) -> int:
    if arguments and arguments[0] in _SUBCOMMANDS:
        return _subcommand(arguments[0], arguments[1:])
    return _window(arguments)


def _subcommand(name: str, arguments: list[str]) -> int:
    module, about = _SUBCOMMANDS[name]
    command = import_module(module)
    parser = Parser(prog=f"cardc {name}", description=f"{about.capitalize()}.")
    parser.set_defaults(usage_error=parser.error)
    command.configure(parser)
    status: int = command.run(parser.parse_args(arguments))
    return status


def _parser() -> argparse.ArgumentParser:
    others = {name: about for name, (_, about) in _SUBCOMMANDS.items()} | {"devices": _DEVICES}
    parser = Parser(
        prog="cardc",
        description=f"Play cards: {', '.join((*GAMES, *KIT_GAMES))}.\n"
        "With no arguments, opens the menu.",
        epilog="other commands:\n" + "\n".join(f"  cardc {n:9}{a}" for n, a in others.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"cardc {__version__}")
    add_player_options(parser)
    add = parser.add_argument
    add("--record", metavar="FILE", type=Path, help="tape the game to this file")
    add("--autopilot", action="store_true", help="let the computer work the screens")
    add("--rounds", metavar="N", type=_positive, help="quit after this many hands or rounds")
    add("--narrate", action="store_true", help="speak every control, card and event")
    add("--scanner", action="store_true", help="play with one switch: Space, Enter or button 1")
    add("--size", metavar="WxH", type=window_size, help="the size of the window, such as 800x450")
    return parser


def _window(arguments: list[str]) -> int:
    parser = _parser()
    if arguments[:1] == ["devices"] and {"-h", "--help"} & {*arguments}:
        about = f"Opens the window on the page where you {_DEVICES}. Its options are cardc's."
        Parser(prog="cardc devices", description=about).parse_args(["--help"])
    args = parser.parse_args(arguments)
    launch = Launch.from_args(args, parser.error)
    devices = args.address == "devices"
    address = Address.parse(args.address) if args.address and not devices else None
    game = args.solo or args.host
    if launch.record:
        check_target(launch.record)
    profile = Profile.take()
    # The daemon starts now, and loads on another core while pygame does on this one.
    place: venue.Venue | None = address and venue.Remote(address)
    if game:
        seeded = checked(game, launch.pairs, shared=bool(args.host)).get("seed") is not None
        place = (
            venue.hosted(profile, launch.hosting) if args.host else venue.private(profile, seeded)
        )
    try:
        if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAYS)):
            raise Refused("no_display", "There is no display to open a window on.")
        from cardc.gui.start import start

        return start(profile, launch, place, game, devices=devices)
    except Refused as refused:
        if refused.code != "no_display":
            raise
        if arguments:
            way = (
                f"--{'host' if args.host else 'solo'} {game}" if game else address and args.address
            )
            advice = f"Try: cardc text {way or ''}".rstrip()
            raise Refused("no_display", f"{refused.message} {advice}") from None
        print(f"{refused.message} This is the text client instead.", file=sys.stderr)
    finally:
        if place:
            place.close()
        profile.release()
    return _subcommand("text", [])


def _positive(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text) or int(text) == 0:
        raise argparse.ArgumentTypeError("give a whole number, 1 or more")
    return int(text)
