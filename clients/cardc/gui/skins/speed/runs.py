"""A word of applause for a run of cards."""

from typing import Final

from cardc.gui.skins.speed import places
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardproto.base import Event
from cardproto.games.speed import Flipped, Played

#: The fewest cards that count as a run.
RUN: Final = 3

_RUN_MS: Final = 1300


class Runs:
    """Counts the cards that one player lays on a pile, each on their own last one."""

    def __init__(self) -> None:
        #: By pile: whose run is on top, and how long it is.
        self._tops: dict[int, tuple[int, int]] = {}
        self._cheered: tuple[int, int, int] | None = None

    def follow(self, event: Event, now_ms: int) -> None:
        if isinstance(event, Flipped):
            self._tops.clear()
        elif isinstance(event, Played):
            seat, length = self._tops.get(event.pile, (event.seat, 0))
            length = length + 1 if seat == event.seat else 1
            self._tops[event.pile] = (event.seat, length)
            if length >= RUN:
                self._cheered = (event.seat, length, now_ms)

    def paint(self, canvas: Canvas, ours: set[int]) -> None:
        """Between the piles, where it hides no card."""
        if self._cheered is None:
            return
        seat, length, at_ms = self._cheered
        if canvas.before(at_ms + _RUN_MS):
            box = Box.around(places.MIDDLE, 150, 96).moved(0, 14 * (1 - canvas.progress(at_ms)))
            colour = theme.GOLD if seat in ours else theme.MUTED
            word, number = box.cut_top(28)
            canvas.text("Run of", word, theme.BODY, colour)
            canvas.text(str(length), number, 60, colour, bold=True)
