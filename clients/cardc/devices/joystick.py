"""A gamepad or joystick: its stick, calibrated by the extremes, its digital pad and its buttons."""

from typing import Annotated, Final

from msgspec import Meta, structs
from pygame.event import Event

from cardc.devices.device import Device
from cardc.devices.keyboard import pressing
from cardc.devices.keys import Bindings
from cardc.devices.pads import PAD_BUTTON, PAD_GONE, PAD_STICK, short_label
from cardc.devices.reading import DIRECTIONS

Deflection = Annotated[int, Meta(ge=-100, le=100)]
#: What an axis gives at one extreme, at rest and at the other extreme.
Travel = tuple[Deflection, Deflection, Deflection]

FULL_TRAVEL: Final[Travel] = (-100, 0, 100)
DEFAULT_BUTTONS: Final[Bindings] = {
    "up": ("dpup",),
    "right": ("dpright",),
    "down": ("dpdown",),
    "left": ("dpleft",),
    "button1": ("a",),
    "button2": ("b",),
    "back": ("start",),
    "deck": ("back",),
    "talk": ("righttrigger",),
    "page_up": ("leftshoulder",),
    "page_down": ("rightshoulder",),
}

# A stick trembles. Without these it would report all day at rest, and chatter at the threshold.
_DEAD_ZONE = 6
_SLACK = 5


def calibrated(raw: int, travel: Travel) -> int:
    """From -100 to 100, however far the stick really goes and wherever it rests."""
    low, rest, high = travel
    reach = high - rest if raw > rest else rest - low
    return max(-100, min(100, round(100 * (raw - rest) / max(1, reach))))


class Joystick(Device):
    summary = "A gamepad, joystick or arcade stick"

    class Options(Device.Options, frozen=True, kw_only=True):
        pad: Annotated[
            int, Meta(ge=1, le=10, description="Which gamepad, in the order of plugging in.")
        ] = 1
        x: Travel = FULL_TRAVEL
        y: Travel = FULL_TRAVEL
        #: What differs from the default buttons.
        buttons: dict[str, tuple[str, ...]] = {}  # noqa: RUF012

    options: Options

    def open(self) -> None:
        chosen = DEFAULT_BUTTONS | self.options.buttons
        names = (*DEFAULT_BUTTONS, *(shortcut.name for shortcut in self.rig.shortcuts))
        self.bindings = {name: chosen.get(name, ()) for name in names}
        self._down: set[str] = set()
        self._levels = dict.fromkeys(DIRECTIONS, 0)

    def is_worked_by(self, event: Event) -> bool:
        """Whether somebody has pressed this pad, or leant its stick. A tremble does not count."""
        if event.type not in (PAD_BUTTON, PAD_STICK) or event.pad != self.options.pad:
            return False
        if event.type == PAD_BUTTON:
            return bool(event.down)
        leans = calibrated(event.x, self.options.x), calibrated(event.y, self.options.y)
        return max(map(abs, leans)) >= self.options.threshold

    def label(self, name: str) -> str:
        """The first button of a control or shortcut. The directions need no naming."""
        buttons = self.bindings.get(name)
        return short_label(buttons[0]) if buttons and name not in DIRECTIONS else ""

    def handle(self, event: Event) -> None:
        if event.type not in (PAD_BUTTON, PAD_STICK, PAD_GONE) or event.pad != self.options.pad:
            return
        if event.type == PAD_GONE:
            self.release()
            return
        if event.type == PAD_STICK:
            self._lean(calibrated(event.x, self.options.x), calibrated(event.y, self.options.y))
        elif event.down:
            self._down.add(event.name)
        else:
            self._down.discard(event.name)
        self._tell()

    def release(self) -> None:
        self._down.clear()
        self._lean(0, 0)
        self._tell()

    def _lean(self, x: int, y: int) -> None:
        threshold = self.options.threshold
        for direction, level in zip(DIRECTIONS, (-y, x, y, -x), strict=True):
            if level < _DEAD_ZONE:
                level = 0
            elif self._levels[direction] >= threshold > level >= threshold - _SLACK:
                level = threshold
            self._levels[direction] = level

    def _tell(self) -> None:
        names = [name for name, own in self.bindings.items() if not self._down.isdisjoint(own)]
        reading = pressing(names, self.options.threshold)
        levels = {way: max(level, reading.analog(way)) for way, level in self._levels.items()}
        self.report(structs.replace(reading, **levels))
