"""Fair races on real sockets: a daemon process, TLS, and a delaying relay on loopback.

The players and the relay share this process, so a busy machine adds lag of its own to both seats.
"""

import os
import sys
import time
from random import Random
from statistics import median

from twisted.internet import reactor, ssl
from twisted.internet.protocol import ClientFactory, Factory, Protocol
from twisted.protocols.basic import LineOnlyReceiver

from cardproto.requests import Hello
from tests.bench.bench_races import HONEST, LAGS, share
from tests.real import Daemon
from tests.speed_racers import Delay, Ledger, opening, pair

TABLES_A_ROW = 4
LOOPBACK = "127.0.0.1"


class Clock:
    seconds = staticmethod(time.monotonic)
    callLater = reactor.callLater


class Leg(Protocol):
    """One socket of the relay. What it reads reaches the other one late."""

    def __init__(self, line, other=None):
        self.line, self.other = line, other
        self._delay = Delay(Clock, line, Random(), lambda data: self.other.transport.write(data))

    def connectionMade(self):
        self.transport.setTcpNoDelay(True)
        if self.other:
            self.other.transport.resumeProducing()

    def dataReceived(self, data):
        self._delay.put(data)


class Inbound(Leg):
    def __init__(self, line, port):
        super().__init__(line)
        self._port = port

    def connectionMade(self):
        super().connectionMade()
        self.transport.pauseProducing()
        self.other = Leg(self.line, self)
        reactor.connectTCP(LOOPBACK, self._port, ClientFactory.forProtocol(lambda: self.other))


class Player(LineOnlyReceiver):
    delimiter = b"\n"

    def __init__(self, racer):
        self._racer = racer

    def connectionMade(self):
        self.transport.setTcpNoDelay(True)
        self._racer.write = self.transport.write
        self._racer.send(Hello(1, "Racer"))

    def lineReceived(self, line):
        self._racer.hear(line)


def start_row(port, line, cap_ms, rng):
    relay = Factory.forProtocol(lambda: Inbound(line, port))
    relay_port = reactor.listenTCP(0, relay, interface=LOOPBACK).getHost().port
    ledger = Ledger()
    for _ in range(TABLES_A_ROW):
        racers = pair(HONEST, Clock, rng, ledger)
        for racer, to in zip(racers, (port, relay_port), strict=True):
            factory = ClientFactory.forProtocol(lambda racer=racer: Player(racer))
            reactor.connectSSL(LOOPBACK, to, factory, ssl.CertificateOptions())
        reactor.callLater(3 + rng.random(), racers[0].send, opening(cap_ms))
    return ledger


def main(seconds):
    rng, met = Random(0), True
    with Daemon(None, "--practice") as daemon:
        rows = [
            (label, target, start_row(daemon.port, line, cap, rng))
            for name, line, cap_ms, most in LAGS
            for label, cap, target in ((name, cap_ms, (0, most)), ("  by arrival", 0, None))
        ]
        reactor.callLater(seconds, reactor.stop)
        reactor.run()
    print(f"Races given to the slower hand, in {seconds} s")
    for label, target, ledger in rows:
        met &= share(label, ledger.to_the_slower, len(ledger.races), target)
        print(f"    a press is confirmed in {median(ledger.confirm_ms):.0f} ms at the median")
    return 0 if met else "A target was missed."


if __name__ == "__main__":
    sys.exit(main(360 if os.environ.get("FULL") else 50))
