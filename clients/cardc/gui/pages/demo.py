"""The idle demo: left alone at the menu, the autopilot shows each game once, in silence."""

from typing import Final

import pygame
from pygame.event import Event

from cardc.devices.pads import PAD_BUTTON, PAD_STICK
from cardc.gui.app import App
from cardc.gui.pages.room import RoomPage
from cardc.link import venue
from cardc.plan import VisitPlan
from cardproto.games import GAMES
from cardproto.requests import Open

IDLE_MS: Final = 90_000
SHOW_MS: Final = 60_000

_TOUCHES = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.QUIT, PAD_BUTTON)


class Idler:
    """Watches the menu for a lull."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._since_ms = app.now_ms
        self._unshown = list(GAMES)

    def tick(self, now_ms: int, on_top: bool) -> None:
        app = self._app
        if not on_top or app.narration:
            self._since_ms = now_ms
        elif self._unshown and now_ms - max(self._since_ms, app.touched_ms) >= IDLE_MS:
            app.push(DemoPage(app, self._unshown.pop(0)))


class DemoPage(RoomPage):
    def __init__(self, app: App, game: str) -> None:
        super().__init__(app, venue.practice(), VisitPlan(Open(game), purpose="demo"))
        self.title = ""
        self._until_ms = app.now_ms + SHOW_MS
        self._lent = app.layer.lent
        app.layer.lend("autopilot")
        app.layer.intercept = self._intercept
        app.speaker.muted = True

    @property
    def status(self) -> str:
        return "Demo: the computer is playing. Press any key."

    def tick(self, now_ms: int) -> None:
        if now_ms >= self._until_ms:
            self.close()

    def closed(self) -> None:
        super().closed()
        app = self.app
        app.layer.intercept = None
        app.layer.lend(*self._lent)
        app.speaker.muted = not app.preferences.general.sound

    def _intercept(self, event: Event) -> bool:
        leaning = event.type == PAD_STICK and max(abs(event.x), abs(event.y)) > 50
        if leaning or event.type in _TOUCHES:
            self.close()
            return True
        return False
