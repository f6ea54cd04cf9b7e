"""The daemon's end of the owner's port: one order in, one answer out. See `orders`."""

import contextlib
import logging
import socket
from collections.abc import Iterator
from pathlib import Path
from typing import Final

import msgspec

from cardd.admin.handlers import Handlers
from cardd.admin.orders import Order, heading
from cardd.net.link import Link, Reactor
from cardd.net.listener import Listener, address_of, bind
from cardkit.files import write_whole
from cardproto.base import Refused
from cardproto.framing import encode
from cardproto.keys import Key
from cardproto.tls import ServerTLS

log = logging.getLogger("cardd.admin")

_MOST_CALLS: Final = 16


class _Call:
    def __init__(self, link: Link, handlers: Handlers, owner: str, calls: list[Link]) -> None:
        self._link = link
        self._handlers = handlers
        self._owner = owner
        self._calls = calls
        calls.append(link)

    def secured(self, identity: str | None) -> None:
        if identity != self._owner:
            self._link.abort()

    def unsecured(self, local: str) -> bool:
        return False

    def received(self, data: bytes) -> None:
        # An order is one short write, and so one TLS record.
        with contextlib.suppress(msgspec.DecodeError):
            self._link.send(encode(self._handlers.serve(msgspec.json.decode(data, type=Order))))
        self._link.close()

    def lost(self, why: str) -> None:
        self._calls.remove(self._link)


@contextlib.contextmanager
def open_port(reactor: Reactor, handlers: Handlers, key_file: Path) -> Iterator[None]:
    key = Key.make("cardd desk")
    context = ServerTLS(key).context
    calls: list[Link] = []

    def arrive(sock: socket.socket, _address: str) -> None:
        # The newest win, so another user of the machine cannot block the way by idling in it.
        for link in calls[:-_MOST_CALLS]:
            link.abort()
        Link(reactor, sock, context, lambda link: _Call(link, handlers, key.fingerprint, calls))

    try:
        sock = bind("127.0.0.1:0")
        write_whole(key_file, heading(address_of(sock).port) + key.pem())
        Listener(reactor, sock, arrive)
    except (OSError, Refused) as error:
        # Even on a full disk the room should open, to tell its players what is wrong.
        log.warning("the owner's commands cannot reach this daemon: %s", error)
    try:
        yield
    finally:
        with contextlib.suppress(OSError):
            key_file.unlink()
