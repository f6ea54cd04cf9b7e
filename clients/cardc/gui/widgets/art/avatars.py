"""A round portrait for each player: an animal that their name picks, or their own picture."""

from pathlib import Path
from typing import Final

import pygame

from cardc.gui.widgets.art import pictures
from cardc.gui.widgets.art.cache import STORE
from cardc.gui.widgets.art.vector import circle, fill, line, mixed, placed, render
from cardc.gui.widgets.theme import NIGHT, PAPER
from cardproto.faces import FACES

_BOX: Final = (100, 100)
_GROUNDS: Final = (
    *("#3f74b5", "#2f8f8b", "#7a5cb0", "#b5527a"),
    *("#5c8f4a", "#4a5f8f", "#a8553f", "#3d93b8"),
)
_PINK: Final = "#eba3a0"


def _pair(shapes: str) -> str:
    return f'{shapes}<g transform="scale(-1 1)">{shapes}</g>'


def _eyes(x: float, y: float) -> str:
    return _pair(fill(circle(x, y, 3.6), NIGHT) + fill(circle(x + 1, y - 1.2, 1.1), PAPER))


def _nose(y: float, colour: str = NIGHT) -> str:
    mouth = _pair(line(f"M0 {y + 4}q0 6 6 5", NIGHT, 1.5))
    return mouth + fill(f"M-5 {y}q5 -3 10 0q-1 5 -5 5.5q-4 -.5 -5 -5.5Z", colour)


def _fox() -> str:
    return (
        _pair(fill("M6 -18L28 -34L30 -2Z", "#e8863a") + fill("M15 -17L25 -25L26 -9Z", NIGHT, 0.7))
        + fill("M-34 8C-28 -30 28 -30 34 8L0 33Z", "#f09a4a")
        + _pair(fill("M34 8Q8 0 0 30V33Q20 26 34 8Z", PAPER))
        + _eyes(13, 1)
        + fill(circle(0, 28, 4.6), NIGHT)
    )


def _bear(fur: str, ears: str, patches: str = "") -> str:
    return (
        _pair(fill(circle(22, -20, 11), ears) + fill(circle(22, -20, 5.5), NIGHT, 0.25))
        + fill(circle(0, 4, 30), fur)
        + patches
        + fill(circle(0, 16, 13), mixed(fur, PAPER, 0.65))
        + _eyes(12.5, -1)
        + _nose(11)
    )


def _panda() -> str:
    patches = _pair(fill(circle(13.5, 0, 9), "#353b4a") + fill(circle(12.5, -1, 4.8), PAPER))
    return _bear(PAPER, "#353b4a", patches)


def _cat(fur: str) -> str:
    return (
        _pair(fill("M5 -18L27 -33L29 0Z", fur) + fill("M14 -17L24 -25L25 -9Z", _PINK))
        + fill("M-31 6C-31 -29 31 -29 31 6C31 39 -31 39 -31 6Z", fur)
        + line("M0 -17v8M-7 -16l1 5M7 -16l-1 5", NIGHT, 2.2, 0.3)
        + _pair(line("M19 12l17 -3M19 17l16 3", PAPER, 1.3))
        + _eyes(13, 2)
        + _nose(11, "#c9605f")
    )


def _owl() -> str:
    return (
        fill("M-29 -29Q0 -16 29 -29L31 6C31 42 -31 42 -31 6Z", "#c9a06a")
        + _pair(fill(circle(13.5, 0, 14), PAPER) + fill(circle(13, 0, 7.5), "#e9b53e"))
        + _eyes(13, 0)
        + fill("M-5 10L0 5L5 10L0 21Z", "#b8581f")
    )


def _rabbit() -> str:
    ear = fill("M4 -8C-2 -50 30 -50 19 -6Z", "#ece4dc") + fill("M9 -12C6 -41 21 -41 15 -12Z", _PINK)
    return _pair(ear) + fill(circle(0, 12, 26), "#ece4dc") + _eyes(11, 8) + _nose(17, "#c9605f")


def _frog() -> str:
    return (
        fill("M-34 10C-34 -22 34 -22 34 10C34 37 -34 37 -34 10Z", "#a3d164")
        + _pair(fill(circle(17, -14, 12), "#a3d164") + fill(circle(17, -14, 7.5), PAPER))
        + _eyes(16, -14)
        + line("M-19 11Q0 26 19 11", NIGHT, 2)
        + _pair(fill(circle(4, 3, 1.2), NIGHT))
    )


def _dog() -> str:
    return (
        fill("M-24 -4C-24 -35 24 -35 24 -4V12C24 39 -24 39 -24 12Z", "#e8c795")
        + fill("M-3 -27H3L5 4C24 20 10 32 0 32C-10 32 -24 20 -5 4Z", PAPER)
        + _pair(fill("M14 -24C36 -28 42 12 30 13C21 13 23 -12 14 -24Z", "#6e4428"))
        + _eyes(11, -3)
        + _nose(12)
    )


def _penguin() -> str:
    return (
        fill(circle(0, 3, 31), "#262c3b")
        + fill("M0 -4C-8 -26 -30 -10 -24 12C-17 37 17 37 24 12C30 -10 8 -26 0 -4Z", PAPER)
        + _eyes(12, 2)
        + fill("M-8 11Q0 6 8 11L0 21Z", "#f09a3a")
    )


#: In the order of `FACES`.
_ANIMALS: Final = (
    *(_fox(), _bear("#b9824f", "#a06c3e"), _panda(), _cat("#b7bfcc"), _owl()),
    *(_rabbit(), _frog(), _dog(), _penguin(), _cat("#f0bd62")),
)


@STORE.keeps
def avatar(face: tuple[str, int], diameter: int, picture: Path | None = None) -> pygame.Surface:
    size, disc = (diameter, diameter), circle(50, 50, 50)
    own = pictures.load(picture, "avatar") if picture else None
    if own is not None:
        return pictures.cut_out(own, render(size, _BOX, fill(disc, "#ffffff")))
    animal, ground = _ANIMALS[FACES.index(face[0])], _GROUNDS[face[1]]
    return render(size, _BOX, fill(disc, ground) + placed(animal, 50, 51, 1.06))


def sprite() -> str:
    """The same portraits for the browser's page, as one SVG file of symbols."""
    animals = zip(FACES, (placed(animal, 50, 51, 1.06) for animal in _ANIMALS), strict=True)
    shapes = [
        *animals,
        *((f"ground{n}", fill(circle(50, 50, 50), c)) for n, c in enumerate(_GROUNDS)),
    ]
    ends = 'stroke-linecap="round" stroke-linejoin="round"'
    symbols = (
        f'<symbol id="{id}" viewBox="0 0 100 100" {ends}>{art}</symbol>\n' for id, art in shapes
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg">\n{"".join(symbols)}</svg>\n'
