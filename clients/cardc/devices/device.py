"""What every device is, built in or plugged in.

A device calls `report` whenever its controls change, from `handle` or from `poll`. Every report
reaches the screen, so a press and release between two polls is never lost.
"""

import sys
from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, NamedTuple, Protocol

from msgspec import Meta, Struct, structs
from pygame.event import Event

from cardc.devices.reading import AT_REST, Choice, Reading
from cardc.devices.shortcuts import COMMON, Shortcut

Point = tuple[int, int]
#: Yields what to ask of the player, step by step, and returns the settings that it has found.
SetUp = Generator[str, None, Mapping[str, Any] | None]


class Stop(NamedTuple):
    """One place in a scan: something to take, or a group to go into."""

    #: The same for as long as it means the same.
    key: str
    label: str
    #: What to report as it is lit, and as it is taken.
    show: Choice | None = None
    take: Choice | None = None
    within: tuple["Stop", ...] = ()
    #: The ids of the controls that light up.
    controls: tuple[str, ...] = ()
    #: Whether a scan within it goes on when the stops beside it change.
    lasts: bool = False


class Closable(Protocol):
    def close(self) -> None: ...


@dataclass
class Rig:
    """What the devices of one layer know of the window around them."""

    shortcuts: tuple[Shortcut, ...] = COMMON
    typing: bool = False
    #: No field is open, but typing would open one. Keys keep their meanings, and also give text.
    may_type: bool = False
    to_logical: Callable[[Point], Point] = lambda point: point
    #: Given a player's number and the time, the control that an autopilot should press next.
    pilot: Callable[[int, int], str | None] | None = None
    #: Given a player's number, what they may say just now, and what there is to scan.
    words: Callable[[int], object] = lambda player: {}
    stops: Callable[[int], tuple[Stop, ...]] = lambda player: ()
    #: Whether the narrator is in the middle of something.
    speaking: bool = False
    #: What is too dear to make again for each game. It lasts as long as the layer.
    kept: dict[str, Closable] = field(default_factory=dict)
    messages: list[str] = field(default_factory=list)

    def warn(self, message: str) -> None:
        """For what must be mended outside the window, so the terminal keeps a copy."""
        self.messages.append(message)
        print(f"cardc: {message}", file=sys.stderr)


class Device:
    """One source of input. A subclass overrides `poll`, `handle` or both."""

    #: A few words for the set-up screen.
    summary: ClassVar[str] = ""
    #: A few words on how an instance is doing, which that screen shows live.
    status = ""

    class Options(Struct, frozen=True, kw_only=True, omit_defaults=True):
        """The settings of one instance. The layer reads, checks and saves them."""

        threshold: Annotated[
            int, Meta(ge=1, le=100, description="A control is pressed once it reaches this.")
        ] = 50

    def __init__(self, options: Options, rig: Rig) -> None:
        self.options = options
        self.rig = rig
        #: The local player whom it drives, from 1.
        self.player = 0
        self.reports: list[Reading] = []

    def report(self, reading: Reading) -> None:
        """Tells the layer the whole state of the controls. Saying the same again is harmless."""
        self.reports.append(structs.replace(reading, threshold=self.options.threshold))

    def open(self) -> None:
        """Called once, before the first poll."""

    def poll(self, now_ms: int) -> None:
        """Called 250 times a second. It must not block."""

    def handle(self, event: Event) -> None:
        """Called with every pygame event."""

    def release(self) -> None:
        """Lets go of everything, because the window has lost the focus."""
        self.report(AT_REST)

    def set_up(self) -> SetUp:
        """A device's own set-up, such as a calibration. It goes on running between the steps.

        A `ValueError` ends it with nothing changed, and its message is shown.
        """
        yield from ()
        return None

    def close(self) -> None:
        """Called once, when the layer has finished with it."""
