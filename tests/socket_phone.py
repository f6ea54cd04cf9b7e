"""A browser as the daemon meets it, with no browser: a blocking WebSocket that asks for scenes."""

import json
import secrets
import socket
from collections import deque

import msgspec
from wsproto import ConnectionType, WSConnection, events

from cardd.web.seal import Seal, Sender
from tests.real import PATIENCE_S, Client


class SocketPhone(Client):
    def __init__(self, address, name, token=None):
        """With `name` None it has not yet said hello."""
        self.socket = socket.create_connection(address, PATIENCE_S)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._wire, self._frame, self.unread = WSConnection(ConnectionType.CLIENT), b"", deque()
        self._seal = Seal(Sender.PAGE)
        self._write(events.Request(str(address), "/sealed"))
        self.receive()
        self._write(events.BytesMessage(self._seal.public_key))
        while not self._seal.ready:
            if not self.receive():
                raise ConnectionResetError
        if name is not None:
            who = {"name": name, "token": token or secrets.token_urlsafe(24)}
            self.ask("welcome", type="hello", protocol=1, scenes=True, **who)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def send(self, **message):
        self._write(events.BytesMessage(self._seal.seal(msgspec.json.encode(message))))

    def receive(self):
        """One read, whose messages go to `unread`. False once the daemon has hung up."""
        self._wire.receive_data(data := self.socket.recv(2**16))
        for event in self._wire.events():
            if isinstance(event, events.BytesMessage):
                self._frame += event.data
                if event.message_finished:
                    frame, self._frame = self._frame, b""
                    self._take(frame)
        return bool(data)

    def read(self):
        while not self.unread:
            if not self.receive():
                return None
        return self.unread.popleft()

    def close(self):
        self.socket.close()

    def _write(self, event):
        self.socket.sendall(self._wire.send(event))

    def _take(self, frame):
        if self._seal.ready:
            self.hear(self._seal.open(frame))
        else:
            self._seal.meet(frame)

    def hear(self, line):
        message = json.loads(line)
        if message["type"] == "ping":
            self.send(type="pong", n=message["n"])
        else:
            self.unread.append(message)
