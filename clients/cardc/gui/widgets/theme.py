"""The design sheet in the window's terms: colours as tuples, and sizes in logical units.

A screen is 1280 × 720 units. Type, colour, spacing and motion all come from `cardscene.design`,
which the page shares. Only high contrast is the window's own.
"""

from functools import lru_cache
from typing import Final

from cardscene.design import DESIGN, rgb

Colour = tuple[int, int, int] | tuple[int, int, int, int]

WIDTH: Final = 1280
HEIGHT: Final = 720

_COLOURS: Final = DESIGN.colours

# Cards and faces are painted as SVG, so their colours are spelt as it spells them.
PAPER: Final = _COLOURS.paper
PAPER_EDGE: Final = _COLOURS.paper_edge
GILT: Final = _COLOURS.gilt
NIGHT: Final = DESIGN.suits["s"]
SUITS: Final = DESIGN.suits
CONTRAST_SUITS: Final = {"s": "#000000", "h": "#c00000", "d": "#0038c8", "c": "#005a1e"}
CONTRAST_CLOTH: Final = "#04201c"
#: A card that is out of play is multiplied by this.
DIMMED: Final = (156, 165, 182)

IVORY: Final = rgb(_COLOURS.paper)
INK: Final = rgb(_COLOURS.ink)
GOLD: Final = rgb(_COLOURS.gold)
GOLD_LIT: Final = rgb(_COLOURS.gold_lit)
MARK: Final = rgb(_COLOURS.mark)
ALARM: Final = rgb(_COLOURS.alarm)
WARNING: Final = rgb(_COLOURS.warning)
GOOD: Final = rgb(_COLOURS.good)

TEXT: Final = rgb(_COLOURS.text)
MUTED: Final = rgb(_COLOURS.muted)
#: Only for what is disabled, since its contrast is too low for anything that must be read.
FAINT: Final = rgb(_COLOURS.faint)
FOCUS: Final = rgb(_COLOURS.focus)

ROOM: Final = rgb(_COLOURS.room)
WELL: Final = rgb(_COLOURS.well)
PANEL: Final = rgb(_COLOURS.panel)
#: What lies above a panel, or floats over the page.
SHEET: Final = rgb(_COLOURS.raised)
LINE: Final = rgb(_COLOURS.line)
BUTTON: Final = rgb(_COLOURS.button)
BUTTON_LIT: Final = rgb(_COLOURS.button_lit)
BUTTON_OFF: Final = (*PANEL, 190)
SHADE: Final = (*ROOM, 190)
#: What lies behind a dialog is multiplied by this.
BEHIND: Final = (72, 80, 104)

#: What each colour becomes in high contrast.
CONTRAST: Final[dict[Colour, Colour]] = {
    TEXT: (255, 255, 255),
    MUTED: (255, 255, 255),
    FAINT: (200, 200, 200),
    # Every outline is white, so the focus cannot be.
    FOCUS: (0, 230, 255),
    INK: (0, 0, 0),
    GOLD: (255, 224, 80),
    ROOM: (0, 0, 0),
    PANEL: (0, 0, 0),
    SHEET: (0, 0, 0),
    WELL: (0, 0, 0),
    LINE: (255, 255, 255),
    BUTTON: (0, 0, 0),
    BUTTON_LIT: (44, 44, 44),
}

BODY: Final = 23
TINY: Final = round(BODY * DESIGN.type.sizes.tiny)
SMALL: Final = round(BODY * DESIGN.type.sizes.small)
HEADING: Final = round(BODY * DESIGN.type.sizes.heading)
TITLE: Final = round(BODY * DESIGN.type.sizes.title)
HUGE: Final = round(BODY * DESIGN.type.sizes.huge)
#: Large text grows by this much, as far as its box allows.
LARGE_TEXT: Final = 1.3

TIGHT: Final = round(BODY * DESIGN.space.tight)
GAP: Final = round(BODY * DESIGN.space.gap)
MARGIN: Final = round(BODY * DESIGN.space.margin)
RADIUS: Final = round(BODY * DESIGN.space.radius)
BUTTON_HEIGHT: Final = 52
#: The bar along the top of every screen.
BAR_HEIGHT: Final = 44

MOVE_MS: Final = DESIGN.motion.move_ms
STAGGER_MS: Final = DESIGN.motion.stagger_ms
BEAT_MS: Final = DESIGN.motion.beat_ms


@lru_cache(maxsize=1024)
def eased(share: float) -> float:
    """How far a motion has come after that share of its time, by the sheet's Bézier curve."""
    if share <= 0:
        return 0.0
    x1, y1, x2, y2 = DESIGN.motion.ease
    low, high = 0.0, 1.0
    for _ in range(12):
        middle = (low + high) / 2
        low, high = (middle, high) if _bezier(x1, x2, middle) < share else (low, middle)
    return _bezier(y1, y2, (low + high) / 2)


def _bezier(first: float, second: float, t: float) -> float:
    """One coordinate of a cubic curve from 0 to 1, with those two control points."""
    return 3 * (1 - t) * t * ((1 - t) * first + t * second) + t**3
