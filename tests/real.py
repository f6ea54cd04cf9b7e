"""A real daemon process on loopback, and a blocking client that knows only the wire.

with Daemon(tmp_path / "state", "--practice") as daemon:
    ada = daemon.client("Ada", key=make_key(tmp_path / "ada.pem"))
    update = ada.ask("update", type="open", game="poker", settings={"pace": "instant"})
"""

import json
import os
import signal
import socket
import ssl
import subprocess
import sys
import tempfile
import time

from cardkit.key_file import load_or_make_key
from cardproto.address import Address

PATIENCE_S = 60
CARDD = (sys.executable, "-m", "cardd")


def make_key(path):
    """An identity's PEM file, for `Client(key=...)`."""
    load_or_make_key(path, "test")
    return path


def cardd(*args, input=""):
    """Runs a command to its end."""
    command = [*CARDD, *map(str, args)]
    return subprocess.run(command, input=input, capture_output=True, text=True, timeout=PATIENCE_S)


def wait_until(condition, every_s=0.04):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(every_s)
    return result


class Daemon:
    """It is a `--child`, so it ends with the test run whatever happens."""

    def __init__(self, state, *args, port=0, env=(), prefix=(), command=CARDD):
        self.state = state
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115
        self._clients = []
        where = ["--listen", f"127.0.0.1:{port}", *(["--state", state] if state else [])]
        self.process = subprocess.Popen(
            [*prefix, *command, "--child", *map(str, [*where, *args])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            text=True,
            env={**os.environ, "CARDD_DISCOVERY": "off", **dict(env)},
        )
        first = self.process.stdout.readline()
        assert first.startswith("listening on "), self.log()
        self.address = Address.parse(first.removeprefix("listening on "))
        self.port = self.address.port
        self.fingerprint = self.process.stdout.readline().split()[1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        for client in self._clients:
            client.close()
        for file in (self.process.stdin, self.process.stdout, self._log):
            file.close()

    def client(self, name="Ada", key=None, **hello):
        """A client that has been welcomed. With `name` None it has not yet said hello."""
        client = Client(self.address, key)
        self._clients.append(client)
        if name is not None:
            client.welcome = client.ask("welcome", type="hello", protocol=1, name=name, **hello)
        return client

    def stop(self, how=signal.SIGTERM):
        """Returns the exit status."""
        self.process.send_signal(how)
        return self.process.wait(PATIENCE_S)

    def kill(self):
        self.process.kill()
        self.process.wait(PATIENCE_S)

    def log(self):
        self._log.seek(0)
        return self._log.read()


def client_context(key=None):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    if key:
        context.load_cert_chain(key)
    return context


class Client:
    def __init__(self, address, key=None):
        sock = socket.create_connection(address, PATIENCE_S)
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket = client_context(key).wrap_socket(sock)
        self._lines = self.socket.makefile("rb")
        #: Every message so far, in each direction.
        self.sent, self.heard = [], []

    def send(self, **message):
        self.sent.append(message)
        self.socket.sendall(json.dumps(message).encode() + b"\n")

    def read(self):
        """The next message other than a ping, or None once the daemon has hung up."""
        deadline = time.monotonic() + PATIENCE_S
        while True:
            assert time.monotonic() < deadline, "nothing came but pings"
            try:
                line = self._lines.readline()
                if not line:
                    return None
                self.heard.append(message := json.loads(line))
                if message["type"] != "ping":
                    return message
                self.send(type="pong", n=message["n"])
            except (ConnectionError, ssl.SSLError):
                return None

    def expect(self, kind, where=lambda _: True):
        """Skips to a message of that type. An error that was not wanted fails the test."""
        while True:
            message = self.read()
            assert message, f"the daemon hung up before any {kind}"
            if message["type"] == kind and where(message):
                return message
            assert message["type"] != "error", message

    def ask(self, answer, /, **message):
        self.send(**message)
        return self.expect(answer)

    def rest(self):
        """All that comes until the daemon hangs up."""
        return list(iter(self.read, None))

    def close(self):
        self._lines.close()
        self.socket.close()


#: The games of the first release, which left samples and a client.
FIRST_GAMES = ("poker", "speed", "patience", "heaps")
