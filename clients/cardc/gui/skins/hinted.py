"""What the thinking games' screens share: a hint, and a place of their own for refusals."""

from abc import abstractmethod
from typing import Final

from cardc.gui.skins.skin import Skin
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardproto.base import Action
from cardproto.games import spec
from cardproto.notices import Advice, Error, Notice, SettingsT, Update, ViewT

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
        return self.button("advice", box, shortcut="advice", hint=warning, size=theme.SMALL)

    def complain(self, why: str) -> None:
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

    def on_notice(self, port: int, notice: Notice) -> None:
        if isinstance(notice, Error) and notice.code == "illegal" and self.playing:
            self.complain(notice.message)
        elif not isinstance(notice, Advice):
            super().on_notice(port, notice)
        elif notice.seq >= self._position_seq:
            self._refusal = ""
            self.hint = spec(self.update.game).action(notice.action)
            move = self.scene.words.describe(self.hint, self.update)
            self.hint_words = f"{move}. {notice.reason}"
            self.narrate(self.hint_words)
            self.point_out(self.hint)

    def on_press(self, name: str, port: int) -> None:
        if name == "advice" and self.playing and not self.update.advice:
            self.complain("Hints are off at this table.")
        else:
            super().on_press(name, port)
