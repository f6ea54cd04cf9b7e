"""What the commands that read and export games share: their source, their output and its names."""

import argparse
import sys
import unicodedata
from pathlib import Path

import msgspec

from cardd import places
from cardd.store.schema import DATABASE
from cardkit import files
from cardproto.base import Refused
from cardproto.text import printable


def folder_with_games(args: argparse.Namespace) -> Path:
    folder = places.find_room(args)
    check_has_games(folder)
    return folder


def check_has_games(folder: Path) -> None:
    if not (folder / DATABASE).exists():
        raise Refused("no_history", f"No room has kept games in {folder}. Name one with --state.")


def complain(place: str, refused: Refused) -> int:
    """Of one file or hand among many. Gives the exit status."""
    sys.stdout.flush()
    print(printable(f"cardd: {place}: {refused.message}"), file=sys.stderr)
    return 1


def add_output_option(parser: argparse.ArgumentParser) -> None:
    """Its value is for `hand_out`."""
    about = "write to this file, and not to standard output"
    parser.add_argument("--output", "-o", metavar="FILE", type=Path, help=about)


def json_line(value: object) -> str:
    """What `--json` prints: one value, on one line."""
    return f"{msgspec.json.encode(value).decode()}\n"


def hand_out(text: str, path: Path | None, *, csv: bool) -> None:
    """With no path, to standard output."""
    if path is None:
        sys.stdout.buffer.write(text.encode())
        return
    # Excel takes a CSV file for UTF-8 only when it begins with a byte order mark.
    data = text.encode("utf-8-sig" if csv else "utf-8")
    try:
        if path.exists() and not path.is_file():
            # A pipe or a device is to be written to, not replaced.
            path.write_bytes(data)
        else:
            files.write_whole(path, data)
    except OSError as error:
        raise Refused("bad_file", f"Cannot write {path}: {error.strerror}.") from None


def as_text(text: str) -> str:
    """With an apostrophe before whatever a spreadsheet would run as a formula."""
    # A semicolon parts the cells in much of Europe, so what follows one begins a cell too.
    cells = printable(text).split(";")
    risky = (
        unicodedata.normalize("NFKC", cell).lstrip(' "')[:1] in ("=", "+", "-", "@")
        for cell in cells
    )
    return ";".join(
        f"'{cell}" if formula else cell for cell, formula in zip(cells, risky, strict=True)
    )
