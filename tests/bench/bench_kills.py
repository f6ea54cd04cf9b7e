"""Kills the daemon at random moments under load, and checks what it knows when it is back.

Each table keeps a ledger of the actions sent in this hand, and how many anybody was told of. Every
update must show the ledger's actions in order, each once, no fewer than were told, and every chip.
A tournament with browsers in it goes on beside them. FULL=1 makes 1,000 kills of it, and not 200.
"""

import contextlib
import json
import multiprocessing
import os
import random
import selectors
import sys
import tempfile
import threading
import time
from collections import Counter

from cardd import cli
from cardproto.address import Address
from tests.bench import load
from tests.bench.entrants import Entrants

TABLES = 4
CASH = 1000
DOINGS = {"check": "check", "fold": "fold", "call": "call", "bet": "raise", "raise": "raise"}
DOINGS |= {"draw": "discard"}
PRELOADED = [
    "cardd.serve",
    "cardd.poker.rules",
    "cardd.poker.players",
    "cardd.cli",
    "cardd.web.http_connection",
    "cardscene.poker.scene",
    "tests.bench.load",
]


class Ledger:
    def __init__(self, number, tally):
        self.number = number
        self.table = None
        self._tally = tally
        self._rng = random.Random(number)
        self._round = self._told = self._seq = 0
        self._sent = []
        #: By seat: its last view, with the hand and the number of actions that it showed.
        self._views = {}
        self._repeat = None

    def sit(self, address):
        """Takes the seats, or takes them back. Each `join` makes an update for those before."""
        self.seats, self._unsure = [], True
        for n in range(load.SEATS):
            self.seats.append(seat := load.Seat(address, self.number * load.SEATS + n))
            seat.send(type="hello", protocol=1, name=seat.name)
            if self.table:
                seat.send(type="join", table=self.table)
            else:
                seat.send(type="open", game="poker", settings=load.POKER)
                self.table = seat.first_update().table
        self._playing = False

    def hear(self, seat, line):
        heard = json.loads(line)
        if heard["type"] == "error":
            assert (heard["id"], heard["code"]) == ("repeat", "stale"), heard
            self._tally["repeats refused"] += 1
        elif heard["type"] == "update":
            assert heard.get("acted") != "repeat", "an action was applied twice"
            if heard["seq"] >= self._seq:
                self._seq = heard["seq"]
                if heard["round"]:
                    self._check(heard)
                self._answer(seat, heard)

    def _check(self, update):
        view = update["view"]
        assert update["round"] in (self._round, self._round + 1), "a hand was lost"
        if update["round"] > self._round:
            assert self._told == len(self._sent), "a hand ended without its last action"
            self._round, self._sent, self._told = update["round"], [], 0
            self._tally["hands"] += 1
        shown = [(seat, DOINGS[deed]) for _, seat, deed, _ in view["moves"] if deed in DOINGS]
        assert len(shown) >= self._told, "an acknowledged action was lost"
        assert shown == self._sent[: len(shown)], "an action appeared that nobody sent"
        assert view["pot"] + sum(each["cash"] for each in view["seats"]) == CASH * load.SEATS
        moment, before = self._views.get(update["seat"], (None, None))
        assert moment != (self._round, len(shown)) or view == before, "the cards or chips changed"
        self._views[update["seat"]] = (self._round, len(shown)), view
        if self._unsure and len(self._sent) > self._told:
            self._tally["saved unseen" if len(shown) > self._told else "never saved"] += 1
        if self._unsure:
            del self._sent[len(shown) :]
        if len(shown) > self._told:
            self._tally["actions"] += 1
            self._repeat = self._last
        self._told = len(shown)

    def _answer(self, seat, update):
        self._unsure = False
        if not all(player and not player.get("away") for player in update["players"]):
            return
        if not self._playing and self._repeat:
            name, act = self._repeat
            next(each for each in self.seats if each.name == name).send(id="repeat", **act)
        self._playing = True
        if update["legal"] and self._told == len(self._sent):
            action = self._rng.choice(update["legal"])
            self._sent.append((update["seat"], action["do"]))
            self._last = seat.name, {"type": "act", "seq": update["seq"], "action": action}
            seat.send(**self._last[1])
        elif update["phase"] in ("waiting", "between") and seat.ready_for != update["round"]:
            seat.ready_for = update["round"]
            seat.send(type="ready")


def serve(state, parent):
    """The real daemon, forked with its modules already imported so that 200 starts are quick."""
    for descriptor in (0, 1):
        os.dup2(parent.fileno(), descriptor)
    os.dup2(os.open(f"{state}/log", os.O_WRONLY | os.O_CREAT | os.O_APPEND), 2)
    sys.stdout = open(1, "w", closefd=False)  # noqa: SIM115
    sys.exit(cli.main(["--child", "--listen", "127.0.0.1:0", "--state", state, "--web"]))


def play_until_killed(ledgers, address, play_s, kill):
    """Reads to the very end: what was on its way when the daemon died counts as told."""
    with selectors.DefaultSelector() as selector:
        for ledger in ledgers:
            ledger.sit(address)
            for seat in ledger.seats:
                seat.socket.setblocking(False)
                selector.register(seat.socket, selectors.EVENT_READ, (ledger, seat))
        threading.Timer(play_s, kill).start()
        while selector.get_map():
            for key, _ in selector.select():
                ledger, seat = key.data
                try:
                    lines = seat.lines()
                except OSError:
                    selector.unregister(seat.socket)
                    seat.socket.close()
                    continue
                for line in lines:
                    with contextlib.suppress(OSError):
                        ledger.hear(seat, line)


def run(kills):
    rng, tally = random.Random(1), Counter()
    ledgers = [*(Ledger(number, tally) for number in range(TABLES)), Entrants(tally)]
    forks = multiprocessing.get_context("forkserver")
    forks.set_forkserver_preload(PRELOADED)
    with tempfile.TemporaryDirectory() as state:
        # The first life is long enough to seat everyone, and the last to check the one before.
        lives_s = [0.5, *(rng.uniform(0, 0.4) for _ in range(kills - 1)), 0.5]
        for life, play_s in enumerate(lives_s):
            for starting in [True] * (life % 5 == 1) + [False]:
                ours, theirs = forks.Pipe()
                daemon = forks.Process(target=serve, args=(state, theirs))
                daemon.start()
                theirs.close()
                if starting:
                    time.sleep(rng.uniform(0, 0.04))
                    daemon.kill()
                    tally["kills while starting"] += 1
                else:
                    address = Address.parse(os.read(ours.fileno(), 999).split()[2].decode())
                    play_until_killed(ledgers, address, play_s, daemon.kill)
                daemon.join()
                assert daemon.exitcode == -9
                ours.close()
        with open(f"{state}/log") as log:
            assert not any("fault" in line or "void" in line for line in log)
    return tally


def main():
    load.prepare()
    kills = int(sys.argv[1]) if sys.argv[1:] else 1000 if os.environ.get("FULL") else 200
    tally = run(kills)
    print(f"{kills} kills under {TABLES} tables of six and a tournament, at full speed")
    for name, count in sorted(tally.items()):
        print(f"  {name}: {count:,}")
    print("no acknowledged action lost, none applied twice, no chip astray, no card leaked")


if __name__ == "__main__":
    main()
