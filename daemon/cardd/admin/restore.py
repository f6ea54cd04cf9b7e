"""`cardd restore`. It checks the whole backup first, and keeps whatever it replaces."""

import argparse
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from cardd import places
from cardd.admin.backup import FORMAT, FORMAT_FILE
from cardd.admin.password import end_invitation
from cardd.poker.table.tab import tab_of
from cardd.store import backups, people, schema
from cardd.store.club import Club
from cardd.store.schema import DATABASE
from cardd.store.tab import TabBook
from cardkit.files import write_whole
from cardproto.base import Refused
from cardscene.words import counted, listed


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Stop the daemon first. What the backup replaces is kept in the state folder."
    what = "a backup, or a database that an upgrade or a restore set aside"
    parser.add_argument("file", metavar="FILE", type=Path, help=what)
    places.add_state_option(parser)


def run(args: argparse.Namespace) -> int:
    folder = places.find_room(args, "founds")
    try:
        kept = restore(folder, args.file)
    except Refused as refused:
        if refused.code != "in_use":
            raise
        raise Refused("in_use", f"Stop the daemon first: it is using {folder}.") from None
    print(f"Restored the room from {args.file}.")
    print(_contents(folder / DATABASE))
    for path in kept:
        print(f"What it replaced is now {path}.")
        if path.name.startswith(DATABASE) and _last_play_s(path) > _last_play_s(folder / DATABASE):
            print(
                f"That has play up to {_moment(_last_play_s(path))}, which the backup lacks. "
                "To have it back, restore that file."
            )
    return 0


def _contents(database: Path) -> str:
    with schema.reading(database) as db:
        known = sum(1 for person in people.read_all(db) if person.name)
        nights, due = len(Club(db).past(0, -1)), len(tab_of(TabBook(db)).payments)
    parts = [
        counted(known, "person", "people"),
        counted(nights, "past night"),
        f"{counted(due, 'payment')} due on the tab",
    ]
    last_s = _last_play_s(database)
    return f"It has {listed(parts)}." + (
        f" Its last play was on {_moment(last_s)}." if last_s else ""
    )


def _last_play_s(database: Path) -> int:
    """0 if there was none, or if the file is too damaged to tell."""
    with suppress(Refused, sqlite3.Error), schema.reading(database) as db:
        return int(db.execute("SELECT max(ended) FROM rounds").fetchone()[0] or 0)
    return 0


def _moment(seconds: int) -> str:
    return f"{datetime.fromtimestamp(seconds):%Y-%m-%d %H:%M}"


def restore(folder: Path, source: Path) -> list[Path]:
    """Returns the files that were set aside."""
    with source.open("rb") as file:
        zipped = file.read(2) == b"PK"
    with places.writing_in(folder), tempfile.TemporaryDirectory(dir=folder) as scratch:
        if not zipped:
            return list(filter(None, [backups.restore(folder, source)]))
        unpacked = Path(scratch)
        _unpack(source, unpacked)
        kept = [backups.restore(folder, unpacked / DATABASE)]
        password = _password_in(unpacked)
        if password and password != _password_in(folder):
            end_invitation(folder)
        for name in places.KEY_FILE, places.PASSWORD_FILE:
            # A backup with no password never takes away the one that the room has now.
            if (unpacked / name).exists():
                kept.append(_replace(folder / name, (unpacked / name).read_bytes()))
    return list(filter(None, kept))


def _password_in(folder: Path) -> bytes | None:
    path = folder / places.PASSWORD_FILE
    return path.read_bytes() if path.exists() else None


def _unpack(source: Path, into: Path) -> None:
    try:
        with zipfile.ZipFile(source) as archive:
            if archive.read(FORMAT_FILE) != FORMAT:
                message = f"{source} was written by a newer cardd. Upgrade this one first."
                raise Refused("newer_backup", message)
            others = {places.KEY_FILE, places.PASSWORD_FILE} & set(archive.namelist())
            for name in DATABASE, *others:
                with archive.open(name) as packed, (into / name).open("wb") as file:
                    shutil.copyfileobj(packed, file)
        backups.check_backup(into / DATABASE)
    except KeyError:
        raise Refused("bad_backup", f"{source} is not a backup of a cardd room.") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise Refused("bad_backup", f"{source} is damaged, so nothing has changed.") from None
    except Refused as refused:
        message = refused.message.replace(str(into / DATABASE), f"The database in {source}")
        raise Refused(refused.code, message) from None


def _replace(path: Path, data: bytes) -> Path | None:
    kept = None
    if path.exists() and (old := path.read_bytes()) != data:
        kept = backups.spare_name(path)
        write_whole(kept, old)
    write_whole(path, data)
    return kept
