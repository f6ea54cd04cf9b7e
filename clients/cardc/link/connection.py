"""One TLS connection to a daemon: notices in, requests out."""

from collections.abc import Callable
from typing import Any, cast

from twisted.internet.interfaces import IHandshakeListener
from twisted.internet.protocol import Factory
from twisted.protocols.basic import LineOnlyReceiver
from twisted.protocols.tls import TLSMemoryBIOFactory, TLSMemoryBIOProtocol
from twisted.python.failure import Failure
from zope.interface import implementer

from cardc import faults
from cardproto import framing
from cardproto.base import Refused
from cardproto.notices import Notice
from cardproto.patches import Restorer
from cardproto.requests import Request
from cardproto.tls import ClientTLS


@implementer(IHandshakeListener)
class RoomConnection(LineOnlyReceiver):
    delimiter = b"\n"
    MAX_LENGTH = framing.MAX_NOTICE_BYTES

    def __init__(
        self,
        secured: Callable[[], None],
        heard: Callable[[Notice | None], None],
        ended: Callable[[Refused | None], None],
    ) -> None:
        self._secured, self._heard, self._ended = secured, heard, ended
        self._fault: Refused | None = None
        self._dropped = False
        self._restorer = Restorer()

    def within(self, tls: ClientTLS) -> TLSMemoryBIOFactory:
        factory = TLSMemoryBIOFactory(tls, True, Factory.forProtocol(lambda: self))
        # Twisted's default holds small writes for a turn, which puts a move behind a frame.
        cast(Any, factory).protocol = TLSMemoryBIOProtocol
        return factory

    def handshakeCompleted(self) -> None:
        # Otherwise a move that follows a pong waits some 40 ms for an acknowledgement.
        cast(Any, self.transport).setTcpNoDelay(True)
        self._secured()

    def send(self, request: Request) -> None:
        cast(Any, self.transport).write(framing.encode(request))

    def lineReceived(self, line: bytes) -> None:
        if self._fault or self._dropped or not line.strip():
            return
        try:
            self._heard(framing.read_notice(self._restorer.restored(framing.parse(line))))
        except Refused as refused:
            self._nonsense(refused.message)
        except Exception as fault:
            # Well-typed nonsense, such as a seat that does not exist. Rejoining would repeat it.
            self._nonsense(f"It led to a fault: {faults.told(fault)}.")

    def lineLengthExceeded(self, line: bytes) -> None:
        self._nonsense("A line is too long.")

    def connectionLost(self, reason: Failure | None = None) -> None:
        if not self._dropped:
            self._ended(self._fault)

    def drop(self, *, flush: bool = False) -> None:
        """Hangs up, and reports nothing more."""
        self._dropped = True
        if transport := cast(Any, self.transport):
            transport.loseConnection() if flush else transport.abortConnection()

    def _nonsense(self, cause: str) -> None:
        self._fault = Refused(
            "nonsense", f"The room sent something that cardc cannot read. {cause}"
        )
        cast(Any, self.transport).abortConnection()
