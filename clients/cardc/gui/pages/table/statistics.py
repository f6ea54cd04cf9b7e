"""The statistics page: everyone's figures for this game, and the player's own career."""

from dataclasses import replace
from functools import partial
from typing import Final

from cardc import history
from cardc.gui.app import App
from cardc.gui.pages.page import BODY, FOOT, Page
from cardc.gui.skins.poker import closing
from cardc.gui.widgets import chart, theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardc.link.link import Link
from cardproto.notices import Error, Ledger, Notice, Stats
from cardproto.requests import AskLedger, AskStats
from cardscene import table
from cardscene.poker import tallies
from cardscene.sums import money
from cardscene.tallies import Tally
from cardscene.words import faces, name

CHART: Final = "Chips"

_TABS, _SHEET = BODY._replace(h=BODY.h + 36).cut_top(46, theme.GAP)
_HEAD, _TABLE = _SHEET.inset(14, 10).cut_top(52, 4)
_NAME_W: Final = 250


class StatisticsPage(Page):
    title = "Statistics"

    def __init__(self, app: App, link: Link) -> None:
        super().__init__(app)
        self._link = link
        self.tab = CHART
        self._stats: Stats | None = None
        #: Rows of a hand's number and each line's sum, and the lines' names.
        self._chart: tuple[list[chart.Row], dict[int, str]] = [], {}
        #: By seat, as they were when the figures came.
        self._names: dict[int, str] = {}
        self._asked_at: tuple[int, str] | None = None

    def tick(self, now_ms: int) -> None:
        """The game goes on beneath, so the figures follow it."""
        update = self._link.latest()
        if self._asked_at != (update.round, update.phase):
            self._asked_at = update.round, update.phase
            self._link.ask(AskStats(), self._answered)
            self._link.ask(AskLedger(), self._plot)

    def on_press(self, name: str, port: int) -> None:
        super().on_press("back" if name == "statistics" else name, port)

    def controls(self) -> list[Control]:
        names = (CHART, *tallies.CATEGORIES)
        tabs = [
            Control(tab, box, tab, partial(setattr, self, "tab", tab), chosen=tab == self.tab)
            for tab, box in zip(names, _TABS.columns(len(names)), strict=True)
        ]
        played = bool(table.own_name(self._link.latest()))
        save = partial(history.save, self._link, self.app.toast)
        left, right = FOOT.cut_left(FOOT.w - 530)[1].columns(2)
        saving = [
            Control("track", left, "Save for a tracker", partial(save, for_tracker=True)),
            Control("save", right, "Save my hands", save),
        ]
        if not played:
            saving = [replace(each, press=None) for each in saving]
        return [*tabs, *self._readouts(), self.back_control(), *saving]

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        canvas.faces = faces(self._link.latest())
        canvas.panel(_SHEET, theme.PANEL, theme.LINE, 14, 1)
        if self._link.latest().legal:
            canvas.text(
                "It is your turn",
                FOOT.cut_left(260)[1]._replace(w=340),
                theme.BODY,
                theme.GOLD,
                bold=True,
            )
        if self.tab != CHART:
            self._paint_table(canvas)
        elif self._chart[0][1:]:
            chart.paint(canvas, _SHEET.inset(10), *self._chart)
        else:
            canvas.text("The chart begins after the first hand.", _SHEET, theme.BODY, theme.MUTED)

    def _answered(self, notice: Notice) -> None:
        if isinstance(notice, Stats):
            update, self._stats = self._link.latest(), notice
            self._names = {n: name(update, n) for n, player in enumerate(update.players) if player}
            self.app.invalidate()
        elif isinstance(notice, Error):
            self.app.toast(notice.message)

    def _plot(self, notice: Notice) -> None:
        if isinstance(notice, Ledger):
            self._chart = closing.plotted(notice)
            self.app.invalidate()

    def _rows(self) -> list[tuple[Box, str, Tally]]:
        if self._stats is None:
            return []
        lines = _TABLE.rows(max(6, len(self._names)) + 1, 4)
        players = zip(lines, self._names.items(), strict=False)
        rows: list[tuple[Box, str, Tally]] = [
            (line, who, self._stats.seats[seat]) for line, (seat, who) in players
        ]
        return rows + [(lines[-1], "Your career", self._stats.career)] * bool(self._stats.career)

    def _readouts(self) -> list[Control]:
        """They only take the focus, so that narration reads them out."""
        if self.tab != CHART:
            said = [
                (line, f"{who}: {tallies.spoken(self.tab, tally)}")
                for line, who, tally in self._rows()
            ]
        elif self._chart[0][1:]:
            final, names = self._chart[0][-1][1], self._chart[1]
            said = [(_SHEET, ", ".join(f"{who} {money(final[n])}" for n, who in names.items()))]
        else:
            said = []
        return [
            Control(f"row:{number}", box, text, partial(self.app.narrate, text), "bare")
            for number, (box, text) in enumerate(said)
        ]

    def _paint_table(self, canvas: Canvas) -> None:
        headings = tallies.CATEGORIES[self.tab]
        columns = _HEAD.cut_left(_NAME_W)[1].columns(len(headings), 4)
        for heading, box in zip(headings, columns, strict=True):
            size = theme.TINY if len(headings) > 5 else theme.SMALL
            canvas.paragraph(heading, box, size, theme.MUTED, "centre", middle=True)
        for line, who, tally in self._rows():
            career = self._stats is not None and tally is self._stats.career
            canvas.panel(line, theme.WELL, theme.GOLD if career else None, width=1)
            label = Box(line.x + 54, line.y, _NAME_W - 56, line.h)
            canvas.avatar(
                self.app.name if career else who, (line.x + 27, line.centre[1]), min(38, line.h - 4)
            )
            canvas.text(who, label, theme.SMALL, align="left", bold=True)
            for cell, box in zip(tallies.cells(self.tab, tally), columns, strict=True):
                colour = theme.FAINT if cell == "–" else theme.GOLD if career else theme.TEXT
                canvas.text(cell, box._replace(y=line.y, h=line.h), theme.BODY, colour)
