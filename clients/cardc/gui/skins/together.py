"""What the tables for several people at one window share."""

from cardc.devices.reading import DIRECTIONS
from cardc.gui.widgets.canvas import Canvas


def keys_of(canvas: Canvas, port: int) -> str:
    """What a player plays with, as far as the keyboard goes: "W A S D, E"."""
    up, right, down, left = (canvas.key_label(way, port) for way in DIRECTIONS)
    if not (press := canvas.key_label("button1", port)):
        return canvas.device_label(port)
    ways = "Arrows" if up == "Up" else "Keypad" if "Keypad" in up else f"{up} {left} {down} {right}"
    return f"{ways} and {'full stop' if press == '.' else press.removeprefix('Keypad ')}"
