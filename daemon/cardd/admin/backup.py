"""`cardd backup`: one ZIP file with all that makes the room itself, its key included."""

import argparse
import zipfile
from datetime import datetime
from pathlib import Path
from typing import Final

from cardd import places
from cardd.store import backups, schema
from cardd.store.history import damaged_records
from cardd.store.schema import DATABASE
from cardkit.files import replacing
from cardkit.key_file import load_or_make_key
from cardproto.base import Refused

#: The member that says what the file is.
FORMAT_FILE: Final = "FORMAT"
FORMAT: Final = b"cardd backup, format 1\n"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It is safe while games are being played. Keep the file private."
    parser.add_argument("file", metavar="FILE", type=Path, help="such as cardd-backup.zip")
    places.add_state_option(parser)


def run(args: argparse.Namespace) -> int:
    folder, instead = places.find_room(args, "overwrites"), ""
    if args.file.is_file() and (earlier := args.file.stat()).st_size:
        when = datetime.fromtimestamp(earlier.st_mtime)
        instead = f" It replaces the backup of {when:%Y-%m-%d %H:%M}."
    damage = save(folder, args.file)
    print(f"Saved the room to {args.file}.{instead}")
    if damage:
        raise Refused("damaged", f"{damage} The rest is in the backup.")
    return 0


def save(folder: Path, to: Path) -> str | None:
    """A room with damaged records goes only to a new file, and the damage is returned."""
    try:
        (folder / DATABASE).stat()
    except FileNotFoundError:
        raise Refused("no_state", f"There is no room in {folder} to back up.") from None
    if to.is_dir():
        raise Refused("bad_backup", f"{to} is a folder. Name a file, such as {to / 'cardd.zip'}.")
    if to.exists() and not _may_replace(to):
        raise Refused(
            "bad_backup",
            f"{to} exists and is not a backup, or is a damaged one. Choose another name.",
        )
    try:
        with replacing(to) as draft:
            copy = draft.with_name(f"{draft.name}.db")
            backups.backup(folder, copy)
            damage = _inspect(folder, copy)
            if damage and to.exists() and to.stat().st_size:
                raise Refused("bad_backup", f"{damage} So {to} is kept. Back up to a new name.")
            _pack(folder, copy, draft)
    except OSError as error:
        raise Refused("bad_backup", f"Cannot write {to}: {error.strerror}.") from None
    return damage


def _inspect(folder: Path, copy: Path) -> str | None:
    try:
        if not schema.check(copy, whole=True):
            raise schema.Damaged(copy, "it is empty")
        count = damaged_records(copy)
    except schema.Damaged as damaged:
        raise schema.Damaged(folder / DATABASE, damaged.cause) from None
    if (folder / places.KEY_FILE).exists():
        load_or_make_key(folder / places.KEY_FILE, "cardd")
    return f"Records in {folder / DATABASE} are damaged: {count:,} in all." if count else None


def _pack(folder: Path, copy: Path, draft: Path) -> None:
    with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(FORMAT_FILE, FORMAT)
        archive.write(copy, DATABASE)
        for name in places.KEY_FILE, places.PASSWORD_FILE:
            if (folder / name).exists():
                archive.write(folder / name, name)


def _may_replace(path: Path) -> bool:
    """An earlier backup or an empty file may go. A slip of the finger must cost nothing else."""
    if not path.is_file():
        return False
    try:
        with zipfile.ZipFile(path) as archive:
            return {FORMAT_FILE, DATABASE} <= set(archive.namelist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return not path.stat().st_size
