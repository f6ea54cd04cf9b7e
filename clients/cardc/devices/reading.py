"""What a device reports: the whole state of its controls at one moment."""

from typing import Annotated, Any, Final, Literal

from msgspec import Meta, Struct, structs

Direction = Literal["up", "right", "down", "left"]

DIRECTIONS: Final[tuple[Direction, ...]] = ("up", "right", "down", "left")
CONTROLS: Final = (*DIRECTIONS, "button1", "button2")

Level = Annotated[int, Meta(ge=0, le=100)]
Coordinate = Annotated[int, Meta(ge=-100_000, le=100_000)]


class Choice(Struct, frozen=True, omit_defaults=True):
    """Something on the screen, picked by its name rather than steered to."""

    #: The first three are done to a control, and the last two to one of a table's offers.
    do: Literal["focus", "press", "step", "key", "show", "take"]
    name: str
    value: Any = None


class Reading(Struct, frozen=True, omit_defaults=True, gc=False):
    up: Level = 0
    right: Level = 0
    down: Level = 0
    left: Level = 0
    button1: Level = 0
    button2: Level = 0
    #: A control is pressed once it reaches this. A digital one reads as this while it is down.
    threshold: Annotated[int, Meta(ge=1, le=100)] = 50
    #: In the logical 1280 × 720, whatever the size of the window.
    pointer: tuple[Coordinate, Coordinate] | None = None
    #: Whether the pointer's own button is down.
    click: bool = False
    #: The named shortcuts that are held.
    shortcuts: tuple[str, ...] = ()
    #: Typed since the reading before.
    text: str = ""
    #: A command in words, such as "raise to 40". A move is read back before it becomes a choice.
    said: str = ""
    choice: Choice | None = None

    @property
    def lasting(self) -> "Reading":
        """Without what is told only once. The rest is a state."""
        once = self.text or self.said or self.choice
        return structs.replace(self, text="", said="", choice=None) if once else self

    def analog(self, control: str) -> int:
        level: int = getattr(self, control)
        return level

    def digital(self, control: str) -> bool:
        return self.analog(control) >= self.threshold

    @property
    def held(self) -> tuple[str, ...]:
        """The pressed controls, then the shortcuts."""
        return (*filter(self.digital, CONTROLS), *self.shortcuts)

    @property
    def direction(self) -> Direction | None:
        """The strongest pressed direction."""
        return self._strongest(0)

    @property
    def diagonal(self) -> Direction | None:
        """The second strongest."""
        return self._strongest(1)

    @property
    def buttons(self) -> int:
        """Bit 0 for button 1, and bit 1 for button 2."""
        return (1 if self.digital("button1") else 0) | (2 if self.digital("button2") else 0)

    def _strongest(self, place: int) -> Direction | None:
        pressed = sorted(filter(self.digital, DIRECTIONS), key=self.analog, reverse=True)
        return pressed[place] if place < len(pressed) else None


AT_REST: Final = Reading()
#: Tells a table's screen that a page which hid it has closed. It comes as input, to go on the tape.
UNCOVERED: Final = Choice("key", "uncovered")
