"""The sheets of the player's solo room, such as its high scores, while no game is open there."""

from cardc.gui.app import App
from cardc.gui.pages.sheets.asked import AskedPage, SheetStack
from cardc.link import venue
from cardc.link.link import Link
from cardproto.requests import AskSheet


class SoloRecordsPage(AskedPage):
    """It opens that room, and keeps it open for as long as it is shown."""

    def __init__(self, app: App, name: str, about: str = "") -> None:
        key = app.profile.key  # First, so that a damaged one leaves no daemon running.
        link = Link(app.loop.reactor, venue.solo(app.profile), key, app.name)
        super().__init__(SheetStack(app, link, app.pages[-1]), AskSheet(name, about))
        link.connect()

    def closed(self) -> None:
        self.stack.link.close()
        self.stack.link.venue.close()
