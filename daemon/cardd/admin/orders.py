"""What the owner's commands say to the running daemon, and how they reach it.

The daemon opens a second port, on loopback, with a key made for this run alone. It writes both to
a file that only its owner can read. Each end must show that key, so the file is the permission,
the same on every system, and a file left by a killed daemon leads nowhere.
"""

import re
import shlex
import socket
import ssl
from pathlib import Path
from typing import Final, Literal

import msgspec

from cardd.places import PORT_FILE
from cardproto.base import Record, Refused
from cardproto.framing import encode
from cardproto.notices import Listing

_PATIENCE_S: Final = 15


class Order(Record, frozen=True):
    verb: Literal[
        "status",
        "kick",
        "ban",
        "unban",
        "close",
        "invite",
        "give-back",
        "announce",
        "people",
        "rename",
        "merge",
        "forget",
        "owner",
        "not-owner",
    ]
    target: str = ""
    #: What to announce at the table that is the target, or a second name for an order on people.
    text: str = ""


class Person(Record, frozen=True):
    name: str
    #: The short fingerprint, or None for a guest.
    identity: str | None
    address: str
    table: str | None


class ListedPerson(Record, frozen=True):
    """One entry of `cardd people`."""

    name: str
    face: str
    here: bool
    owner: bool
    bot: bool
    pin: bool
    #: Their short fingerprints.
    devices: tuple[str, ...]


class Status(Record, frozen=True):
    room: str
    version: str
    listening: tuple[str, ...]
    fingerprint: str
    uptime_s: int
    password: bool
    disk_trouble: str | None
    connections: int
    people: tuple[Person, ...]
    tables: tuple[Listing, ...]
    bans: dict[str, str]
    #: By id, why each saved table whose game the room lacks cannot go on.
    shelved: dict[str, str] = {}  # noqa: RUF012
    #: By the name that `cardd give-back` takes, a sentence on each device that waits for a yes.
    waiting: dict[str, str] = {}  # noqa: RUF012


class Answer(Record, frozen=True):
    message: str = ""
    refused: bool = False
    status: Status | None = None
    people: tuple[ListedPerson, ...] = ()
    #: With `people`, the same as in a `Status`.
    waiting: dict[str, str] = {}  # noqa: RUF012


def waiting_lines(waiting: dict[str, str]) -> list[str]:
    return [
        f"{question} To say yes: cardd give-back {shlex.quote(name)}"
        for name, question in waiting.items()
    ]


def heading(port: int) -> bytes:
    """The line above the key in the port's file."""
    return b"cardd desk, format 1, port %d\n" % port


def give(folder: Path, order: Order) -> Answer:
    """Has the daemon on this state carry out the order."""
    try:
        answer = _exchange(folder / PORT_FILE, order)
    except PermissionError:
        message = f"Only the owner of {folder} may do that: try it with sudo."
        raise Refused("not_owner", message) from None
    except TimeoutError:
        raise Refused("no_answer", f"The daemon on {folder} does not answer.") from None
    except (OSError, ValueError):
        raise Refused("not_running", f"No daemon is running on the state in {folder}.") from None
    if answer.refused:
        raise Refused("refused", answer.message)
    return answer


def _exchange(key_file: Path, order: Order) -> Answer:
    found = re.match(rb"cardd desk, format 1, port (\d+)\n", key_file.read_bytes())
    if not found:
        raise ValueError("not a desk file")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.load_verify_locations(key_file)
    context.load_cert_chain(key_file)
    with (
        socket.create_connection(("127.0.0.1", int(found[1])), _PATIENCE_S) as sock,
        context.wrap_socket(sock) as tls,
        tls.makefile("rb") as answers,
    ):
        tls.sendall(encode(order))
        return msgspec.json.decode(answers.readline(), type=Answer)
