"""A plan of the ports: which device each holds, with what settings, and which feeds which."""

from dataclasses import dataclass, field, replace
from typing import Any, Final

from cardc.devices.kinds import RELAYS

MOST_PORTS: Final = 10


@dataclass(frozen=True)
class PortPlan:
    device: str
    #: The device's own settings, as they stand in the file.
    options: dict[str, Any] = field(default_factory=dict)
    #: The ports whose input is added to this one's.
    merge: tuple[int, ...] = ()

    @property
    def watch(self) -> int:
        number: int = self.options.get("watch", 0) if self.device == "tape" else 0
        return number

    @property
    def starts_tape(self) -> bool:
        return self.device == "tape" and self.options.get("start", "stopped") != "stopped"

    @property
    def sources(self) -> tuple[int, ...]:
        return (*self.merge, self.watch) if self.watch else self.merge

    def setting(self, **options: Any) -> "PortPlan":
        return replace(self, options=self.options | options)


DevicePlan = tuple[PortPlan, ...]

DEFAULT_PLAN: Final[DevicePlan] = (
    PortPlan("keyboard", merge=(2, 3)),
    PortPlan("mouse"),
    PortPlan("joystick"),
)


def players(plan: DevicePlan) -> list[int]:
    """The port of each player. One that feeds another port drives no player of its own."""
    return [number for number in _heads(plan) if number not in _strays(plan)]


def reach(plan: DevicePlan, number: int) -> list[int]:
    """A port, then every port that feeds it."""
    found = [number]
    for port in found:
        found += [source for source in plan[port - 1].sources if source not in found]
    return found


def serving(plan: DevicePlan, player: int) -> list[int]:
    """Every port of a player, if there is such a one."""
    own = [port for head in players(plan)[player - 1 : player] for port in reach(plan, head)]
    return own + _strays(plan) if player == 1 else own


def idle_tapes(plan: DevicePlan) -> list[str]:
    """A sentence for each tape that is set to record or play, and will do neither."""
    told = []
    first, started = serving(plan, 1), False
    for number, port in enumerate(plan, 1):
        if not port.starts_tape:
            continue
        if not port.options.get("file"):
            told.append(f"The tape on port {number} does nothing, because it names no file.")
        elif number not in first:
            told.append(f"The tape on port {number} does nothing, because it is not player 1's.")
        elif started:
            told.append(f"The tape on port {number} does nothing: only one tape starts by itself.")
        else:
            started = True
    return told


def tape_of(plan: DevicePlan) -> PortPlan:
    """Player 1's tape, wherever among their ports it is. Without one, a tape that is stopped."""
    tapes = [plan[n - 1] for n in sorted(serving(plan, 1)) if plan[n - 1].device == "tape"]
    starting = [port for port in tapes if port.starts_tape and port.options.get("file")]
    return next(iter(starting or tapes), PortPlan("tape"))


def _heads(plan: DevicePlan) -> list[int]:
    feeding = {source for port in plan for source in port.sources}
    return [number for number in range(1, len(plan) + 1) if number not in feeding]


def _strays(plan: DevicePlan) -> list[int]:
    """A voice, scanner or tape by itself has no key to work it, so it is the first player's."""
    heads, keyless = _heads(plan), (*RELAYS, "tape")
    alone = [n for n in heads if plan[n - 1].device in keyless and not plan[n - 1].sources]
    return alone[1:] if alone == heads else alone


def fault(plan: DevicePlan) -> tuple[int, str] | None:
    """The first port that is wired wrongly, and how."""
    if len(plan) > MOST_PORTS:
        return MOST_PORTS + 1, f"There can be at most {MOST_PORTS} ports."
    for number, port in enumerate(plan, 1):
        for source in port.sources:
            if not 1 <= source <= len(plan):
                return number, f"Port {number} takes from port {source}, and there is none."
    for number, port in enumerate(plan, 1):
        if any(number in reach(plan, source) for source in port.sources):
            return number, f"Port {number} would take its input from itself, in a loop."
    return None


def changed(plan: DevicePlan, number: int, port: PortPlan) -> DevicePlan:
    return (*plan[: number - 1], port, *plan[number:])


def inserted(plan: DevicePlan, number: int, port: PortPlan) -> DevicePlan:
    """The plan with a new port of this number. The others move up, and stay wired as they were."""
    moved = _renumbered(plan, {n: n if n < number else n + 1 for n in range(1, len(plan) + 1)})
    return (*moved[: number - 1], port, *moved[number - 1 :])


def removed(plan: DevicePlan, number: int) -> DevicePlan:
    """The plan without a port. The ports that were merged into it stay together."""
    heirs = plan[number - 1].merge
    if heirs:
        first = plan[heirs[0] - 1]
        joined = changed(plan, heirs[0], replace(first, merge=(*first.merge, *heirs[1:])))
        plan = plan if fault(joined) else joined
    numbers = {n: n if n < number else n - 1 for n in range(1, len(plan) + 1) if n != number}
    moved = _renumbered(plan, numbers)
    return (*moved[: number - 1], *moved[number:])


def _renumbered(plan: DevicePlan, numbers: dict[int, int]) -> DevicePlan:
    return tuple(
        replace(
            port.setting(watch=numbers.get(port.watch, 0)) if port.watch else port,
            merge=tuple(numbers[source] for source in port.merge if source in numbers),
        )
        for port in plan
    )
