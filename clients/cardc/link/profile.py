"""Who this client is. Each running client locks a profile, so two windows are two players."""

import getpass
from contextlib import ExitStack, suppress
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Final, Self

from cardc import paths
from cardc.link import json_file
from cardkit.files import private_folder, try_lock
from cardproto.base import Record, Refused
from cardproto.text import NAME_LENGTH, tidy

if TYPE_CHECKING:
    from cardproto.keys import Key

#: How many unfinished games the menu lists. The one that was played longest ago makes way.
MOST_UNFINISHED: Final = 10


class Unfinished(Record, frozen=True):
    #: "solo", "hosted", or the room's address.
    where: str
    game: str
    table: str
    #: How many people were playing at this machine.
    players: int = 1
    #: When the player last sat down to it, as "2026-12-31 20:15". Empty if that is not known.
    played: str = ""
    #: Which kind of that game it is, if there are several.
    kind: str = ""

    @property
    def description(self) -> str:
        """What tells it from another of the same game."""
        alone = "On your own" if self.players == 1 else f"{self.players} at this machine"
        place = {"solo": alone, "hosted": "Hosted here"}.get(self.where, f"At {self.where}")
        return " · ".join(filter(None, (self.kind, place, self.played)))


class Bookmark(json_file.Versioned, frozen=True):
    #: The latest game, and then the others, the latest first.
    unfinished: Unfinished | None = None
    earlier: tuple[Unfinished, ...] = ()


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

    @property
    def warning(self) -> str:
        """What a player must be told who has not got the usual profile."""
        if self.folder.name == "player-1":
            return ""
        return "Another cardc is open, so this is another player, without its games or scores."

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
    def unfinished(self) -> tuple[Unfinished, ...]:
        """The games that the player can go back to, the latest first."""
        with suppress(Refused):
            saved = json_file.load(self.folder / "bookmark.json", Bookmark)
            return (saved.unfinished, *saved.earlier) if saved.unfinished else ()
        return ()

    def remember(self, game: Unfinished) -> None:
        self._save_unfinished([game, *self._other_than(game.where, game.table)])

    def forget(self, where: str, table: str | None) -> None:
        if len(others := self._other_than(where, table)) < len(self.unfinished):
            self._save_unfinished(others)

    def _other_than(self, where: str, table: str | None) -> list[Unfinished]:
        return [each for each in self.unfinished if (each.where, each.table) != (where, table)]

    def _save_unfinished(self, games: list[Unfinished]) -> None:
        bookmark = Bookmark(games[0], tuple(games[1:MOST_UNFINISHED])) if games else Bookmark()
        # The games themselves are safe in their daemons. Only the menu's ways to them are at stake.
        with suppress(Refused):
            json_file.save(self.folder / "bookmark.json", bookmark)


def login_name() -> str:
    with suppress(OSError, KeyError, ImportError):
        name = tidy(getpass.getuser())[:NAME_LENGTH]
        return name[:1].upper() + name[1:]
    return ""
