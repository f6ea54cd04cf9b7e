"""A page whose sheet the window makes itself, with no room to ask."""

from abc import abstractmethod

from cardc.gui.app import App
from cardc.gui.pages.sheets.page import SheetPage
from cardproto.requests import AskSheet
from cardproto.sheets import Sheet


class OwnPage(SheetPage):
    """The sheet is built whenever the page comes to the top, and when what it `follows` changes."""

    menu_floats = False

    def __init__(self, app: App, about: str = "") -> None:
        super().__init__(app)
        #: Which tab or page is on show, as the `about` of an `ask_sheet` would name it.
        self.about = about
        self._followed: object = None

    @abstractmethod
    def build(self) -> Sheet: ...

    def follows(self) -> object:
        return None

    def rebuild(self) -> None:
        self._followed = self.follows()
        self.show(self.build())

    def surfaced(self) -> None:
        self.rebuild()

    def tick(self, now_ms: int) -> None:
        if self.follows() != self._followed:
            self.rebuild()

    def turn_to(self, request: AskSheet) -> None:
        self.about = request.about
        self.start_over()
        self.rebuild()
        self.app.announce(self)
