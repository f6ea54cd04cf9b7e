"""Questions for a room's records: those of the player's present room, or of their solo room."""

from collections.abc import Callable

from cardc.gui.app import App
from cardc.link import venue
from cardc.link.link import Link
from cardproto.notices import Error, Notice
from cardproto.requests import Request


class Records:
    """With no `link`, it keeps the solo room open until it is closed."""

    def __init__(self, app: App, link: Link | None, heard: Callable[[Notice], None]) -> None:
        self._heard, self._own_room = heard, link is None
        self._waiting: Request | None = None
        if link is None:
            key = app.profile.key  # First, so that a damaged one leaves no daemon running.
            link = Link(app.loop.reactor, venue.solo(app.profile), key, app.name)
        self.link = link
        if self._own_room:
            link.on_state = self._changed
            link.connect()

    def ask(self, request: Request) -> None:
        self._waiting = request if self.link.state == "connecting" else None
        if not self._waiting:
            self.link.ask(request, self._heard)

    def close(self) -> None:
        if self._own_room:
            self.link.close()
            self.link.venue.close()

    def _changed(self) -> None:
        if self.link.state == "up" and self._waiting:
            self.ask(self._waiting)
        elif trouble := self.link.trouble:
            self._heard(Error(trouble.code, trouble.message))
