"""The Wi-Fi between browsers and a daemon, on loopback. It records all, and can add a frame."""

import contextlib
import socket
import threading
from dataclasses import dataclass, field

from wsproto.frame_protocol import FrameProtocol, Opcode


@dataclass
class Passage:
    """One connection, with all that has gone each way."""

    page: socket.socket
    room: socket.socket
    up: bytearray = field(default_factory=bytearray)
    down: bytearray = field(default_factory=bytearray)
    ended: bool = False

    @property
    def is_socket(self) -> bool:
        return self.down.startswith(b"HTTP/1.1 101")

    def messages(self, *, from_page: bool) -> list[bytes]:
        """Those of a WebSocket, with the mask taken off, which hides nothing from a listener."""
        reader, found, unfinished = FrameProtocol(client=not from_page, extensions=[]), [], b""
        reader.receive_bytes(bytes(self.up if from_page else self.down).partition(b"\r\n\r\n")[2])
        for frame in reader.received_frames():
            if frame.opcode in (Opcode.TEXT, Opcode.BINARY):
                text = frame.opcode is Opcode.TEXT
                unfinished += frame.payload.encode() if text else frame.payload
                if frame.message_finished:
                    found.append(unfinished)
                    unfinished = b""
        return found

    def add(self, message: bytes | str, *, to_room: bool) -> None:
        frame = FrameProtocol(client=to_room, extensions=[]).send_data(message)
        (self.room if to_room else self.page).sendall(frame)


class Relay(contextlib.ExitStack):
    def __init__(self, daemon_address: tuple[str, int]) -> None:
        super().__init__()
        self._daemon_address = daemon_address
        self._server = self.enter_context(socket.create_server(("127.0.0.1", 0)))
        self.callback(_shut, self._server, socket.SHUT_RDWR)
        self.port = self._server.getsockname()[1]
        self.passages: list[Passage] = []
        threading.Thread(target=self._accept, daemon=True).start()

    @property
    def sockets(self) -> list[Passage]:
        return [each for each in self.passages if each.is_socket]

    def _accept(self) -> None:
        with contextlib.suppress(OSError):
            while True:
                page = self.enter_context(self._server.accept()[0])
                room = self.enter_context(socket.create_connection(self._daemon_address))
                self.passages.append(passage := Passage(page, room))
                for way in ((page, room, passage.up), (room, page, passage.down)):
                    threading.Thread(target=_carry, args=(passage, *way), daemon=True).start()


def _carry(passage: Passage, source: socket.socket, sink: socket.socket, kept: bytearray) -> None:
    with contextlib.suppress(OSError):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while data := source.recv(2**16):
            kept += data
            sink.sendall(data)
    _shut(sink, socket.SHUT_WR)
    passage.ended = True


def _shut(sock: socket.socket, how: int) -> None:
    with contextlib.suppress(OSError):
        sock.shutdown(how)
