"""One connection, with OpenSSL working straight on the socket, or for a browser with no TLS.

Twisted's own TLS transport copies every write through two buffers and waits a reactor turn to
send it, which costs more than the poker does. Here a write is one system call, a read takes one
TLS record so that no client can hog a turn, and what is unsent is known to the byte.
"""

import contextlib
import socket
from collections import deque
from collections.abc import Callable
from typing import Any, Final, Protocol, TypeVar

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from OpenSSL import SSL
from twisted.internet.interfaces import IReadWriteDescriptor
from twisted.python.failure import Failure
from zope.interface import implementer

from cardproto.address import plain
from cardproto.keys import fingerprint

#: Twisted's reactor has no one type that names all that it can do.
Reactor = Any

T = TypeVar("T")

_TLS_HANDSHAKE: Final = b"\x16"
MAX_UNSENT_BYTES: Final = 1024 * 1024

_RECORD_BYTES: Final = 16 * 1024
# Closing a socket with unread input resets it, which can destroy our last words on their way.
# So a closing link reads on, but only so long and so much.
_LINGER_S: Final = 1.0
_LINGER_READS: Final = 16
_KEYLESS_CONTEXT: Final = SSL.Context(SSL.TLS_METHOD)


class Party(Protocol):
    """Whoever talks over a link. None of these is called from inside a method of the link."""

    def secured(self, identity: str | None) -> None: ...

    def unsecured(self, local: str) -> bool:
        """The first byte, which came to that address, is not of TLS. Whether to go on without."""

    def received(self, data: bytes) -> None: ...

    def lost(self, why: str) -> None: ...


class _Bare:
    """A plain socket, with the ways of an OpenSSL connection."""

    def __init__(self, sock: socket.socket) -> None:
        self._socket = sock

    def recv(self, most: int) -> bytes:
        if data := self._do(self._socket.recv, most):
            return data
        raise SSL.ZeroReturnError

    def send(self, data: bytes) -> int:
        return self._do(self._socket.send, data)

    def shutdown(self) -> None:
        pass

    @staticmethod
    def _do(call: Callable[[Any], T], argument: object) -> T:
        try:
            return call(argument)
        except BlockingIOError:
            raise SSL.WantReadError from None
        except OSError:
            raise SSL.SysCallError from None


@implementer(IReadWriteDescriptor)
class Link:
    def __init__(
        self,
        reactor: Reactor,
        sock: socket.socket,
        context: SSL.Context,
        make_party: Callable[["Link"], Party],
    ) -> None:
        sock.setblocking(False)
        self._reactor = reactor
        self._socket = sock
        self._context = context
        self._tls: Any = None
        self._unsent: deque[bytes] = deque()
        self._unsent_bytes = 0
        self._open = False
        self._ended = False
        self._linger: Any = None
        self._linger_reads = _LINGER_READS
        self._on_readable = self._peek
        self._party = make_party(self)
        reactor.addReader(self)

    def send(self, data: bytes) -> None:
        if not self._open:
            return
        if not self._unsent:
            data = self._write(data)
            if not data:
                return
            self._reactor.addWriter(self)
        self._unsent.append(data)
        self._unsent_bytes += len(data)
        if self._unsent_bytes > MAX_UNSENT_BYTES:
            self.abort("more than the limit of 1 MiB was waiting for it to read")

    def pause(self) -> None:
        if self._open:
            self._reactor.removeReader(self)

    def resume(self) -> None:
        if self._open:
            self._reactor.addReader(self)

    def close(self) -> None:
        """Hears no more, sends what is waiting, and hangs up."""
        if self._open:
            self.resume()
            self._open = False
            self._on_readable = self._discard
            self._linger = self._reactor.callLater(_LINGER_S, self.abort)
            if not self._unsent:
                self._say_goodbye()
        elif self._linger is None:
            self.abort()

    def abort(self, why: str = "") -> None:
        if self._ended:
            return
        self._ended, self._open = True, False
        _forget_errors()
        self._unsent.clear()
        self._reactor.removeReader(self)
        self._reactor.removeWriter(self)
        if self._linger is not None and self._linger.active():
            self._linger.cancel()
        self._reactor.callLater(0, self._finish, why)

    # What the reactor calls

    def fileno(self) -> int:
        return self._socket.fileno()

    def logPrefix(self) -> str:
        return "link"

    def doRead(self) -> None:
        if not self._ended:
            self._on_readable()

    def doWrite(self) -> None:
        if self._ended:
            return
        if self._on_readable == self._shake_hands:
            self._reactor.removeWriter(self)
            self._shake_hands()
            return
        while self._unsent:
            data = self._unsent.popleft()
            rest = self._write(data)
            self._unsent_bytes -= len(data) - len(rest)
            if rest:
                self._unsent.appendleft(rest)
                return
        if not self._ended:
            self._reactor.removeWriter(self)
            if not self._open:
                self._say_goodbye()

    def connectionLost(self, reason: Failure) -> None:
        self.abort()

    def _peek(self) -> None:
        try:
            first, local = self._socket.recv(1, socket.MSG_PEEK), self._socket.getsockname()
        except BlockingIOError:
            return
        except OSError:
            self.abort()
            return
        if first not in (b"", _TLS_HANDSHAKE) and self._party.unsecured(plain(local[0])):
            self._tls, self._open, self._on_readable = _Bare(self._socket), True, self._read
        else:
            self._tls, self._on_readable = (
                SSL.Connection(self._context, self._socket),
                self._shake_hands,
            )
            self._tls.set_accept_state()
        self._on_readable()

    def _shake_hands(self) -> None:
        try:
            self._tls.do_handshake()
            certificate = self._tls.get_peer_certificate(as_cryptography=True)
            identity = fingerprint(certificate) if certificate else None
        except SSL.WantReadError:
            pass
        except SSL.WantWriteError:
            self._reactor.addWriter(self)
        except (SSL.SysCallError, SSL.ZeroReturnError):
            self.abort()
        except SSL.Error:
            self.abort("it did not complete a TLS 1.3 handshake")
        except (ValueError, UnsupportedAlgorithm, x509.InvalidVersion):
            self.abort("its certificate cannot be read")
        else:
            self._open = True
            self._on_readable = self._read
            self._party.secured(identity)

    def _read(self) -> None:
        try:
            data = self._tls.recv(_RECORD_BYTES)
        except (SSL.WantReadError, SSL.WantWriteError):
            pass
        except SSL.Error:
            self.abort()
        else:
            self._party.received(data)

    def _write(self, data: bytes) -> bytes:
        """Returns what did not fit. OpenSSL wants that very object offered again."""
        try:
            while data:
                data = data[self._tls.send(data) :]
        except (SSL.WantReadError, SSL.WantWriteError):
            return data
        except SSL.Error:
            self.abort()
        return b""

    def _say_goodbye(self) -> None:
        try:
            self._tls.shutdown()
            self._socket.shutdown(socket.SHUT_WR)
        except (SSL.Error, OSError):
            _forget_errors()

    def _discard(self) -> None:
        self._linger_reads -= 1
        with contextlib.suppress(OSError):
            if self._socket.recv(4 * _RECORD_BYTES) and self._linger_reads:
                return
        self.abort()

    def _finish(self, why: str) -> None:
        self._socket.close()
        party = self._party
        # Without these cycles, OpenSSL's buffers are freed now and not at some later collection.
        del self._tls, self._party, self._on_readable
        party.lost(why)


def _forget_errors() -> None:
    """pyOpenSSL leaves a failed write in the thread's queue of errors. OpenSSL 3 would then report
    it to the next link that merely has to wait, and that client would be dropped too.

    No public call only empties that queue, but pyOpenSSL empties it into each `SSL.Error` that it
    raises. Checking the key of a context that has none is a cheap way to get one.
    """
    with contextlib.suppress(SSL.Error):
        _KEYLESS_CONTEXT.check_privatekey()
