"""A device that stands between a player's other devices and the screen."""

from msgspec import structs

from cardc.devices.device import Device
from cardc.devices.reading import AT_REST, Choice, Reading


class Relay(Device):
    """It is worked through the others, so its key or switch can be anything that they have."""

    _passed = AT_REST

    def watched(self, reading: Reading) -> None:
        """Called with each of the player's readings. What it does not pass on is lost."""
        self.pass_on(reading)

    def pass_on(self, reading: Reading) -> None:
        self._passed = reading.lasting
        self.reports.append(reading)

    def add(self, *, said: str = "", choice: Choice | None = None) -> None:
        self.reports.append(structs.replace(self._passed, said=said, choice=choice))

    def release(self) -> None:
        """The devices before it let go for themselves."""
