"""The preferences screen: a tab for the program, its look, each game, and the opponents."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec

from cardc import preferences_file
from cardc.gui.app import App
from cardc.gui.pages import form, opponents
from cardc.gui.pages.page import BODY, FOOT, Page
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardc.preferences import General, Preferences
from cardproto.games import GAMES, spec
from cardproto.settings import Settings

_TABS = Box(BODY.x, 62, BODY.w, 48)


class PreferencesPage(Page):
    """A change holds at once, and until the window closes. Saving keeps it for next time."""

    title = "Preferences"

    def __init__(
        self, app: App, tab: str = "general", start: Callable[[], object] | None = None
    ) -> None:
        super().__init__(app)
        self.tab, self._start = tab, start
        self.focus = f"tab:{tab}"
        self._form = form.Form(self)

    def controls(self) -> list[Control]:
        tabs = {"general": "General", "look": "Look", "opponents": "Opponents"}
        tabs |= {game: spec(game).title for game in GAMES}
        _, saved, plain, save = FOOT.cut_left(230)[1].columns(4)
        keep = "Save and start" if self._start else "Save"
        return [
            *(
                Control(
                    f"tab:{tab}",
                    box,
                    label,
                    partial(setattr, self, "tab", tab),
                    chosen=tab == self.tab,
                    size=theme.SMALL,
                )
                for (tab, label), box in zip(tabs.items(), _TABS.columns(len(tabs), 6), strict=True)
            ),
            *self._fields(),
            self.back_control(),
            Control("saved", saved, "Reset to saved", self._reload, size=theme.SMALL),
            Control("defaults", plain, "Reset to defaults", self._reset, size=theme.SMALL),
            Control("save", save, keep, self._save, "primary"),
        ]

    def paint(self, canvas: Canvas) -> None:
        canvas.felt()
        if self.tab == "opponents":
            opponents.paint(canvas, self.app.preferences.opponents, self.app.name)
        elif self.tab == "general":
            canvas.faces = {self.app.name: self.app.preferences.general.face or ""}
            canvas.avatar(self.app.name, (1010, 300), 220)
        elif self.tab == "look":
            for place, card in enumerate((None, "Qd", "Ac", "7h")):
                canvas.card(card, Box(850 + place % 2 * 170, 140 + place // 2 * 230, 150, 210))

    def _fields(self) -> list[Control]:
        app, now = self.app, self.app.preferences
        if self.tab == "opponents":
            return opponents.controls(app, now.opponents, partial(self._change, "opponents"))
        if self.tab in GAMES:
            settings = spec(self.tab).settings(**now.games.get(self.tab, {}))
            return self._form.rows(settings, self._change_game)
        if self.tab == "look":
            return self._form.rows(now.look, partial(self._change, "look"))
        general = msgspec.structs.replace(now.general, name=app.name)
        return self._form.rows(general, self._change_general)

    def _change(self, part: str, value: Any) -> None:
        self.app.adopt(msgspec.structs.replace(self.app.preferences, **{part: value}))

    def _change_general(self, general: General) -> None:
        """The name that is shown may be only for this run. It is kept once it has been changed."""
        app = self.app
        if general.name == app.name:
            general = msgspec.structs.replace(general, name=app.preferences.general.name)
        else:
            app.launch = replace(app.launch, name=None)
        self._change("general", general)

    def _change_game(self, settings: Settings) -> None:
        plain = type(settings)().to_wire()
        changed = {key: value for key, value in settings.to_wire().items() if value != plain[key]}
        self._change("games", {**self.app.preferences.games, self.tab: changed})

    def _reload(self) -> None:
        self.app.saved, warnings = preferences_file.load()
        self.app.adopt(self.app.saved)
        for warning in warnings or ["Back to the saved preferences."]:
            self.app.toast(warning)

    def _reset(self) -> None:
        """Keeps what a player could not do without, to find their way back."""
        now = self.app.preferences.general
        general = type(now)(name=now.name, narration=now.narration)
        self.app.adopt(Preferences(general=general))
        self.app.toast("Back to the defaults. Save to keep them.")

    def _save(self) -> None:
        self.app.save()
        self.close()
        if self._start:
            self._start()
