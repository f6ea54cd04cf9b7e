"""Copies of the database: taking one while the daemon runs, and bringing one back.

A copy is made by SQLite's own backup, so it is consistent whatever is being written. A restore
checks the copy first, needs the daemon to be stopped, and keeps the database that it replaces.
"""

import sqlite3
from contextlib import ExitStack, closing
from itertools import count
from pathlib import Path

from cardd.store.schema import DATABASE, LOCK, Damaged, check, migrate, reading
from cardkit.files import private_folder, replacing, try_lock
from cardproto.base import Refused


def lock(folder: Path) -> ExitStack:
    """Makes the state folder this process's own, until the file is closed."""
    try:
        held = try_lock(private_folder(folder) / LOCK)
    except OSError as error:
        raise Refused("bad_state", f"Cannot keep state in {folder}: {error.strerror}.") from None
    if held is None:
        raise Refused("in_use", f"Another cardd is already running with the state in {folder}.")
    return held


def backup(folder: Path, to: Path) -> None:
    if to.resolve() == (folder / DATABASE).resolve():
        raise Refused("bad_backup", f"{to} is the database itself. Choose another name.")
    _copy(folder / DATABASE, to)


def check_backup(source: Path) -> None:
    try:
        found = check(source, whole=True)
    except Damaged as damaged:
        message = f"{source} is damaged or no backup ({damaged.cause}), so nothing has changed."
        raise Refused("bad_backup", message) from None
    if not found:
        raise Refused("bad_backup", f"{source} is empty.")


def restore(folder: Path, source: Path) -> Path | None:
    """Puts a backup in the database's place, and says where the old one now is."""
    check_backup(source)
    with lock(folder):
        incoming = folder / f"{DATABASE}.incoming"
        _copy(source, incoming)
        _mark_restored(incoming)
        kept = _set_aside(folder / DATABASE)
        incoming.replace(folder / DATABASE)
    return kept


def spare_name(path: Path) -> Path:
    """Where to keep a file that a restore replaces."""
    names = (path.with_name(f"{path.name}.replaced-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def _mark_restored(path: Path) -> None:
    """Leaves a note on each open table, since its players may have seen how its round goes on."""
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            migrate(db)
            db.execute("INSERT INTO table_notes SELECT id, '', TRUE FROM tables")
    except sqlite3.Error as error:
        path.unlink()
        raise Refused("bad_backup", f"Cannot write {path}: {error}.") from None


def _set_aside(path: Path) -> Path | None:
    """Moved, not copied: it may be too damaged to read."""
    kept = spare_name(path)
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{path}{suffix}")).exists():
            part.replace(f"{kept}{suffix}")
    return kept if kept.exists() else None


def _copy(source: Path, to: Path) -> None:
    """One consistent, private file, which appears whole or not at all."""
    with reading(source) as db:
        try:
            with replacing(to) as draft, closing(sqlite3.connect(draft)) as copy:
                db.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
        except (OSError, sqlite3.OperationalError) as error:
            cause = getattr(error, "strerror", None) or error
            raise Refused("bad_backup", f"Cannot write {to}: {cause}.") from None
