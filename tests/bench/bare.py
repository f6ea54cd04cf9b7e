"""The yardstick: a bare Twisted TLS server that tells a table of each action, with no logic.

It starts and stops as `cardd --child` does, and ignores its arguments.
"""

import sys
import threading
from collections import defaultdict

import msgspec
from twisted.internet import reactor
from twisted.internet.protocol import Factory
from twisted.protocols.basic import LineOnlyReceiver

from cardproto.keys import Key
from cardproto.tls import ServerTLS

EVENT_BYTES = 300

tables = defaultdict(list)


class Request(msgspec.Struct):
    type: str
    table: str = ""
    id: int = 0
    seq: int = 0
    action: dict = {}


decode, encode = msgspec.json.Decoder(Request).decode, msgspec.json.Encoder().encode


class Seat(LineOnlyReceiver):
    delimiter = b"\n"

    def connectionMade(self):
        self.transport.setTcpNoDelay(True)

    def lineReceived(self, line):
        request = decode(line)
        if request.type == "join":
            self.table = tables[request.table]
            self.table.append(self)
            self.sendLine(b'{"type":"update"}')
            return
        event = encode({"type": "update", "acted": request.id, "action": request.action})
        event = event.ljust(EVENT_BYTES - 1) + b"\n"
        for seat in self.table:
            seat.transport.write(event)


def stop_at_end_of_input():
    sys.stdin.read()
    reactor.callFromThread(reactor.stop)


if __name__ == "__main__":
    key = Key.make("bare")
    port = reactor.listenSSL(0, Factory.forProtocol(Seat), ServerTLS(key), 1024, "127.0.0.1")
    print(
        f"listening on 127.0.0.1:{port.getHost().port}\nfingerprint {key.fingerprint}", flush=True
    )
    threading.Thread(target=stop_at_end_of_input, daemon=True).start()
    reactor.run()
