"""A client that knows only the wire, at the far end of a link that delays and drops."""

import json
from collections import deque
from itertools import count

import msgspec

from cardproto.base import Refused
from cardproto.framing import decode_request, encode, tag_of
from cardproto.patches import Restorer
from cardproto.requests import Hello


class Pipe:
    """One direction of a TCP stream: late by a varying time, but always in order."""

    def __init__(self, client, deliver):
        self._client = client
        self._deliver = deliver
        self._on_the_way = deque()
        self._last_s = 0

    def put(self, data):
        client, clock = self._client, self._client.world.clock
        late_ms = client.delay_ms + client.jitter_ms * client.world.rng.random()
        self._last_s = max(self._last_s, clock.seconds() + late_ms / 1000)
        self._on_the_way.append(data)
        clock.callLater(self._last_s - clock.seconds(), self._arrive)

    def _arrive(self):
        self._deliver(self._on_the_way.popleft())


class Link:
    """The room's `Peer`."""

    origin = None

    def __init__(self, client):
        self.identity, self.address, self.outside = client.identity, client.address, client.outside
        self.up = True
        self._client = client
        self._down_pipe = Pipe(client, self._to_client)
        self._up_pipe = Pipe(client, self._to_room)
        hello = Hello(protocol=1, name=client.name, bot=client.bot, face=client.face)
        hello = msgspec.structs.replace(hello, token="t" * 32) if client.browser else hello
        hello = msgspec.structs.replace(hello, patches=client.patches, scenes=client.scenes)
        hello = msgspec.structs.replace(hello, screen=client.screen, guessed=client.guessed)
        self._restorer = Restorer()
        self.visitor = client.world.room.enter(self, hello)

    def send(self, lines):
        """Patches are applied here, so that every check on updates holds for them too."""
        self._client.bytes_heard += len(lines)
        if self._client.patches:
            messages = map(msgspec.json.decode, lines.splitlines())
            lines = b"".join(encode(self._restorer.restored(each)) for each in messages)
        self._client.world.on_send(self._client, lines)
        self._down_pipe.put(lines)

    def close(self):
        self._down_pipe.put(None)

    def write(self, line):
        self._up_pipe.put(line)

    def _to_client(self, lines):
        if lines is None:
            self.up = False
        elif self.up and not self._client.cut:
            for line in lines.splitlines():
                self._client.hear(line)

    def _to_room(self, line):
        if self.up and self.visitor.unfinished:
            self.visitor.unfinished.addBoth(lambda _: self._to_room(line))
        elif self.up and not self._client.cut:
            try:
                request = decode_request(line)
            except Refused as refusal:
                self.visitor.refuse(refusal, tag_of(line))
            else:
                self._client.charged += not self.visitor.receive(request)


class Client:
    def __init__(
        self, world, name, *, guest=False, identity=None, address="127.0.0.1", bot=False,
        delay_ms=0, jitter_ms=0, pongs=True, face="", browser=False,
        patches=False, scenes=False, screen=False, human=None, outside=False, guessed=False,
    ):  # fmt: skip
        self.world, self.name, self.address, self.bot = world, name, address, bot
        self.face, self.browser, self.guessed = face, browser, guessed
        self.screen, self.outside, self.was_let_in = screen, outside, False
        self.patches, self.scenes, self.bytes_heard = patches, scenes, 0
        self.identity = None if guest else identity or f"key-of-{name}"
        #: Who really holds the device, whoever the room may take it for.
        self.human = human or self.identity
        self.delay_ms, self.jitter_ms, self.pongs = delay_ms, jitter_ms, pongs
        #: While true, all that is sent either way is lost, and neither end is told.
        self.cut = False
        #: Called with each message.
        self.listeners = []
        self.lines, self.heard, self.pings = [], [], []
        self.update = None
        #: How many of its messages counted towards the rate limit.
        self.charged = 0
        self._tags = count(1)
        self.link = Link(self)

    def hear(self, line):
        message = msgspec.json.decode(line)
        if message["type"] == "ping":
            self.pings.append(message)
            if self.pongs:
                self.post("pong", n=message["n"])
            return
        self.lines.append(line)
        self.heard.append(message)
        if message["type"] == "update":
            self.update = message
        for listener in self.listeners:
            listener(message)

    def post(self, type, **fields):
        """Sends a request, and lets no time pass."""
        if type != "pong":
            fields.setdefault("id", next(self._tags))
        self.link.write(json.dumps({"type": type, **fields}).encode())
        return fields.get("id")

    def say(self, type, **fields):
        """Sends a request and waits one round trip. Returns all that came meanwhile."""
        before = len(self.heard)
        self.post(type, **fields)
        self.world.run(2 * (self.delay_ms + self.jitter_ms) / 1000)
        return self.heard[before:]

    def do(self, type, **fields):
        """The same, for a request that must not be refused. Returns the last that came."""
        answers = self.say(type, **fields)
        assert not [answer for answer in answers if answer["type"] == "error"], answers
        return answers[-1] if answers else None

    def refusal(self, type, **fields):
        """The error that a request meets. It must meet nothing else."""
        (error,) = self.say(type, id="tag", **fields)
        assert (error["type"], error["id"]) == ("error", "tag"), error
        return error

    def open(self, game, **settings):
        return self.do("open", game=game, settings=settings)

    def join(self, table, **fields):
        return self.do("join", table=table, **fields)

    def ready(self, **fields):
        return self.do("ready", **fields)

    def act(self, action=None):
        return self.do("act", seq=self.seq, action=action or self.legal[0])

    def drop(self):
        if self.link.up:
            self.link.up = False
            self.link.visitor.gone()

    def reconnect(self):
        """A new connection. Returns its welcome."""
        self.drop()
        self.cut, self.link = False, Link(self)
        self.world.run((self.delay_ms + self.jitter_ms) / 1000)
        return self.heard[-1]

    def rejoin(self):
        self.reconnect()
        return self.join(self.table)

    def told(self, words):
        """Whether the table has announced something with these words in it."""
        return any(words in event["text"] for event in self.events("announced"))

    def all(self, type):
        return [message for message in self.heard if message["type"] == type]

    def events(self, kind):
        updates = self.all("update")
        return [event for each in updates for event in each["events"] if event["event"] == kind]

    def __getattr__(self, field):
        """Any field of the latest update: `ada.phase`, `ada.view`."""
        return self.update.get(field) if field == "acted" else self.update[field]
