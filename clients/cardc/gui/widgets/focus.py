"""Moving the focus with four directions."""

from collections import deque
from collections.abc import Sequence

from cardc.devices.reading import DIRECTIONS
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.control import Control


def neighbour(controls: Sequence[Control], start: Control, direction: str) -> Control:
    """The nearest control that way, one in line if there is any. At an edge it wraps around."""
    if direction == "down" and (named := [each for each in controls if each.id == start.below]):
        return named[0]
    here = _facing(start.box, direction)
    # Left and right keep to their row if they can, and a form's rows keep to their column.
    # Otherwise up and down favour the very next row.
    keeps_in_line = direction in ("left", "right") or start.kind == "row"

    def cost(control: Control) -> tuple[bool, bool, float]:
        there = _facing(control.box, direction)
        behind = there.centre[0] <= here.right
        aside = max(there.y - here.bottom, here.y - there.bottom)
        off_centre = abs(there.centre[1] - here.centre[1])
        out_of_line = aside >= 0 and (behind or keeps_in_line)
        return behind, out_of_line, there.x - here.right + max(0, aside) / 6 + off_centre / 50

    others = [control for control in controls if control.id != start.id]
    return min(others, key=cost, default=start)


def route(controls: Sequence[Control], start: Control, goal: str) -> list[str] | None:
    """The fewest directions that take the focus to the control with that id."""
    ways: dict[str, list[str]] = {start.id: []}
    queue = deque([start])
    while queue and goal not in ways:
        control = queue.popleft()
        for direction in ("up", "down") if control.step else DIRECTIONS:
            there = neighbour(controls, control, direction)
            if there.id not in ways:
                ways[there.id] = [*ways[control.id], direction]
                queue.append(there)
    return ways.get(goal)


def _facing(box: Box, direction: str) -> Box:
    """The box in a frame where the direction is to the right."""
    if direction in ("up", "down"):
        box = Box(box.y, box.x, box.h, box.w)
    return box._replace(x=-box.right) if direction in ("left", "up") else box
