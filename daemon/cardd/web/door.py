"""One connection that speaks HTTP: a request for a file, or for the WebSocket.

Once that is open the door stands in for the link, with a message for each line, so that a browser
meets the same gate and limits as any other client.
"""

from collections.abc import Callable, Sequence
from http import HTTPStatus
from typing import Final, Protocol

import h11
from wsproto import ConnectionType, WSConnection, events
from wsproto.connection import ConnectionState
from wsproto.utilities import ProtocolError

from cardd.web.site import Site, files
from cardproto.framing import MAX_REQUEST_BYTES

MAX_HEAD_BYTES: Final = 8 * 1024
_POLICY: Final = (
    # Older Firefox judges an SVG <use>, and so every icon and face, by default-src alone.
    "default-src 'self'; object-src 'none'; frame-src 'none'; "
    # Older Safari does not count a WebSocket as 'self'.
    "connect-src 'self' ws://{host} wss://{host}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_REFUSALS: Final = {
    403: "Only the room's own page may come in.",
    404: "There is no such page. The room is at / and the shared screen at /tv.",
    405: "Only GET is answered.",
    421: "The room does not answer to that name. Use its address, or add the name to web_hosts.",
}
_INSTEAD: Final = {
    405: [("Allow", "GET, HEAD")],
    426: [("Upgrade", "websocket"), ("Sec-WebSocket-Version", "13")],
}


class Channel(Protocol):
    """A link, as those above it know it."""

    def send(self, data: bytes, /) -> None: ...

    def pause(self) -> None: ...

    def resume(self) -> None: ...

    def close(self) -> None: ...


class Door:
    def __init__(
        self, link: Channel, site: Site, local: str, heard: Callable[[bytes], None]
    ) -> None:
        """`local` is the address that was dialled, and `heard` is given lines."""
        self._link, self._site, self._local, self._heard = link, site, local, heard
        self.pause, self.resume = link.pause, link.resume
        #: Where the page was reached, once the WebSocket is open.
        self.origin = ""
        self._http: h11.Connection | None = h11.Connection(h11.SERVER, MAX_HEAD_BYTES)
        self._socket: WSConnection | None = None
        self._head_bytes = 0
        self._wants_body = True
        self._message = b""

    def feed(self, data: bytes) -> None:
        if self._socket:
            self._read_frames(self._socket, data)
        elif self._http:
            self._read_request(self._http, data)

    def send(self, lines: bytes, /) -> None:
        # A browser may say goodbye in the same breath as its last request.
        if (socket := self._socket) and socket.state is ConnectionState.OPEN:
            texts = (events.TextMessage(line.decode()) for line in lines.splitlines())
            self._link.send(b"".join(map(socket.send, texts)))

    def close(self, code: int = 1000) -> None:
        socket, self._socket = self._socket, None
        if socket:
            self._link.send(socket.send(events.CloseConnection(code)))
        elif self._http and self._head_bytes:
            self._refuse(408)
        self._link.close()

    def _read_request(self, http: h11.Connection, data: bytes) -> None:
        self._head_bytes += len(data)
        try:
            http.receive_data(data)
            request = http.next_event()
        except h11.RemoteProtocolError as error:
            self._refuse(error.error_status_hint)
            return
        if not isinstance(request, h11.Request):
            return
        self._wants_body = request.method != b"HEAD"
        headers = {name.decode(): value.decode("latin-1") for name, value in request.headers}
        host, origin = headers.get("host", ""), headers.get("origin")
        path = request.target.decode("latin-1").partition("?")[0]
        if self._head_bytes - len(http.trailing_data[0]) > MAX_HEAD_BYTES:
            self._refuse(431)
        elif not self._site.answers_to(host, self._local):
            self._refuse(421)
        elif origin is not None and not self._site.is_own(origin, host):
            self._refuse(403)
        elif request.method not in (b"GET", b"HEAD"):
            self._refuse(405)
        elif path == "/play":
            self.origin = origin or ""
            self._upgrade(request, http.trailing_data[0])
        else:
            self._serve(path, headers)

    def _serve(self, path: str, asked: dict[str, str]) -> None:
        if (file := files().get(path)) is None:
            self._refuse(404)
            return
        host = "".join(char for char in asked["host"] if char.isalnum() or char in ".-:[]")
        headers = [
            ("Content-Type", file.type),
            (
                "Content-Security-Policy",
                _POLICY.format(host=host.encode("ascii", "ignore").decode()),
            ),
            ("Referrer-Policy", "no-referrer"),
            ("Cache-Control", "no-cache"),
            ("ETag", file.etag),
            ("Vary", "Accept-Encoding"),
        ]
        if asked.get("if-none-match") == file.etag:
            self._respond(304, headers, b"")
        elif "gzip" in asked.get("accept-encoding", ""):
            self._respond(200, [*headers, ("Content-Encoding", "gzip")], file.packed)
        else:
            self._respond(200, headers, file.whole)

    def _upgrade(self, request: h11.Request, early: bytes) -> None:
        socket = WSConnection(ConnectionType.SERVER)
        try:
            socket.initiate_upgrade_connection(list(request.headers), "/play")
            accepted = socket.send(events.AcceptConnection())
        except (ProtocolError, UnicodeError, h11.ProtocolError) as error:
            hint = getattr(error, "event_hint", None)
            self._refuse(426 if hint and hint.status_code == 426 else 400)
            return
        self._http, self._socket = None, socket
        self._link.send(accepted)
        self._read_frames(socket, early)

    def _read_frames(self, socket: WSConnection, data: bytes) -> None:
        """What is no message is passed on as a blank line, which counts towards the rate limit."""
        socket.receive_data(data)
        lines = b""
        for event in socket.events():
            if isinstance(event, events.TextMessage):
                self._message += event.data.encode().replace(b"\n", b" ")
                if event.message_finished or len(self._message) > MAX_REQUEST_BYTES:
                    lines, self._message = b"%b%b\n" % (lines, self._message), b""
                elif not event.data:
                    lines += b"\n"
            elif isinstance(event, events.Ping | events.Pong):
                lines += b"\n"
                if isinstance(event, events.Ping):
                    self._link.send(socket.send(event.response()))
            elif isinstance(event, events.CloseConnection | events.BytesMessage):
                self._heard(lines)
                self.close(getattr(event, "code", 1003))
                return
        self._heard(lines)

    def _refuse(self, status: int) -> None:
        words = _REFUSALS.get(status, f"{HTTPStatus(status).phrase}.")
        headers = [("Content-Type", "text/plain"), *_INSTEAD.get(status, ())]
        self._respond(status, headers, f"{words}\n".encode())

    def _respond(self, status: int, headers: Sequence[tuple[str, str]], data: bytes) -> None:
        """One answer to a connection, so that none is kept waiting for another request."""
        http, self._http = self._http, None
        assert http
        usual = [("X-Content-Type-Options", "nosniff"), ("Connection", "close")]
        usual += [("Content-Length", str(len(data)))] * (status != 304)
        reason = HTTPStatus(status).phrase
        head = http.send(
            h11.Response(status_code=status, reason=reason, headers=[*headers, *usual])
        )
        self._link.send((head or b"") + data * self._wants_body)
        self._link.close()
