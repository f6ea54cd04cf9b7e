"""Ports for more people than the plan provides for: spare gamepads, then parts of the keyboard."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from cardc.devices import plan as plans
from cardc.devices.keys import CONTROL_KEYS, Bindings
from cardc.devices.plan import DevicePlan, PortPlan
from cardc.devices.reading import CONTROLS
from cardc.devices.shortcuts import COMMON, Shortcut


def _cluster(*keys: str) -> Bindings:
    return {control: tuple(own.split("|")) for control, own in zip(CONTROLS, keys, strict=True)}


#: For two people at one keyboard: the left half, then the right.
HALVES: Final = (
    _cluster("w", "d", "s", "a", "f|space", "g"),
    {**CONTROL_KEYS, "button1": (".", "return"), "button2": ("/", "backspace")},
)
#: For more. Many keyboards have no keypad, so the mouse is given out before the last of these.
CLUSTERS: Final = (
    _cluster("w", "d", "s", "a", "e|space", "q"),
    _cluster("up", "right", "down", "left", "return", "backspace"),
    _cluster("i", "l", "k", "j", "o", "u"),
    _cluster("t", "h", "g", "f", "y", "r"),
    _cluster(*(f"keypad {key}" for key in "865497")),
)


def shared_out(
    plan: DevicePlan, count: int, shortcuts: Sequence[Shortcut], pads: Sequence[int]
) -> DevicePlan:
    """`pads` are those that are plugged in. Whoever has a port of their own keeps it as it is."""
    first = plans.serving(plan, 1)
    others = [port for number, port in enumerate(plan, 1) if number not in first]
    in_use = [_pad(port) for port in others if port.device == "joystick"]
    missing = max(0, count - len(plans.players(plan)))
    given = [pad for pad in pads if pad not in in_use][:missing]
    set_up = {_pad(port): port.options for port in plan if port.device == "joystick"}
    new = [PortPlan("joystick", set_up.get(pad, {}) | {"pad": pad}) for pad in given]
    spare = next(pad for pad in range(1, 99) if pad not in (*given, *in_use))
    for number in first:
        if (port := plan[number - 1]).device == "joystick" and _pad(port) in given:
            plan = plans.changed(plan, number, PortPlan("joystick", {"pad": spare}, port.merge))
    if not (missing := missing - len(given)):
        return (*plan, *new)

    theirs = {key for port in others for own in _keys(port).values() for key in own}
    own, *parts = _keyboards(HALVES if missing == 1 and not theirs else CLUSTERS, shortcuts, theirs)
    parts.insert(3, PortPlan("mouse"))
    new += parts[:missing]
    for number in first:
        port = plan[number - 1]
        if port.device == "keyboard":
            plan = plans.changed(plan, number, replace(own, merge=port.merge))
        elif port.device == "mouse" and PortPlan("mouse") in new:
            plan = plans.changed(plan, number, PortPlan("straight", merge=port.merge))
    return (*plan, *new)


def _pad(port: PortPlan) -> int:
    number: int = port.options.get("pad", 1)
    return number


def _keys(port: PortPlan) -> Bindings:
    if port.device != "keyboard":
        return {}
    usual = CONTROL_KEYS if port.options.get("default_keys", True) else {}
    return {**usual, **port.options.get("keys", {})}


def _keyboards(
    clusters: Sequence[Bindings], shortcuts: Sequence[Shortcut], theirs: set[str]
) -> list[PortPlan]:
    """No key serves two people. A game's own halves come first, and the common keys last."""
    free = [each for each in clusters if all(theirs.isdisjoint(own[:1]) for own in each.values())]
    sides: list[Bindings] = [{} for _ in free or clusters]
    wishes = [(n, s.name, s.halves[n : n + 1]) for s in shortcuts if s.halves for n in (0, 1)]
    wishes += [(n, *wish) for n, each in enumerate(free or clusters) for wish in each.items()]
    wishes += [(0, shortcut.name, shortcut.keys) for shortcut in COMMON]
    taken = set(theirs)
    for side, name, wanted in wishes:
        sides[side][name] = tuple(key for key in wanted if key not in taken or name == "erase")
        taken.update(wanted)
    return [PortPlan("keyboard", {"default_keys": False, "keys": keys}) for keys in sides]
