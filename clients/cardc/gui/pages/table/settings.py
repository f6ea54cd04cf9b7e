"""The host changes a table's settings between games."""

from cardc.gui.app import App
from cardc.gui.pages import form
from cardc.gui.pages.page import BODY, FOOT, Page
from cardc.gui.widgets.control import Control
from cardc.link.link import Link
from cardproto.requests import Configure
from cardproto.settings import Settings


class TableSettingsPage(Page):
    title = "Table settings"

    def __init__(self, app: App, link: Link) -> None:
        super().__init__(app)
        self._link = link
        self._draft: Settings = link.latest().settings

    def controls(self) -> list[Control]:
        apply = Control("apply", FOOT.cut_left(FOOT.w - 240)[1], "Apply", self._apply, "primary")
        return [*form.rows(self.app, self._draft, BODY, self._change), self.back_control(), apply]

    def first_focus(self, live: list[Control]) -> Control:
        return live[0]

    def _change(self, settings: Settings) -> None:
        self._draft = settings

    def _apply(self) -> None:
        now = self._link.latest().settings.to_wire()
        changed = {key: value for key, value in self._draft.to_wire().items() if value != now[key]}
        if changed:
            self._link.send(Configure(changed))
        self.close()
