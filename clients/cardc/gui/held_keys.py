"""Hides from a new page whatever was already held down when it came to the top.

Without this, a key that stays down would look to the new page like a fresh press. It is done before
a reading reaches the page, so that a tape holds just what the table saw.
"""

import msgspec

from cardc.devices.reading import CONTROLS, Reading


class HeldKeys:
    def __init__(self) -> None:
        self._latest: dict[int, Reading] = {}
        #: By port: what was down when the page changed, and has not come up since.
        self._hidden: dict[int, set[str]] = {}

    def shut(self) -> list[tuple[int, Reading]]:
        """The page is changing. Gives the readings that let go of everything on the old one."""
        releases = []
        for port, reading in self._latest.items():
            if _down(reading) - self._hidden.get(port, set()):
                releases.append((port, Reading(pointer=reading.pointer)))
            self._hidden[port] = _down(reading)
        return releases

    def admit(self, port: int, reading: Reading) -> Reading:
        self._latest[port] = reading
        hidden = self._hidden[port] = self._hidden.get(port, set()) & _down(reading)
        if not hidden:
            return reading
        return msgspec.structs.replace(
            reading,
            click=reading.click and "click" not in hidden,
            shortcuts=tuple(name for name in reading.shortcuts if name not in hidden),
            **{control: 0 for control in CONTROLS if control in hidden},
        )


def _down(reading: Reading) -> set[str]:
    return {*reading.held, *(["click"] if reading.click else [])}
