"""When to ping one visitor, and when to count them as silent.

In a race the referee needs fresh round trips, so pings are frequent. Otherwise one is sent only
when nothing else has passed both ways. A client that has never answered a ping is never silent.
"""

from typing import Final

from cardd.table.race.lag import PING_EVERY_MS, SILENT_AFTER_MS

RACE_BEAT_S: Final = PING_EVERY_MS / 1000
SLOW_BEAT_S: Final = 4
SLOW_SILENT_S: Final = 15


class Pulse:
    def __init__(self, now_s: float) -> None:
        self._answers = False
        self._heard_s = self._beat_s = now_s
        self._seq_at_beat: int | None = None

    def heard(self, now_s: float, *, pong: bool) -> None:
        self._heard_s = now_s
        if pong:
            self._answers = True

    def play_has_flowed(self, now_s: float, seq: int | None) -> bool:
        """Whether play has flowed both ways since the last, which says all that a ping would."""
        flowing = self._heard_s > self._beat_s and self._seq_at_beat not in (None, seq)
        self._beat_s, self._seq_at_beat = now_s, seq
        return flowing

    def silent(self, now_s: float, *, racing: bool) -> bool:
        """Never true of a client that has not answered one ping."""
        limit_s = SILENT_AFTER_MS / 1000 if racing else SLOW_SILENT_S
        return self._answers and now_s - self._heard_s >= limit_s
