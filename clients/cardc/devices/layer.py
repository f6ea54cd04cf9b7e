"""The layer itself: pygame's events go in, and each player's readings come out."""

from collections.abc import Callable

import pygame
from pygame.event import Event

from cardc.devices import keys, kinds
from cardc.devices import plan as plans
from cardc.devices.config import Config, default_path
from cardc.devices.device import Device, Point, Rig
from cardc.devices.feed import Feed
from cardc.devices.joystick import Joystick
from cardc.devices.keyboard import Keyboard
from cardc.devices.pads import Pads
from cardc.devices.plan import DevicePlan, PortPlan
from cardc.devices.port import Port
from cardc.devices.reading import Reading
from cardc.devices.relay import Relay
from cardc.devices.shortcuts import ShortcutsOf
from cardc.devices.spare_ports import shared_out
from cardc.devices.tape import TapeDevice

_PRESSES = (
    pygame.KEYDOWN,
    pygame.MOUSEBUTTONDOWN,
    pygame.JOYBUTTONDOWN,
    pygame.CONTROLLERBUTTONDOWN,
)


_BLANK = PortPlan("straight")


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
        #: Relays that player 1 has in every game, whatever the plan and whatever else is lent.
        self.standing: tuple[str, ...] = ()
        #: The port that is being tried out, if one is.
        self.trial: Port | None = None
        #: Whether the latest press was of a key or a mouse, so that letters can be typed.
        self.has_typist = False
        #: The gamepads that have been worked since a key or the mouse was last pressed.
        self._pads_in_hand: set[int] = set()
        self._broken: set[str] = set()
        #: Whether SDL's text input is on. It is not known until it has been set.
        self._text_input: bool | None = None
        self._warned: set[str] = set()
        self._out: list[tuple[int, Reading]] = []
        self._feeds = [Feed(player + 1, self._out) for player in range(plans.MOST_PORTS)]
        self._ports: list[Port] = []
        self._tried: tuple[PortPlan, bool] | None = None
        self.use(None)

    @classmethod
    def load(cls, shortcuts: ShortcutsOf) -> "Layer":
        return cls(Config.load(default_path(), shortcuts))

    def use(self, game: str | None, players: int = 1) -> None:
        """Takes up a game's ports and shortcuts."""
        self.game, self.players = game, players
        self.rig.shortcuts = self.config.shortcuts(game)
        plan = self.config.plan(game)
        if players > len(plans.players(plan)):
            pads = [pad for pad in range(1, plans.MOST_PORTS + 1) if self.pads.get(pad)]
            plan = shared_out(plan, players, self.rig.shortcuts, pads)
        self._close_ports()
        ports = [self._open_or_try(wish) for wish in plan]
        # A relay has its place after the player's other ports, so a blank stands in for it here.
        wired = [self._open(_BLANK) if isinstance(each.device, Relay) else each for each in ports]
        for port, wish in zip(wired, plan, strict=True):
            for source in wish.merge:
                port.merge(wired[source - 1])
            if wish.watch:
                port.watch(wired[wish.watch - 1])
        for player, head in enumerate(plans.players(plan)[:players], 1):
            own = [ports[number - 1] for number in plans.serving(plan, player)]
            self._connect(player, wired[head - 1], own, plan)
        for sentence in plans.idle_tapes(plan):
            if sentence not in self._warned:
                self._warned.add(sentence)
                self.rig.warn(sentence)

    def lend(self, *kinds: str) -> None:
        """Gives player 1 these devices, if the plan does not, until the next call."""
        self.lent = kinds
        self.use(self.game, self.players)

    def try_out(self, port: PortPlan | None, *, apart: bool = False) -> None:
        """Runs a port that is being set up, as `trial`, until the next call.

        Hardware may not open twice, so it takes the place of a plugin or relay of its kind that is
        in use, and with `apart` leaves that place empty.
        """
        self._tried = (port, apart) if port else None
        self.use(self.game, self.players)

    def handle(self, event: Event) -> None:
        if event.type == pygame.WINDOWFOCUSLOST:
            self.release()
        elif event.type in _PRESSES:
            self.has_typist = event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN)
            if self.has_typist:
                self._pads_in_hand.clear()
        for meaning in self.pads.translate(event):
            for port in self._ports:
                if isinstance(port.device, Joystick) and port.device.is_worked_by(meaning):
                    self._pads_in_hand.add(port.device.options.pad)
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
        self._close_ports()
        while self.rig.kept:
            self.rig.kept.popitem()[1].close()

    def take_messages(self) -> list[str]:
        messages = self.rig.messages.copy()
        self.rig.messages.clear()
        return messages

    def pad_of(self, player: int) -> Joystick | None:
        """The gamepad that a player is playing with: the one in their hands, or all they have."""
        devices = self.devices(player)
        has_keys = any(isinstance(device, Keyboard) for device in devices)
        for device in devices:
            if isinstance(device, Joystick) and self.pads.get(device.options.pad):
                is_in_hand = device.options.pad in self._pads_in_hand
                if is_in_hand or not has_keys:
                    return device
        return None

    def key_label(self, name: str, port: int = 1) -> str:
        """The first key or button of a control or shortcut, on the device that the player is using.

        With none there, it is empty: a keyboard's A would be taken for the gamepad's.
        """
        if pad := self.pad_of(port):
            return pad.label(name)
        for device in self.devices(port):
            if isinstance(device, Keyboard) and device.bindings.get(name):
                return keys.label(device.bindings[name][0])
        return ""

    def device_label(self, player: int) -> str:
        """What a player's first device is called."""
        for port in self._ports:
            if port.device.player == player:
                pad = f"Gamepad {port.plan.options.get('pad', 1)}"
                return pad if port.plan.device == "joystick" else port.plan.device.capitalize()
        return ""

    @property
    def has_relays(self) -> bool:
        return any(isinstance(port.device, Relay) for port in self._ports)

    def devices(self, player: int) -> list[Device]:
        return [port.device for port in self._ports if port.device.player == player]

    @property
    def to_logical(self) -> Callable[[Point], Point]:
        return self.rig.to_logical

    @to_logical.setter
    def to_logical(self, convert: Callable[[Point], Point]) -> None:
        self.rig.to_logical = convert

    def take_text(self, *, typing: bool, may_type: bool = False) -> None:
        """Says whether a field is open, or whether typing would open one."""
        self.rig.typing, self.rig.may_type = typing, may_type
        wanted = typing or may_type
        # An input method that stayed on would swallow the game's keys.
        if wanted != self._text_input and pygame.display.get_init():
            (pygame.key.start_text_input if wanted else pygame.key.stop_text_input)()
            self._text_input = wanted

    def _open(self, plan: PortPlan, broken: set[str] | None = None) -> Port:
        self._ports.append(port := Port(plan, self.rig, self._broken if broken is None else broken))
        return port

    def _close_ports(self) -> None:
        for port in self._ports:
            port.listeners.clear()
            port.call("close")
        self._ports, self.trial = [], None
        for feed in self._feeds:
            feed.rest()

    def _open_or_try(self, wish: PortPlan) -> Port:
        tried, apart = self._tried or (None, False)
        if self.trial or not tried or wish.device != tried.device or wish.device in kinds.BUILT_IN:
            return self._open(wish)
        self.trial = self._open(tried, set())
        return self._open(_BLANK) if apart else self.trial

    def _connect(self, player: int, port: Port, own: list[Port], plan: DevicePlan) -> None:
        """From a player's ports, through their relays, to their feed."""
        if player == 1:
            own += self._loans(port, own)
            if self._tried and not self.trial:
                self.trial = self._open(self._tried[0], set())
                if isinstance(self.trial.device, Relay):
                    self.trial.watch(port)
            tape = self._open_tape(plans.tape_of(plan), port)
        for each in own:
            each.device.player = player
        flown = any(each.plan.device == "autopilot" for each in own)
        # Speech comes first, since it may leave its talk key out of what a scanner sees.
        for relay in sorted(own, key=lambda each: each.plan.device != "voice"):
            if isinstance(relay.device, Relay) and not (flown and relay.plan.device == "scanner"):
                relay.watch(port)
                port = relay
        if player == 1:
            tape.watch(port)
            port = tape
        port.listeners.append(self._feeds[player - 1].take)

    def _loans(self, port: Port, own: list[Port]) -> list[Port]:
        wanted = [*self.lent, *self.standing]
        if all(isinstance(each.device, Relay | TapeDevice) for each in own):
            wanted += ("keyboard", "mouse", "joystick")
        has = {each.plan.device for each in own}
        loans = [self._open_or_try(PortPlan(k)) for k in dict.fromkeys(wanted) if k not in has]
        for loan in loans:
            if not isinstance(loan.device, Relay):
                port.merge(loan)
        return loans

    def _open_tape(self, wish: PortPlan, touched: Port) -> Port:
        """The tape that works comes last, so that no other device alters what it plays.

        A tape that stands on a port of the plan gives it its settings, and only passes input on.
        """
        port = self._open(PortPlan("tape", wish.options), set())
        assert isinstance(port.device, TapeDevice)
        self.tape = port.device
        touched.listeners.append(lambda reading: port.call("touched", reading))
        return port
