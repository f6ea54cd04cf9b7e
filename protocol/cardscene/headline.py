"""The line for a table's top bar, in parts, so that a client can keep its clock running."""

from math import ceil

from cardproto.base import Record
from cardscene.words import minutes


class Headline(Record, frozen=True):
    """The parts are shown in this order, with a dot between those that are not empty."""

    start: str = ""
    #: The time on the table's play clock to which a countdown runs.
    due_ms: int | None = None
    end: str = ""
    #: The blinds or the ante. A narrow screen gives them a line of their own.
    prices: str = ""

    def line(self, clock_ms: int) -> str:
        left = "" if self.due_ms is None else countdown(self.due_ms, clock_ms)
        return dotted(self.start, left, self.end, self.prices)


def countdown(due_ms: int, clock_ms: int) -> str:
    """It shows 0:00 only once the time is up."""
    return minutes(1000 * ceil(max(0, due_ms - clock_ms) / 1000))


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))
