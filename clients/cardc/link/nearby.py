"""Finds the rooms that announce themselves on the local network."""

import contextlib
import ipaddress
import queue
import threading
from typing import TYPE_CHECKING, Final, NamedTuple

from cardproto.address import Address
from cardproto.discovery import SERVICE_TYPE, discovery_allowed, lan_addresses, unlikeliness
from cardproto.text import tidy

if TYPE_CHECKING:
    from zeroconf import ServiceInfo

__all__ = ["Nearby", "NearbyRoom", "lan_addresses"]

# Anybody on the network can announce anything, so the list is bounded.
_MOST_ROOMS: Final = 50
_NAME_LENGTH: Final = 63
_RESOLVE_MS: Final = 1500


class NearbyRoom(NamedTuple):
    name: str
    address: Address


class Nearby:
    """Keeps `rooms` current from a thread of its own. Without multicast it just stays empty."""

    def __init__(self) -> None:
        #: Replaced whole at each change, so any thread may read it.
        self.rooms: tuple[NearbyRoom, ...] = ()
        # Each piece of news is a service's name and whether it is there. None ends the search.
        self._news: queue.SimpleQueue[tuple[str, bool] | None] | None = None

    def start(self) -> None:
        if self._news is None and discovery_allowed():
            self._news = queue.SimpleQueue()
            threading.Thread(target=self._search, args=(self._news,), daemon=True).start()

    def stop(self) -> None:
        news, self._news = self._news, None
        self.rooms = ()
        if news is not None:
            news.put(None)

    def _search(self, news: "queue.SimpleQueue[tuple[str, bool] | None]") -> None:
        from zeroconf import Error, ServiceBrowser, ServiceStateChange, Zeroconf

        def heard(name: str, state_change: ServiceStateChange, **_: object) -> None:
            news.put((name, state_change is not ServiceStateChange.Removed))

        found: dict[str, NearbyRoom] = {}
        with contextlib.suppress(OSError, RuntimeError, Error), Zeroconf() as zeroconf:
            ServiceBrowser(zeroconf, SERVICE_TYPE, handlers=[heard])
            for name, present in iter(news.get, None):
                found.pop(name, None)
                if present and len(found) < _MOST_ROOMS:
                    with contextlib.suppress(Error, ValueError):
                        info = zeroconf.get_service_info(SERVICE_TYPE, name, _RESOLVE_MS)
                        if info and (room := room_of(info)):
                            found[name] = room
                if news is not self._news:
                    break
                self.rooms = tuple(sorted(set(found.values())))


def room_of(info: "ServiceInfo") -> NearbyRoom | None:
    """The room in an announcement, at the address most likely to reach it."""
    hosts = info.parsed_scoped_addresses()
    if not hosts or not info.port:
        return None
    # mDNS keeps no order among addresses, so the daemon names the one that it thinks best.
    favourite = info.decoded_properties.get("address")
    ours = [ipaddress.ip_network((own, 24), strict=False) for own in lan_addresses() if "." in own]

    def rank(host: str) -> tuple[object, ...]:
        near = any(ipaddress.ip_address(host) in network for network in ours)
        return not near, host != favourite, unlikeliness(host)

    host = min(hosts, key=rank)
    name = tidy(info.decoded_properties.get("name") or info.get_name())[:_NAME_LENGTH]
    return NearbyRoom(name or host, Address(host, info.port))
