"""Smooth shapes, by way of the SVG rasteriser that comes with pygame.

It knows paths, transforms and gradients, but no text, clipping or `<use>`.
"""

from io import BytesIO

import pygame

Size = tuple[int, int]


def render(size: Size, box: tuple[float, float], shapes: str) -> pygame.Surface:
    """Shapes laid out in a box, stretched over exactly this many pixels."""
    width, height = max(1, size[0]), max(1, size[1])
    document = (
        f'<svg width="{width}" height="{height}" stroke-linecap="round" stroke-linejoin="round">'
        f'<g transform="scale({width / box[0]:f} {height / box[1]:f})">{shapes}</g></svg>'
    )
    drawn = pygame.image.load(BytesIO(document.encode()), "shapes.svg")
    # A plain surface has the display's byte order, and so blits several times faster.
    plain = pygame.Surface((width, height), pygame.SRCALPHA)
    plain.blit(drawn)
    return plain


def fill(path: str, colour: str, opacity: float = 1) -> str:
    return f'<path d="{path}" fill="{colour}" opacity="{opacity}"/>'


def line(path: str, colour: str, width: float, opacity: float = 1) -> str:
    return (
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:f}" '
        f'opacity="{opacity}"/>'
    )


def circle(x: float, y: float, radius: float) -> str:
    """As a path, for `fill` or `line`."""
    arc = f"a{radius:f} {radius:f} 0 1 0"
    return f"M{x - radius:f} {y:f}{arc} {2 * radius:f} 0{arc} {-2 * radius:f} 0Z"


def diamond(x: float, y: float, across: float, down: float) -> str:
    return f"M{x - across:f} {y:f}L{x:f} {y - down:f}L{x + across:f} {y:f}L{x:f} {y + down:f}Z"


def rounded(x: float, y: float, width: float, height: float, radius: float) -> str:
    r, arc = radius, f"a{radius:f} {radius:f} 0 0 1"
    across, down = width - 2 * r, height - 2 * r
    return (
        f"M{x + r:f} {y:f}h{across:f}{arc} {r:f} {r:f}v{down:f}{arc} {-r:f} {r:f}"
        f"h{-across:f}{arc} {-r:f} {-r:f}v{-down:f}{arc} {r:f} {-r:f}Z"
    )


def placed(shapes: str, x: float, y: float, scale: float = 1, degrees: float = 0) -> str:
    return (
        f'<g transform="translate({x:f} {y:f}) rotate({degrees:f}) scale({scale:f})">{shapes}</g>'
    )


def mixed(colour: str, other: str, share: float) -> str:
    """The colour, moved this share of the way to the other."""
    blend = pygame.Color(colour).lerp(other, share)
    return f"#{blend.r:02x}{blend.g:02x}{blend.b:02x}"
