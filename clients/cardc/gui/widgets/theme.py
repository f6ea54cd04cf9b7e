"""Colours, type sizes and spacing. Sizes are in logical units, of which a screen is 1280 × 720."""

from typing import Final

Colour = tuple[int, int, int] | tuple[int, int, int, int]

WIDTH: Final = 1280
HEIGHT: Final = 720

# The felt and the cards are painted as SVG, so their colours are spelt as it spells them.
FELT: Final = "#17623f"
FELT_EDGE: Final = "#07271b"
#: The poker table's cloth and its rail, each from the inside outwards.
BAIZE: Final = ("#1a744c", "#166642", "#0e452d")
RAIL: Final = ("#17110e", "#3b2c24", "#46352b", "#2a1f19", "#140f0c")
PIPING: Final = "#a88a48"
CONTRAST_FELT: Final = "#021a0f"
CONTRAST_BAIZE: Final = "#04301c"
PAPER: Final = "#fbf7ec"
PAPER_EDGE: Final = "#b4ac98"
GILT: Final = "#e0b04a"
NIGHT: Final = "#1c2230"
SUITS: Final = {"s": NIGHT, "h": "#c8232f", "d": "#1763c6", "c": "#14793c"}
CONTRAST_SUITS: Final = {"s": "#000000", "h": "#c00000", "d": "#0038c8", "c": "#005a1e"}
#: A card that is out of play is multiplied by this.
DIMMED: Final = (164, 174, 168)

IVORY: Final = (248, 243, 228)
INK: Final = (26, 28, 30)
GOLD: Final = (240, 196, 92)
PINK: Final = (244, 150, 184)
WARNING: Final = (255, 150, 128)
GOOD: Final = (134, 222, 160)

TEXT: Final = IVORY
MUTED: Final = (176, 200, 186)
FAINT: Final = (118, 146, 132)
FOCUS: Final = (255, 255, 255)

PANEL: Final = (5, 26, 19, 190)
SHEET: Final = (13, 43, 32)
WELL: Final = (3, 18, 13, 170)
LINE: Final = (255, 255, 255, 34)
BUTTON: Final = (34, 78, 60)
BUTTON_LIT: Final = (48, 102, 80)
BUTTON_OFF: Final = (16, 48, 36, 170)
GOLD_LIT: Final = (252, 214, 124)
SHADE: Final = (0, 0, 0, 150)

#: What each colour becomes in high contrast.
CONTRAST: Final[dict[Colour, Colour]] = {
    TEXT: (255, 255, 255),
    MUTED: (255, 255, 255),
    FAINT: (200, 200, 200),
    # Every outline is white, so the focus cannot be.
    FOCUS: (0, 230, 255),
    INK: (0, 0, 0),
    GOLD: (255, 224, 80),
    PANEL: (0, 0, 0),
    SHEET: (0, 0, 0),
    WELL: (0, 0, 0),
    LINE: (255, 255, 255),
    BUTTON: (0, 0, 0),
    BUTTON_LIT: (44, 44, 44),
}

TINY: Final = 15
SMALL: Final = 18
BODY: Final = 21
HEADING: Final = 28
TITLE: Final = 40
HUGE: Final = 96
#: Large text grows by this much, as far as its box allows.
LARGE_TEXT: Final = 1.3

GAP: Final = 12
MARGIN: Final = 24
RADIUS: Final = 10
BUTTON_HEIGHT: Final = 52
#: The bar along the top of every screen.
BAR_HEIGHT: Final = 44

MOVE_MS: Final = 220
