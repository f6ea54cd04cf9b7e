"""A room and its tables in words, for the window and the terminal alike."""

import socket
from functools import lru_cache

from cardc.link.link import Link
from cardc.link.nearby import lan_addresses
from cardc.link.venue import Own
from cardproto.address import Address
from cardproto.games import GAMES, spec
from cardproto.notices import Listing, Lobby
from cardproto.text import printable
from cardscene.words import counted, listed

_PHASES = {"waiting": "waiting", "over": "finished", "paused": "paused"}


def known(lobby: Lobby | None) -> list[Listing]:
    """The player's own first, and then those with room. A later release's games are left out."""
    tables = (table for table in (lobby.tables if lobby else ()) if table.game in GAMES)
    return sorted(tables, key=lambda table: (not table.yours, not table.free))


def title(table: Listing) -> str:
    return printable(table.title) or spec(table.game).title


def state(table: Listing) -> list[str]:
    parts = [printable(table.stakes)] * bool(table.stakes)
    parts += [_PHASES.get(table.phase, "playing"), f"{counted(table.free, 'seat')} free"]
    parts += [f"{table.watchers} watching"] if table.watchers else []
    return [*parts, "password"] if table.locked else parts


def told(table: Listing) -> str:
    yours = ["your seat is kept"] if table.yours else []
    people = (
        listed(
            [
                *table.people[:10],
                *[counted(len(table.people) - 10, "other")] * (len(table.people) > 10),
            ]
        )
        or "nobody"
    )
    return ", ".join([f"{title(table)} with {people}", *state(table), *yours])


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
