"""Those who are kept out of the room.

A ban is one piece of text: an identity's short fingerprint, an address or a network. Bans are
stored in the database, and the gate checks them at each hello.
"""

import ipaddress
import re
from collections.abc import Mapping

from cardd.store.database import Store
from cardproto.address import plain
from cardproto.keys import short


def as_ban(text: str) -> str | None:
    """A fingerprint, address or network as it is stored, or None if the text is none of them."""
    text = text.strip().lower()
    digits = re.sub(r"[- ]", "", text)
    if re.fullmatch(r"[0-9a-f]{20}|[0-9a-f]{64}", digits):
        return short(digits)
    try:
        if "/" in text:
            return str(ipaddress.ip_network(text, strict=False))
        return plain(text.strip("[]"))
    except ValueError:
        return None


def covers(ban: str, identity: str | None, address: str) -> bool:
    if "/" in ban:
        return ipaddress.ip_address(address) in ipaddress.ip_network(ban)
    return ban == address or (identity is not None and ban == short(identity))


class Bans:
    def __init__(self, store: Store) -> None:
        self._store = store
        #: Each ban, with the name of whoever it was aimed at, if that is known.
        self.notes: Mapping[str, str] = store.bans()

    def cover(self, identity: str | None, address: str) -> bool:
        return any(covers(ban, identity, address) for ban in self.notes)

    def add(self, ban: str, note: str) -> None:
        self._store.ban(ban, note)
        self.notes = self._store.bans()

    def lift(self, ban: str) -> None:
        self._store.unban(ban)
        self.notes = self._store.bans()
