"""A port at work: its device, kept from harming the game, merged with the ports that feed it."""

from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from cardc.devices import kinds
from cardc.devices.device import Device, Rig
from cardc.devices.plan import PortPlan
from cardc.devices.reading import AT_REST, CONTROLS, Reading
from cardproto.base import Refused


def merged(parts: Sequence[Reading]) -> Reading:
    """All of them at once, on the first one's threshold. What each has pressed stays pressed."""
    threshold = parts[0].threshold
    up, right, down, left, button1, button2 = (
        max(_rescaled(part.analog(control), part.threshold, threshold) for part in parts)
        for control in CONTROLS
    )
    return Reading(
        *(up, right, down, left, button1, button2, threshold),
        pointer=next((part.pointer for part in parts if part.pointer), None),
        click=any(part.click for part in parts),
        shortcuts=tuple(dict.fromkeys(name for part in parts for name in part.shortcuts)),
        text="".join(part.text for part in parts),
        said=next((part.said for part in parts if part.said), ""),
        choice=next((part.choice for part in parts if part.choice), None),
    )


def _rescaled(level: int, old: int, new: int) -> int:
    if level < old:
        return level * new // old
    return new + (level - old) * (100 - new) // max(1, 100 - old)


class Port:
    def __init__(self, plan: PortPlan, rig: Rig, broken: set[str]) -> None:
        """`broken` holds the kinds that have failed. They stay off, and are named only once."""
        self.plan = plan
        self.reading = AT_REST
        self.listeners: list[Callable[[Reading], None]] = []
        self.device = Device(Device.Options(), rig)
        self._rig = rig
        self._broken = broken
        self._parts = [AT_REST]
        if plan.device not in broken:
            self._guard(self._open)

    @property
    def working(self) -> bool:
        return self.plan.device not in self._broken

    def merge(self, source: "Port") -> None:
        place = len(self._parts)
        self._parts.append(AT_REST)
        source.listeners.append(lambda reading: self._take(place, reading))

    def watch(self, source: "Port") -> None:
        source.listeners.append(self._watched)

    def _watched(self, reading: Reading) -> None:
        """A device that has been switched off must not cut off those before it."""
        if hasattr(self.device, "watched"):
            self.call("watched", reading)
        else:
            self._take(0, reading)

    def call(self, method: str, *arguments: Any) -> None:
        """Has the device do something, and passes on whatever it reports."""
        self._guard(getattr(self.device, method), *arguments)
        if self.device.reports:
            reports, self.device.reports = self.device.reports, []
            for reading in reports:
                if reading != self._parts[0] and self._guard(_check, reading):
                    self._take(0, reading)

    def _open(self) -> None:
        kind = kinds.find(self.plan.device)
        self.device = kind(msgspec.convert(self.plan.options, kind.Options), self._rig)
        self._parts[0] = Reading(threshold=self.device.options.threshold)
        self.device.open()

    def _guard(self, step: Callable[..., None], *arguments: Any) -> bool:
        try:
            step(*arguments)
        except (Exception, SystemExit) as error:
            name = self.plan.device
            if name not in self._broken:
                told = error.message if isinstance(error, Refused) else kinds.failure(name, error)
                self._rig.warn(told)
            self._broken.add(name)
            self.device = Device(Device.Options(), self._rig)
            self._take(0, AT_REST)
            return False
        return True

    def _take(self, place: int, reading: Reading) -> None:
        self._parts[place] = reading
        whole = merged(self._parts) if len(self._parts) > 1 else reading
        self._parts[place] = reading.lasting
        if whole != self.reading:
            self.reading = whole.lasting
            for listener in self.listeners:
                listener(whole)


def _check(reading: Reading) -> None:
    """A level out of range would spoil the tape that it went on to."""
    msgspec.json.decode(msgspec.json.encode(reading), type=Reading)
