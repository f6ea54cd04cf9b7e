"""Cards fanned out, as an ornament."""

from functools import lru_cache

import pygame

from cardc.gui.widgets.art import cards
from cardc.gui.widgets.box import Box, Point
from cardc.gui.widgets.canvas import Canvas
from cardproto.cards import Card


def paint_fan(canvas: Canvas, hand: tuple[Card, ...], centre: Point, width: float) -> None:
    size = canvas.rect(Box(0, 0, width, width * 1.4)).size
    look = canvas.look
    for place, card in enumerate(hand):
        turn = (place - (len(hand) - 1) / 2) * 13
        face = cards.face(card, size, look.four_colour, look.high_contrast)
        spot = pygame.Vector2(0, -width * 1.7).rotate(turn) + centre + (0, width * 1.7)
        for picture in (cards.shadow(size), face):
            canvas.blit(_turned(picture, turn), (spot.x, spot.y))


@lru_cache(maxsize=48)
def _turned(picture: pygame.Surface, degrees: float) -> pygame.Surface:
    # The clear margin lets the edges smooth as they turn.
    padded = pygame.Surface((picture.width + 4, picture.height + 4), pygame.SRCALPHA)
    padded.blit(picture, (2, 2))
    return pygame.transform.rotozoom(padded, -degrees, 1)
