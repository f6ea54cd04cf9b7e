"""A night's ledger: that of the table, as it goes, or a past one's."""

from functools import partial

from cardc.gui.app import App
from cardc.gui.pages.page import Page, Scroll
from cardc.gui.skins.poker import closing, places
from cardc.gui.widgets import theme
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardc.link.link import Link
from cardproto.notices import Error, Ledger, Notice
from cardproto.requests import AskLedger
from cardproto.text import printable
from cardscene import table
from cardscene.night import ledgers, tournaments


class LedgerPage(Page):
    title = "Ledger"

    def __init__(self, app: App, link: Link, night: str | None = None) -> None:
        super().__init__(app)
        self._link, self._night = link, night
        self.ledger: Ledger | None = None
        self._sheet: ledgers.Sheet | None = None
        self._instead = "Fetching the ledger…"
        self._scroll = Scroll[closing.Row](closing.ROWS)
        self._asked_at: object = ()

    def tick(self, now_ms: int) -> None:
        """The game goes on beneath, so the figures follow it."""
        update = None if self._night else self._link.update
        if self._asked_at != (moment := update and ledgers.moment(update)):
            self._asked_at = moment
            self._link.ask(AskLedger(self._night), self._answered)

    def on_press(self, name: str, port: int) -> None:
        super().on_press("back" if name == "ledger" else name, port)

    def controls(self) -> list[Control]:
        back = Control("back", places.ROW._replace(w=170), "Back", self.back, shortcut="back")
        if not (self.ledger and self._sheet):
            return [back]
        # A row does nothing, but takes the focus so that it can be read out.
        rows = zip(self._scroll.shown(self._sheet.rows), closing.lines(self._sheet), strict=False)
        said = [(box, ledgers.row_words(self.ledger, row)) for (row, _), box in rows]
        return [
            back,
            *(
                Control(f"row:{number}", box, text, partial(self.app.narrate, text), "bare")
                for number, (box, text) in enumerate(said)
            ),
            *self._scroll.controls(self._sheet.rows, places.ROW.cut_left(places.ROW.w - 420)[1]),
        ]

    def paint(self, canvas: Canvas) -> None:
        canvas.felt()
        if not (self.ledger and self._sheet):
            canvas.panel(closing.SHEET, theme.SHEET, theme.LINE, 18)
            canvas.text(self._instead, closing.SHEET.inset(40), theme.BODY, theme.MUTED)
            return
        rows = self._scroll.shown(self._sheet.rows)
        closing.paint(canvas, self.ledger, self._sheet, rows, self._own_name)
        update, room = self._link.update, places.ROW.cut_left(190)[1]._replace(w=620)
        if update and update.legal:
            canvas.text("It is your turn", room, theme.BODY, theme.GOLD, "left", bold=True)
        elif update and update.tournament and not self.ledger.over:
            prizes = f"Prizes: {tournaments.prizes(update.tournament, 9)}"
            canvas.paragraph(prizes, room, theme.TINY + 1, theme.MUTED, middle=True)

    @property
    def _own_name(self) -> str:
        update = self._link.update
        return table.own_name(update) if update else self.app.name

    def _answered(self, notice: Notice) -> None:
        if isinstance(notice, Ledger):
            if self.ledger is None:
                told = ledgers.spoken(notice, closing.ROWS, self._own_name)
                self.app.narrate(" ".join(told), interrupt=False)
            self.ledger, self._sheet = notice, ledgers.sheet(notice)
        elif isinstance(notice, Error):
            self._instead = printable(notice.message)
        self.app.invalidate()
