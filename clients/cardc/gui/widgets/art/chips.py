"""Chips, seen from above, and the chips that make up a sum."""

from typing import Final

import pygame

from cardc.gui.widgets.art.cache import STORE
from cardc.gui.widgets.art.vector import circle, diamond, fill, line, mixed, placed, render
from cardc.gui.widgets.theme import PAPER

#: Each denomination's colour, and the colour of the spots on its edge.
_CLAY: Final = {
    1: ("#e9e4d6", "#3b6bb0"),
    5: ("#c8323c", PAPER),
    10: ("#2f6fc4", PAPER),
    25: ("#2fa35f", PAPER),
    100: ("#262a35", PAPER),
    500: ("#7a45a8", PAPER),
    1_000: ("#e5b23c", "#4a3410"),
    5_000: ("#dd7430", PAPER),
    25_000: ("#58b7c4", "#14343a"),
}
DENOMINATIONS: Final = tuple(_CLAY)
#: No pile shows more chips than this.
MOST_CHIPS: Final = 30


def split(amount: int) -> list[int]:
    """The chips for a sum, largest first. A sum that needs over `MOST_CHIPS` is cut short."""
    pile: list[int] = []
    left = max(amount, 0)
    for denomination in reversed(DENOMINATIONS):
        if left >= denomination:
            count, left = divmod(left, denomination)
            pile += [denomination] * min(count, MOST_CHIPS - len(pile))
    return pile


@STORE.keeps
def chip(denomination: int, diameter: int) -> pygame.Surface:
    clay, spots = _CLAY[denomination]
    spot = fill("M-8.5 -46.2Q0 -47.8 8.5 -46.2L7 -33H-7Z", spots)
    shapes = (
        fill(circle(0, 0, 50), mixed(clay, "#000000", 0.55))
        + fill(circle(0, 0, 47), clay)
        + "".join(placed(spot, 0, 0, 1, 60 * n) for n in range(6))
        + fill(circle(0, 0, 28), mixed(clay, "#000000", 0.16))
        + line(circle(0, 0, 27), spots, 2.5, 0.8)
        + fill(diamond(0, 0, 11, 14), spots, 0.9)
    )
    return render((diameter, diameter), (100, 100), placed(shapes, 50, 50))
