"""Addresses as people type them: a name, IPv4 or IPv6, with or without a port."""

import ipaddress
import re
from typing import NamedTuple, Self

from cardproto import PORT
from cardproto.base import Refused
from cardproto.fields import quoted


class Address(NamedTuple):
    host: str
    port: int = PORT

    @classmethod
    def parse(cls, text: str) -> Self:
        host, port = text.strip(), str(PORT)
        if found := re.fullmatch(r"\[(.+)\](?::(.*))?", host) or re.fullmatch(
            r"([^:]*):([^:]*)", host
        ):
            host, port = found[1], port if found[2] is None else found[2]
        if not re.fullmatch(r"[0-9]{1,5}", port) or int(port) > 65535:
            raise Refused("bad_address", f"The port in {quoted(text)} must be from 0 to 65535.")
        try:
            return cls(str(ipaddress.ip_address(host)), int(port))
        except ValueError:
            pass
        if re.fullmatch(r"[0-9.]*", host) or not re.fullmatch(r"([\w-]{1,63}(\.|\Z))+", host):
            raise Refused(
                "bad_address",
                f"{quoted(text)} is not an address: give a name such as den.local, "
                "or numbers such as 192.168.1.20.",
            )
        return cls(host.lower(), int(port))

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def brief(self) -> str:
        """As a person would type it: without the usual port."""
        return self.host if self.port == PORT else str(self)


def plain(host: str) -> str:
    """An IP address in its one usual form, even an IPv4 one that came by an IPv6 socket."""
    address = ipaddress.ip_address(host.partition("%")[0])
    return str(getattr(address, "ipv4_mapped", None) or address)


def is_loopback(host: str) -> bool:
    return ipaddress.ip_address(plain(host)).is_loopback
