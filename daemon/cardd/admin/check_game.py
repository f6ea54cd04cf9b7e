"""`cardd check-game`: tries out a game that is written with the kit."""

import _thread
import argparse
import signal
import threading
import time
from itertools import cycle
from typing import Final, Self

from cardd.games.kit import catalogue, installing
from cardd.games.kit.check import check, tables
from cardd.games.kit.loading import place_in
from cardd.games.kit.reach import Reach
from cardkit.bot_guard import positive
from cardproto.base import Refused
from cardproto.games import spec
from cardscene.words import counted

_STUCK_S: Final = 10
#: While some kind of move has never been made, up to so many more games are played.
_MORE_GAMES: Final = 12


class _Watchdog:
    """Interrupts the main thread once that has used so much of the processor with no `feed`."""

    def __enter__(self) -> Self:
        self.has_fired, self._done = False, threading.Event()
        # A program that was started in the background would ignore the interruption.
        self._was = signal.signal(signal.SIGINT, signal.default_int_handler)
        self.feed()
        threading.Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        signal.signal(signal.SIGINT, self._was)

    def feed(self) -> None:
        self._fed_s = time.process_time()

    def _watch(self) -> None:
        while not self._done.wait(_STUCK_S / 10):
            if time.process_time() - self._fed_s > _STUCK_S:
                self.has_fired = True
                _thread.interrupt_main()
                return


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", help="a game's file, or the name of a built-in one")
    about = "how many to play (default: two or more for each number of players and house rule)"
    add("--games", type=positive(int), metavar="N", help=about)
    add("--seed", type=int, default=0, metavar="N", help="the first game's seed (default: 0)")
    about = "try only tables with this setting, such as seats=4; may be repeated"
    add("--set", action="append", default=[], metavar="KEY=VALUE", help=about)


def run(args: argparse.Namespace) -> int:
    name = installing.named(args.game)
    if not catalogue.has(name):
        raise Refused("bad_game", f"{spec(name).title} is not written with the kit.")
    game = catalogue.definition(name)
    tried = [game.spec.settings.from_pairs(args.set)] if args.set else tables(game)
    fewest = args.games or 2 * len(tried)
    seeds = range(args.seed, args.seed + (args.games or fewest + _MORE_GAMES))
    played = []
    with _Watchdog() as watchdog, Reach(game) as reach:
        try:
            for seed, table in zip(seeds, cycle(tried)):
                played.append(check(game, table, seed, watchdog.feed))
                if len(played) >= fewest and not reach.moves_not_made():
                    break
        except KeyboardInterrupt as error:
            if not watchdog.has_fired:
                raise
            stuck = f"One move has taken over {_STUCK_S} s, so a loop here may never end."
            raise Refused("bad_game", f"{place_in(game.file, error)}: {stuck}") from None
    deals, moves = map(sum, zip(*played, strict=True))
    untried = reach.not_run()
    verdict = "passes as far as it was tried" if untried else "passes"
    print(
        f"{game.title} {verdict}: {counted(len(played), 'game')}, {counted(deals, 'deal')} and "
        f"{counted(moves, 'move')}. Each game ended, kept its cards, repeated from its seed and "
        "showed nothing hidden."
    )
    if untried:
        print("These never ran, so a mistake there would not show. More --games may reach them.")
        print(*(f"  {each}" for each in untried), sep="\n")
    return 0
