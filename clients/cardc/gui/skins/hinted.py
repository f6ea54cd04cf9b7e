"""What the thinking games' screens share: a hint, and a moment's calm after a turning point."""

from abc import abstractmethod
from functools import partial
from typing import Final

from cardc.gui.skins.skin import Skin
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box, Point
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardproto.base import Action
from cardproto.games import spec
from cardproto.notices import Advice, Error, Notice, SettingsT, Update, ViewT
from cardproto.requests import Advise

#: At normal pace: how long a second press is taken to be a slip of the finger.
SETTLE_MS: Final = 400
_REFUSAL_MS: Final = 4000


class HintedSkin(Skin[SettingsT, ViewT]):
    def __init__(self, update: Update[SettingsT, ViewT]) -> None:
        super().__init__(update)
        #: The move that was advised for the position as it stands, and the advice in words.
        self.hint: Action | None = None
        self.hint_words = ""
        #: When the player won, if they did so on this screen.
        self.won_ms: int | None = None
        self._position_seq = update.seq
        self._refusal, self._refused_ms = "", 0

    @abstractmethod
    def position(self, view: ViewT) -> object:
        """The part of a view on which a hint depends."""

    @abstractmethod
    def point_out(self, hint: Action) -> None:
        """Takes the focus to the move, so that following a hint needs no search."""

    def hint_control(self, box: Box, warning: str = "") -> Control:
        ask = partial(self.send, Advise()) if self.update.advice and self.update.legal else None
        return Control(
            "advice", box, "Hint", ask, shortcut="advice", hint=warning, size=theme.SMALL
        )

    def settle(self) -> None:
        """What is under the player's finger has just changed its meaning."""
        self.settled_ms = self.now_ms + self.update.settings.paced(SETTLE_MS)

    @property
    def settling(self) -> bool:
        return self.now_ms < self.settled_ms

    def conclude(self, *, won: bool) -> None:
        self.won_ms = self.now_ms if won else None
        self.sound("applause" if won else "turn")

    def refuse(self, why: str) -> None:
        self._refusal, self._refused_ms = why, self.now_ms
        self.narrate(why)
        self.sound("error")

    def message(self, canvas: Canvas, otherwise: str) -> tuple[str, theme.Colour]:
        """What the screen has to say just now, and in which colour."""
        if self._refusal and canvas.before(self._refused_ms + _REFUSAL_MS):
            return self._refusal, theme.WARNING
        return (self.hint_words, theme.GOOD) if self.hint_words else (otherwise, theme.TEXT)

    def on_update(
        self, port: int, update: Update[SettingsT, ViewT], before: Update[SettingsT, ViewT] | None
    ) -> None:
        if before and self.position(update.view) != self.position(before.view):
            self.hint, self.hint_words, self._position_seq = None, "", update.seq
            self._refusal = ""
        if before and before.phase == "playing" and update.phase == "over":
            self.settle()

    def on_notice(self, port: int, notice: Notice) -> None:
        if isinstance(notice, Error) and notice.code == "illegal" and self.playing:
            self.refuse(notice.message)
        elif not isinstance(notice, Advice):
            super().on_notice(port, notice)
        elif notice.seq >= self._position_seq:
            self._refusal = ""
            self.hint = spec(self.update.game).action(notice.action)
            self.hint_words = f"{self.words.describe(self.hint, self.update)}. {notice.reason}"
            self.narrate(self.hint_words)
            self.point_out(self.hint)

    def on_press(self, name: str, port: int) -> None:
        if name == "advice" and self.playing and not self.update.advice:
            self.refuse("Hints are off at this table.")
        elif not (name == "button1" and self.settling):
            super().on_press(name, port)

    def on_click(self, point: Point, port: int) -> None:
        if not self.settling:
            super().on_click(point, port)
