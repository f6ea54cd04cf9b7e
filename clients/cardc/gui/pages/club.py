"""The club: a room's poker leaderboards, and its past nights."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final, NamedTuple

from cardc.gui.app import App
from cardc.gui.pages.ledger import LedgerPage
from cardc.gui.pages.page import BODY, FOOT, Page, Scroll
from cardc.gui.pages.records import Records
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardc.link.link import Link
from cardproto.night import PastNight, Rank
from cardproto.notices import Club, Error, Notice
from cardproto.requests import AskClub
from cardproto.text import printable
from cardscene.sums import signed

_ROWS: Final = 10
_HEAD, _LIST = BODY.inset(20, 10).cut_top(34)
_LINES: Final = _LIST.rows(_ROWS, 3)
SEASON, EVER, NIGHTS = _TABS = ("This season", "All time", "Past nights")
#: A negative width is for text, which lies to the left.
_RANKS: Final = {
    "Place": 70,
    "Name": -380,
    "Result": 200,
    "Wins": 130,
    "First three": 170,
    "Nights": 130,
}
_NIGHTS: Final = {"Date": -200, "Game": -480, "Players": 110, "Winner": -310}


class _Row(NamedTuple):
    cells: Sequence[str]
    press: Callable[[], object] = lambda: None
    own: bool = False


class ClubPage(Page):
    """With no `link`, it is that of the player's solo room."""

    title = "The club"

    def __init__(self, app: App, link: Link | None = None) -> None:
        super().__init__(app)
        self.tab = self.focus = SEASON
        self._club: Club | None = None
        self._past: list[PastNight] = []
        self._instead = "Fetching the lists…"
        self._scroll = Scroll[_Row](_ROWS)
        self._records = Records(app, link, self._heard)
        self._records.ask(AskClub())

    def closed(self) -> None:
        self._records.close()

    def controls(self) -> list[Control]:
        rows, tabs = self._rows(), Box(BODY.right - 620, 64, 620, 48).columns(len(_TABS))
        return [
            *(
                Control(tab, box, tab, partial(self._turn_to, tab), chosen=tab == self.tab)
                for tab, box in zip(_TABS, tabs, strict=True)
            ),
            *(
                Control(f"row:{number}", box, self._told(row), row.press, "bare")
                for number, (row, box) in enumerate(
                    zip(self._scroll.shown(rows), _LINES, strict=False)
                )
            ),
            self.back_control(),
            *self._scroll.controls(rows, FOOT.cut_left(FOOT.w - 460)[1]),
        ]

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        canvas.panel(BODY, theme.PANEL, theme.LINE, 14)
        if not (rows := self._rows()):
            canvas.paragraph(self._instead, BODY.inset(60), theme.BODY, theme.MUTED, "centre", True)
            return
        about = {SEASON: self._club and self._club.season, NIGHTS: "Press a night for its ledger"}
        room = FOOT.cut_left(190)[1]._replace(w=490)
        canvas.text(printable(about.get(self.tab) or ""), room, theme.SMALL, theme.MUTED, "left")
        self._paint_row(canvas, _HEAD, [*self._columns], theme.TINY, theme.MUTED)
        for row, box in zip(self._scroll.shown(rows), _LINES, strict=False):
            canvas.panel(box, theme.BUTTON if row.own else theme.WELL, radius=8)
            self._paint_row(
                canvas, box, row.cells, theme.BODY, theme.GOLD if row.own else theme.TEXT
            )

    @property
    def _columns(self) -> dict[str, int]:
        return _NIGHTS if self.tab == NIGHTS else _RANKS

    def _rows(self) -> list[_Row]:
        if self._club is None:
            return []
        if self.tab == NIGHTS:
            return [
                _Row((e.date, e.title, str(e.players), e.winner), partial(self._open, e.night))
                for e in self._past
            ]
        ranks: Sequence[Rank] = (
            self._club.this_season if self.tab == SEASON else self._club.all_time
        )
        return [
            _Row(
                (str(n), e.name, signed(e.net), *map(str, (e.wins, e.places, e.nights))),
                own=e.yours,
            )
            for n, e in enumerate(ranks, start=1)
        ]

    def _told(self, row: _Row) -> str:
        pairs = zip(self._columns, row.cells, strict=True)
        return printable(", ".join(f"{heading} {cell}" for heading, cell in pairs))

    def _paint_row(
        self, canvas: Canvas, box: Box, cells: Sequence[str], size: int, ink: theme.Colour
    ) -> None:
        for cell, width in zip(cells, self._columns.values(), strict=True):
            part, box = box.cut_left(abs(width))
            part = part.cut_left(24)[1] if width < 0 else part
            canvas.text(printable(cell), part, size, ink, "left" if width < 0 else "right")

    def _turn_to(self, tab: str) -> None:
        self.tab, self._scroll.page = tab, 0

    def _open(self, night: str) -> None:
        self.app.push(LedgerPage(self.app, self._records.link, night))

    def _heard(self, notice: Notice) -> None:
        if isinstance(notice, Club):
            self._club, self._instead = notice, "No night of poker has been finished here yet."
            self._past += notice.past
            if notice.more and len(self._past) < 1000:
                self._records.ask(AskClub(len(self._past)))
        elif isinstance(notice, Error):
            self._instead = printable(notice.message)
        self.app.invalidate()
