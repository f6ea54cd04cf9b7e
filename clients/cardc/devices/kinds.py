"""The kinds of device: eight built in, and any that other packages offer by entry point."""

from typing import Final

from cardc.devices.autopilot import Autopilot
from cardc.devices.device import Device
from cardc.devices.joystick import Joystick
from cardc.devices.keyboard import Keyboard
from cardc.devices.mouse import Mouse
from cardc.devices.straight import Straight
from cardc.devices.tape import TapeDevice
from cardproto import fields
from cardproto.base import Refused
from cardproto.text import printable

GROUP: Final = "cardc.devices"
BUILT_IN: Final[dict[str, type[Device]]] = {
    kind.__name__.lower(): kind for kind in (Keyboard, Mouse, Joystick, Straight, Autopilot)
} | {"tape": TapeDevice}
#: These are loaded only for those who use them. A plugin may be older, and then keeps its name.
RELAYS: Final = {"voice": "cardc.devices.voice:Voice", "scanner": "cardc.devices.scanner:Scanner"}


def names() -> list[str]:
    from importlib.metadata import entry_points

    return list(dict.fromkeys([*BUILT_IN, *RELAYS, *sorted(entry_points(group=GROUP).names)]))


def find(name: str) -> type[Device]:
    """A kind by its name. Refused if there is none, or its package is broken."""
    if name in BUILT_IN:
        return BUILT_IN[name]
    from importlib.metadata import entry_points
    from pkgutil import resolve_name

    point = next((p for p in entry_points(group=GROUP) if p.name.lower() == name.lower()), None)
    if point is None and name in RELAYS:
        relay: type[Device] = resolve_name(RELAYS[name])
        return relay
    if point is None:
        raise Refused("no_device", fields.unknown("device", name, names()))
    try:
        kind = point.load()
        if not (isinstance(kind, type) and issubclass(kind, Device)):
            raise TypeError(f"{point.value} is not a Device")
    except (Exception, SystemExit) as error:
        raise Refused("bad_device", failure(name, error)) from None
    return kind


def failure(name: str, error: BaseException) -> str:
    return f"The device {fields.quoted(name)} failed and is switched off ({cause(error)})."


def cause(error: BaseException) -> str:
    return printable(f"{type(error).__name__}: {error}")[:120]
