"""The layer itself: pygame's events go in, and each player's readings come out."""

from collections.abc import Callable

import pygame
from pygame.event import Event

from cardc.devices import keys
from cardc.devices import plan as plans
from cardc.devices.config import Config, default_path
from cardc.devices.device import Point, Rig
from cardc.devices.feed import Feed
from cardc.devices.keyboard import Keyboard
from cardc.devices.pads import Pads
from cardc.devices.plan import Plan, PortPlan
from cardc.devices.port import Port
from cardc.devices.reading import Reading
from cardc.devices.shortcuts import ShortcutsOf
from cardc.devices.tape import TapeDevice

_PRESSES = (
    pygame.KEYDOWN,
    pygame.MOUSEBUTTONDOWN,
    pygame.JOYBUTTONDOWN,
    pygame.CONTROLLERBUTTONDOWN,
)


class Layer:
    #: The tape device through which all of player 1's input passes.
    tape: TapeDevice

    def __init__(self, config: Config) -> None:
        self.config = config
        self.rig = Rig()
        if config.trouble:
            self.rig.warn(config.trouble)
        self.pads = Pads()
        #: Sees each event first, and keeps it from the devices by returning true.
        self.intercept: Callable[[Event], bool] | None = None
        self.game: str | None = None
        self.players = 1
        self.lent: tuple[str, ...] = ()
        #: Whether the latest press was of a key or a mouse, so that letters can be typed.
        self.has_typist = False
        self._broken: set[str] = set()
        self._out: list[tuple[int, Reading]] = []
        self._feeds = [Feed(player + 1, self._out) for player in range(plans.MOST_PORTS)]
        self._ports: list[Port] = []
        self._plan: Plan = ()
        self.use(None)

    @classmethod
    def load(cls, shortcuts: ShortcutsOf) -> "Layer":
        return cls(Config.load(default_path(), shortcuts))

    def use(self, game: str | None, players: int = 1) -> None:
        """Takes up a game's ports and shortcuts."""
        self.game, self.players = game, players
        self.rig.shortcuts = self.config.shortcuts(game)
        plan = self.config.plan(game)
        if players == 2 and len(plans.players(plan)) < 2:
            plan = plans.for_two(plan, self.rig.shortcuts, self.pads.get(1) is not None)
        self.close()
        self._plan = plan
        self._ports = [Port(port, self.rig, self._broken) for port in plan]
        for port in self._ports:
            for source in port.plan.merge:
                port.merge(self._ports[source - 1])
            if port.plan.watch:
                port.watch(self._ports[port.plan.watch - 1])
        for player, number in enumerate(plans.players(plan)[:players], 1):
            for source in plans.reach(plan, number):
                self._ports[source - 1].device.player = player
            port = self._ports[number - 1]
            if player == 1:
                port = self._through_tape(self._with_loans(port))
            port.listeners.append(self._feeds[player - 1].take)

    def lend(self, *kinds: str) -> None:
        """Gives player 1 these devices, if the plan does not, until the next call."""
        self.lent = kinds
        self.use(self.game, self.players)

    def handle(self, event: Event) -> None:
        if event.type == pygame.WINDOWFOCUSLOST:
            self.release()
        elif event.type in _PRESSES:
            self.has_typist = event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN)
        for meaning in self.pads.translate(event):
            if not (self.intercept and self.intercept(meaning)):
                for port in self._ports:
                    port.call("handle", meaning)

    def poll(self, now_ms: int) -> list[tuple[int, Reading]]:
        """Each change since the last poll, in order, with its player's number."""
        for port in self._ports:
            port.call("poll", now_ms)
        for place, feed in enumerate(self._feeds[: self.players]):
            # A tape holds its own repeats.
            feed.tick(now_ms, repeat=place > 0 or self.tape.paused or not self.tape.playing)
        changes = self._out.copy()
        self._out.clear()
        return changes

    def release(self) -> None:
        for port in self._ports:
            port.call("release")

    def close(self) -> None:
        for port in self._ports:
            port.listeners.clear()
            port.call("close")
        self._ports = []
        for feed in self._feeds:
            feed.rest()

    def take_messages(self) -> list[str]:
        messages, self.rig.messages = self.rig.messages, []
        return messages

    def key_label(self, name: str, port: int = 1) -> str:
        """The first key of a player's control or shortcut, as it would be printed on a button."""
        for number in plans.players(self._plan)[port - 1 : port]:
            for source in plans.reach(self._plan, number):
                device = self._ports[source - 1].device
                if isinstance(device, Keyboard) and device.bindings.get(name):
                    return keys.label(device.bindings[name][0])
        return ""

    @property
    def to_logical(self) -> Callable[[Point], Point]:
        return self.rig.to_logical

    @to_logical.setter
    def to_logical(self, convert: Callable[[Point], Point]) -> None:
        self.rig.to_logical = convert

    @property
    def typing(self) -> bool:
        return self.rig.typing

    @typing.setter
    def typing(self, typing: bool) -> None:
        # SDL starts with it on, and an input method would then swallow the shortcuts.
        if not (typing and self.rig.typing) and pygame.display.get_init():
            # An input method that stayed on would swallow the game's keys.
            (pygame.key.start_text_input if typing else pygame.key.stop_text_input)()
        self.rig.typing = typing

    def _with_loans(self, port: Port) -> Port:
        own = {each.plan.device for each in self._ports if each.device.player == 1}
        for kind in self.lent:
            if kind not in own:
                loan = Port(PortPlan(kind), self.rig, set())
                loan.device.player = 1
                port.merge(loan)
                self._ports.append(loan)
        return port

    def _through_tape(self, port: Port) -> Port:
        if not isinstance(port.device, TapeDevice):
            watched, port = port, Port(PortPlan("tape"), self.rig, set())
            port.watch(watched)
            self._ports.append(port)
        assert isinstance(port.device, TapeDevice)
        self.tape = port.device
        return port
