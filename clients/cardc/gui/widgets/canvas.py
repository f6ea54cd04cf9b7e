"""Drawing in logical units, at the window's real resolution.

The logical 1280 × 720 is scaled to fit and centred, and the ground runs on to the window's edges.
A frame is drawn only when something has changed, so whatever moves asks for the next one through
`progress` or `again_at`.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Literal

import pygame

from cardc.gui.widgets import fonts, theme
from cardc.gui.widgets.art import avatars, cards, chips, felt, panels
from cardc.gui.widgets.box import Box, Point
from cardc.gui.widgets.theme import Colour
from cardc.preferences import Look
from cardproto.cards import Card
from cardproto.faces import GROUNDS, portrait
from cardproto.sheets import Portrait

Align = Literal["left", "centre", "right"]

_LINE_HEIGHT = 1.22
#: The middle of a capital lies this share of a line's height below the middle of the line.
_CAPITALS_DROP = 0.04
_LEAST_PARAGRAPH = 11
_COVER_RADIUS = 18
_ALIGNED = {"left": 0, "centre": 0.5, "right": 1}


class Canvas:
    def __init__(self, surface: pygame.Surface, look: Look | None = None, now_ms: int = 0) -> None:
        self.surface = surface
        self.look = look or Look()
        self.now_ms = now_ms
        #: What the program around a screen wants shown. None of it moves a control.
        self.status = ""
        self.muted = False
        self.key_label: Callable[[str, int], str] = lambda name, port: ""
        self.device_label: Callable[[int], str] = lambda port: ""
        #: Whether the first player is playing with a gamepad, and so has no pointer in hand.
        self.by_pad = False
        #: False for a table that is drawn inside another screen, whose own bar takes its place.
        self.has_bar = True
        #: What the screen itself keeps in the top bar.
        self.headline = ""
        #: By name. Without one, the name picks it.
        self.faces: Mapping[str, str] = {}
        #: When the picture will next differ, if nothing else happens.
        self.next_frame_ms: float = float("inf")
        width, height = surface.get_size()
        self.scale = max(0.01, min(width / theme.WIDTH, height / theme.HEIGHT))
        self._left = (width - theme.WIDTH * self.scale) / 2
        self._top = (height - theme.HEIGHT * self.scale) / 2

    # Time

    def progress(self, start_ms: float, length_ms: float = theme.MOVE_MS) -> float:
        """How far a motion has come, eased from 0 to 1. With animation off it is always 1."""
        if not self.look.animation or self.now_ms >= start_ms + length_ms:
            return 1.0
        self.again_at(start_ms)
        return theme.eased((self.now_ms - start_ms) / length_ms)

    def again_at(self, ms: float) -> None:
        self.next_frame_ms = min(self.next_frame_ms, ms)

    def each_second(self, left_ms: float) -> None:
        """Draws a frame when a countdown with so long to go shows its next second."""
        self.again_at(self.now_ms + (left_ms - 1) % 1000 + 1)

    def before(self, ms: float) -> bool:
        """Whether that moment is still to come. If so, a frame is drawn when it does."""
        if self.now_ms < ms:
            self.again_at(ms)
        return self.now_ms < ms

    # Units

    def px(self, length: float) -> int:
        pixels = round(length * self.scale)
        return pixels if pixels > 1 else 1

    def at(self, point: Point) -> tuple[int, int]:
        return round(self._left + point[0] * self.scale), round(self._top + point[1] * self.scale)

    def rect(self, box: Box) -> pygame.Rect:
        # Every frame asks for hundreds, so this does the work of `at` and `px` itself.
        x, y, w, h = box
        scale = self.scale
        left, top = round(self._left + x * scale), round(self._top + y * scale)
        return pygame.Rect(left, top, max(1, round(w * scale)), max(1, round(h * scale)))

    def to_logical(self, pixel: tuple[int, int]) -> tuple[int, int]:
        x, y = (pixel[0] - self._left) / self.scale, (pixel[1] - self._top) / self.scale
        return round(x), round(y)

    @property
    def window(self) -> Box:
        """The whole window, which may reach past the logical screen on two sides."""
        dx, dy = self._left / self.scale, self._top / self.scale
        return Box(-dx, -dy, theme.WIDTH + 2 * dx, theme.HEIGHT + 2 * dy)

    def colour(self, colour: Colour) -> Colour:
        return theme.CONTRAST.get(colour, colour) if self.look.high_contrast else colour

    # Shapes

    def blit(self, picture: pygame.Surface, centre: Point, alpha: float = 1) -> None:
        if alpha < 1:
            picture = picture.copy()
            picture.set_alpha(round(255 * alpha))
        x, y = self.at(centre)
        self.surface.blit(picture, (x - picture.width // 2, y - picture.height // 2))

    def panel(
        self,
        box: Box,
        fill: Colour | None = theme.PANEL,
        outline: Colour | None = None,
        radius: float = theme.RADIUS,
        width: float = 1.5,
    ) -> None:
        """A smooth rounded rectangle. With a radius of half its side, a disc.

        Panels are flat, so a filled one has an outline of `LINE` only in high contrast.
        """
        rect = self.rect(box)
        if fill and outline == theme.LINE and not self.look.high_contrast:
            outline = None
        fill, outline = fill and self.colour(fill), outline and self.colour(outline)
        corner = min(round(radius * self.scale), rect.w // 2, rect.h // 2)
        if corner == 0 and fill and len(fill) == 3 and not outline:
            self.surface.fill(fill, rect)
        elif corner == 0 and fill and not outline:
            self._wash(rect, fill)
        else:
            self.surface.blit(
                panels.rounded(rect.size, corner, fill, outline, self.px(width)), rect
            )

    def disc(
        self, centre: Point, radius: float, fill: Colour | None, outline: Colour | None = None
    ) -> None:
        self.panel(Box.around(centre, 2 * radius, 2 * radius), fill, outline, radius)

    def lines(self, points: Sequence[Point], colour: Colour, width: float = 2) -> None:
        pixels, colour = [self.at(point) for point in points], self.colour(colour)
        for start, end in zip(pixels, pixels[1:], strict=False):  # noqa: RUF007
            pygame.draw.aaline(self.surface, colour, start, end, self.px(width))

    def shade(self) -> None:
        """Dims all that has been drawn, to set something above it."""
        self._dim(self.surface.get_rect())

    def cover(self, box: Box, outline: Colour = theme.LINE, width: float = 1.5) -> None:
        """Dims all that has been drawn, and lays an opaque panel over it.

        Blending is what makes a frame slow, so the panel's inside is only filled.
        """
        whole, rect, corner = self.surface.get_rect(), self.rect(box), self.px(_COVER_RADIUS)
        inside, fill = rect.inflate(-2 * corner, -2 * corner), self.colour(theme.PANEL)
        panel = panels.rounded(rect.size, corner, fill, self.colour(outline), self.px(width))
        for part in (
            pygame.Rect(0, 0, whole.w, inside.top),
            pygame.Rect(0, inside.bottom, whole.w, whole.h - inside.bottom),
            pygame.Rect(0, inside.top, inside.left, inside.h),
            pygame.Rect(inside.right, inside.top, whole.w - inside.right, inside.h),
        ):
            self._dim(part)
            edge = part.clip(rect)
            self.surface.blit(panel, edge, edge.move(-rect.x, -rect.y))
        self.surface.fill(fill, inside)

    def _dim(self, rect: pygame.Rect) -> None:
        """Multiplying takes half the time of blending."""
        self.surface.fill(theme.BEHIND, rect, pygame.BLEND_RGB_MULT)

    def _wash(self, rect: pygame.Rect, colour: Colour) -> None:
        strip = panels.strip(rect.w, colour)
        for y in range(rect.top, rect.bottom, strip.height):
            self.surface.blit(strip, (rect.x, y), (0, 0, rect.w, rect.bottom - y))

    # Text

    def text(
        self,
        text: str,
        box: Box,
        size: float = theme.BODY,
        colour: Colour = theme.TEXT,
        align: Align = "centre",
        bold: bool = False,
    ) -> Box:
        """One line that never leaves its box. Returns the part of the box that it took."""
        ink = self.colour(colour)
        line = _line(text, box.w, box.h, size, self._growth, self.scale, ink, bold)
        taken = line.width / self.scale if text else 0
        x = box.x + (box.w - taken) * _ALIGNED[align]
        left, middle = self.at((x, box.y + box.h / 2))
        self.surface.blit(line, (left, middle - round(line.height * (0.5 + _CAPITALS_DROP))))
        return Box(x, box.y, taken, box.h)

    def text_width(self, text: str, size: float = theme.BODY, bold: bool = False) -> float:
        return fonts.width(text, self._type_px(size), bold) / self.scale

    def plain_width(self, text: str, size: float = theme.BODY, bold: bool = False) -> float:
        """As it would be without large text, for what must not take room from its neighbour."""
        return fonts.width(text, self.px(size), bold) / self.scale

    def wrap(self, text: str, width: float, size: float = theme.BODY) -> tuple[str, ...]:
        return fonts.wrap(text, self._type_px(size), False, self.px(width))

    def line_height(self, size: float = theme.BODY) -> float:
        return self._type_px(size) * _LINE_HEIGHT / self.scale

    def paragraph(
        self,
        text: str,
        box: Box,
        size: float = theme.BODY,
        colour: Colour = theme.TEXT,
        align: Align = "left",
        middle: bool = False,
    ) -> None:
        """Wrapped text from the top of the box or about its middle, shrunk until it fits."""
        px, least = self._type_px(size), self.px(_LEAST_PARAGRAPH)
        while True:
            lines, step = (
                fonts.wrap(text, px, False, self.px(box.w)),
                px * _LINE_HEIGHT / self.scale,
            )
            if len(lines) * step <= box.h or px <= least:
                break
            # The room that a long text takes goes with the square of its size.
            guess = int(px * (box.h / (len(lines) * step)) ** 0.5) + 2 if len(lines) > 6 else px
            px = max(least, min(px - 1, guess))
        if len(lines) > (most := max(1, int(box.h / step))):
            lines = (*lines[: most - 1], " ".join(lines[most - 1 : most + 1]) + "…")
        size = px / self.scale / self._growth
        top = box.y + (box.h - len(lines) * step) / 2 if middle else box.y
        for row, line in enumerate(lines):
            self.text(line, Box(box.x, top + row * step, box.w, step), size, colour, align)

    def heading(self, text: str, box: Box, align: Align = "left") -> None:
        """The small capitals that name a group. What is not plain words stays as it was typed."""
        is_words = text.replace(" ", "").isalnum()
        self.text(
            text.upper() if is_words else text, box, theme.TINY, theme.MUTED, align, bold=True
        )

    @property
    def _growth(self) -> float:
        return theme.LARGE_TEXT if self.look.large_text else 1

    def _type_px(self, size: float) -> int:
        return self.px(size * self._growth)

    # Grounds

    def room(self) -> None:
        """The dark ground of menus and sheets."""
        self.surface.blit(felt.room(self.surface.get_size(), self.look.high_contrast))

    def felt(self) -> None:
        """Cloth from edge to edge, in a pool of light."""
        look = self.look
        self.surface.blit(felt.felt(self.surface.get_size(), look.table, look.high_contrast))

    def table(self, box: Box) -> None:
        """The room, with a table in it."""
        (x, y, w, h), look = self.rect(box), self.look
        size = self.surface.get_size()
        self.surface.blit(felt.laid(size, (x, y, w, h), look.table, look.high_contrast))

    def swatch(self, box: Box) -> None:
        """A patch of the cloth, for cards to be shown on."""
        size, look = self.rect(box).size, self.look
        self.blit(
            panels.swatch(size, self.px(theme.RADIUS), look.table, look.high_contrast), box.centre
        )

    # Things on a table

    def card(
        self, card: Card | None, box: Box, turned: float = 1, dim: bool = False, plain: bool = False
    ) -> None:
        """A card, or with None its back. `turned` goes from 0 to 1 as it flips face up.

        A `plain` face has a large index in place of pips.
        """
        size, look = self.rect(box).size, self.look
        if card is None or turned < 0.5:
            picture = cards.back(size, self.look.card_back)
        else:
            picture = cards.face(card, size, look.four_colour, look.high_contrast, plain)
        if card is not None and 0 < turned < 1:
            edge_on = (max(1, round(size[0] * abs(1 - 2 * turned))), size[1])
            picture = pygame.transform.smoothscale(picture, edge_on)
        else:
            self.blit(cards.shadow(size), box.centre)
        if dim:
            picture = picture.copy()
            picture.fill(theme.DIMMED, special_flags=pygame.BLEND_RGB_MULT)
        self.blit(picture, box.centre)

    def chip(self, denomination: int, centre: Point, diameter: float) -> None:
        self.blit(chips.chip(denomination, self.px(diameter)), centre)

    def avatar(self, name: str, centre: Point, diameter: float, alpha: float = 1) -> None:
        self.portrait(_face(name, self.faces.get(name, "")), centre, diameter, alpha)

    def portrait(self, face: Portrait, centre: Point, diameter: float, alpha: float = 1) -> None:
        """The player's own picture for that name, if they have one, takes the face's place."""
        file = self.look.avatars.get(face.name.casefold())
        known = _face(face.name, face.face).face, face.ground % GROUNDS
        picture = avatars.avatar(known, self.px(diameter), Path(file) if file else None)
        self.blit(picture, centre, alpha)


@lru_cache(maxsize=256)
def _face(name: str, face: str) -> Portrait:
    return Portrait(name, *portrait(name, face))


@lru_cache(maxsize=512)
def _line(
    text: str, w: float, h: float, size: float, growth: float, scale: float, ink: Colour, bold: bool
) -> pygame.Surface:
    """Large text grows only as far as it fits, and is never set smaller than the usual."""
    room_px, most = max(1, round(w * scale)), h / 1.1
    fitted, px = fonts.fit(text, max(1, round(min(size, most) * scale)), bold, room_px)
    if growth > 1:
        grown = fonts.fit(text, max(1, round(min(size * growth, most) * scale)), bold, room_px)
        if grown[0] == fonts.drawable(text) and grown[1] > px:
            fitted, px = grown
    return fonts.render(fitted, px, ink, bold)
