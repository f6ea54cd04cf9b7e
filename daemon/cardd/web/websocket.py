"""An open WebSocket, which carries one line of the protocol in each message.

At /play the messages are plain text. At /sealed they are binary: first the two public keys, and
then sealed lines. Whoever reads and writes the lines cannot tell the difference.
"""

import logging
from collections.abc import Callable
from typing import Final

from wsproto import WSConnection, events
from wsproto.connection import ConnectionState
from wsproto.frame_protocol import CloseReason

from cardd.web.seal import LEAST_BYTES, BrokenSeal, Seal
from cardproto.framing import MAX_REQUEST_BYTES

log = logging.getLogger("cardd.net")

#: The longest request, with room for its padding and the box around it.
_MAX_SEALED_BYTES: Final = MAX_REQUEST_BYTES + 2 * LEAST_BYTES
#: Stands for a frame that holds no request, so that it still counts towards the rate limit.
_BLANK_LINE: Final = b"\n"


class WebSocket:
    def __init__(
        self,
        wire: WSConnection,
        seal: Seal | None,
        write: Callable[[bytes], None],
        heard: Callable[[bytes], None],
    ) -> None:
        """`write` is given bytes for the network, and `heard` is given lines."""
        self._wire, self._seal, self._write, self._heard = wire, seal, write, heard
        self._unfinished = b""

    def feed(self, data: bytes) -> int | None:
        """If the connection must end, returns the code with which to close it."""
        self._wire.receive_data(data)
        lines, ending = b"", None
        try:
            for event in self._wire.events():
                if (ending := self._ending_for(event)) is not None:
                    break
                lines += self._read(event)
        except BrokenSeal as broken:
            log.info("dropped a browser: %s", broken)
            ending = CloseReason.POLICY_VIOLATION
        # Once the keys are exchanged, even no lines are reported: an unwelcome client is told then.
        if lines or self._can_send():
            self._heard(lines)
        return ending

    def send(self, lines: bytes) -> None:
        if self._can_send():
            self._write(b"".join(map(self._frame, lines.split(b"\n")[:-1])))

    def close(self, code: int) -> None:
        self._write(self._wire.send(events.CloseConnection(code)))

    def _can_send(self) -> bool:
        # A browser may say goodbye in the same breath as its last request.
        is_open = self._wire.state is ConnectionState.OPEN
        return is_open and (self._seal is None or self._seal.ready)

    def _frame(self, line: bytes) -> bytes:
        if self._seal:
            return self._wire.send(events.BytesMessage(self._seal.seal(line)))
        return self._wire.send(events.TextMessage(line.decode()))

    def _ending_for(self, event: events.Event) -> int | None:
        if isinstance(event, events.CloseConnection):
            return event.code
        if isinstance(event, events.TextMessage if self._seal else events.BytesMessage):
            return CloseReason.UNSUPPORTED_DATA
        return None

    def _read(self, event: events.Event) -> bytes:
        if isinstance(event, events.Ping):
            self._write(self._wire.send(event.response()))
        if isinstance(event, events.Ping | events.Pong):
            return _BLANK_LINE
        if not isinstance(event, events.Message):
            return b""
        if not event.data and not event.message_finished:
            return _BLANK_LINE
        self._unfinished += event.data.encode() if isinstance(event.data, str) else event.data
        most = _MAX_SEALED_BYTES if self._seal else MAX_REQUEST_BYTES
        # What is too long is passed on unfinished, to be refused now and not held in memory.
        if not event.message_finished and len(self._unfinished) <= most:
            return b""
        message, self._unfinished = self._unfinished, b""
        if self._seal and not self._seal.ready:
            self._seal.meet(message)
            self._write(self._wire.send(events.BytesMessage(self._seal.public_key)))
            return b""
        line = self._seal.open(message) if self._seal else message
        return line.replace(b"\n", b" ") + b"\n"
