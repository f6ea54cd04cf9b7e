"""The `cardd` command. By itself it runs the daemon, and each other command is a module."""

import argparse
from collections.abc import Sequence
from importlib import import_module
from typing import Any, Final

from cardd import places
from cardkit.command import Parser, fail, status_of
from cardkit.files import use_utf8_streams
from cardproto import PORT, __version__, fields

# A module offers `configure(parser)` and `run(args)`, and is imported only when its turn comes.
_COMMANDS: Final = {
    "status": ("admin.status", "show who is in the room, its tables and its bans"),
    "invite": ("admin.invite", "show the link and the QR code for phones"),
    "password": ("admin.password", "set or remove the room's password"),
    "kick": ("admin.commands", "send somebody out of the room"),
    "ban": ("admin.commands", "keep an identity or an address out"),
    "unban": ("admin.commands", "lift a ban"),
    "people": ("admin.people", "list the room's people, or rename, merge or forget one"),
    "give-back": ("admin.commands", "vouch for the device that is asking to be somebody"),
    "close": ("admin.commands", "close a table"),
    "backup": ("admin.backup", "save the room's games, key and password to a file"),
    "restore": ("admin.restore", "bring a backup back"),
    "history": ("admin.history", "list past games, or export their hands"),
    "ledger": ("poker.commands.ledger", "list past nights of poker, or show who pays whom for one"),
    "tab": ("poker.commands.tab", "show what is still owed from past nights"),
    "replay": ("poker.commands.replay", "check hand histories against the rules"),
    "review": (
        "poker.commands.review",
        "grade each decision in hand histories, and say what it cost",
    ),
    "check-game": ("admin.check_game", "try out a game that is written with the kit"),
    "progress": ("admin.progress", "show what somebody's mistakes cost, week by week"),
    "chart": ("poker.commands.chart", "show which starting hands to play, in any seat and depth"),
    "arena": ("arena.command", "rank bots and computer players in matches of any game"),
}


class _Parser(Parser):
    #: The module that is yet to add this command's arguments.
    module: str | None = None

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        if self.module:
            command, self.module = import_module(f"cardd.{self.module}"), None
            command.configure(self)
            self.set_defaults(run=command.run)
        return super().parse_known_args(args, namespace)

    def _check_value(self, action: argparse.Action, value: Any) -> None:
        if action.dest == "command" and value not in _COMMANDS:
            self.error(fields.unknown("command", value, _COMMANDS))
        super()._check_value(action, value)


def main(argv: Sequence[str] | None = None) -> int:
    use_utf8_streams()
    try:
        return status_of("cardd", lambda: _run(argv))
    except KeyboardInterrupt:
        return fail("cardd", "Interrupted.")


def _run(argv: Sequence[str] | None) -> int:
    args = _parser().parse_args(argv)
    status: int = args.run(args)
    return status


def _parser() -> _Parser:
    parser = _Parser(
        prog="cardd",
        description="The card room for a home, club or office network. "
        "Without a command, it opens the room and runs until it is stopped.",
    )
    parser.set_defaults(run=_serve)
    add = parser.add_argument
    add("--version", action="version", version=f"cardd {__version__}")
    listen = f"where to listen (default: all addresses, port {PORT}; port 0 picks a free one)"
    add("--listen", metavar="ADDR[:PORT]", help=listen)
    places.add_state_option(parser)
    add("--name", dest="room", metavar="NAME", help="the room's name (default: this machine's)")
    add("--web", action="store_true", help="also serve phones and a TV, over plain HTTP")
    public = "the https:// address of a tunnel or proxy, for friends who are elsewhere"
    add("--public-url", metavar="URL", help=public)
    about = "also serve the card game in this Python file; may be repeated"
    add("--game", dest="game_files", action="append", default=[], metavar="FILE", help=about)
    add("--practice", action="store_true", help="accept seeds and positions, and rank nothing")
    add("--owner", default="", metavar="KEY", help="the full fingerprint of an owner's key")
    add("--child", action="store_true", help="stop when stdin closes, and look for no config file")
    add("--debug", action="store_true", help="log whole tracebacks, which may show hidden cards")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="[COMMAND]")
    for name, (module, summary) in _COMMANDS.items():
        sentence = f"{summary[0].upper()}{summary[1:]}."
        command = commands.add_parser(
            name, prog=f"cardd {name}", help=summary, description=sentence
        )
        command.module = module
    return parser


def _serve(args: argparse.Namespace) -> int:
    from cardd.serve import serve

    return serve(args)
