"""The one guard against hasty presses.

A press is meant for what the player saw, and it takes a moment to see that something has changed.
So a control that has just appeared, moved or changed its meaning ignores presses for that moment. A
control that has stayed as it was is never held up, and nor is one that is `safe`.

A screen shows the guard its controls whenever they may have changed. The guard has no clock but the
times that it is given, so a tape of the same input meets the same holds.
"""

from collections.abc import Iterable
from typing import Final

from cardc.gui.widgets.control import Control

#: Longer than the gap in a double click, and about the time that it takes to react to a change.
HOLD_MS: Final = 350


class PressGuard:
    def __init__(self) -> None:
        #: By id, the place and the meaning of each control at the last look.
        self._seen: dict[str, object] = {}
        #: By id, when a press on it begins to count.
        self._open_ms: dict[str, int] = {}

    def look(self, now_ms: int, controls: Iterable[Control]) -> None:
        seen: dict[str, object] = {
            control.id: (control.box, _meaning(control)) for control in controls if not control.safe
        }
        self._open_ms = {id: ms for id, ms in self._open_ms.items() if id in seen}
        for id, now in seen.items():
            if self._seen.get(id) != now:
                self.hold(id, now_ms + HOLD_MS)
        self._seen = seen

    def forget(self) -> None:
        """At the next look every control is new, as when a page that hid them has closed."""
        self._seen = {}

    def hold(self, id: str, until_ms: int) -> None:
        """For a change that no look would show, as when the focus has jumped to that control."""
        self._open_ms[id] = max(until_ms, self._open_ms.get(id, 0))

    def open_ms(self, control: Control) -> int:
        """From when a press on it counts."""
        return self._open_ms.get(control.id, 0)

    @property
    def all_open_ms(self) -> int:
        """From when a press on any control counts."""
        return max(self._open_ms.values(), default=0)


def _meaning(control: Control) -> object:
    """One with no `meaning` of its own changes with its label, and when it opens or closes."""
    if control.meaning is None:
        return control.label, control.press is None
    return control.meaning
