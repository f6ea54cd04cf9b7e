"""The real gate, links and room over socket pairs, on a fake clock and from any address."""

import contextlib
import json
import os
import socket
import ssl
from functools import partial

import pytest
from twisted.internet.defer import maybeDeferred
from twisted.internet.testing import MemoryReactorClock

from cardd import serve
from cardd.admin.handlers import Handlers
from cardd.net.bans import Bans
from cardd.net.gate import Gate
from cardd.net.link import Link
from cardd.net.time_budget import TimeBudget
from cardd.passwords import Throttle
from cardd.room.house_rules import HouseRules
from cardd.room.room import Room
from cardd.store.database import Store
from cardd.web.outside import Outside
from cardd.web.site import Site
from cardproto.address import Address
from cardproto.keys import Key
from cardproto.tls import ServerTLS
from tests.real import client_context

KEY = Key.make("room")
CONTEXT = ServerTLS(KEY).context


def _tcp_pair():
    with socket.create_server(("127.0.0.1", 0)) as server:
        ours = socket.create_connection(server.getsockname())
        pair = ours, server.accept()[0]
    for end in pair:
        end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return pair


class Porch:
    def __init__(
        self, folder, connections=4096, per_address=64, web=False, practice=False, outside=None
    ):
        if os.name != "posix":
            pytest.skip("needs sockets that deliver at once")
        self.folder = folder
        self.reactor = MemoryReactorClock()
        #: The reactor's working time. Nothing takes any, unless a test adds to this.
        self.worked_s = 0
        self.store = Store.open(folder)
        throttle = Throttle(self.reactor.seconds)
        rules = HouseRules(practice=practice)
        self.room = Room(self.store, self.reactor, maybeDeferred, throttle, rules)
        bound, outside = Address("10.0.0.9", 7000), outside or Outside()
        self.gate = Gate(
            *(self.room, self.reactor, maybeDeferred, throttle, Bans(self.store)),
            *(folder / "password", connections, per_address),
            Site(folder / "invitation", bound, ["cards.example"], outside, on=web),
            budget=TimeBudget(self.reactor.seconds, lambda: self.worked_s),
        )
        self.room.phones.invite = partial(serve._invite, self.gate, self.store, own_window=False)
        self.desk = Handlers(self.gate, "Den", (), KEY.fingerprint)
        self._sockets = []

    def close(self):
        self.room.stop()
        self.store.close()
        for sock in self._sockets:
            sock.close()

    def turn(self, times=1, seconds=0):
        for _ in range(times):
            for link in self.reactor.getReaders():
                link.doRead()
            for link in self.reactor.getWriters():
                link.doWrite()
            self.reactor.advance(seconds)

    def socket(self, address="10.0.0.1", plain=False):
        """For `plain` HTTP the daemon's end needs an address."""
        ours, theirs = _tcp_pair() if plain else socket.socketpair()
        self._sockets += [ours, theirs]
        Link(self.reactor, theirs, CONTEXT, lambda link: self.gate.admit(link, address))
        ours.setblocking(False)
        return ours

    def connect(self, address="10.0.0.1", key=None):
        tls = client_context(key).wrap_socket(self.socket(address), do_handshake_on_connect=False)
        self._sockets.append(tls)
        for _ in range(2):
            with contextlib.suppress(ssl.SSLWantReadError):
                tls.do_handshake()
            self.turn()
        return Guest(self, tls)

    def enter(self, name="Ada", address="10.0.0.1", key=None):
        guest = self.connect(address, key)
        assert guest.hello(name=name) == ["welcome"]
        return guest


class Guest:
    def __init__(self, porch, tls):
        self._porch = porch
        self._tls = tls
        self._buffer = b""
        self.heard = []
        self.hung_up = False

    def write(self, data):
        self._tls.sendall(data)
        self._porch.turn(3)

    def say(self, **message):
        self.write(json.dumps(message).encode() + b"\n")
        return self.news()

    def hello(self, **fields):
        return self.say(**{"type": "hello", "protocol": 1, **fields})

    def news(self):
        """The type of each new message but pings, or for an error its code."""
        with contextlib.suppress(ssl.SSLWantReadError):
            with contextlib.suppress(ConnectionError, ssl.SSLEOFError):
                while data := self._tls.recv(2**16):
                    self._buffer += data
            self.hung_up = True
        *lines, self._buffer = self._buffer.split(b"\n")
        new = [message for message in map(json.loads, lines) if message["type"] != "ping"]
        self.heard += new
        return [message.get("code", message["type"]) for message in new]

    @property
    def told(self):
        return self.heard[-1]["message"]

    def vanish(self):
        """Hangs up, and gives the daemon no turn in which to notice."""
        self._tls.close()

    def close(self):
        self.vanish()
        self._porch.turn(2)


def play_patience(player, turns):
    """As fast as the room answers, which it must each time. Returns the kinds of answer."""
    player.say(type="open", game="patience", settings={"pace": "instant"})
    kinds = set()
    for _ in range(turns):
        update = player.heard[-1]
        if update["legal"]:
            news = player.say(type="act", seq=update["seq"], action=update["legal"][0])
        else:
            news = player.say(type="ready")
        assert news
        kinds.update(news)
    return kinds
