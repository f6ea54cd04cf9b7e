"""The coach's review of a hand, a night or a tape. A press on a decision plays it again."""

from collections.abc import Callable
from functools import partial
from typing import Final

from cardc.gui.app import App
from cardc.gui.pages.hands import paint_cards
from cardc.gui.pages.page import BODY, FOOT, Page, Scroll
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardc.reviewing import Reviewing
from cardproto.notices import Reviewed
from cardproto.text import printable
from cardscene.poker import review
from cardscene.poker.review import Point
from cardscene.sums import money
from cardscene.words import counted

_ROWS: Final = 5
_TABS: Final = Box(BODY.right - 440, 64, 440, 46)
_TOP: Final = Box(BODY.x, 122, BODY.w, 112)
_LIST: Final = Box(BODY.x, 242, BODY.w, 288)
_WHY: Final = Box(BODY.x, 538, BODY.w, 98)
_LINES: Final = _LIST.inset(10, 8).rows(_ROWS, 5)
#: The hand's number, the player's cards, the board, the move, the grade and the cost.
_WIDTHS: Final = (96, 280, 206, 214, 222, 112)
_INKS: Final = {"good": theme.GOOD, "inaccuracy": theme.GOLD}

Changed = Callable[[Reviewed | None], None]


class CoachPage(Page):
    title = "The coach"

    def __init__(
        self,
        app: App,
        start: Callable[[Changed], Reviewing],
        retry: Callable[[Point], object],
        awaited: Callable[[], bool] = bool,
        *,
        costliest: bool = True,
    ) -> None:
        """`start` is given what to call at each answer. `awaited` is the turn at a live table."""
        super().__init__(app)
        self._retry, self._awaited, self._costliest = retry, awaited, costliest
        self._scroll = Scroll[Point](_ROWS)
        self.points: list[Point] = []
        #: Until the player moves it, the focus stays on whichever decision is first.
        self._first = ""
        self.asking = start(self._changed)

    @property
    def status(self) -> str:
        asking = self.asking
        if asking.finished or not asking.total:
            return "Press a decision to play it again" * bool(self.points)
        return f"Reviewed {asking.answered:,} of {counted(asking.total, 'hand')}"

    def closed(self) -> None:
        self.asking.close()

    def on_press(self, name: str, port: int) -> None:
        super().on_press("back" if name == "coach" else name, port)

    def controls(self) -> list[Control]:
        tabs = zip(("Costliest", "Every decision"), _TABS.columns(2), (True, False), strict=True)
        return [
            *(
                Control(_id(point), box, review.told(point), partial(self._retry, point), "bare")
                for point, box in zip(self._scroll.shown(self.points), _LINES, strict=False)
            ),
            *(
                Control(label, box, label, partial(self._sort, by), chosen=by == self._costliest)
                for label, box, by in tabs
            ),
            self.back_control(),
            *self._scroll.controls(self.points, FOOT.cut_left(FOOT.w - 460)[1], "‹ Previous"),
        ]

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        for box in (_TOP, _LIST, _WHY):
            canvas.panel(box, theme.PANEL, theme.LINE, 14)
        self._paint_summary(canvas)
        shown = self._scroll.shown(self.points)
        for point, line in zip(shown, _LINES, strict=False):
            _paint_row(canvas, point, line)
        if not shown:
            canvas.paragraph(
                self._nothing(), _LIST.inset(40), theme.BODY, theme.MUTED, "centre", True
            )
        if chosen := next((each for each in shown if _id(each) == self.focus), None):
            canvas.paragraph(review.explained(chosen[1]), _WHY.inset(18, 8), middle=True)
        elif shown:
            hint = "Move to a decision to read why. Press it to play on from just before it."
            canvas.text(hint, _WHY.inset(18), theme.BODY, theme.MUTED, "left")
        if self._awaited():
            room = FOOT.cut_left(190)[1]._replace(w=400)
            canvas.text("It is your turn", room, theme.BODY, theme.GOLD, "left", bold=True)

    def _paint_summary(self, canvas: Canvas) -> None:
        asking, (left, right) = self.asking, _TOP.inset(18, 8).columns(2, 28)
        standing = " ".join(asking.review.standing() + asking.troubles[:1])
        habits = "\n".join(asking.review.habits())
        canvas.paragraph(standing, left if habits else _TOP.inset(18, 8), theme.SMALL, middle=True)
        canvas.paragraph(habits, right, theme.SMALL, theme.GOLD, middle=True)
        if not asking.finished:
            bar = Box(BODY.x + 240, 84, _TABS.x - BODY.x - 270, 10)
            canvas.panel(bar, theme.WELL, radius=5)
            if share := asking.answered / (asking.total or 1):
                canvas.panel(bar._replace(w=max(10, bar.w * share)), theme.GOLD, radius=5)

    def _nothing(self) -> str:
        if not self.asking.finished:
            return "The coach is going through your hands…"
        if self.asking.review.latest_first():
            return "The coach found nothing to mend."
        return "You have not made a decision in a finished hand yet." * (not self.asking.troubles)

    def _sort(self, costliest: bool) -> None:
        self._costliest, self._scroll.page = costliest, 0
        self._list()

    def _list(self) -> None:
        found = self.asking.review
        self.points = found.costliest_first() if self._costliest else found.latest_first()

    def _changed(self, _: Reviewed | None) -> None:
        if self in self.app.pages:
            untouched = self.focus in (self._first, "", None, "Costliest") and not self._scroll.page
            self._list()
            if self.points and untouched:
                self.focus = self._first = _id(self.points[0])
            if self.asking.finished:
                told = self.asking.review.summary() + self.asking.troubles
                self.app.narrate(" ".join(told) or self._nothing(), interrupt=False)
            self.app.invalidate()


def _id(point: Point) -> str:
    return f"decision:{point[0]}:{point[1].move}"


def _paint_row(canvas: Canvas, point: Point, line: Box) -> None:
    number, verdict = point
    canvas.panel(line, theme.WELL, radius=8)
    cells, rest = [], line.cut_left(6)[1]
    for width in _WIDTHS:
        cell, rest = rest.cut_left(width)
        cells.append(cell.inset(6, 0))
    hand, own, board, move, grade, cost = cells
    canvas.text(f"Hand {number:,}", hand, theme.SMALL, theme.MUTED, "left")
    paint_cards(canvas, own, verdict.cards)
    paint_cards(canvas, board, verdict.board)
    if not verdict.board:
        canvas.text(printable(verdict.street), board, theme.SMALL, theme.MUTED, "left")
    ink = _INKS.get(verdict.grade, theme.WARNING)
    canvas.text(review.made_words(verdict), move, theme.BODY, align="left")
    canvas.text(
        review.grade_words(verdict), grade, theme.BODY, ink, "left", verdict.grade == "blunder"
    )
    if verdict.grade != "good":
        canvas.text(money(-verdict.lost), cost, theme.BODY, ink, "right", True)
