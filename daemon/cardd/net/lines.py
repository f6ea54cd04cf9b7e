"""Cuts a client's bytes into lines, and hands them on no faster than the limits allow."""

from collections.abc import Callable
from typing import Final

from cardd.clocks import Clock
from cardd.web.door import Channel
from cardproto.framing import MAX_REQUEST_BYTES, encode
from cardproto.notices import Slowed

MESSAGES_PER_SECOND: Final = 50

# Even lines that are free of the rate limit take turns with other clients.
_LINES_PER_TURN: Final = 2
# A slowed client is served in batches, so that it does not wake the daemon for every line.
_SLOW_STEP_S: Final = _LINES_PER_TURN / MESSAGES_PER_SECOND
_REMINDER_S: Final = 60
_SLOWED: Final = encode(
    Slowed(f"The limit is {MESSAGES_PER_SECOND} messages a second, so yours are read more slowly.")
)


class Lines:
    """`take` says whether a line was free of the rate limit. While lines wait, the link is not
    read, so a flood backs up in the sender's own socket."""

    def __init__(
        self,
        link: Channel,
        clock: Clock,
        take: Callable[[bytes], bool],
        overlong: Callable[[], None],
    ) -> None:
        self._link = link
        self._clock = clock
        self._take = take
        self._overlong = overlong
        self._buffer = b""
        self._held = False
        self._stopped = False
        self._allowance = float(MESSAGES_PER_SECOND)
        self._counted_at = clock.seconds()
        self._reminded_at = float("-inf")

    def feed(self, data: bytes) -> None:
        self._buffer += data
        for _ in range(_LINES_PER_TURN):
            if self._held or self._stopped:
                return
            line, end, rest = self._buffer.partition(b"\n")
            if len(line) - line.endswith(b"\r") > MAX_REQUEST_BYTES:
                self._overlong()
                return
            if not end:
                return
            self._buffer = rest
            if not self._take(line):
                self._charge()
        if self._buffer:
            self._wait(0)

    def hold(self) -> None:
        """Hands on nothing until `release`."""
        self._held = True
        self._link.pause()

    def release(self) -> None:
        self._held = False
        if not self._stopped:
            self._link.resume()
            self.feed(b"")

    def stop(self) -> None:
        self._stopped = True
        self._buffer = b""

    def _charge(self) -> None:
        now = self._clock.seconds()
        earned = (now - self._counted_at) * MESSAGES_PER_SECOND
        self._allowance = min(self._allowance + earned, MESSAGES_PER_SECOND) - 1
        self._counted_at = now
        if self._allowance < 0:
            if now - self._reminded_at >= _REMINDER_S:
                self._reminded_at = now
                self._link.send(_SLOWED)
            self._wait(_SLOW_STEP_S)

    def _wait(self, seconds: float) -> None:
        if not self._held:
            self.hold()
            self._clock.callLater(seconds, self.release)
