"""Writes the cues of a table to any number of tapes, as play goes."""

import io
from pathlib import Path
from typing import Any, Final

import msgspec

from cardc.tape.format import ALLOWED, MAGIC, MOST_BYTES, Cue, Header, Heard, Input
from cardc.tape.patcher import Patcher
from cardproto.base import Refused
from cardproto.framing import encode
from cardproto.notices import Left, Update

#: How long the replay of a hand dwells on its ending.
_LINGER_MS: Final = 5000
#: What this program is recording to. A table that was taken over lies above a live one.
_IN_USE: set[Path] = set()


def check_idle(path: Path) -> None:
    if path.resolve() in _IN_USE:
        raise Refused("bad_file", f"{path.name} is still being recorded.")


def check_target(path: Path) -> None:
    """Refuses a place where a tape cannot go, or would overwrite something other than a tape."""
    try:
        if path.is_dir():
            raise Refused("bad_file", f"{path} is a folder. Name a file to record to.")
        if not path.parent.is_dir():
            raise Refused("bad_file", f"There is no folder {path.parent} to record into.")
        if path.is_file():
            with path.open("rb") as file:
                start = file.read(32)
            if start and f'"{MAGIC}"'.encode() not in start:
                raise Refused("bad_file", f"{path} is not a tape, so it is not recorded over.")
    except OSError as error:
        raise Refused("bad_file", f"Cannot record to {path}: {error.strerror}.") from None


class Recorder:
    """It always holds the hand in play, so a tape that is started late still has all of it."""

    def __init__(self, header: Header) -> None:
        self.header = header
        #: Sentences for the player, about tapes that have had to stop.
        self.messages: list[str] = []
        self._files: dict[Path, io.FileIO] = {}
        self._hand = bytearray()
        #: Once the hand has ended: how many of its bytes a replay has, and when that stops.
        self._end: tuple[int, int] | None = None
        #: By port, the latest view.
        self._views: dict[int, object] = {}
        #: Of the latest update.
        self.round: int | None = None
        self._table = ""
        self._ms = 0
        self._held: dict[int, Input] = {}
        self._patcher = Patcher()

    def recording(self, path: Path) -> bool:
        return path in self._files

    def start(self, path: Path) -> None:
        check_target(path)
        check_idle(path)
        try:
            self._files[path] = io.FileIO(path, "w")
            _IN_USE.add(path.resolve())
        except OSError as error:
            raise Refused("bad_file", f"Cannot record to {path}: {error.strerror}.") from None
        self._write(path, encode(self.header) + self._hand)

    def stop(self, path: Path) -> None:
        if path in self._files:
            self._write(path, self._ending(self._ms))
        if path in self._files:
            self._let_go(path)

    def close(self) -> None:
        for path in list(self._files):
            self.stop(path)

    def hand(self) -> bytes:
        """A whole tape of the hand in play, or of the one that has just ended.

        One that has ended stops soon after the last thing that happened in it, however long the
        player has sat at the table since.
        """
        size, ms = self._end or (len(self._hand), self._ms)
        return encode(self.header) + self._hand[:size] + self._ending(ms)

    def note(self, cue: Cue) -> None:
        if isinstance(cue, Heard) and not isinstance(cue.notice, ALLOWED):
            return
        if isinstance(cue, Input):
            self._held[cue.port] = cue
        if isinstance(cue, Heard) and isinstance(cue.notice, Update):
            line = self._update_line(cue, cue.notice)
        else:
            line = encode(cue)
        self._ms = cue.ms
        self._hand += line
        if isinstance(cue, Heard) and isinstance(cue.notice, Update):
            self._note_end(cue, cue.notice)
        for path in list(self._files):
            self._write(path, line)

    def _update_line(self, cue: Heard, update: Update[Any, Any]) -> bytes:
        if self.round is None or update.round > self.round or update.table != self._table:
            self.round, self._table = update.round, update.table
            # A button that is held into a hand must not count as pressed in it.
            held = (Input(cue.ms, port, last.reading) for port, last in self._held.items())
            self._hand = bytearray(b"".join(map(encode, held)))
        data = msgspec.to_builtins(cue)
        data["notice"] = self._patcher.shortened(cue.port, data["notice"])
        return encode(data)

    def _note_end(self, cue: Heard, update: Update[Any, Any]) -> None:
        if update.phase not in ("between", "over"):
            self._end = None
        elif self._end is None or update.view != self._views.get(cue.port):
            self._end = len(self._hand), cue.ms + _LINGER_MS
        self._views[cue.port] = update.view

    def _ending(self, ms: int) -> bytes:
        return encode(Heard(ms, 1, Left(self._table)))

    def _write(self, path: Path, data: bytes) -> None:
        """Unbuffered, so that a crash loses nothing. A tape that cannot go on stops by itself."""
        file = self._files[path]
        try:
            if file.seekable() and file.tell() + len(data) > MOST_BYTES:
                raise OSError(0, f"A tape holds at most {MOST_BYTES // 2**20} MiB")
            while data:
                data = data[file.write(data) :]
        except OSError as error:
            self.messages.append(f"Recording to {path.name} has stopped: {error.strerror}.")
            self._let_go(path)

    def _let_go(self, path: Path) -> None:
        self._files.pop(path).close()
        _IN_USE.discard(path.resolve())
