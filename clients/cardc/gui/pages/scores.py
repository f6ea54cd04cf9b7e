"""A game's high scores: those of a room, or from the menu those of solo play."""

from functools import partial
from typing import Final

from cardc.gui.app import App
from cardc.gui.pages.page import BODY, FOOT, Page, Scroll
from cardc.gui.pages.records import Records
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardc.link.link import Link
from cardproto.games import spec
from cardproto.notices import Error, HighScore, Notice, Scores
from cardproto.requests import AskScores
from cardproto.text import printable
from cardscene.words import counted, minutes

_ROWS: Final = 10
_HEAD, _LIST = BODY.inset(20, 10).cut_top(34)
_LINES: Final = _LIST.rows(_ROWS, 3)
_COLUMNS: Final = (("Place", 90), ("Name", 470), ("Points", 130), ("Time", 170), ("Date", 220))


class ScoresPage(Page):
    """With no `link`, it opens the player's solo room for as long as it is shown."""

    def __init__(self, app: App, game: str, link: Link | None = None, board: str = "") -> None:
        super().__init__(app)
        self.title = f"{spec(game).title}: high scores"
        self._game, self._boards = game, spec(game).boards
        self.board = board or self._boards[0]
        self.focus = self.board
        #: Each entry after its place, or what to say while there are none.
        self.ranked: list[tuple[int, HighScore]] = []
        self._instead = "Fetching the scores…"
        self._scroll = Scroll[tuple[int, HighScore]](_ROWS)
        self._records = Records(app, link, self._heard)
        self._ask(self.board)

    def closed(self) -> None:
        self._records.close()

    def controls(self) -> list[Control]:
        tabs = Box(BODY.right - 380, 64, 380, 48).columns(len(self._boards))
        return [
            *(
                Control(
                    board,
                    box,
                    board.capitalize(),
                    partial(self._ask, board),
                    chosen=board == self.board,
                )
                for board, box in zip(self._boards, tabs, strict=True)
            ),
            # A row does nothing, but takes the focus so that it can be read out.
            *(
                Control(f"place:{place}", box, _told(place, entry), lambda: None, "bare")
                for (place, entry), box in zip(
                    self._scroll.shown(self.ranked), _LINES, strict=False
                )
            ),
            self.back_control(),
            *self._scroll.controls(self.ranked, FOOT.cut_left(FOOT.w - 460)[1]),
        ]

    def paint(self, canvas: Canvas) -> None:
        canvas.felt()
        title = Box(BODY.x, 58, BODY.w - 400, 58)
        canvas.text(self.title, title, theme.TITLE - 4, align="left", bold=True)
        canvas.panel(BODY, theme.PANEL, theme.LINE, 14)
        if not self.ranked:
            canvas.paragraph(self._instead, BODY.inset(60), theme.BODY, theme.MUTED, "centre", True)
            return
        _paint_row(canvas, _HEAD, [head for head, _ in _COLUMNS], theme.TINY, theme.MUTED)
        for (place, entry), box in zip(self._scroll.shown(self.ranked), _LINES, strict=False):
            if entry.new or place % 2:
                canvas.panel(box, theme.GOLD if entry.new else theme.WELL, radius=8)
            who = printable(entry.name) + "  ★ new" * entry.new
            cells = [str(place), who, str(entry.points), minutes(entry.time_ms), entry.date]
            _paint_row(canvas, box, cells, theme.BODY, theme.INK if entry.new else theme.TEXT)

    def _ask(self, board: str) -> None:
        self.board = board
        self._records.ask(AskScores(self._game, board))

    def _heard(self, notice: Notice) -> None:
        if isinstance(notice, Error):
            self._show_instead(printable(notice.message))
        elif isinstance(notice, Scores) and notice.board == self.board:
            self.ranked = list(enumerate(notice.entries, 1))
            new = next((place for place, entry in self.ranked if entry.new), None)
            self._scroll.page = (new - 1) // _ROWS if new else 0
            if new:
                self.focus = f"place:{new}"
                self.app.follow_focus(interrupt=False)
            if not self.ranked:
                self._show_instead("No high scores yet. Finish a game without hints to set one.")
            self.app.invalidate()

    def _show_instead(self, text: str) -> None:
        self.ranked, self._instead = [], text
        self.app.narrate(text, interrupt=False)
        self.app.invalidate()


def _told(place: int, entry: HighScore) -> str:
    score = f"{counted(entry.points, 'point')} in {minutes(entry.time_ms)}"
    return printable(f"{place}. {entry.name}, {score}, {entry.date}{', new' * entry.new}")


def _paint_row(canvas: Canvas, box: Box, cells: list[str], size: int, ink: theme.Colour) -> None:
    for cell, (head, width) in zip(cells, _COLUMNS, strict=True):
        part, box = box.cut_left(width)
        if head == "Name":
            canvas.text(cell, part.moved(36, 0), size, ink, "left")
        else:
            canvas.text(cell, part, size, ink, "right", bold=head == "Points")
