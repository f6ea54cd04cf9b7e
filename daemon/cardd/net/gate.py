"""Who gets in: the limits on connections, the bans and the room password.

The gate counts connections as they arrive, and examines each hello. A connection that is over a
limit is still taken for a moment, so that it can be told why. A browser shows an invitation in the
place of the password, and so does anybody from outside, whether or not there is a password.
"""

import logging
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

from twisted.internet.defer import Deferred, DeferredLock

from cardd import passwords
from cardd.clocks import Clock, Offload
from cardd.net.bans import Bans
from cardd.net.connection import Connection
from cardd.net.link import Link
from cardd.net.time_budget import TimeBudget
from cardd.room.outbox import Peer
from cardd.room.room import Room
from cardd.web.site import Site
from cardproto.address import is_loopback
from cardproto.base import Refused
from cardproto.requests import Hello

log = logging.getLogger("cardd.net")

# Saying "the room is full" takes a connection too. Past these, the socket is just closed.
SPARE_CONNECTIONS: Final = 64
SPARE_PER_ADDRESS: Final = 16

BANNED: Final = "You are banned from this room."


@dataclass(eq=False)
class Gate:
    room: Room
    clock: Clock
    offload: Offload
    throttle: passwords.Throttle
    bans: Bans
    #: Read at every hello, so a new password holds at once. Without the file there is none.
    password_file: Path
    connections: int
    connections_per_address: int
    site: Site
    budget: TimeBudget

    connected: set[Connection] = field(default_factory=set, init=False)
    _from: Counter[str] = field(default_factory=Counter, init=False)
    #: The hash of the room's password when each connection said hello.
    _came_in_under: dict[Peer, str | None] = field(default_factory=dict, init=False)
    # One guess at a time, so that many connections cannot outrun the throttle.
    _guessing: DeferredLock = field(default_factory=DeferredLock, init=False)

    def has_space(self, address: str) -> bool:
        """Whether a connection can be taken at all, if only to be refused in words."""
        return len(self.connected) < self.connections + SPARE_CONNECTIONS and (
            self._from[address] < self.connections_per_address + SPARE_PER_ADDRESS
            or self._is_many(address)
        )

    def admit(self, link: Link, address: str) -> Connection:
        connection = Connection(self, link, address, self._objection(address))
        self.connected.add(connection)
        self._from[address] += 1
        return connection

    def count_elsewhere(self, connection: Connection, address: str) -> Refused | None:
        """Counts a connection against another address. Says why, if that has too many."""
        objection = self._too_many_from(address)
        self._count_out(connection.address)
        self._from[address] += 1
        return objection

    def forget(self, connection: Connection) -> None:
        self.connected.remove(connection)
        self._came_in_under.pop(connection, None)
        self._count_out(connection.address)

    def examine(self, connection: Connection, hello: Hello) -> Deferred[None]:
        """Fires if the connection may enter, and otherwise fails with `Refused`."""
        return Deferred.fromCoroutine(self._examine(connection, hello))

    def check_may_invite(self, peer: Peer) -> None:
        """A new password must keep out even somebody who was still inside when it was set."""
        if (stored := self._password()) and stored != self._came_in_under.get(peer):
            raise Refused(
                "invitation_needed",
                "The room has a new password, and so a new code. Its owner can show it.",
            )

    def _password(self) -> str | None:
        """Its hash, if the room has one."""
        try:
            return self.password_file.read_text("ascii", "replace").strip()
        except FileNotFoundError:
            return None

    def _objection(self, address: str) -> Refused | None:
        if len(self.connected) >= self.connections:
            limit = f"{self.connections:,} connections"
            return Refused("room_full", f"The room is full: its limit is {limit}.")
        return self._too_many_from(address)

    def _too_many_from(self, address: str) -> Refused | None:
        if self._from[address] >= self.connections_per_address and not self._is_many(address):
            limit = f"{self.connections_per_address:,} connections from one address"
            return Refused("room_full", f"Too many connections: the limit is {limit}.")
        return None

    def _is_many(self, address: str) -> bool:
        """Whether many people may be behind it."""
        return is_loopback(address) or self.site.outside.is_trusted_proxy(address)

    def _count_out(self, address: str) -> None:
        self._from[address] -= 1
        if not self._from[address]:
            del self._from[address]

    async def _examine(self, connection: Connection, hello: Hello) -> None:
        if self.bans.cover(connection.identity, connection.address):
            raise Refused("banned", BANNED)
        self._came_in_under[connection] = stored = self._password()
        if stored is None and not connection.outside:
            return
        if stored is None or connection.origin is not None:
            self._check_invitation(connection.address, hello)
            return
        if not (guess := hello.password):
            raise Refused("password_needed", "This room has a password.")
        async with self._guessing:
            self.throttle.check(connection.address)
            if not await self.offload(lambda: passwords.verify(guess, stored)):
                self.throttle.miss(connection.address)
                log.info("wrong room password from %s", connection.address)
                raise Refused("wrong_password", "That is not the room's password.")

    def _check_invitation(self, address: str, hello: Hello) -> None:
        """A browser cannot tell the room from an impostor, so it is never asked the password."""
        self.throttle.check(address)
        invitation = hello.invitation
        if invitation and hello.screen:
            invitation = self.room.tv_code.redeem(invitation) or invitation
        if not (invitation and self.site.admits(invitation)):
            if invitation:
                self.throttle.miss(address, invitation)
            if hello.screen:
                tried = (
                    "That code is wrong, or has ended." if invitation else "This room is private."
                )
                raise Refused("invitation_needed", f"{tried} A TV needs a code of six digits.")
            raise Refused(
                "invitation_needed",
                "Scan the host's code to come in, or ask them to send you the link. "
                "An older one may have been ended.",
            )
