"""Where a shared room is, in words."""

import socket
from functools import lru_cache

from cardc.link.link import Link
from cardc.link.nearby import lan_addresses
from cardc.link.venue import Own
from cardproto.address import Address


def whereabouts(link: Link) -> str:
    """Of a shared room: which it is, or for its host how friends reach it."""
    if isinstance(link.venue, Own) and link.venue.bound:
        return f"Hosting on {_reach(link.venue.bound)}"
    return f"Joined {link.venue.where}"


@lru_cache(maxsize=1)
def _reach(bound: Address) -> str:
    hosts = lan_addresses()[:3] if bound.host in ("0.0.0.0", "::") else [bound.host]
    places = ", ".join(Address(host, bound.port).brief for host in hosts)
    return f"{socket.gethostname()[:24]} at {places or 'no network'}"
