"""Reads a tape as a stream, from its start or from any hand, trusting none of it."""

import codecs
import io
import re
import tempfile
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import IO, Any, NamedTuple, Self

import msgspec
from msgspec import Struct

from cardc.devices.reading import UNCOVERED, Choice
from cardc.tape import format as fmt
from cardc.tape.format import Cue, Header, Heard, Input, Intended, Sent
from cardc.tape.old_updates import brought_up_to_date
from cardc.tape.patcher import Patcher
from cardc.tape.time_line import Gap, TimeLine
from cardproto import fields, framing
from cardproto.base import Count, Refused, Wire
from cardproto.games import GAME_NAME, GAMES
from cardproto.notices import Update
from cardproto.patches import MISFITS
from cardproto.text import printable

_UNREADABLE = (msgspec.DecodeError, RecursionError, UnicodeDecodeError, Refused)
#: So much of the time for which the table was hidden is still played, to show what came last.
_LOOK_MS = 2000


class _Gist(Struct):
    """As much of a notice as the index needs."""

    type: str
    round: Count = 0
    #: Left out while it stays the same.
    table: str = ""


class _Picked(Struct):
    """As much of a reading as the index needs."""

    choice: Choice | None = None


class _Skimmed(Struct):
    track: str
    ms: Count
    port: fmt.PortNumber
    notice: _Gist | None = None
    reading: _Picked | None = None


class _Unchecked(Cue, frozen=True, tag="update"):
    notice: Wire


_skim = msgspec.json.Decoder(_Skimmed).decode
_decode = msgspec.json.Decoder(Input | Intended | Sent | _Unchecked).decode


class Mark(NamedTuple):
    """A place where reading can begin."""

    offset: int
    line: int
    ms: int = 0
    round: int = 0
    #: The latest line of input from each port before it.
    held: tuple[bytes, ...] = ()


class Index(NamedTuple):
    hands: tuple[Mark, ...]
    end_ms: int
    #: How many cues each track has.
    counts: dict[str, int]
    gaps: tuple[Gap, ...] = ()

    @property
    def time_line(self) -> TimeLine:
        return TimeLine(self.hands[0].ms, self.end_ms, self.gaps)

    def numbered(self) -> dict[int, Mark]:
        """The hands by their table's numbers. Where a later table counts afresh, they run on."""
        found, number = dict[int, Mark](), 0
        for mark in self.hands:
            if mark.round:
                number = max(number + 1, mark.round)
                found[number] = mark
        return found


class NotATape(Refused):
    """The file can be read, and is of some other kind."""


class Tape:
    def __init__(self, file: IO[bytes], name: str) -> None:
        self.name = printable(name)
        #: Why it ends early, once that has been found.
        self.flaw = ""
        #: Whether that is worse than being cut short.
        self.damaged = False
        self._file = file
        self._header_line: int = 0
        self.header = self._read_header()
        self.start = Mark(file.tell(), self._header_line + 1)
        self._sound_until = fmt.MOST_BYTES

    @classmethod
    def open(cls, path: Path) -> Self:
        try:
            if path.exists() and not path.is_file():
                raise Refused("bad_tape", f"{path} is not a tape, nor even a file.")
            if path.stat().st_size > fmt.MOST_BYTES:
                most = fmt.MOST_BYTES // 2**20
                raise Refused("bad_tape", f"{path} is too large: a tape holds at most {most} MiB.")
            file = _as_utf8(path.open("rb"))
        except OSError as error:
            raise Refused("bad_tape", f"Cannot read {path}: {error.strerror}.") from None
        try:
            return cls(file, path.name)
        except Refused:
            file.close()
            raise

    @classmethod
    def of(cls, data: bytes, name: str) -> Self:
        return cls(io.BytesIO(data), name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._file.close()

    @cached_property
    def index(self) -> Index:
        """Where each hand begins. Refused if there is nothing to play."""
        hands: list[Mark] = []
        held: dict[int, bytes] = {}
        counts = {"input": 0, "update": 0, "act": 0} | (
            {"intent": 0} if self.header.version > 1 else {}
        )
        end_ms, latest, table, finished = 0, -1, "", False
        gaps, stirred_ms = list[Gap](), 0
        for offset, number, line in self._lines(self.start):
            try:
                cue = _skim(line)
                if cue.ms < end_ms or cue.track not in counts or cue.port > self.header.players:
                    raise msgspec.DecodeError
            except _UNREADABLE:
                self._spoilt(offset, number, line)
                break
            end_ms, kind = cue.ms, cue.notice and cue.notice.type
            is_uncovered = cue.reading and cue.reading.choice == UNCOVERED
            if is_uncovered and hands and cue.ms > stirred_ms + _LOOK_MS:
                gaps.append(Gap(stirred_ms + _LOOK_MS, cue.ms))
            if kind != "ping":
                stirred_ms = cue.ms
            finished = kind == "left"
            if not finished:
                counts[cue.track] += 1
            if cue.track == "input":
                held[cue.port] = line
            elif (
                cue.notice
                and kind == "update"
                and (cue.notice.round > latest or cue.notice.table not in ("", table))
            ):
                latest, table = cue.notice.round, cue.notice.table
                hands.append(Mark(offset, number, cue.ms, latest, (*held.values(),)))
        if not finished:
            why = "is still being recorded or was cut short"
            self.flaw = self.flaw or f"{self.name} {why}, and plays as far as it goes."
        if not hands:
            raise Refused("bad_tape", f"{self.name} is cut short before its game begins.")
        return Index(tuple(hands), end_ms, counts, tuple(gaps))

    def cues(self, mark: Mark | None = None) -> Iterator[Cue]:
        """From a hand, or the first, to the end or the first line that is damaged."""
        mark = mark or self.index.hands[0]
        patcher = Patcher()
        primers = ((mark.offset, mark.line, line) for line in mark.held)
        for source in (primers, self._lines(mark)):
            for offset, number, line in source:
                try:
                    cue = self._checked(_decode(line), patcher)
                except _UNREADABLE:
                    self._spoilt(offset, number, line)
                    return
                if cue:
                    yield cue if cue.ms >= mark.ms else msgspec.structs.replace(cue, ms=mark.ms)

    def _checked(self, cue: Cue, patcher: Patcher) -> Cue | None:
        if not isinstance(cue, _Unchecked):
            return cue
        data: dict[str, Any] = cue.notice
        if data.get("type") == "update":
            try:
                data = patcher.restored(cue.port, data)
            except MISFITS:
                raise msgspec.DecodeError from None
        notice = framing.read_notice(data)
        if isinstance(notice, Update):
            if notice.game != self.header.game:
                raise msgspec.DecodeError
            notice = brought_up_to_date(notice)
        return Heard(cue.ms, cue.port, notice) if isinstance(notice, fmt.ALLOWED) else None

    def _lines(self, mark: Mark) -> Iterator[tuple[int, int, bytes]]:
        """Several of these may be under way at once, so each keeps its own place."""
        offset, number = mark.offset, mark.line
        while offset < self._sound_until:
            self._file.seek(offset)
            line = self._file.readline(fmt.MOST_LINE_BYTES)
            if not line:
                return
            if line.strip(b" \t\r\n\x1a"):
                yield offset, number, line
            offset, number = offset + len(line), number + 1

    def _spoilt(self, offset: int, number: int, line: bytes) -> None:
        self._sound_until = offset
        if line.endswith(b"\n") or len(line) == fmt.MOST_LINE_BYTES:
            self.damaged = True
            self.flaw = f"{self.name} is damaged at line {number:,}, and plays as far as that."
        else:
            self.flaw = f"{self.name} was cut short, and plays as far as it goes."

    def _read_header(self) -> Header:
        self._sound_until = fmt.MOST_LINE_BYTES
        lines = (x for x in self._lines(Mark(0, 1)) if x[2].removeprefix(codecs.BOM_UTF8).strip())
        _, self._header_line, line = next(lines, (0, 0, b""))
        if not line:
            raise Refused("bad_tape", f"{self.name} is empty.")
        try:
            data = framing.parse(line)
        except Refused:
            data = None
        if not isinstance(data, dict) or data.get("tape") != fmt.MAGIC:
            raise NotATape("bad_tape", f"{self.name} is not a cardc tape.")
        newer = f"{self.name} comes from a newer release of cardc, so upgrade to play it."
        if isinstance(data.get("version"), int) and data["version"] > fmt.VERSION:
            raise Refused("bad_tape", newer)
        try:
            header = fields.convert(data, Header, "bad_tape")
        except Refused as refused:
            raise Refused("bad_tape", f"{self.name} has a damaged header: {refused}") from None
        if header.game not in GAMES and not (header.kit and re.fullmatch(GAME_NAME, header.game)):
            raise Refused("bad_tape", newer)
        return header


def _as_utf8(file: IO[bytes]) -> IO[bytes]:
    """Windows PowerShell turns whatever passes through it into UTF-16."""
    if file.read(2) not in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return file
    file.seek(0)
    copy = tempfile.TemporaryFile()  # noqa: SIM115 (the tape closes it)
    with io.TextIOWrapper(file, "utf-16", "replace") as text:
        while chunk := text.read(2**20):
            copy.write(chunk.encode())
    return copy


def clock(ms: int) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        if minutes >= 60
        else f"{minutes}:{seconds:02}"
    )
