"""Announces the room by mDNS, so that clients on the local network can list it.

A thread registers the service, and does so again whenever the machine's addresses change. A network
without multicast costs one line in the log.
"""

import logging
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, Final

from cardproto import PROTOCOL
from cardproto.address import Address, is_loopback
from cardproto.discovery import SERVICE_TYPE, discovery_allowed, lan_addresses

if TYPE_CHECKING:
    from zeroconf import ServiceInfo

log = logging.getLogger("cardd.net")

# A server often starts before its network does, and its addresses change over the months.
_LOOK_AGAIN_S: Final = 10
_FAREWELL_S: Final = 2


class Announcer:
    """Works on a thread of its own, because zeroconf's calls block for seconds."""

    def __init__(self, name: str, listening: Sequence[Address], fingerprint: str) -> None:
        self._name = name
        self._public = [address for address in listening if not is_loopback(address.host)]
        # The label is the room's own, so two rooms of one name never clash, and nor does the host
        # name with the machine's own mDNS daemon.
        self._label = f"cardd-{fingerprint[:12]}"
        self._announcing = False
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep_announcing, daemon=True)

    def start(self) -> None:
        if self._public and discovery_allowed():
            self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join(_FAREWELL_S)

    def host_name(self) -> str:
        """The name by which others on the network can find the room now, if there is one."""
        return f"{self._label}.local" if self._announcing else ""

    def _keep_announcing(self) -> None:
        from zeroconf import Error, Zeroconf

        while not self._stopping.is_set():
            if hosts := self._hosts():
                try:
                    with Zeroconf() as zeroconf:
                        zeroconf.register_service(self._service(hosts), allow_name_change=True)
                        log.info("announcing the room at %s", ", ".join(hosts))
                        self._announcing = True
                        self._wait_for_change(hosts)
                        self._announcing = False
                    continue
                except (OSError, RuntimeError, Error) as error:
                    log.warning("cannot announce the room, so join it by address: %r", error)
            self._wait_for_change(hosts)

    def _wait_for_change(self, hosts: list[str]) -> None:
        while not self._stopping.wait(_LOOK_AGAIN_S) and self._hosts() == hosts:
            pass

    def _hosts(self) -> list[str]:
        """The addresses at which the room can be reached, the likeliest first."""
        bound = {address.host for address in self._public}
        return [
            host
            for host in lan_addresses()
            if bound & {host, "::"} or ("0.0.0.0" in bound and "." in host)
        ]

    def _service(self, hosts: list[str]) -> "ServiceInfo":
        from zeroconf import ServiceInfo

        return ServiceInfo(
            SERVICE_TYPE,
            f"{self._label}.{SERVICE_TYPE}",
            port=self._public[0].port,
            properties={"name": self._name, "address": hosts[0], "protocol": str(PROTOCOL)},
            server=f"{self._label}.local.",
            parsed_addresses=hosts,
            # A room that is killed says no goodbye, so let it drop off the lists soon.
            other_ttl=120,
        )
