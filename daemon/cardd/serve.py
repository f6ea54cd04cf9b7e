"""Puts the daemon together, runs it, and takes it apart in the reverse order."""

import argparse
import contextlib
import logging
import os
import socket
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import Final

from twisted.internet.defer import Deferred
from twisted.internet.task import LoopingCall
from twisted.internet.threads import deferToThread

from cardd import places
from cardd.admin.handlers import Handlers
from cardd.admin.port import open_port
from cardd.config import NAME_LENGTH, Config
from cardd.games.kit import installing
from cardd.logs import logging_to_stderr
from cardd.net import process, systemd
from cardd.net.announce import Announcer
from cardd.net.bans import Bans
from cardd.net.gate import Gate
from cardd.net.link import Link, Reactor
from cardd.net.listener import Listener, address_of, bind
from cardd.net.time_budget import TimeBudget
from cardd.passwords import Throttle
from cardd.room.house_rules import HouseRules
from cardd.room.outbox import Peer
from cardd.room.room import Room
from cardd.store.database import Store
from cardd.web.outside import Outside
from cardd.web.site import Site
from cardd.workers.pool import Pool
from cardkit.key_file import load_or_make_key
from cardproto import __version__
from cardproto.address import is_loopback, public_url
from cardproto.base import Refused
from cardproto.keys import Key, short
from cardproto.notices import Invitation
from cardproto.text import tidy
from cardproto.tls import ServerTLS

log = logging.getLogger("cardd.net")

#: One core is left for the reactor.
_THINKERS: Final = min(4, max(1, (os.cpu_count() or 1) - 1))
#: After so long, an expert's understudy moves for it.
_THINK_S: Final = 4
_COACH_S: Final = 120
_PHONES: Final = "phones"


def serve(args: argparse.Namespace) -> int:
    os.umask(0o077)
    process.on_signal(sys.exit)
    config = places.find_config(args)
    name = tidy(args.room or config.name or socket.gethostname().partition(".")[0])[:NAME_LENGTH]
    public = public_url(args.public_url) if args.public_url else config.public_url
    outside = Outside(public, config.trusted_proxies)
    with contextlib.ExitStack() as stack:
        stack.enter_context(logging_to_stderr(debug=args.debug))
        _add_games(args, config)
        sockets = systemd.inherited_sockets() or [bind(args.listen or config.listen)]
        if args.practice and not hasattr(args, "state"):
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="cardd-")))
        else:
            folder = places.state_folder(args)
        with places.writing_in(folder):
            store = Store.open(folder)
            stack.callback(store.close)
            key = load_or_make_key(folder / places.KEY_FILE, "cardd")
            reactor = process.install_reactor()
            listening = [address_of(sock) for sock in sockets]
            web = args.web or config.web or bool(public)
            if args.child:
                web = _remember_phones(store, on=web or store.setting(_PHONES) == b"on")
            invitation = folder / places.INVITATION_FILE
            site = Site(invitation, listening[0], config.web_hosts, outside, on=web)
            rules = _rules(name, config, args.practice, args.owner)
            pools = Pool(reactor, _THINKERS, _THINK_S, 10), Pool(reactor, _THINKERS, _COACH_S, 15)
            for pool in pools:
                stack.callback(pool.stop)
            gate = _build_gate(reactor, store, folder, config, rules, site, *pools)
            gate.room.phones.invite = partial(_invite, gate, store, own_window=args.child)
            if args.child:
                gate.room.phones.stop = partial(_stop_phones, site, store)
            handlers = Handlers(gate, name, listening, key.fingerprint)
            stack.enter_context(open_port(reactor, handlers, folder / places.PORT_FILE))
        _listen(reactor, gate, key, sockets)
        announcer = Announcer(name, listening if config.announce else (), key.fingerprint)
        stack.callback(announcer.stop)
        site.announced_name = announcer.host_name

        def opened() -> None:
            process.stop_when_asked(reactor, watch_stdin=args.child)
            process.settle()
            with contextlib.suppress(OSError):
                print(f"listening on {listening[0]}\nfingerprint {key.fingerprint}", flush=True)
            if web and not public:
                log.warning(
                    "what phones are sent is encrypted, but their page comes by plain HTTP, "
                    "so somebody who can alter the network's traffic can alter it"
                )
            if web:
                with contextlib.suppress(OSError, Refused):
                    print(f"phones at {site.links()[0]}", flush=True)
            log.info(
                "cardd %s opened the room %s, with fingerprint %s and its state in %s",
                *(__version__, name, short(key.fingerprint), folder),
            )
            systemd.notify(f"READY=1\nSTATUS=Listening on {listening[0]}")
            if every_s := systemd.watchdog_s():
                LoopingCall(systemd.notify, "WATCHDOG=1").start(every_s)
            announcer.start()

        reactor.callWhenRunning(opened)
        reactor.run()
        log.info("closed the room")
    return 0


def _add_games(args: argparse.Namespace, config: Config) -> None:
    """Only a file that somebody has just named keeps the room from opening. A client has tried
    each of those that it gives to its child. What a game prints must not pass for the address."""
    given = [Path(each) for each in args.game_files]
    with contextlib.redirect_stdout(sys.stderr):
        for path in () if args.child else given:
            installing.add_file(path)
        installing.add_those_that_work([*given, *map(Path, config.games)])


def _remember_phones(store: Store, *, on: bool) -> bool:
    """A room that a window holds has no config file, so it keeps this setting itself."""
    if on and store.setting(_PHONES) != b"on":
        store.put_setting(_PHONES, b"on")
    return on


def _is_at_this_machine(peer: Peer) -> bool:
    return peer.origin is None and is_loopback(peer.address)


def _stop_phones(site: Site, store: Store, peer: Peer) -> None:
    if not _is_at_this_machine(peer):
        raise Refused("not_host", "Only the window that holds the room can do that.")
    site.on = False
    store.put_setting(_PHONES, b"off")


def _invite(gate: Gate, store: Store, peer: Peer, start: bool, *, own_window: bool) -> Invitation:
    """The window that holds a room may turn the page on."""
    if own_window and _is_at_this_machine(peer):
        gate.site.on = _remember_phones(store, on=gate.site.on or start)
    else:
        gate.check_may_invite(peer)
    link, *others = gate.site.links(peer.origin or "", outside=peer.outside)
    needed = gate.password_file.exists() or bool(gate.site.outside.public_url)
    return Invitation(link, needed=needed, others=tuple(others))


def _rules(name: str, config: Config, practice: bool, owner: str) -> HouseRules:
    return HouseRules(
        name=name,
        practice=practice,
        owner=owner,
        max_tables=config.tables,
        tables_per_address=config.tables_per_address,
        archive_days=config.archive_days,
        history_days=config.history_days,
    )


def _build_gate(
    reactor: Reactor,
    store: Store,
    folder: Path,
    config: Config,
    rules: HouseRules,
    site: Site,
    experts: Pool,
    coach: Pool,
) -> Gate:
    connections = process.possible_connections(config.connections)
    if connections < config.connections:
        log.warning("the system's limit on open files allows only %d connections", connections)
    throttle = Throttle(reactor.seconds)
    return Gate(
        room=Room(
            store, reactor, deferToThread, throttle, rules, think=experts.think, coach=coach.think
        ),
        clock=reactor,
        offload=deferToThread,
        throttle=throttle,
        bans=Bans(store),
        password_file=folder / places.PASSWORD_FILE,
        connections=connections,
        connections_per_address=config.connections_per_address,
        site=site,
        # By the thread's own time, no client pays for a machine that is busy or asleep.
        budget=TimeBudget(reactor.seconds, time.thread_time),
    )


def _listen(reactor: Reactor, gate: Gate, key: Key, sockets: list[socket.socket]) -> None:
    context = ServerTLS(key).context

    def arrive(sock: socket.socket, address: str) -> None:
        if gate.has_space(address):
            Link(reactor, sock, context, lambda link: gate.admit(link, address))
        else:
            sock.close()

    def shut() -> Deferred[object]:
        """Saves, then hangs up. The reactor waits for the last link, which takes 1 s at most."""
        systemd.notify("STOPPING=1")
        for listener in listeners:
            listener.stop()
        gate.room.stop()
        for connection in gate.connected:
            connection.close()
        waiting = LoopingCall(lambda: None if gate.connected else waiting.stop())
        return waiting.start(0.005).addCallback(lambda _: None)

    listeners = [Listener(reactor, sock, arrive) for sock in sockets]
    reactor.addSystemEventTrigger("before", "shutdown", shut)
