"""The jack, queen and king: the upper half of each, about a centre line and down to the waist."""

from typing import Final

from cardc.gui.widgets.art import marks
from cardc.gui.widgets.art.vector import circle, diamond, fill, line, mixed, placed
from cardc.gui.widgets.theme import GILT, NIGHT, PAPER

_SKIN: Final = "#f6dcb8"
_BLUSH: Final = "#e58a78"
_STEEL: Final = "#93a3b5"
#: For each suit: the second colour of the robe, and the hair.
_DRESS: Final = {
    "s": ("#3b6bb0", "#4a5468"),
    "h": ("#24365e", "#9a5428"),
    "d": ("#e0812f", "#5c3522"),
    "c": ("#2d8673", "#7a4a2c"),
}


def half(rank: str, suit: str, ink: str) -> str:
    """In a card's units, with the origin at the middle of the card."""
    trim, hair = _DRESS[suit]
    behind, before = {"J": _jack, "Q": _queen, "K": _king}[rank](ink, trim, hair)
    halo = fill(circle(0, -37, 22.5), mixed(PAPER, GILT, 0.26))
    return halo + behind + _robe(suit, ink, trim) + _face() + before


def _robe(suit: str, ink: str, trim: str) -> str:
    return (
        fill("M-38 .3C-36 -13 -22 -19 -8 -21H8C22 -19 36 -13 38 .3Z", ink)
        + fill("M-18 -19L-8 -21H8L18 -19L9 .3H-9Z", trim)
        + line("M-17.4 -18L-9 0M17.4 -18L9 0", GILT, 2.2)
        + marks.suit(suit, -23.5, -6.4, 8.5, PAPER)
        + marks.suit(suit, 23.5, -6.4, 8.5, PAPER)
        + fill("M-4.5 -28H4.5V-21L0 -16L-4.5 -21Z", mixed(_SKIN, _BLUSH, 0.3))
    )


def _face() -> str:
    return (
        fill("M-10.5 -47H10.5V-35C10.5 -20.5 -10.5 -20.5 -10.5 -35Z", _SKIN)
        + fill(circle(-6.6, -33, 2.2) + circle(6.6, -33, 2.2), _BLUSH, 0.45)
        + fill(circle(-4.6, -38, 1.25) + circle(4.6, -38, 1.25), NIGHT)
        + line("M.3 -37.5L1.4 -33H-.6", mixed(_BLUSH, NIGHT, 0.25), 0.8)
    )


def _king(ink: str, trim: str, hair: str) -> tuple[str, str]:
    sword = (
        fill("M-2.6 -24V-54L0 -60L2.6 -54V-24Z", _STEEL)
        + fill("M0 -24V-60L2.6 -54V-24Z", NIGHT, 0.2)
        + line("M-6.5 -23.5H6.5M0 -23V-10", GILT, 2.8)
    )
    behind = placed(sword, 31, 0) + fill("M-12 -47H12L16 -27Q0 -22 -16 -27Z", hair)
    return behind, (
        fill("M-10.7 -35Q-7 -29 0 -31.6Q7 -29 10.7 -35C12 -22 5 -15 0 -11", hair)
        + fill("M-10.7 -35L.2 -31V-11C-5 -15 -12 -22 -10.7 -35Z", hair)
        + line("M-2.6 -27.4Q0 -25.8 2.6 -27.4", _SKIN, 1.3)
        + fill("M-12.5 -44L-16 -60L-7 -53L0 -63L7 -53L16 -60L12.5 -44Z", GILT)
        + fill("M-13.3 -47.5H13.3L12.5 -43.5H-12.5Z", ink)
        + fill(diamond(0, -53, 2.2, 3.2), trim)
    )


def _queen(ink: str, trim: str, hair: str) -> tuple[str, str]:
    petals = "".join(placed(fill(circle(0, -4.4, 3.3), ink), 0, 0, 1, 72 * n) for n in range(5))
    flower = (
        line("M0 0V32", trim, 1.5)
        + fill("M0 21Q0 13 7 11Q7 19 0 21Z", trim)
        + petals
        + fill(circle(0, 0, 2.8), GILT)
    )
    behind = placed(flower, 31, -43) + fill(
        "M0 -52C-18 -52 -14 -36 -18 -27Q-20 -18 -9 -18H9Q20 -18 18 -27C14 -36 18 -52 0 -52Z", hair
    )
    pearls = circle(-12, -57.5, 1.9) + circle(0, -62, 2.1) + circle(12, -57.5, 1.9)
    return behind, (
        fill("M-11.5 -36Q-9 -43 0 -45.5Q9 -43 11.5 -36V-49H-11.5Z", hair)
        + fill("M-3 -29.4Q0 -30.6 3 -29.4Q0 -26 -3 -29.4Z", "#c3283a")
        + fill("M-10.5 -47L-12 -57Q-5 -49 0 -61Q5 -49 12 -57L10.5 -47Q0 -50 -10.5 -47Z", GILT)
        + fill(pearls, ink)
        + fill(circle(-5, -15, 1.4) + circle(5, -15, 1.4) + diamond(0, -11.6, 2.2, 3), PAPER)
    )


def _jack(ink: str, trim: str, hair: str) -> tuple[str, str]:
    pennant = (
        fill("M0 -53H12L8 -48L12 -43H0Z", ink)
        + line("M0 -55V-10", GILT, 1.8)
        + fill(diamond(0, -58, 2.4, 4.4), _STEEL)
    )
    behind = placed(pennant, 29, 0) + fill("M-12 -47H12L14.5 -31Q0 -25 -14.5 -31Z", hair)
    return behind, (
        line("M-3 -29.4Q0 -27.2 3 -29.4", mixed(_BLUSH, NIGHT, 0.35), 1)
        + fill("M-9 -22L0 -17L9 -22L11 -15L4 -12L0 -17L-4 -12L-11 -15Z", PAPER)
        + fill("M3 -50Q5 -63 20 -63Q17 -52 3 -50Z", GILT)
        + fill("M-13 -43C-24 -52 -4 -61 9 -54Q15 -51 13 -44Z", ink)
        + line("M-12 -43.4L12 -45", trim, 3.4)
        + fill(circle(7, -44.8, 2.3), GILT)
        + fill(circle(0, -8.5, 1.4), GILT)
    )
