"""Cuts a client's bytes into lines, and hands them on no faster than the limits allow.

There are two limits: on the number of messages, which is kept here, and on the reactor's time
that they take, which the client's `Meter` keeps.
"""

from collections.abc import Callable
from typing import Final

from cardd.clocks import Clock
from cardd.net.time_budget import Meter
from cardd.web.http_connection import Channel
from cardproto.framing import MAX_REQUEST_BYTES, encode
from cardproto.notices import Slowed

MESSAGES_PER_SECOND: Final = 50

# Even lines that are free of the rate limit take turns with other clients.
_LINES_PER_TURN: Final = 2
# A slowed client is served in batches, so that it does not wake the daemon for every line.
_SLOW_STEP_S: Final = _LINES_PER_TURN / MESSAGES_PER_SECOND
_REMINDER_S: Final = 60
_TOO_MANY: Final = encode(
    Slowed(f"The limit is {MESSAGES_PER_SECOND} messages a second, so yours are read more slowly.")
)
_TOO_COSTLY: Final = encode(
    Slowed("Your requests take more than their share of the room's time, so they must wait.")
)


class Lines:
    """`take` says whether a line was free of the rate limit. While lines wait, the link is not
    read, so a flood backs up in the sender's own socket."""

    def __init__(
        self,
        link: Channel,
        clock: Clock,
        meter: Meter,
        take: Callable[[bytes], bool],
        overlong: Callable[[], None],
    ) -> None:
        self._link = link
        self._clock = clock
        self._meter = meter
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
            if len(line.removesuffix(b"\r")) > MAX_REQUEST_BYTES:
                self._overlong()
                return
            if not end:
                return
            if debt_s := self._meter.wait_s():
                self._slow_down(_TOO_COSTLY, max(debt_s, _SLOW_STEP_S))
                return
            self._buffer = rest
            if not self._meter.take(self._take, line):
                self._count_message()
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

    def _count_message(self) -> None:
        now = self._clock.seconds()
        earned = (now - self._counted_at) * MESSAGES_PER_SECOND
        self._allowance = min(self._allowance + earned, MESSAGES_PER_SECOND) - 1
        self._counted_at = now
        if self._allowance < 0:
            self._slow_down(_TOO_MANY, _SLOW_STEP_S)

    def _slow_down(self, notice: bytes, seconds: float) -> None:
        now = self._clock.seconds()
        if now - self._reminded_at >= _REMINDER_S:
            self._reminded_at = now
            self._link.send(notice)
        self._wait(seconds)

    def _wait(self, seconds: float) -> None:
        if not self._held:
            self.hold()
            self._clock.callLater(seconds, self.release)
