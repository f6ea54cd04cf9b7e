"""The table's own share of a poker action, without TLS; recovery time; memory over 1,000 hands."""

import gc
import json
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from twisted.internet import defer, task

from cardd.passwords import Throttle
from cardd.room.room import Room
from cardd.store.database import Store
from cardproto.framing import decode_request
from cardproto.requests import Hello, Join, Open, Ready

SETTINGS = {"pace": "instant", "starting_cash": 10_000, "ante": 1}


class Clock(task.Clock):
    """Time stands still, so only what is due at once needs keeping."""

    def callLater(self, delay, then):
        call = super().callLater(delay, then)
        if delay:
            self.calls.remove(call)
            call.canceller = lambda _: None
        return call


class Peer:
    address = "127.0.0.1"

    def __init__(self, identity):
        self.identity = identity

    def send(self, lines):
        self.lines = lines

    def close(self):
        pass


class Night:
    def __init__(self, folder, tables):
        self.clock, self.rng = Clock(), Random(1)
        self.store = Store.open(Path(folder))
        self.room = Room(self.store, self.clock, defer.execute, Throttle(self.clock.seconds))
        self.tables = [self._table(number) for number in range(tables)]
        self.actions = self.cpu_s = 0

    def _table(self, number):
        peers = [Peer(f"{number}/{seat}") for seat in range(6)]
        host, *others = six = [self.room.enter(p, Hello(1, p.identity)) for p in peers]
        host.receive(Open("poker", SETTINGS))
        for other in others:
            other.receive(Join(host.table_id))
        return six

    def step(self, six):
        """One action, or else everybody's ready, each in a reactor turn of its own."""
        table = six[0].table
        if movers := table.game.movers():
            update = json.loads(six[movers[0]].peer.lines.splitlines()[-1])
            move = self.rng.choice([m for m in update["legal"] if m["do"] != "raise"])
            line = json.dumps({"type": "act", "id": 1, "seq": update["seq"], "action": move})
            began_s = time.process_time()
            assert six[movers[0]].receive(decode_request(line.encode()))
            self.clock.advance(0)
            self.actions += 1
        else:
            began_s = time.process_time()
            for visitor in six:
                visitor.receive(Ready())
                self.clock.advance(0)
        self.cpu_s += time.process_time() - began_s

    def play(self, steps):
        for step in range(steps):
            self.step(self.tables[step % len(self.tables)])

    def play_until(self, hand):
        while self.tables[0][0].table._play.journal.round < hand:
            self.step(self.tables[0])

    def end(self):
        self.room.stop()
        self.store.close()


def action_cost(tables):
    with tempfile.TemporaryDirectory() as folder:
        night = Night(folder, tables)
        night.play(10_000)
        night.end()
        print(f"{tables} tables: {night.cpu_s / night.actions * 1e6:.0f} µs of CPU an action")
        print(f"  recovering them: {recovery_ms(folder):.0f} ms of CPU")


def recovery_ms(folder):
    began_s = time.process_time()
    night = Night(folder, 0)
    took_s = time.process_time() - began_s
    assert night.room.listings()
    night.end()
    return took_s * 1000


def memory():
    with tempfile.TemporaryDirectory() as folder:
        night = Night(folder, 1)
        sizes = []
        # The first thousand fill the rules' bounded caches.
        for hand in (1000, 2000):
            night.play_until(hand)
            gc.collect()
            sizes.append(sys.getallocatedblocks())
        night.end()
        print(f"blocks of memory: {sizes[0]:,}, and 1,000 hands later {sizes[1]:,} (target: flat)")
    return sizes[1] - sizes[0] < sizes[0] / 100


if __name__ == "__main__":
    action_cost(50)
    action_cost(500)
    sys.exit(0 if memory() else 1)
