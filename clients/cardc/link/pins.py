"""The key of each room that this user has been to. It doubles as the list of recent hosts."""

from contextlib import suppress
from pathlib import Path

from cardc import paths
from cardc.link import json_file
from cardproto.address import Address
from cardproto.base import Refused


class Pins(json_file.Versioned, frozen=True):
    #: Fingerprints by address, the latest visit last.
    rooms: dict[str, str] = {}  # noqa: RUF012


def _path() -> Path:
    return paths.data() / "pins.json"


def pinned(address: Address) -> str | None:
    return json_file.load(_path(), Pins).rooms.get(str(address))


def pin(address: Address, fingerprint: str) -> None:
    known = pinned(address) == fingerprint
    try:
        with json_file.lock(_path()):
            rooms = json_file.load(_path(), Pins).rooms
            if list(rooms.items())[-1:] != [(str(address), fingerprint)]:
                rooms.pop(str(address), None)
                json_file.save(_path(), Pins({**rooms, str(address): fingerprint}))
    except Refused:
        # The order of recent hosts is not worth a game.
        if not known:
            raise


def recent() -> list[Address]:
    """The latest first."""
    with suppress(Refused):
        return [Address.parse(room) for room in reversed(json_file.load(_path(), Pins).rooms)]
    return []
