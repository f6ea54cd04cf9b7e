"""Keeps a press that was meant for one page from reaching the next."""

import msgspec

from cardc.devices.reading import CONTROLS, Reading


class StalePresses:
    def __init__(self) -> None:
        self._latest: dict[int, Reading] = {}
        #: By port: what was down when the page changed, and has not come up since.
        self._stale: dict[int, set[str]] = {}

    def shut(self) -> list[tuple[int, Reading]]:
        """The page is changing. Gives the readings that let go of everything on the old one."""
        releases = []
        for port, reading in self._latest.items():
            if _down(reading) - self._stale.get(port, set()):
                releases.append((port, Reading(pointer=reading.pointer)))
            self._stale[port] = _down(reading)
        return releases

    def admit(self, port: int, reading: Reading) -> Reading:
        self._latest[port] = reading
        stale = self._stale[port] = self._stale.get(port, set()) & _down(reading)
        if not stale:
            return reading
        return msgspec.structs.replace(
            reading,
            click=reading.click and "click" not in stale,
            shortcuts=tuple(name for name in reading.shortcuts if name not in stale),
            **{control: 0 for control in CONTROLS if control in stale},
        )


def _down(reading: Reading) -> set[str]:
    return {*reading.held, *(["click"] if reading.click else [])}
