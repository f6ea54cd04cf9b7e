"""The host changes a table's settings between games."""

from typing import TYPE_CHECKING

from cardc.gui.pages import form
from cardc.gui.pages.page import BODY, FOOT, Page
from cardc.gui.widgets.control import Control
from cardproto.requests import Configure
from cardproto.settings import Settings

if TYPE_CHECKING:
    from cardc.gui.pages.table.page import TablePage


class TableSettingsPage(Page):
    title = "Table settings"

    def __init__(self, sitting: "TablePage") -> None:
        super().__init__(sitting.app)
        self._sitting = sitting
        self._draft: Settings = sitting.update.settings

    def controls(self) -> list[Control]:
        apply = Control("apply", FOOT.cut_left(FOOT.w - 240)[1], "Apply", self._apply, "primary")
        return [*form.rows(self.app, self._draft, BODY, self._change), self.back_control(), apply]

    def first_focus(self, live: list[Control]) -> Control:
        return live[0]

    def _change(self, settings: Settings) -> None:
        self._draft = settings

    def _apply(self) -> None:
        now = self._sitting.update.settings.to_wire()
        changed = {key: value for key, value in self._draft.to_wire().items() if value != now[key]}
        if changed:
            self._sitting.link.send(Configure(changed))
        self.close()
