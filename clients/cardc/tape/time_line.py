"""A tape's time as its viewer is shown it.

While a menu or a report hides the table, a tape has nothing to show, though its clock runs on. Such
stretches are left out of its length, and playback leaps over them.
"""

from typing import NamedTuple


class Gap(NamedTuple):
    start_ms: int
    end_ms: int


class TimeLine(NamedTuple):
    """Its own fields are on the tape's clock, and the gaps are in order."""

    start_ms: int
    end_ms: int
    gaps: tuple[Gap, ...] = ()

    @property
    def length_ms(self) -> int:
        return self.shown_ms(self.end_ms)

    def shown_ms(self, tape_ms: int) -> int:
        """How far along the line a moment of the tape is."""
        hidden_ms = sum(min(end, tape_ms) - start for start, end in self.gaps if start < tape_ms)
        return max(0, tape_ms - self.start_ms - hidden_ms)

    def tape_ms(self, shown_ms: int) -> int:
        """The moment of the tape that is so far along the line. It is never inside a gap."""
        ms = self.start_ms + shown_ms
        for start, end in self.gaps:
            if start <= ms:
                ms += end - start
        return ms
