"""The manual on screen: a list of topics, and the pages of one."""

from functools import partial
from itertools import takewhile
from typing import NamedTuple

from cardc.gui.app import App
from cardc.gui.pages.page import FOOT, Page
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardscene import manual

_TOPICS, _SHEET = Box(60, 60, 1160, 572).cut_left(270, 20)
_TEXT = _SHEET.inset(28, 18)


class _Run(NamedTuple):
    """A line of text, and its place from the top left of its block."""

    text: str
    box: Box
    size: float
    colour: theme.Colour
    bold: bool
    spoken: str


class HelpPage(Page):
    title = "Help"

    def __init__(self, app: App, game: str | None) -> None:
        super().__init__(app)
        topics = manual.topics()
        self.topic = next((each for each in topics if each.name == game), topics[0])
        self.focus = self.topic.name
        self._page = 0

    def controls(self) -> list[Control]:
        topics = manual.topics()
        rows = _TOPICS.rows(max(12, len(topics)), 4)
        earlier, more = FOOT.cut_left(FOOT.w - 460)[1].columns(2)
        turns = len(self._pages(self.app.canvas())) > 1
        return [
            *(
                Control(
                    topic.name,
                    box,
                    topic.title,
                    partial(self._read, topic),
                    chosen=topic is self.topic,
                    size=theme.SMALL - 1,
                )
                for topic, box in zip(topics, rows, strict=False)
            ),
            self.back_control(),
            *(
                Control(name, box, label, partial(self._turn, by) if turns else None, shortcut=name)
                for name, box, label, by in (
                    ("page_up", earlier, "‹ Earlier", -1),
                    ("page_down", more, "More ›", 1),
                )
            ),
        ]

    def paint(self, canvas: Canvas) -> None:
        canvas.felt()
        canvas.panel(_SHEET, theme.SHEET, theme.LINE, 14)
        pages = self._pages(canvas)
        page = self._page % len(pages)
        for run in pages[page]:
            canvas.text(run.text, run.box, run.size, run.colour, "left", run.bold)
        where = Box(_SHEET.x, FOOT.y, 380, FOOT.h)
        canvas.text(f"Page {page + 1} of {len(pages)}", where, theme.SMALL, theme.MUTED, "right")

    def _read(self, topic: manual.Topic) -> None:
        self.topic, self._page = topic, 0
        self._turn(0)

    def _turn(self, by: int) -> None:
        pages = self._pages(self.app.canvas())
        self._page = (self._page + by) % len(pages)
        self.app.note_focus(self)
        self.app.narrate(" ".join(run.spoken for run in pages[self._page]))

    def _pages(self, canvas: Canvas) -> list[list[_Run]]:
        """Whole blocks, as many as fit on each. A heading stays with what follows it."""
        blocks = (manual.Block("heading", (self.topic.title,)), *self.topic.blocks)
        pages: list[list[_Run]] = [[]]
        top = _TEXT.y
        shares: list[float] = []
        for place, block in enumerate(blocks):
            if block.kind == "header":
                shares = _column_shares(canvas, blocks[place:])
            runs = _set(canvas, block, shares, title=place == 0)
            height = max(run.box.bottom for run in runs)
            leads = block.kind in ("heading", "header")
            if pages[-1] and top + height + 70 * leads > _TEXT.bottom:
                pages.append([])
                top = _TEXT.y
            top += 8 if leads and pages[-1] else 0
            pages[-1] += [run._replace(box=run.box.moved(_TEXT.x, top)) for run in runs]
            top += height + (10 if block.kind == "paragraph" else 4)
        return pages


def _set(canvas: Canvas, block: manual.Block, shares: list[float], title: bool) -> list[_Run]:
    size = theme.HEADING if title else theme.BODY if block.kind == "heading" else theme.SMALL
    colour = {"heading": theme.GOLD, "header": theme.MUTED}.get(block.kind, theme.TEXT)
    cells = block.cells
    if block.kind in ("item", "code"):
        bullet = "•" if block.kind == "item" and not cells[0][0].isdigit() else ""
        cells, shares = (bullet, cells[0]), [0.03, 0.97]
    elif block.kind not in ("row", "header") or len(shares) != len(cells):
        shares = [1 / len(cells)] * len(cells)
    runs, x, step = [], 0.0, canvas.line_height(size)
    for cell, share in zip(cells, shares, strict=True):
        width = _TEXT.w * share
        lines = canvas.wrap(cell, width - 10, size)
        for row, line in enumerate(lines):
            box = Box(x, row * step, width, step)
            # A voice pauses at a stop, and at nothing else.
            stop = "." if row == len(lines) - 1 and line[-1:] not in ".!?:•" else ""
            runs.append(_Run(line, box, size, colour, block.kind == "heading", line + stop))
        x += width
    return runs


def _column_shares(canvas: Canvas, blocks: tuple[manual.Block, ...]) -> list[float]:
    """Narrow columns get all that they need, and the wide ones share what is left."""
    rows = [blocks[0], *takewhile(lambda block: block.kind == "row", blocks[1:])]
    needs = [
        max(canvas.text_width(cell, theme.SMALL) for cell in column) + 28
        for column in zip(*(row.cells for row in rows), strict=False)
    ]
    room, widths = _TEXT.w, [0.0] * len(needs)
    for done, column in enumerate(sorted(range(len(needs)), key=needs.__getitem__)):
        widths[column] = min(needs[column], room / (len(needs) - done))
        room -= widths[column]
    return [width / _TEXT.w for width in widths]
