"""The plan of ports while it is being changed. It takes effect only once it is saved."""

from dataclasses import replace
from typing import Any, Final

from pygame.event import Event

from cardc.devices import keys
from cardc.devices import plan as plans
from cardc.devices.config import Config
from cardc.devices.device import Rig
from cardc.devices.joystick import Joystick
from cardc.devices.keyboard import Keyboard
from cardc.devices.plan import DevicePlan, PortPlan
from cardc.devices.port import Port
from cardc.devices.reading import Reading
from cardc.gui import skins
from cardproto.base import Refused

_CONTROL_TITLES: Final = {
    "up": "Up",
    "right": "Right",
    "down": "Down",
    "left": "Left",
    "button1": "Button 1",
    "button2": "Button 2",
}


class Draft:
    def __init__(self, config: Config, game: str) -> None:
        self.config = config
        self.game = game
        self.plan = config.plan(game)

    @property
    def unsaved(self) -> bool:
        return self.plan != self.config.plan(self.game)

    @property
    def titles(self) -> dict[str, str]:
        """Of all that can be bound: the six controls, the game's shortcuts, the common ones."""
        common = skins.shortcuts(None)
        own = skins.shortcuts(self.game)[len(common) :]
        return _CONTROL_TITLES | {shortcut.name: shortcut.title for shortcut in (*own, *common)}

    def turn_to(self, game: str) -> None:
        """Changes that are not yet saved come along."""
        if not self.unsaved:
            self.plan = self.config.plan(game)
        self.game = game

    def port(self, number: int) -> PortPlan:
        return self.plan[number - 1]

    def adopt(self, plan: DevicePlan) -> None:
        if wrong := plans.fault(plan):
            raise Refused("bad_port", wrong[1])
        self.plan = plan

    def set(self, number: int, **options: Any) -> None:
        self.adopt(plans.changed(self.plan, number, self.port(number).setting(**options)))

    def merged_into(self, number: int) -> int:
        """The port that this one is merged into, or 0."""
        return next((n for n, port in enumerate(self.plan, 1) if number in port.merge), 0)

    def merge(self, number: int, into: int) -> None:
        def rewired(n: int, port: PortPlan) -> PortPlan:
            others = tuple(source for source in port.merge if source != number)
            return replace(port, merge=(*others, number) if n == into else others)

        self.adopt(tuple(rewired(n, port) for n, port in enumerate(self.plan, 1)))

    def role(self, number: int) -> str:
        players = range(1, len(self.plan) + 1)
        return f"Player {next(n for n in players if number in plans.serving(self.plan, n))}"

    def bindings(self, number: int) -> keys.Bindings:
        """Empty for a device that has no keys or buttons to choose."""
        if self.port(number).device not in ("keyboard", "joystick"):
            return {}
        device = Trial(self, number).port.device
        assert isinstance(device, Keyboard | Joystick)
        return device.bindings

    def clashes(self, number: int) -> dict[str, str]:
        """For each of a port's controls that shares a key, what else that key works."""
        own, titles = self.bindings(number), self.titles
        found = {name: titles[other] for name, other in keys.clashes(own).items()}
        for other, port in enumerate(self.plan, 1):
            if other != number and _hardware(port) == _hardware(self.port(number)):
                theirs = {c: n for n, each in self.bindings(other).items() for c in each}
                found |= {
                    name: f"{titles[theirs[combination]]} on port {other}"
                    for name, each in own.items()
                    for combination in each
                    if combination in theirs
                }
        return found

    def save(self, for_all: bool) -> None:
        self.config.save({None: self.plan, self.game: None} if for_all else {self.game: self.plan})
        self.plan = self.config.plan(self.game)


def _hardware(port: PortPlan) -> tuple[str, int]:
    return port.device, port.options.get("pad", 1)


class Trial:
    """One port of a draft, really running, so that a test shows what the game would get."""

    def __init__(self, draft: Draft, number: int) -> None:
        self.port = Port(draft.port(number), Rig(skins.shortcuts(draft.game)), set())

    @property
    def reading(self) -> Reading:
        return self.port.reading

    def handle(self, event: Event) -> set[str]:
        """What the event has pressed."""
        before = self.reading.held
        self.port.call("handle", event)
        return set(self.reading.held) - set(before)
