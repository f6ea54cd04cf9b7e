"""Setting up a poker table: a preset opens one at a press, or is a start for its settings."""

from collections.abc import Callable
from functools import partial
from typing import Final

from cardc.gui.app import App
from cardc.gui.pages.page import BODY, FOOT, Page
from cardc.gui.pages.settings import SettingsPage
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardc.gui.widgets.fan import paint_fan
from cardproto.games.poker import Settings
from cardscene.night.presets import PRESETS, settings_of
from cardscene.night.titles import game_title, terms_title

_TILES: Final = Box(BODY.x, BODY.y + 12, BODY.w, 406).columns(len(PRESETS), 20)


class SetupPage(Page):
    title = "Choose your poker"

    def __init__(self, app: App, start: Callable[[], object], *, shared: bool) -> None:
        """`start` opens a table of the preferences, which by then hold the choice."""
        super().__init__(app)
        self._start = start
        saved = app.preferences.games.get("poker", {})
        self._tables = {
            name: Settings(**settings_of(name, saved, shared=shared)) for name in PRESETS
        }
        self._last = Settings(**saved)
        self.focus = next((n for n, each in self._tables.items() if each == self._last), "last")

    def controls(self) -> list[Control]:
        controls = []
        for (name, settings), tile in zip(self._tables.items(), _TILES, strict=True):
            title, below = PRESETS[name].title, Box(tile.x, tile.bottom + theme.GAP, tile.w, 46)
            spoken = f"{title}. {PRESETS[name].about} {terms_title(settings)}"
            change, said = partial(self._change, settings), f"{title}: settings"
            controls += [
                Control(name, tile, title, partial(self._open, settings), "bare", spoken=spoken),
                Control(
                    f"{name}:settings", below, "Settings", change, spoken=said, size=theme.SMALL
                ),
            ]
        if (last := self._last) not in self._tables.values():
            again, change_it = FOOT.cut_left(190)[1].cut_left(FOOT.w - 190 - 287, theme.GAP)
            label = f"As last time: {game_title(last)} · {terms_title(last)}"
            controls += [
                Control(
                    "last", again, label, partial(self._open, last), "primary", size=theme.SMALL
                ),
                Control("last:settings", change_it, "Its settings", partial(self._change, last)),
            ]
        return [*controls, self.back_control()]

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        for (name, settings), tile in zip(self._tables.items(), _TILES, strict=True):
            preset = PRESETS[name]
            canvas.panel(tile, theme.PANEL, theme.LINE)
            paint_fan(canvas, preset.emblem, (tile.centre[0], tile.y + 112), 76)
            title, rest = tile.inset(16).cut_top(186)[1].cut_top(44, 4)
            about, terms = rest.cut_top(80, 4)
            canvas.text(preset.title, title, theme.HEADING, bold=True)
            canvas.paragraph(preset.about, about, theme.SMALL, theme.MUTED, "centre")
            canvas.paragraph(
                terms_title(settings), terms, theme.TINY + 1, theme.GOLD, "centre", True
            )

    def _change(self, settings: Settings) -> None:
        self.app.push(SettingsPage(self.app, game_title(settings), settings, "Start", self._open))

    def _open(self, settings: Settings) -> None:
        app, plain = self.app, Settings().to_wire()
        changed = {key: value for key, value in settings.to_wire().items() if value != plain[key]}
        app.remember("poker", changed)
        self.close()
        self._start()
