"""The Recordings screen: every tape on the shelf, the newest first."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from cardc.gui import theme
from cardc.gui.box import Box
from cardc.gui.canvas import Canvas
from cardc.gui.control import Control
from cardc.gui.dialog import Dialog
from cardc.gui.entry import Entry
from cardc.gui.page import BODY, FOOT, Page, Scroll
from cardc.tape import shelf
from cardc.tape.playback import watch
from cardc.tape.reader import Tape
from cardc.tape.summary import length
from cardproto.base import Refused
from cardproto.games import spec

if TYPE_CHECKING:
    from cardc.gui.app import App

_ROWS = 8


class RecordingsPage(Page):
    title = "Recordings"

    def __init__(self, app: "App", choose: Callable[[Path], object] | None = None) -> None:
        """With `choose`, a tape is handed over rather than played."""
        super().__init__(app)
        self._choose = choose
        self._paths = shelf.tapes()
        self._scroll: Scroll[Path] = Scroll(_ROWS)
        self._labels: dict[Path, tuple[str, str]] = {}

    def controls(self) -> list[Control]:
        controls = []
        for path, row in zip(self._scroll.shown(self._paths), BODY.rows(_ROWS, 7), strict=False):
            main, rest = row.cut_left(row.w - 264, theme.GAP)
            keep, delete = rest.columns(2)
            label, value = self._label(path)
            automatic = path.parent == shelf.automatic_folder()
            small = partial(Control, size=theme.SMALL)
            controls += [
                Control(
                    str(path),
                    main,
                    label,
                    partial(self._pick, path),
                    "row",
                    value=value,
                    hint=str(path),
                ),
                small(
                    *(f"keep:{path}", keep, "Keep" if automatic else "Kept"),
                    partial(self._keep, path) if automatic else None,
                    hint=f"Only the newest {shelf.KEPT} tapes stay, unless you keep them.",
                ),
                small(f"delete:{path}", delete, "Delete", partial(self._ask_delete, path)),
            ]
        other = Control("other", FOOT._replace(x=FOOT.x + 182, w=240), "Another file…", self._ask)
        pages = self._scroll.controls(self._paths, FOOT.cut_left(FOOT.w - 460)[1])
        return [*controls, self.back_control(), other, *pages]

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        if not self._paths:
            taping = self.app.preferences.general.auto_tape
            how = (
                "Play a game, and it will be here."
                if taping
                else "Taping every game is switched off."
            )
            canvas.text(
                f"No tapes yet. {how}", Box.around(BODY.centre, BODY.w, 40), colour=theme.MUTED
            )

    def _label(self, path: Path) -> tuple[str, str]:
        if path not in self._labels:
            try:
                with Tape.open(path) as tape:
                    header = tape.header
                    name = (
                        spec(header.game).title
                        if path.stem.startswith(f"{header.game}-2")
                        else path.stem
                    )
                    self._labels[path] = (f"{name}  ·  {header.date}", length(tape))
            except Refused:
                self._labels[path] = (path.stem, "cannot be played")
        return self._labels[path]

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
        try:
            self.focus = str(shelf.keep(path))
        except Refused as refused:
            self.app.toast(refused.message)
        self._paths = shelf.tapes()

    def _ask_delete(self, path: Path) -> None:
        choices = {"Cancel": None, "Delete": partial(self._delete, path)}
        self.app.push(Dialog(self.app, "Delete this tape?", self._label(path)[0], choices))

    def _delete(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            self.app.toast(f"Cannot delete {path.name}: {error.strerror}.")
        self._paths = shelf.tapes()
