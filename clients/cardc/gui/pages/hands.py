"""The list of a night's hands, or of a tape's."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from cardc.gui.app import App
from cardc.gui.pages.page import BODY, FOOT, Page
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardproto.cards import Card
from cardproto.night import PastHand
from cardscene.poker import past
from cardscene.sums import signed

ROWS: Final = 8
_HEAD, _LIST = BODY._replace(h=BODY.h + 36).inset(16, 8).cut_top(28)
_LINES: Final = _LIST.rows(ROWS, 4)
_COLUMNS: Final = {"Hand": 76, "Your cards": 280, "Board": 212, "": 410, "Your result": 140}
#: Is given the hands of a page, the latest first, and how many there are in all.
Show = Callable[[Sequence[PastHand], int], None]


class HandsPage(Page):
    title = "Earlier hands"

    def __init__(
        self,
        app: App,
        fetch: Callable[[int, Show], object],
        pick: Callable[[int], object],
        coach: Callable[[], object],
        awaited: Callable[[], bool] = bool,
    ) -> None:
        """`fetch` is told how many of the latest to skip, and `pick` a hand's number."""
        super().__init__(app)
        self._fetch, self._pick, self._awaited = fetch, pick, awaited
        self._coach = coach
        self.hands: Sequence[PastHand] = ()
        self._skip = 0
        self._count: int | None = None
        fetch(0, self._show)

    def on_press(self, name: str, port: int) -> None:
        super().on_press("back" if name == "hands" else name, port)

    def controls(self) -> list[Control]:
        later, earlier = FOOT.cut_left(FOOT.w - 460)[1].columns(2)
        more = self._skip + ROWS < (self._count or 0)
        return [
            *(
                Control(f"hand:{n}", box, past.told(hand), partial(self._pick, hand.number), "bare")
                for n, (hand, box) in enumerate(zip(self.hands, _LINES, strict=False))
            ),
            self.back_control(),
            Control(
                "coach",
                Box(FOOT.x + 182, FOOT.y, 220, FOOT.h),
                "The coach",
                self._coach,
                shortcut="coach",
            ),
            Control(
                "later", later, "‹ Later", self._turner(-1, self._skip > 0), shortcut="page_up"
            ),
            Control("earlier", earlier, "Earlier ›", self._turner(1, more), shortcut="page_down"),
        ]

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        canvas.panel(BODY._replace(h=BODY.h + 36), theme.PANEL, theme.LINE, 14)
        if self._awaited():
            room = FOOT.cut_left(424)[1]._replace(w=260)
            canvas.text("It is your turn", room, theme.BODY, theme.GOLD, "left", bold=True)
        if not self.hands:
            none = (
                "Fetching the hands…" if self._count is None else "No hand has been finished yet."
            )
            canvas.text(none, BODY, theme.BODY, theme.MUTED)
            return
        for heading, box in zip(_COLUMNS, _cells(_HEAD), strict=True):
            canvas.text(
                heading, box, theme.TINY, theme.MUTED, "right" if "result" in heading else "left"
            )
        for hand, line in zip(self.hands, _LINES, strict=False):
            canvas.panel(line, theme.WELL, radius=8)
            number, own, board, outcome, net = _cells(line)
            canvas.text(f"{hand.number:,}", number, theme.BODY, theme.MUTED, "left")
            paint_cards(canvas, own, hand.cards)
            paint_cards(canvas, board, hand.board)
            canvas.text(past.outcome(hand), outcome, theme.SMALL + 1, align="left")
            ink = theme.GOOD if hand.net > 0 else theme.WARNING if hand.net else theme.FAINT
            canvas.text(signed(hand.net) if hand.net else "–", net, theme.BODY, ink, "right", True)

    def _turner(self, by: int, open_: bool) -> Callable[[], None] | None:
        def turn() -> None:
            self._skip += by * ROWS
            self._fetch(self._skip, self._show)

        return turn if open_ else None

    def _show(self, hands: Sequence[PastHand], count: int) -> None:
        self.hands, self._count = hands[:ROWS], count
        self.focus = self.focus or "hand:0"
        self.app.invalidate()


def _cells(line: Box) -> list[Box]:
    cells, rest = [], line.cut_left(10)[1]
    for width in _COLUMNS.values():
        cell, rest = rest.cut_left(width)
        cells.append(cell.inset(6, 0))
    return cells


def paint_cards(canvas: Canvas, box: Box, cards: Sequence[Card]) -> None:
    for place, card in enumerate(cards[: int(box.w // 38)]):
        canvas.card(card, Box(box.x + 38 * place, box.y + 2, 35, box.h - 4))
