"""The green cloth, and the poker table with its rail.

These fill the window, and rasterising millions of pixels is slow. So light is painted small and
stretched, and the table is mirrored from one corner.
"""

from functools import cache
from itertools import product
from math import hypot
from random import Random
from typing import Final

import pygame

from cardc.gui.widgets.art.cache import STORE
from cardc.gui.widgets.art.vector import Size, circle, line, render
from cardc.gui.widgets.theme import (
    BAIZE,
    CONTRAST_BAIZE,
    CONTRAST_FELT,
    FELT,
    FELT_EDGE,
    PIPING,
    RAIL,
)

_GRAIN_PX: Final = 192
#: From the middle of the table outwards: share of the radius, colour and opacity.
_RINGS: Final = (
    (0.0, BAIZE[0], 1),
    (0.77, BAIZE[0], 1),
    (0.825, BAIZE[1], 1),
    (0.852, BAIZE[2], 1),
    (0.858, RAIL[0], 1),
    (0.89, RAIL[1], 1),
    (0.91, RAIL[2], 1),
    (0.945, RAIL[3], 1),
    (0.962, RAIL[4], 1),
    (0.965, "#000000", 0.45),
    (1.0, "#000000", 0),
)
_PLAIN_RINGS: Final = (
    (0.0, CONTRAST_BAIZE, 1),
    (0.852, CONTRAST_BAIZE, 1),
    (0.858, "#000000", 1),
    (0.962, "#000000", 1),
    (0.965, "#000000", 0),
    (1.0, "#000000", 0),
)


@STORE.keeps
def felt(size: Size, contrast: bool = False) -> pygame.Surface:
    """Opaque, so that it is copied to the window and not blended."""
    cloth = pygame.Surface(size, 0, 32)
    if contrast:
        cloth.fill(CONTRAST_FELT)
        return cloth
    pygame.transform.smoothscale(_light(FELT, FELT_EDGE), size, cloth)
    _weave(cloth)
    return cloth


@STORE.keeps
def laid(size: Size, place: tuple[int, int, int, int], contrast: bool = False) -> pygame.Surface:
    """The table standing on the cloth, as one opaque picture."""
    room = felt(size, contrast).copy()
    room.blit(table(place[2:], contrast), place[:2])
    return room


def table(size: Size, contrast: bool = False) -> pygame.Surface:
    """Straight sides and round ends, with its shadow inside the size."""
    width, height = size
    radius = max(1, min(width, height) // 2)
    stops = "".join(
        f'<stop offset="{share}" stop-color="{colour}" stop-opacity="{opacity}"/>'
        for share, colour, opacity in (_PLAIN_RINGS if contrast else _RINGS)
    )
    end = render(
        (radius, radius),
        (100, 100),
        f'<radialGradient id="rings" gradientUnits="userSpaceOnUse" cx="100" cy="100" r="100">'
        f'{stops}</radialGradient><path d="M-1 -1H101V101H-1Z" fill="url(#rings)"/>'
        + line(circle(100, 100, 85.5), "#ffffff" if contrast else PIPING, 0.9)
        + line(circle(100, 100, 96.1), "#000000" if contrast else RAIL[4], 0.9),
    )
    quarter = pygame.Surface((-(-width // 2), -(-height // 2)), pygame.SRCALPHA)
    pygame.transform.scale(end.subsurface(radius - 1, 0, 1, radius), quarter.size, quarter)
    quarter.fill((0, 0, 0, 0), (0, 0, radius, quarter.height))
    quarter.blit(pygame.transform.scale(end, (radius, quarter.height)))
    if not contrast:
        light = _light("#ffffff", "#98a4a4").subsurface(0, 0, 25, 25)
        light = pygame.transform.smoothscale(light, quarter.size)
        quarter.blit(light, special_flags=pygame.BLEND_RGB_MULT)
        _weave(quarter)
    whole = pygame.Surface(size, pygame.SRCALPHA)
    for across, down in product((False, True), repeat=2):
        corner = (width - quarter.width if across else 0, height - quarter.height if down else 0)
        part = pygame.transform.flip(quarter, across, down)
        whole.blit(part, corner, special_flags=pygame.BLEND_RGBA_MAX)
    return whole


@cache
def _light(middle: str, corners: str) -> pygame.Surface:
    side = 49
    glow = pygame.Surface((side, side), pygame.SRCALPHA)
    centre = pygame.Color(middle)
    for x in range(side):
        for y in range(side):
            away = hypot(x - side // 2, y - side // 2) / hypot(side // 2, side // 2)
            glow.set_at((x, y), centre.lerp(corners, min(1, away**1.7)))
    return glow


def _weave(cloth: pygame.Surface) -> None:
    """A faint grain, which looks like cloth and hides the steps of the vignette."""
    for x in range(0, cloth.get_width(), _GRAIN_PX):
        for y in range(0, cloth.get_height(), _GRAIN_PX):
            cloth.blit(_grain(), (x, y), special_flags=pygame.BLEND_RGB_ADD)


@cache
def _grain() -> pygame.Surface:
    specks = pygame.image.frombytes(Random(0).randbytes(_GRAIN_PX**2), (_GRAIN_PX,) * 2, "P")
    specks.set_palette([(level % 6,) * 3 for level in range(256)])
    grain = pygame.Surface(specks.get_size(), pygame.SRCALPHA)
    grain.blit(specks)
    return grain
