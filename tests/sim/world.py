"""A room, its disk and its clock."""

import hashlib
import logging
from random import Random
from unittest.mock import patch

from twisted.internet import defer, task

from cardd import passwords
from cardd.clocks import TooSlow
from cardd.faults import log
from cardd.games.chance import SeededChance
from cardd.passwords import Throttle
from cardd.poker.players.holdem_expert.variants import SOLVED
from cardd.room.house_rules import HouseRules
from cardd.room.room import Room
from cardd.store.database import Store
from cardd.table.effects import Signal
from cardproto import kit
from tests.sim.client import Client
from tests.sim.disk import Crash, Disk

NOON = 1_800_014_400
#: More calls than this at one instant can only be a loop that would starve a real reactor.
MOST_AT_ONCE = 20_000


def _barely_stretched(password, salt):
    return hashlib.scrypt(passwords._typed(password), salt=salt, n=2, r=8, p=1, dklen=32)


class _Process:
    """The daemon's side of the clock. A crash takes its timers with it."""

    def __init__(self, clock):
        self.seconds = clock.seconds
        self._clock = clock

    def callLater(self, delay_s, then):
        call = self._clock.callLater(delay_s, then)
        call.process = self
        return call

    def timers(self):
        return [c for c in self._clock.getDelayedCalls() if getattr(c, "process", None) is self]


class World(logging.Handler):
    def __init__(self, seed=0, *, store=None, **rules):
        super().__init__(logging.ERROR)
        self.rng = Random(seed)
        self.clock = task.Clock()
        self.rules = HouseRules(**rules)
        self.disk = None if store else Disk.blank()
        self.clients = []
        self.faults = []
        self.crashes = 0
        #: How long slow work takes.
        self.slow_s = 0
        #: Solving hold'em and searching take real time, so unless this is set understudies play.
        self.solves = False
        #: Days that have passed beyond those on the clock.
        self.days = 0
        self.on_send = lambda client, lines: None
        self._store = store
        log.addHandler(self)
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        if kind is None:
            self.room.stop()
        log.removeHandler(self)
        if self.disk:
            self.disk.close()
        if self.faults:
            raise self.faults[0]
        timers = [call for call in self.process.timers() if not hasattr(call, "slow_work")]
        assert kind or not timers, "a stopped room left a timer"

    def emit(self, record):
        if record.exc_info:
            self.faults.append(record.exc_info[1])

    def take_faults(self):
        faults, self.faults = self.faults, []
        return faults

    def start(self):
        self.process = _Process(self.clock)
        self.store = self._store or Store(self.disk)
        self.room = Room(
            self.store,
            self.process,
            self._offload,
            Throttle(self.clock.seconds),
            self.rules,
            think=self._think,
            coach=self._coach,
            luck=SeededChance(self.rng.getrandbits(50)),
            today=lambda: NOON + self.days * 86_400 + self.clock.seconds(),
        )

    def kill(self):
        """As SIGKILL would."""
        for call in self.process.timers():
            call.cancel()
        for client in self.clients:
            client.link.up = False

    def restart(self, *, cleanly=False, down_s=0):
        if cleanly:
            self.room.stop()
            self.run()
        self.kill()
        self.clock.advance(down_s)
        self.start()

    def client(self, name="Ada", **link):
        self.clients.append(client := Client(self, name, **link))
        self.run((client.delay_ms + client.jitter_ms) / 1000)
        return client

    def seat(self, game, *names, start=True, **settings):
        """A table with these people at it. Returns their clients."""
        host, *others = people = [self.client(name) for name in names]
        host.open(game, **settings)
        for other in others:
            other.join(host.table)
        for person in people if start else ():
            person.ready()
        return people

    def table(self, client):
        return self.room.tables.find(client.table)

    def lay(self, table, game):
        """Puts a position in the place of the table's game."""
        table._play.journal.begin(game, int(table.clock_ms))
        table._take([Signal.REBUILD])

    def sleep(self, seconds):
        """The daemon's machine sleeps, and all that falls due meanwhile waits for it to wake."""
        self.clock.rightNow += seconds

    def run(self, seconds=0, or_until=lambda: False):
        self._advance(or_until, seconds)

    def until(self, condition, within_s=3600):
        """Returns how long it took. Whatever else is due at that instant happens too."""
        began_s = self.clock.seconds()
        assert self._advance(condition, within_s), f"not within {within_s} s"
        return self.clock.seconds() - began_s

    def _advance(self, condition, seconds):
        """Goes from call to call, so that each one sees its own time on the clock."""
        clock, at_once = self.clock, 0
        end_s = clock.seconds() + seconds + 1e-9
        while True:
            next_s = clock.calls[0].getTime() if clock.calls else float("inf")
            if next_s > clock.rightNow:
                if condition():
                    return True
                at_once, clock.rightNow = 0, min(next_s, end_s)
                if next_s > end_s:
                    return False
            at_once += 1
            assert at_once < MOST_AT_ONCE, "time stands still"
            call = clock.calls.pop(0)
            call.called = True
            try:
                call.func(*call.args, **call.kw)
            except Crash:
                self.crashes += 1
                self.restart()

    def _think(self, topic, work):
        view = work.keywords["view"]
        if not self.solves and (isinstance(view, kit.View) or view.variant in SOLVED):
            return defer.fail(TooSlow())
        return self._offload(work)

    def _coach(self, topic, work):
        return self._offload(work) if self.solves else defer.fail(TooSlow())

    def _offload(self, work):
        done = defer.Deferred()
        call = self.process.callLater(self.slow_s, lambda: self._do(work).chainDeferred(done))
        call.slow_work = True
        return done

    def _do(self, work):
        """A database that began blank in memory is read by nothing else, so hashing can be weak."""
        stretch = _barely_stretched if self.disk else passwords._stretch
        with patch.object(passwords, "_stretch", stretch):
            return defer.execute(work)
