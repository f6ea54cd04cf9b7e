"""The key of each room that this user has been to. It doubles as the list of recent hosts."""

from contextlib import suppress
from pathlib import Path

from cardc import paths
from cardc.link import notes
from cardproto.address import Address
from cardproto.base import Refused


class Pins(notes.Note, frozen=True):
    #: Fingerprints by address, the latest visit last.
    rooms: dict[str, str] = {}  # noqa: RUF012


def _path() -> Path:
    return paths.data() / "pins.json"


def pinned(address: Address) -> str | None:
    return notes.load(_path(), Pins).rooms.get(str(address))


def pin(address: Address, fingerprint: str) -> None:
    known = pinned(address) == fingerprint
    try:
        with notes.lock(_path()):
            rooms = notes.load(_path(), Pins).rooms
            if list(rooms.items())[-1:] != [(str(address), fingerprint)]:
                rooms.pop(str(address), None)
                notes.save(_path(), Pins({**rooms, str(address): fingerprint}))
    except Refused:
        # The order of recent hosts is not worth a game.
        if not known:
            raise


def recent() -> list[Address]:
    """The latest first."""
    with suppress(Refused):
        return [Address.parse(room) for room in reversed(notes.load(_path(), Pins).rooms)]
    return []
