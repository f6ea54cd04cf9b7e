"""The four suits and the thirteen ranks, as outlines of our own."""

from typing import Final

from cardc.gui.widgets.art.vector import circle, fill, line, placed

_STEM = "M0 1Q-.6 7.4 -4.2 10H4.2Q.6 7.4 0 1Z"

#: Each is about 20 units high, around the origin.
_SUITS: Final = {
    "h": (
        "M0 10C-2.4 5.6 -9.6 1.4 -9.6 -4.2C-9.6 -10.4 -1.8 -11.2 0 -5"
        "C1.8 -11.2 9.6 -10.4 9.6 -4.2C9.6 1.4 2.4 5.6 0 10Z",
    ),
    "d": ("M0 -10.6Q3.6 -4.8 8.4 0Q3.6 4.8 0 10.6Q-3.6 4.8 -8.4 0Q-3.6 -4.8 0 -10.6Z",),
    "s": (
        "M0 -10.4C-2.6 -6 -9.2 -2.8 -9.2 2.2C-9.2 7.4 -2.4 8 0 3.2"
        "C2.4 8 9.2 7.4 9.2 2.2C9.2 -2.8 2.6 -6 0 -10.4Z",
        _STEM,
    ),
    "c": (
        circle(0, -5.5, 4.6),
        circle(-5.3, 2.2, 4.6),
        circle(5.3, 2.2, 4.6),
        circle(0, 0, 2.6),
        _STEM,
    ),
}

#: Pen strokes, 20 units high, around the origin.
_RANKS: Final = {
    "2": "M-5.6 -5.6C-5 -11.6 5.6 -11.6 5.6 -4.8C5.6 0 -2 4 -5.8 10H6",
    "3": "M-5.2 -10H5.2L-1 -2.2C8 -2.8 8 10.2 -.4 10.2Q-4.4 10.2 -6 7",
    "4": "M3.4 10V-10L-7 4.8H7",
    "5": "M5 -10H-4L-5 -1.2C8.6 -7 9.6 10.2 -.4 10.2Q-4.2 10.2 -5.8 7.4",
    "6": "M2.8 -10Q-6 -5.6 -6 4.2" + circle(0, 4.2, 6),
    "7": "M-6 -10H6L-2.2 10",
    "8": circle(0, -5.6, 4.6) + circle(0, 4.6, 5.7),
    "9": "M-2.8 10Q6 5.6 6 -4.2" + circle(0, -4.2, 6),
    "T": "M-10 -8L-7.4 -10V10M-1.8 -4C-1.8 -12.2 7 -12.2 7 -4V4C7 12.2 -1.8 12.2 -1.8 4Z",
    "J": "M-.6 -10H4.6V4.6C4.6 11.8 -5.4 11.8 -5.4 5",
    "Q": "M-7 -2.4C-7 -12.6 7 -12.6 7 -2.4V2C7 12.4 -7 12.4 -7 2ZM1.2 4L7.8 11.4",
    "K": "M-5.4 -10V10M5.8 -10L-5.4 3M-1.2 -1.6L6.4 10",
    "A": "M-7.2 10L0 -10L7.2 10M-4.8 4.2H4.8",
}


def suit(letter: str, x: float, y: float, height: float, colour: str, degrees: float = 0) -> str:
    shapes = "".join(fill(path, colour) for path in _SUITS[letter])
    return placed(shapes, x, y, height / 20, degrees)


def rank(letter: str, x: float, y: float, height: float, colour: str, weight: float) -> str:
    return placed(line(_RANKS[letter], colour, weight), x, y, height / 20)
