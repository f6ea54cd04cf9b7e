"""What a device on trial reports, shown as it happens."""

from typing import Final

from cardc.devices.plan import PortPlan
from cardc.devices.port import Port
from cardc.devices.reading import AT_REST, CONTROLS, Reading
from cardc.gui.app import App
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardproto.text import printable

#: A tap may be over within one poll, so each press stays lit for this long, and words for longer.
_LIT_MS, _WORDS_MS = 200, 2500
_SIGNS: Final = dict(zip(CONTROLS, "▲▶▼◀12", strict=True))


class Live:
    def __init__(self, app: App) -> None:
        self._app = app
        self._wanted: tuple[PortPlan, bool] | None = None
        self._port: Port | None = None
        #: Until when each control is lit, and each shortcut or saying shown.
        self._until_ms: dict[str, int] = {}
        self._shown: object = None

    @property
    def port(self) -> Port | None:
        return self._app.layer.trial

    @property
    def reading(self) -> Reading:
        return self.port.reading if self.port else AT_REST

    @property
    def words(self) -> str:
        """All but the six controls: the pointer, shortcuts and sayings, and the device's status."""
        reading, now_ms = self.reading, self._app.now_ms
        recent = [name for name, until_ms in self._until_ms.items() if now_ms < until_ms]
        status: object = self.port and self.port.device.status
        parts = [status] if isinstance(status, str) else []
        parts += ["pointer {}, {}".format(*reading.pointer)] if reading.pointer else []
        parts += [
            name for name in dict.fromkeys((*reading.shortcuts, *recent)) if name not in CONTROLS
        ]
        return printable("  ·  ".join(filter(None, parts)))[:200]

    def start(self, plan: PortPlan, *, apart: bool = False) -> None:
        if (plan, apart) != self._wanted:
            self._wanted = plan, apart
            self._app.layer.try_out(plan, apart=apart)
        self.tick(self._app.now_ms)

    def stop(self) -> None:
        self._app.layer.try_out(None)

    def tick(self, now_ms: int) -> None:
        if self.port is not self._port and self.port:
            self._port = self.port
            self.port.listeners.append(self._take)
        self._until_ms = {name: ms for name, ms in self._until_ms.items() if now_ms < ms}
        shown, self._shown = self._shown, (self.reading, self.words, *self._until_ms)
        if shown != self._shown:
            self._app.invalidate()

    def lit(self, control: str) -> bool:
        return self.reading.digital(control) or control in self._until_ms

    def paint(self, canvas: Canvas, box: Box) -> None:
        canvas.panel(box, theme.WELL, theme.LINE)
        title, rest = box.inset(14, 6).cut_left(50, 6)
        lamps, words = rest.cut_left(6 * 50, 16)
        canvas.text("Live", title, theme.SMALL, theme.MUTED, "left")
        for (control, sign), lamp in zip(_SIGNS.items(), lamps.columns(6, 6), strict=True):
            lit, level = self.lit(control), self.reading.analog(control)
            canvas.panel(lamp, theme.GOLD if lit else theme.BUTTON, theme.LINE, 6)
            canvas.text(sign, lamp.inset(0, 4), theme.SMALL, theme.INK if lit else theme.MUTED)
            if level:
                gauge = Box(lamp.x + 3, lamp.bottom - 6, (lamp.w - 6) * level / 100, 4)
                canvas.panel(gauge, theme.INK if lit else theme.GOLD, radius=0)
        said = self.words
        colour = theme.TEXT if said else theme.FAINT
        canvas.text(
            said or "Work the device, and it shows here.", words, theme.SMALL, colour, "left"
        )

    def _take(self, reading: Reading) -> None:
        now_ms = self._app.now_ms
        told = (f"“{text}”" for text in (reading.text, reading.said) if text)
        clicked = ["click"] if reading.click else []
        for name in (*reading.held, *clicked, *told):
            self._until_ms[name] = now_ms + (_LIT_MS if name in CONTROLS else _WORDS_MS)
