"""Reads the hands of a PHH file a piece at a time, so that a long file needs no more memory.

A TOML parser takes a whole document, and needs many times its size. A `.phhs` file is a row of
tables that do not depend on each other, so it can be cut before any heading, and each piece parsed
as a document. A line that only looks like a heading, inside a long string or list, gives itself
away: the piece before it is unfinished. That piece then grows until it can be parsed.
"""

import codecs
import io
import re
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Final

import tomli

from cardkit import toml
from cardproto.base import Refused, Wire

LIMIT_BYTES: Final = 64 * 2**20
#: A piece ends at the first heading after so many characters.
PIECE_CHARACTERS: Final = 2**18
_BLOCK_BYTES: Final = 2**16
#: A dotted heading, such as [1.notes], is part of the hand above it, and so does not match.
_HEADING: Final = re.compile(r"""[ \t]*\[[ \t]*(?:[\w-]+|"[^"]*"|'[^']*')[ \t]*\]""")

#: A hand's heading and its fields. The one hand of a `.phh` file has no heading.
Entry = tuple[str | None, Wire]


def broken(message: str) -> Refused:
    return Refused("bad_history", message)


def each_hand(path: Path) -> Iterator[Entry]:
    """The hands of a file, in order. A long file may be refused after some have been given."""
    try:
        # The encoding is known only once all has been read, and a pipe cannot be read twice.
        with path.open("rb") as file, tempfile.SpooledTemporaryFile(PIECE_CHARACTERS) as copy:
            source = file if file.seekable() else _copied(file, copy)
            encoding = _encoding(source)
            source.seek(0)
            with io.TextIOWrapper(source, encoding, errors="replace") as lines:
                yield from _hands(lines)
    except RecursionError:
        raise broken("It is nested too deeply.") from None
    except OSError as error:
        raise broken(f"It cannot be read: {error.strerror}.") from None
    except ValueError as error:
        raise broken(f"It cannot be read: {error}.") from None


def _blocks(file: IO[bytes]) -> Iterator[bytes]:
    size = 0
    while block := file.read(_BLOCK_BYTES):
        size += len(block)
        if size > LIMIT_BYTES:
            raise ValueError(f"it is larger than the limit of {LIMIT_BYTES // 2**20} MiB")
        yield block


def _copied(pipe: IO[bytes], copy: IO[bytes]) -> IO[bytes]:
    for block in _blocks(pipe):
        copy.write(block)
    copy.seek(0)
    return copy


def _encoding(file: IO[bytes]) -> str:
    """UTF-16 if the file begins with its mark, and else UTF-8, unless the bytes do not fit that."""
    marked = file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    file.seek(0)
    encoding = "utf-16" if marked else "utf-8-sig"
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        for block in _blocks(file):
            decoder.decode(block)
        decoder.decode(b"", final=True)
    except UnicodeDecodeError:
        file.seek(0)
        for _ in _blocks(file):
            pass  # The rest must still be within the limit.
        return "cp1252"
    return encoding


def _hands(lines: Iterable[str]) -> Iterator[Entry]:
    piece, lines_before, enough = io.StringIO(), 0, PIECE_CHARACTERS
    for line in lines:
        # A hand copied from a web page has no-break spaces, which TOML does not allow.
        line = line.replace("\xa0", " ")
        if piece.tell() >= enough and _HEADING.match(line):
            text = piece.getvalue()
            tables = _parsed(text, lines_before, more_follows=True)
            if tables and _all_headed(tables):
                yield from tables.items()
                lines_before += text.count("\n")
                piece, enough = io.StringIO(), PIECE_CHARACTERS
            else:
                # Doubling keeps the time for all the tries in proportion to the text.
                enough = 2 * len(text)
        piece.write(line)
    tables = _parsed(piece.getvalue(), lines_before, more_follows=False)
    if not tables:
        raise broken("It holds no hand.")
    if _all_headed(tables):
        yield from tables.items()
    else:
        yield None, tables


def _parsed(text: str, lines_before: int, *, more_follows: bool) -> Wire | None:
    """None if the text stops in the middle of a value, which what follows may finish."""
    try:
        # The standard library's tomllib is this same parser, but not compiled, and a third as fast.
        return tomli.loads(toml.checked(text))
    except tomli.TOMLDecodeError as error:
        if error.pos < len(text):
            place = f"line {lines_before + error.lineno}, column {error.colno}"
        elif more_follows:
            return None
        else:
            place = "end of document"
        raise broken(f"It is not valid TOML: {error.msg} (at {place}).") from None


def _all_headed(tables: Wire) -> bool:
    return all(isinstance(table, dict) for table in tables.values())
