"""What is served over HTTP, to whom, and the link that lets a phone in."""

import gzip
import hmac
import ipaddress
import re
import secrets
import socket
from collections.abc import Callable, Collection, Mapping
from functools import cache
from hashlib import sha256
from importlib import resources
from pathlib import Path
from typing import Final, NamedTuple
from urllib.parse import urlsplit

from cardd.web.design_css import design_css
from cardd.web.joining import joined_script, joined_styles
from cardd.web.outside import Outside, Source
from cardkit.files import write_whole
from cardproto.address import Address, plain
from cardproto.base import Refused
from cardproto.discovery import lan_addresses
from cardscene import voices

_HEADING: Final = "cardd invitation, format 1\n"
_TYPES: Final = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml",
    "mp4": "video/mp4",
    "woff2": "font/woff2",
}
_SERVED_AS_THEY_ARE: Final = (".html", ".svg", ".mp4", ".woff2")
_ANY_ADDRESS: Final = ("0.0.0.0", "::")


class File(NamedTuple):
    type: str
    whole: bytes
    packed: bytes
    etag: str


@cache
def files() -> dict[str, File]:
    """By path. A request can name one of these, and never a place on the disk."""
    root = resources.files("cardweb") / "data"

    def read(path: str) -> str:
        return design_css() if path == "design.css" else (root / path).read_text("utf-8")

    contents = {
        "main.js": joined_script("main.js", read).encode(),
        "styles.css": joined_styles("styles.css", read).encode(),
        "stalled.js": read("stalled.js").encode(),
    }
    for file in root.iterdir():
        if file.name.endswith(_SERVED_AS_THEY_ARE):
            contents[file.name] = file.read_bytes()
    found = {
        f"/{name}": _file(_TYPES[name.rpartition(".")[2]], data) for name, data in contents.items()
    }
    page = found.pop("/index.html")
    return found | {"/": page, "/tv": page}


def clip(path: str) -> File | None:
    """One of the computer players' recordings, which are read only when a page plays them."""
    name = path.removeprefix("/voices/")
    if name not in voices.shipped():
        return None
    return _file("audio/mpeg", (voices.FOLDER / name).read_bytes())


def _file(kind: str, data: bytes) -> File:
    return File(kind, data, gzip.compress(data), f'W/"{sha256(data).hexdigest()[:16]}"')


def identity_of(token: str) -> str:
    """Like a key's fingerprint, though no token can be made to give the same as any key."""
    return sha256(f"cardd token\0{token}".encode()).hexdigest()


class Site:
    def __init__(
        self,
        invitation_file: Path,
        bound: Address,
        hosts: Collection[str],
        outside: Outside,
        *,
        on: bool,
    ) -> None:
        """`hosts` are names to answer to, besides this machine's own and its public one."""
        self.on, self.outside = on, outside
        self._file, self._bound = invitation_file, bound
        self._proxies = {outside.public_name, *map(_name_in, hosts)} - {""}
        whole = socket.gethostname().lower()
        short = whole.partition(".")[0]
        self._machine_name = f"{short}.local"
        self._names = {"localhost", whole, short, self._machine_name, *self._proxies}
        #: Gives the name under which the room is announced, or nothing while it is not.
        self.announced_name: Callable[[], str] = lambda: ""

    def local_name(self) -> str:
        """A name for the room that ends in .local. The announced one is the better, because not
        every machine answers to its own."""
        return self.announced_name() or self._machine_name

    def answers_to(self, host: str, local: str) -> bool:
        """Any other name may be a stranger's, pointed here to get round the browser's guards."""
        name = _name_in(host)
        try:
            address = plain(name)
        except ValueError:
            return name in self._names or name == self.local_name()
        own = ipaddress.ip_address(address).is_loopback or address in (local, *self._proxies)
        return own or address in lan_addresses()

    def is_own(self, origin: str, host: str) -> bool:
        scheme, _, place = origin.lower().partition("://")
        same = place == host.lower() or _name_in(place) in self._proxies
        return scheme in ("http", "https") and same

    def source_of(self, address: str, host: str, headers: Mapping[str, str]) -> Source:
        return self.outside.source_of_request(address, _name_in(host), headers)

    def admits(self, invitation: str) -> bool:
        return hmac.compare_digest(invitation.encode(), self._invitation().encode())

    def links(self, origin: str = "", *, outside: bool = False) -> list[str]:
        """The link for phones at each address of the room, the likeliest first.

        The public address comes first, and is all that somebody `outside` is told. `origin` is
        where the asker's page was reached. That is known to work, so no other address of the
        room's own network is given, unless it means something else on another machine.
        """
        if not self.on:
            raise Refused(
                "no_web",
                "This room does not serve phones. If a window hosts it, choose Invite a friend "
                "there. Otherwise start it with --web.",
            )
        origins = [self.outside.public_url] if self.outside.public_url else []
        if not outside:
            origins += self._near_origins(origin)
        invitation = self._invitation()
        return [f"{each}/#{invitation}" for each in origins]

    def _near_origins(self, asked_at: str) -> list[str]:
        name = _name_in(asked_at.partition("://")[2])
        if name and not re.fullmatch(r"localhost|127\.[\d.]+|::1", name):
            return [asked_at]
        return [f"http://{Address(host, self._bound.port)}" for host in self._addresses()]

    def _addresses(self) -> list[str]:
        if self._bound.host not in _ANY_ADDRESS:
            return [self._bound.host]
        found = [each for each in lan_addresses() if self._bound.host == "::" or "." in each]
        return found or ["127.0.0.1"]

    def renew(self) -> str:
        """Ends the old invitation, and gives the new."""
        invitation = secrets.token_urlsafe(12)
        try:
            write_whole(self._file, f"{_HEADING}{invitation}\n".encode())
        except OSError as error:
            raise Refused("disk", f"Cannot write {self._file}: {error.strerror}.") from None
        return invitation

    def _invitation(self) -> str:
        try:
            words = self._file.read_text("utf-8-sig", "replace").split()
        except FileNotFoundError:
            words = []
        return words[-1] if words and re.fullmatch(r"[\w-]{16,}", words[-1]) else self.renew()


def _name_in(place: str) -> str:
    """Of "name:port", in lower case. Nothing if it is no such thing."""
    try:
        parts = urlsplit(f"//{place.strip()}")
    except ValueError:
        return ""
    return "" if "@" in place or parts.path else (parts.hostname or "").rstrip(".")
