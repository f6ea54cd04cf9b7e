"""Who this client is. Each running client locks a profile, so two windows are two players."""

import getpass
from contextlib import ExitStack, suppress
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Self

from cardc import paths
from cardc.link import json_file
from cardkit.files import private_folder, try_lock
from cardproto.base import Record, Refused
from cardproto.text import NAME_LENGTH, tidy

if TYPE_CHECKING:
    from cardproto.keys import Key


class Unfinished(Record, frozen=True):
    #: "solo", "hosted", or the room's address.
    where: str
    game: str
    table: str
    #: How many people were playing at this machine.
    players: int = 1


class Bookmark(json_file.Versioned, frozen=True):
    unfinished: Unfinished | None = None


class Profile:
    def __init__(self, folder: Path, lock: ExitStack) -> None:
        self.folder = folder
        self._lock = lock

    @classmethod
    def take(cls, kind: str = "player") -> Self:
        """The first profile of its kind that no other client holds."""
        numbers = count(1)
        try:
            while True:
                home = private_folder(paths.data()) / "profiles"
                folder = private_folder(home / f"{kind}-{next(numbers)}")
                if lock := try_lock(folder / "lock"):
                    return cls(folder, lock)
        except OSError as error:
            raise Refused("bad_file", f"Cannot use {error.filename}: {error.strerror}.") from None

    def release(self) -> None:
        self._lock.close()

    @cached_property
    def key(self) -> "Key":
        # Imported late, so that a private daemon can start while the TLS libraries load.
        from cardkit.key_file import load_or_make_key

        try:
            return load_or_make_key(self.folder / "identity.pem", "cardc")
        except OSError as error:
            raise Refused("bad_file", f"Cannot use {error.filename}: {error.strerror}.") from None

    @property
    def unfinished(self) -> Unfinished | None:
        with suppress(Refused):
            return json_file.load(self.folder / "bookmark.json", Bookmark).unfinished
        return None

    @unfinished.setter
    def unfinished(self, game: Unfinished | None) -> None:
        # The game itself is safe in its daemon. Only the menu's shortcut to it is at stake.
        with suppress(Refused):
            json_file.save(self.folder / "bookmark.json", Bookmark(game))


def login_name() -> str:
    with suppress(OSError, KeyError, ImportError):
        name = tidy(getpass.getuser())[:NAME_LENGTH]
        return name[:1].upper() + name[1:]
    return ""
