"""The Recordings screen: every tape on the shelf, the newest first, and how the chosen one ends."""

import contextlib
import os
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import pygame

from cardc.gui.app import App
from cardc.gui.pages.dialog import Dialog
from cardc.gui.pages.entry import Entry
from cardc.gui.pages.page import BODY, FOOT, Page, Scroll
from cardc.gui.pages.tapes.playback import watch
from cardc.gui.still import picture
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardc.tape import shelf
from cardc.tape.reader import Tape
from cardc.tape.recorder import check_idle
from cardc.tape.summary import game_played, last_update, length
from cardproto.base import Refused
from cardproto.games import spec
from cardscene.words import listed

_ROWS = 8
_UNPLAYABLE = "cannot be played"
_LIST, _SIDE = BODY.cut_left(692, 20)
_PICTURE, _BENEATH = _SIDE.cut_top(_SIDE.w * theme.HEIGHT / theme.WIDTH, theme.GAP)


class _Preview(NamedTuple):
    path: Path
    size: tuple[int, int]
    still: pygame.Surface | None


class RecordingsPage(Page):
    title = "Recordings"

    def __init__(self, app: App, choose: Callable[[Path], object] | None = None) -> None:
        """With `choose`, a tape is handed over rather than played."""
        super().__init__(app)
        self._choose = choose
        self._paths: list[Path] = []
        self._scroll: Scroll[Path] = Scroll(_ROWS)
        self._label, self._about = cache(_label), cache(_about)
        self._preview: _Preview | None = None

    def surfaced(self) -> None:
        """A take-over may have added a tape. They go by the time shown, when each was begun."""
        self._paths = sorted(shelf.tapes(), key=self._begun, reverse=True)

    def _begun(self, path: Path) -> str:
        date = self._label(path)[1]
        return "" if date == _UNPLAYABLE else date

    def controls(self) -> list[Control]:
        controls = []
        small = partial(Control, size=theme.SMALL)
        for path, row in zip(self._scroll.shown(self._paths), _LIST.rows(_ROWS, 7), strict=False):
            main, rest = row.cut_left(row.w - 200, 8)
            keep, delete = rest.columns(2, 8)
            name, date = self._label(path)
            about = self._about(path) if self.app.narration else ""
            automatic = path.parent == shelf.automatic_folder()
            controls += [
                Control(
                    *(f"play:{path}", main, name, partial(self._pick, path), "row"),
                    value=date,
                    spoken=f"{name}, {date}. {about}",
                ),
                small(
                    *(f"keep:{path}", keep, "Keep" if automatic else "Kept"),
                    partial(self._keep, path) if automatic else None,
                    hint=f"Only the newest {shelf.KEPT} tapes stay, unless you keep them.",
                ),
                small(f"delete:{path}", delete, "Delete", partial(self._ask_delete, path)),
            ]
        beside_back = FOOT._replace(x=FOOT.x + 182, w=240)
        other = Control("other", beside_back, "Another file…", self._ask, opens_field=True)
        pages = self._scroll.controls(self._paths, FOOT.cut_left(FOOT.w - 460)[1])
        return [*controls, self.back_control(), other, *pages]

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        if not self._paths:
            taping = self.app.preferences.general.auto_tape
            how = "Play a game, and it will be here." if taping else "Taping every game is off."
            box = Box.around(BODY.centre, BODY.w, 40)
            canvas.text(f"No tapes yet. {how}", box, colour=theme.MUTED)
            return
        shown, focused = self._scroll.shown(self._paths), Path(self.focus.partition(":")[2])
        path = focused if focused in shown else shown[0]
        canvas.panel(_SIDE, theme.PANEL, theme.LINE)
        if still := self._picture(path, canvas):
            canvas.blit(still, _PICTURE.centre)
        about, place = _BENEATH.inset(16, 8).cut_top(104, 8)
        canvas.paragraph(self._about(path), about)
        canvas.paragraph(str(path), place, theme.TINY, theme.MUTED)

    def _picture(self, path: Path, canvas: Canvas) -> pygame.Surface | None:
        size = canvas.rect(_PICTURE.inset(8, 4.5)).size
        if self._preview is None or (self._preview.path, self._preview.size) != (path, size):
            still = None
            with contextlib.suppress(Refused), Tape.open(path) as tape:
                still = picture(tape, None, size, canvas.look)
            self._preview = _Preview(path, size, still)
        return self._preview.still

    def _pick(self, path: Path) -> None:
        if self._choose:
            self.close()
            self._choose(path)
        else:
            watch(self.app, partial(Tape.open, path))

    def _ask(self) -> None:
        def done(name: str) -> None:
            path = Path(name) if os.path.isfile(name) else shelf.named(name)
            Tape.open(path).close()
            self._pick(path)

        self.app.push(Entry(self.app, "The name or path of a tape", done, limit=1000))

    def _keep(self, path: Path) -> None:
        self.focus = f"play:{shelf.keep(path)}"
        self.surfaced()

    def _ask_delete(self, path: Path) -> None:
        check_idle(path)
        choices = {"Cancel": None, "Delete": partial(self._delete, path)}
        name, date = self._label(path)
        self.app.push(Dialog(self.app, "Delete this tape?", f"{name}, {date}", choices))

    def _delete(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            self.app.toast(f"Cannot delete {path.name}: {error.strerror}.")
        self.surfaced()


def _label(path: Path) -> tuple[str, str]:
    """Its name and date. A tape goes by its game, unless the player has named it."""
    try:
        with Tape.open(path) as tape:
            header, played = tape.header, game_played(tape)
    except Refused:
        return path.stem, _UNPLAYABLE
    if not path.stem.startswith(f"{header.game}-2"):
        return path.stem, header.date
    return f"Practice: {played}" if header.taken_over else played, header.date


def _about(path: Path) -> str:
    """Unlike the label, this takes reading the whole tape."""
    try:
        with Tape.open(path) as tape:
            last, lasted = last_update(tape), length(tape)
    except Refused as refused:
        return refused.message
    others = [each.name for seat, each in enumerate(last.players) if each and seat != last.seat]
    company = f" with {listed(others)}" if others else ""
    return f"{spec(last.game).title}{company}: {lasted}."
