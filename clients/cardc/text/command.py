"""`cardc text`."""

import argparse
import io
import sys

from cardc.launch import Launch, add_player_options
from cardc.link.loop import Loop
from cardc.link.profile import Profile
from cardc.plan import checked
from cardc.text.console import Console
from cardc.text.hall import Hall
from cardproto.address import Address


def configure(parser: argparse.ArgumentParser) -> None:
    add_player_options(parser)


def run(args: argparse.Namespace) -> int:
    launch = Launch.from_args(args, args.usage_error)
    address = Address.parse(args.address) if args.address else None
    if game := args.solo or args.host:
        checked(game, launch.pairs, shared=bool(args.host))
    # A name in another script must not stop a terminal that cannot show it.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    loop = Loop()
    console = Console(loop)
    hall = Hall(console, Profile.take(), launch)
    try:
        if address:
            hall.join(address)
        elif args.solo:
            hall.solo(args.solo)
        elif args.host:
            hall.host(args.host)
        else:
            hall.greet()
        hall.unproven = hall.visit is not None
        console.start(hall.obey, hall.settled)
        # Or the reactor's own hanging up would be told as a lost connection.
        loop.reactor.addSystemEventTrigger("before", "shutdown", hall.close)
        return loop.run()
    finally:
        console.hide_typing(False)
        hall.close()
