"""A page for a setting that holds several of its choices, in the order that they were ticked."""

from collections.abc import Callable
from functools import partial
from typing import Any, Final

from cardc.gui.app import App
from cardc.gui.pages.page import BODY, Page
from cardc.gui.widgets import theme
from cardc.gui.widgets.control import Control
from cardproto.base import Refused
from cardproto.settings import Setting
from cardscene.settings import shown

_ROWS: Final = 7


class SeveralPage(Page):
    def __init__(
        self, app: App, setting: Setting, ticked: tuple[Any, ...], put: Callable[[object], None]
    ) -> None:
        super().__init__(app)
        self.title = setting.title
        self._setting, self._ticked, self._put = setting, ticked, put

    def controls(self) -> list[Control]:
        boxes = [box for column in BODY.columns(2, 24) for box in column.rows(_ROWS, 5)]
        rows = [
            Control(
                choice,
                box,
                (title := shown(choice))[0].upper() + title[1:],
                partial(self._turn, choice),
                "row",
                value=f"✓ {self._ticked.index(choice) + 1}" if choice in self._ticked else "off",
                hint=self._setting.description,
                size=theme.SMALL + 1,
            )
            for choice, box in zip(self._setting.choices, boxes, strict=False)
        ]
        return [*rows, self.back_control()]

    def _turn(self, choice: object) -> None:
        others = tuple(each for each in self._ticked if each != choice)
        ticked = others if choice in self._ticked else (*others, choice)
        if not ticked:
            raise Refused("bad_setting", "Tick another before you take the last one away.")
        self._put(ticked)
        self._ticked = ticked
