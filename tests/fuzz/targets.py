"""Each parser, with all that stands behind it. A target yields an input and the way to try it.

Trying one may end in `Refused`. Anything else that it raises is a fault.
"""

import json
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path
from unittest.mock import Mock

import msgspec
from wsproto.frame_protocol import FrameProtocol

from cardc.gui.replay import Replay, verified
from cardc.tape.reader import Tape
from cardc.text.stay import Stay
from cardd.poker.commands import replay as replay_command
from cardd.web.http_connection import HttpConnection
from cardd.web.outside import Outside
from cardd.web.site import Site
from cardproto import framing
from cardproto.address import Address
from cardproto.base import Refused
from cardproto.patches import Restorer, difference, lasting
from cardscene import scene_of
from tests.clients.tape.reels import SAMPLES, picture, studio
from tests.daemon.poker.history import site_samples
from tests.fuzz.mutator import Mutator
from tests.sim import invariants
from tests.sim.habits import at_random, finish_round, next_round, play_along
from tests.sim.walk import KINDS, requests
from tests.sim.witness import no_table_is_stuck
from tests.sim.world import World

_CASES_A_TABLE = 150


def _tables(rng):
    """Two people in the middle of one game after another, who play on by themselves."""
    while True:
        game, settings = KINDS[rng.choice(sorted(KINDS))]
        with World(rng.getrandbits(32)) as world:
            people = world.seat(game, "Ada", "Bo", **{"seats": 2} | settings)
            for each in people:
                play_along(each, think_s=0.5, ready=("waiting", "between", "over"))
            world.run(rng.uniform(0, 20))
            yield game, people


def wire(rng):
    """Requests into a room, and updates and patches into a client."""

    def request(client, line):
        world, before = client.world, len(client.heard)
        client.link.write(line)
        world.run(0.1)
        assert not (faults := world.take_faults()), faults
        no_table_is_stuck(world)
        invariants.replay_equals_live_play(world)
        if error := next((each for each in client.heard[before:] if "code" in each), None):
            raise Refused(error["code"], error["message"])

    def notice(before, line):
        restorer = Restorer()
        restorer.restored(before)
        framing.read_notice(restorer.restored(framing.parse(line)))

    for game, people in _tables(rng):
        mutated = Mutator(rng, people[0].lines[-3:])
        for _ in range(_CASES_A_TABLE):
            client = rng.choice(people)
            if not client.link.up or not client.link.visitor.table:
                client.reconnect()
                client.say("join", table=client.table)
            choices = requests(client, game)
            kind = rng.choice([*choices, *["act", "configure", "open"] * 4])
            line = mutated(json.dumps({"type": kind, **choices[kind]}).encode())
            yield line, partial(request, client, line)
            before, now = [client.update, *client.all("update")][-2:]
            patch = {"type": "patch"} | difference(lasting(before), now)
            line = mutated(msgspec.json.encode(rng.choice((now, patch))))
            yield line, partial(notice, before, line)


_HEAD = b"Host: 127.0.0.1:7654\r\nOrigin: http://127.0.0.1:7654\r\n"
_UPGRADE = (
    b"GET /play HTTP/1.1\r\n%bUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"X-Forwarded-For: 2001:db8::7, 192.0.2.7, 127.0.0.1\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n"
    b"Sec-WebSocket-Protocol: chat\r\nSec-WebSocket-Extensions: permessage-deflate\r\n\r\n" % _HEAD
)
_SEALED = _UPGRADE.replace(b"/play", b"/sealed")
_REQUESTS = (
    _UPGRADE,
    b"GET http://127.0.0.1:7654/ HTTP/1.1\r\n%bRange: bytes=0-1\r\n\r\n" % _HEAD,
    b'GET /tv?a=1 HTTP/1.1\r\n%bAccept-Encoding: gzip\r\nIf-None-Match: W/"1"\r\n\r\n' % _HEAD,
    b"HEAD / HTTP/1.0\r\nHost: [::1]:80\r\n\r\n",
    b"POST / HTTP/1.1\r\nHost: club.test\r\nTransfer-Encoding: chunked\r\nContent-Length:2\r\n\r\n",
)


def http(rng):
    """Requests and WebSocket frames, cut into pieces at any byte."""

    def knock(data):
        sent, link = [], Mock(("send", "pause", "resume", "close"))
        link.send = sent.append
        client = Mock(address="127.0.0.1", hear=lambda lines: http.send(b"{}\n"))
        http, at = HttpConnection(link, site, "127.0.0.1", client), 0
        while at < len(data) and not link.close.called:
            http.feed(data[at : (at := at + rng.choice((1, 30, 2**16)))])
        http.close()
        if not sent or sent[0][9:10] not in b"123":
            raise Refused("http", "It was not served.")

    framer, mutated = FrameProtocol(client=True, extensions=[]), Mutator(rng, _REQUESTS)
    frames = [framer.send_data('{"type":', fin=False), framer.ping(b"?"), framer.send_data('"♠"}')]
    key = framer.send_data(rng.randbytes(32))
    frames += [framer.pong(), framer.send_data(b"\0" * 200), framer.close(1001, "bye")]
    with tempfile.TemporaryDirectory() as folder:
        bound, outside = Address("127.0.0.1", 7654), Outside("https://far.test", ["127.0.0.1"])
        site = Site(Path(folder, "invitation"), bound, ["club.test"], outside, on=True)
        while True:
            spoilt = bytearray(b"".join(rng.choices(frames, k=4)))
            spoilt[rng.randrange(len(spoilt))] ^= 1 << rng.randrange(8)
            data = rng.choice((mutated(), _UPGRADE + spoilt, _SEALED + key + spoilt))
            yield data, partial(knock, data)


def tapes(rng):
    """The start of each sample, read and then played through today's screens."""

    def play(data):
        replay = Replay(tape := Tape.of(data, "fuzz.tape"))
        replay.run_to(2**62)
        if not tape.damaged:
            picture(replay, replay.ms)
        verified(tape)

    starts = [each.read_bytes().splitlines(True)[:80] for each in sorted(SAMPLES.rglob("*.tape"))]
    mutated = Mutator(rng, map(b"".join, starts))
    with studio():
        while True:
            lines = list(rng.choice(starts))
            for at in rng.choices(range(len(lines)), [len(each) + 200 for each in lines]):
                lines[at] = mutated(lines[at].rstrip()) + b"\n"
            data = b"".join(lines)
            yield data, partial(play, data)


def _replayed(rng, samples):
    def replay(data):
        path.write_bytes(data)
        with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
            if replay_command.run(Mock(files=[str(path)], me=None, json=rng.random() < 0.3)):
                raise Refused("bad_history", "It was refused.")

    mutated = Mutator(rng, samples)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hands")
        while True:
            data = mutated()
            yield data, partial(replay, data)


def _exports(rng, format):
    """Our own, of every variant."""
    hands = []
    for settings in (settings for game, settings in KINDS.values() if game == "poker"):
        with World(rng.getrandbits(32)) as world:
            people = world.seat("poker", "Ada", "Bo", "Cy", seats=3, **settings)
            finish_round(people)
            next_round(people)
            finish_round(people, at_random)
            hands += map(str.encode, people[0].do("ask_history", format=format)["hands"])
    return hands


def phh(rng):
    return _replayed(rng, [(SAMPLES / "history-1.phh").read_bytes(), *_exports(rng, "phh")])


def stars(rng):
    others = [site_samples.STARS.encode(), site_samples.GG.encode()]
    return _replayed(rng, others * 5 + _exports(rng, "pokerstars"))


def pokernow(rng):
    return _replayed(rng, [site_samples.pokernow().encode()])


def ohh(rng):
    return _replayed(rng, [site_samples.OHH.encode()])


_TYPED = (
    b"raise 25|raise to $1,200|bet 1/2 pot|all in|call|check|fold|discard 1 3 5|discard As Kd|"
    b"keep 2 4|stand pat|odds 4 5|choose razz|show 1|"
    b"will check/fold|rebuy 50|recall 3|review night|"
    b"set seats=4 ante=5|restart variant=razz|set levels=10/20,25/50|correct Bo 300|give 2 Cy|"
    b"remove Bo|say hello|hint good|play 7h 1|fill 2|flip|a1|place b 3|swap a1 e5|take 2 from 1"
)


def typed(rng):
    """Lines at a table in the terminal, each as far as the request that it makes."""

    def enter(update, data):
        link = Mock(update=update, latest=lambda: update)
        link.ask = lambda request, reply: framing.encode(request)
        stay = Stay(Mock(now_s=0), Mock(link=link, send=framing.encode), "Ada", Mock(), Mock())
        stay.hear(update)
        stay.obey(data.decode(errors="replace"), [])

    for _, people in _tables(rng):
        for _ in range(_CASES_A_TABLE // 10):
            people[0].world.run(0.5)
            update = framing.read_notice(rng.choice(people).update)
            scene = scene_of(update)
            own = [
                *scene.TYPED,
                *(scene.words.describe(each, update) for each in update.legal),
            ]
            mutated = Mutator(rng, [*_TYPED.split(b"|"), *(each.encode() for each in own[:30])])
            for _ in range(20):
                data = mutated()
                yield data, partial(enter, update, data)


TARGETS = {each.__name__: each for each in (wire, http, tapes, phh, stars, pokernow, ohh, typed)}
