"""The closing screen of a night: the winner, the standings, and who pays whom.

It is told in beats, a row at a time, and then stays whole. Payments that will not fit on it are
turned to with a button, and the viewer's own come first. The rest of the night is in the ledger.
"""

from collections.abc import Callable, Sequence
from math import ceil
from typing import Final

from cardc.gui.skins import furniture
from cardc.gui.widgets import theme
from cardc.gui.widgets.art import ornaments
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardproto.night import Debt, LedgerRow, Payment
from cardproto.notices import Ledger
from cardscene.night import ledgers
from cardscene.sheet_parts import face_of
from cardscene.words import counted

NOTES: Final = Box(24, 52, 370, 76)
PAYMENTS_AT_ONCE: Final = 13

_WINNER: Final = Box(24, 60, 370, 580)
_STANDINGS: Final = Box(418, 60, 410, 586)
_PAYMENTS: Final = Box(852, 60, 404, 586)
_HEADING_H: Final = 32
_MOST_ROWS: Final = 10
_PAYMENT_H: Final = 38
_STORY_H: Final = 108


class Closing:
    def __init__(self, ledger: Ledger, own_name: str) -> None:
        self.ledger, self._own = ledger, own_name
        further_down = [row for row in ledger.rows[_MOST_ROWS:] if row.name == own_name]
        self._rows = [*ledger.rows[: _MOST_ROWS - len(further_down)], *further_down]
        self._payments = sorted(ledgers.owed_now(ledger), key=lambda each: not self._is_own(each))
        self._page = 0

    @property
    def _pages(self) -> int:
        return ceil(len(self._payments) / PAYMENTS_AT_ONCE)

    def controls(self, narrate: Callable[[str], None]) -> list[Control]:
        if self._pages <= 1:
            return []

        def turn() -> None:
            self._page = (self._page + 1) % self._pages
            told = (f"{ledgers.who_pays(e)} {ledgers.paid(self.ledger, e)}." for e in self._shown())
            narrate(" ".join(told))

        box = _PAYMENTS.cut_top(_PAYMENTS.h - 44)[1]
        label = f"More payments ({self._page + 1} of {self._pages})"
        return [Control("payments", box, label, turn, shortcut="page_down", safe=True)]

    def paint(self, canvas: Canvas, began_ms: float) -> None:
        self._paint_winner(canvas, began_ms)
        rows_ms = began_ms + theme.MOVE_MS
        self._paint_standings(canvas, rows_ms)
        self._paint_payments(canvas, rows_ms + theme.STAGGER_MS * len(self._rows))
        furniture.confetti(canvas, (_WINNER.centre[0], 300), began_ms)

    def _is_own(self, payment: Payment | Debt) -> bool:
        return self._own in (payment.payer, payment.payee)

    def _shown(self) -> Sequence[Payment | Debt]:
        return self._payments[self._page * PAYMENTS_AT_ONCE :][:PAYMENTS_AT_ONCE]

    def _paint_winner(self, canvas: Canvas, began_ms: float) -> None:
        ledger, x = self.ledger, _WINNER.centre[0]
        first = [row for row in ledger.rows if row.place == 1][:3] if ledger.hands else []
        if ledger.split:
            first = [row for row in ledger.rows if row.stack][:3]
        if not canvas.look.high_contrast:
            canvas.blit(ornaments.rays(canvas.px(410), theme.GOLD), (x, 256))
        size = 220 if len(first) == 1 else 110
        for n, row in enumerate(first):
            centre = x + (n - (len(first) - 1) / 2) * (size + 14), 256
            canvas.disc(centre, size / 2 + 5, theme.GOLD)
            canvas.portrait(face_of(row.name, row.face), centre, size)
        word = "CHAMPION" if ledger.format == "tournament" else "TOP OF THE NIGHT"
        band = Box.around((x, 420), _WINNER.w, 48)
        furniture.band(canvas, band, word if len(first) == 1 else "THE END", theme.GOLD, began_ms)
        title, under = Box(_WINNER.x, 456, _WINNER.w, 180).cut_top(76, 4)
        if len(first) == 1:
            canvas.text(first[0].name, title, theme.TITLE + 20, bold=True)
        else:
            canvas.paragraph(
                ledgers.title(ledger), title, theme.HEADING, theme.TEXT, "centre", True
            )
        night, _, terms = ledgers.subtitle(ledger).rpartition(" · ")
        canvas.paragraph(f"{night}\n{terms}", under, theme.TINY, theme.MUTED, "centre")

    def _paint_standings(self, canvas: Canvas, began_ms: float) -> None:
        pitch = min(66, (_STANDINGS.h - _HEADING_H) / max(1, len(self._rows)))
        top = self._top()
        heading = Box(_STANDINGS.x, top, _STANDINGS.w, _HEADING_H)
        canvas.heading("Standings", heading._replace(w=150))
        if more := len(self.ledger.rows) - len(self._rows):
            words = f"{counted(more, 'other')} in the ledger"
            canvas.text(words, heading.cut_left(160)[1], theme.TINY, theme.MUTED, "right")
        # The last place is told first, and the winner last.
        for n, row in enumerate(self._rows):
            share = canvas.progress(began_ms + theme.STAGGER_MS * (len(self._rows) - 1 - n))
            if share:
                box = Box(_STANDINGS.x, heading.bottom + n * pitch, _STANDINGS.w, pitch - 5)
                self._paint_row(canvas, row, box.moved(0, 24 * (1 - share)))

    def _top(self) -> float:
        """A short night's two columns lie level with the winner's face."""
        tallest = max(66 * len(self._rows), _PAYMENT_H * len(self._shown()) + 2 * _STORY_H)
        return _STANDINGS.y + max(0, _STANDINGS.h - _HEADING_H - tallest) / 2

    def _paint_row(self, canvas: Canvas, row: LedgerRow, box: Box) -> None:
        is_first, result = row.place == 1, ledgers.result(self.ledger, row)
        ground = theme.GOLD if is_first else theme.SHEET
        canvas.panel(box, ground, theme.MARK if row.name == self._own else theme.LINE, width=2)
        ink = theme.INK if is_first else theme.TEXT
        place, rest = box.inset(10, 0).cut_left(32, 4)
        face, rest = rest.cut_left(44, 10)
        name, figure = rest.cut_left(rest.w - 136, 6)
        canvas.text(str(row.place), place, theme.BODY, ink)
        canvas.portrait(face_of(row.name, row.face), face.centre, min(46, box.h - 8))
        canvas.text(ledgers.name(self.ledger, row), name, theme.BODY, ink, "left", bold=True)
        if ledgers.is_for_places(self.ledger):
            return
        written = ledgers.cells(self.ledger, row)["Result"]
        if not is_first and result:
            ink = theme.GOOD if result > 0 else theme.WARNING
        canvas.text(written, figure, theme.BODY, ink, "right", bold=True)

    def _paint_payments(self, canvas: Canvas, began_ms: float) -> None:
        if not canvas.progress(began_ms):
            return
        ledger, top = self.ledger, self._top()
        rest = _PAYMENTS.cut_top(top - _PAYMENTS.y)[1]
        if not ledgers.is_for_places(ledger):
            heading, rest = rest.cut_top(_HEADING_H)
            canvas.heading(ledgers.payments_heading(ledger), heading)
        for payment in self._shown():
            box, rest = rest.cut_top(_PAYMENT_H - 4, 4)
            ground = theme.BUTTON_LIT if self._is_own(payment) else theme.SHEET
            canvas.panel(box, ground, theme.LINE, 8)
            who, amount = box.inset(12, 0).cut_left(box.w - 124, 4)
            canvas.text(ledgers.who_pays(payment), who, theme.SMALL, align="left")
            canvas.text(
                ledgers.paid(ledger, payment), amount, theme.SMALL, align="right", bold=True
            )
        if self._pages > 1:
            return
        if in_all := ledgers.tab_note(ledger):
            lines = len(canvas.wrap(in_all, rest.w, theme.SMALL))
            height = min(rest.h, lines * canvas.line_height(theme.SMALL) + theme.GAP)
            box, rest = rest.cut_top(height)
            canvas.paragraph(in_all, box, theme.SMALL, theme.GOLD)
        for note in filter(None, (ledgers.unsettled(ledger), ledgers.computers_note(ledger))):
            height = len(canvas.wrap(note, rest.w, theme.TINY)) * canvas.line_height(theme.TINY)
            box, rest = rest.cut_top(min(rest.h, height + 4))
            canvas.paragraph(note, box, theme.TINY, theme.MUTED)
        alone = ledgers.night_alone(ledger)
        stories = [("This game alone", alone)] if alone else []
        for title, story in stories + ledgers.stories(ledger):
            height = len(canvas.wrap(story, rest.w, theme.SMALL)) * canvas.line_height(theme.SMALL)
            if height + _HEADING_H + theme.GAP + 2 <= rest.h:
                heading, rest = rest.cut_top(theme.GAP)[1].cut_top(_HEADING_H)
                box, rest = rest.cut_top(height + 2)
                canvas.heading(title, heading)
                canvas.paragraph(story, box, theme.SMALL)
