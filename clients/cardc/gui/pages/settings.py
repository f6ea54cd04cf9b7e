"""A table's settings, as a draft until its one button is pressed."""

from collections.abc import Callable
from typing import Any

from cardc.gui.app import App
from cardc.gui.pages import form
from cardc.gui.pages.page import FOOT, Page
from cardc.gui.widgets.control import Control
from cardproto.settings import Settings


class SettingsPage(Page):
    def __init__(
        self, app: App, title: str, settings: Settings, verb: str, done: Callable[[Any], object]
    ) -> None:
        super().__init__(app)
        self.title, self._draft, self._verb, self._done = title, settings, verb, done
        self._form = form.Form(self)

    def controls(self) -> list[Control]:
        box = FOOT.cut_left(FOOT.w - 240)[1]
        apply = Control("apply", box, self._verb, self._apply, "primary")
        return [*self._form.rows(self._draft, self._change), self.back_control(), apply]

    def first_focus(self, live: list[Control]) -> Control:
        return live[0]

    def _change(self, settings: Settings) -> None:
        self._draft = settings

    def _apply(self) -> None:
        self.close()
        self._done(self._draft)
