"""Listening sockets, and the connections that arrive on them.

A `Listener` is read by Twisted's reactor directly. It accepts a few connections in each turn, sets
their socket options, and hands the bare sockets on.
"""

import contextlib
import errno
import logging
import os
import socket
import sys
from collections.abc import Callable
from typing import Final

from twisted.internet.interfaces import IReadDescriptor
from twisted.python.failure import Failure
from zope.interface import implementer

from cardd.net.link import Reactor
from cardproto import PORT
from cardproto.address import Address, plain
from cardproto.base import Refused

log = logging.getLogger("cardd.net")

_BACKLOG: Final = 1024
# A handshake costs as much as ten moves, so a crowd is let in a few to a turn.
_ACCEPTS_PER_TURN: Final = 2

_OPTIONS: Final = (
    (socket.IPPROTO_TCP, "TCP_NODELAY", 1),
    # Otherwise the kernel alone holds megabytes for a client that never reads.
    (socket.SOL_SOCKET, "SO_SNDBUF", 64 * 1024),
    # A machine that vanishes without a word is given up after a minute.
    (socket.SOL_SOCKET, "SO_KEEPALIVE", 1),
    (socket.IPPROTO_TCP, "TCP_KEEPALIVE" if sys.platform == "darwin" else "TCP_KEEPIDLE", 30),
    (socket.IPPROTO_TCP, "TCP_KEEPINTVL", 10),
    (socket.IPPROTO_TCP, "TCP_KEEPCNT", 3),
    (socket.IPPROTO_TCP, "TCP_USER_TIMEOUT", 60_000),
)


def bind(listen: str) -> socket.socket:
    """A socket on "ADDR", "ADDR:PORT", or with no ADDR on all of this machine's addresses."""
    listen = listen.strip() or f":{PORT}"
    if listen.startswith(":") and listen.count(":") == 1:
        listen = ("[::]" if socket.has_dualstack_ipv6() else "0.0.0.0") + listen
    address = Address.parse(listen)
    try:
        found = socket.getaddrinfo(*address, type=socket.SOCK_STREAM)
        family, *_, where = min(found, key=lambda each: each[0] != socket.AF_INET)
        both = where[0] == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(where, family=family, backlog=_BACKLOG, dualstack_ipv6=both)
    except (socket.gaierror, UnicodeError):
        why = "no machine has that name"
    except OSError as error:
        why = {
            errno.EADDRINUSE: "the port is already in use, so stop the program that has it "
            "or choose another with --listen ADDR:PORT",
            errno.EADDRNOTAVAIL: "that is not one of this machine's addresses",
            errno.EACCES: "this user may not use that port, so choose one above 1023",
        }.get(error.errno or 0, os.strerror(error.errno or 0).lower())
    raise Refused("cannot_listen", f"Cannot listen on {address}: {why}.")


def address_of(sock: socket.socket) -> Address:
    return Address(*sock.getsockname()[:2])


@implementer(IReadDescriptor)
class Listener:
    """Hands each new connection, and its peer's address, to `arrive`."""

    def __init__(
        self, reactor: Reactor, sock: socket.socket, arrive: Callable[[socket.socket, str], None]
    ) -> None:
        sock.setblocking(False)
        self._reactor = reactor
        self._socket = sock
        self._arrive = arrive
        self._listen()

    def stop(self) -> None:
        if self.fileno() >= 0:
            self._reactor.removeReader(self)
            self._socket.close()

    def fileno(self) -> int:
        return self._socket.fileno()

    def logPrefix(self) -> str:
        return "listener"

    def doRead(self) -> None:
        for _ in range(_ACCEPTS_PER_TURN):
            try:
                sock, peer = self._socket.accept()
            except (BlockingIOError, ConnectionError):
                return
            except OSError as error:
                log.warning("cannot accept connections for a moment: %s", error.strerror)
                self._reactor.removeReader(self)
                self._reactor.callLater(1, self._listen)
                return
            for level, name, value in _OPTIONS:
                with contextlib.suppress(AttributeError, OSError):
                    sock.setsockopt(level, getattr(socket, name), value)
            self._arrive(sock, plain(peer[0]))

    def connectionLost(self, reason: Failure) -> None:
        # The reactor drops a reader that raises, and one bad arrival must not shut the room.
        self._reactor.callLater(0.1, self._listen)

    def _listen(self) -> None:
        if self.fileno() >= 0:
            self._reactor.addReader(self)
