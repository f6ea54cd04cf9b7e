"""A form that is built in the window, and that ends in a request to a room.

The settings of a new table are such a form. The window builds it, because it begins from what only
the window knows: the player's saved settings.
"""

from collections.abc import Callable

from cardc.gui.app import App
from cardc.gui.pages.sheets.page import SheetPage
from cardproto.requests import Request
from cardscene.forms import Filled, Values


class FilledPage(SheetPage):
    def __init__(
        self, app: App, build: Callable[[Values], Filled], send: Callable[[Request], object]
    ) -> None:
        """The page stays until the table takes its place, so that a refusal can be shown in it."""
        super().__init__(app)
        self._build, self._send = build, send
        self.show(build({}).form)

    def fill_in(self, values: Values, *, draft: bool) -> None:
        filled = self._build(values)
        if filled.request and not draft:
            self._send(filled.request)
        else:
            self.show(filled.form)
            self.tell_fault()

    def refused(self, message: str) -> None:
        self.show(self._build(self.edits.values).refused(message))
        self.tell_fault()
