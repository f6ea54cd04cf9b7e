"""A sheet that takes the player through a device's own set-up, with its readings live."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from cardc.devices import kinds
from cardc.devices.device import SetUp
from cardc.devices.plan import PortPlan
from cardc.gui.app import App
from cardc.gui.pages.devices.live import Live
from cardc.gui.pages.page import Page
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import SCREEN, Box
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardproto.base import Refused
from cardproto.text import printable

_SHEET = Box.around(SCREEN.centre, 900, 380)


class StepsPage(Page):
    overlay = True
    bar = ()

    def __init__(
        self, app: App, live: Live, plan: PortPlan, adopt: Callable[[Mapping[str, Any]], None]
    ) -> None:
        super().__init__(app)
        self._live, self._plan, self._adopt = live, plan, adopt
        self._steps: SetUp | None = None
        self._number, self._advice = 0, ""

    @property
    def speech(self) -> str:
        return f"{self.title}. {self._advice}"

    def surfaced(self) -> None:
        # What the player is asked to do with the device must not press this sheet's buttons.
        self._live.start(self._plan, apart=True)
        if not self._number:
            self._advance()

    def tick(self, now_ms: int) -> None:
        self._live.tick(now_ms)

    def controls(self) -> list[Control]:
        row = Box(_SHEET.x + 200, _SHEET.bottom - 84, _SHEET.w - 400, theme.BUTTON_HEIGHT)
        cancel, onward = row.columns(2)
        return [
            Control("cancel", cancel, "Cancel", self.close, shortcut="back"),
            Control("next", onward, "Next", self._advance, "primary"),
        ]

    def paint(self, canvas: Canvas) -> None:
        canvas.shade()
        canvas.panel(_SHEET, theme.SHEET, theme.LINE, 18)
        title, rest = _SHEET.inset(32, 24).cut_top(44, 8)
        advice, rest = rest.cut_top(130, 12)
        canvas.text(self.title, title, theme.HEADING, bold=True)
        canvas.paragraph(self._advice, advice, theme.BODY + 3, align="centre", middle=True)
        self._live.paint(canvas, rest._replace(h=44))

    def _advance(self) -> None:
        name, port = self._plan.device, self._live.port
        try:
            if port is None or not port.working:
                raise ValueError(f"The device {name} is switched off, so nothing has changed.")
            self._steps = self._steps or port.device.set_up()
            self._advice = printable(str(next(self._steps)))
        except StopIteration as end:
            self._end(self._adopted(end.value))
        except ValueError as error:
            self._end(str(error))
        except (Exception, SystemExit) as error:
            self._end(f"The set-up of {name} failed ({kinds.cause(error)}). Nothing has changed.")
        else:
            self._number += 1
            self.title = f"{name.capitalize()}: step {self._number}"
            self.app.narrate(self._advice)

    def _adopted(self, found: object) -> str:
        try:
            self._adopt(msgspec.json.decode(msgspec.json.encode(found or {}), type=dict[str, Any]))
        except (Refused, TypeError, msgspec.MsgspecError) as error:
            return f"The set-up gave settings that cannot be used. {error}"
        return "It is set up. Go back and save to keep that."

    def _end(self, sentence: str) -> None:
        self.close()
        self.app.toast(printable(sentence))
