"""One key for each stack, and two to hold when it matters which pile a card goes to."""

from typing import Final

from cardc.devices.shortcuts import Shortcut

STACK_KEYS: Final = ("stack_1", "stack_2", "stack_3", "stack_4", "stack_5")
PILE_KEYS: Final = ("left_pile", "right_pile")

SHORTCUTS: Final = (
    *(
        Shortcut(name, f"Play from stack {key}", (key, f"keypad {key}"), (key, other))
        for name, key, other in zip(STACK_KEYS, "12345", "67890", strict=True)
    ),
    Shortcut(PILE_KEYS[0], "Hold for the left pile", ("z",), ("z", "k")),
    Shortcut(PILE_KEYS[1], "Hold for the right pile", ("x",), ("x", "l")),
)
