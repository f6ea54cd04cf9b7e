"""Rectangles in logical units."""

from typing import NamedTuple

from cardc.gui.widgets import theme

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, centre: Point, w: float, h: float) -> "Box":
        return cls(centre[0] - w / 2, centre[1] - h / 2, w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def moved(self, dx: float, dy: float) -> "Box":
        return Box(self.x + dx, self.y + dy, self.w, self.h)

    def inset(self, dx: float, dy: float | None = None) -> "Box":
        dy = dx if dy is None else dy
        return Box(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)

    def toward(self, other: "Box", share: float) -> "Box":
        """The box that is `share` of the way from this one to the other."""
        return Box(*(a + (b - a) * share for a, b in zip(self, other, strict=True)))

    def columns(self, count: int, gap: float = theme.GAP) -> list["Box"]:
        w = (self.w - gap * (count - 1)) / count
        return [Box(self.x + n * (w + gap), self.y, w, self.h) for n in range(count)]

    def rows(self, count: int, gap: float = theme.GAP) -> list["Box"]:
        h = (self.h - gap * (count - 1)) / count
        return [Box(self.x, self.y + n * (h + gap), self.w, h) for n in range(count)]

    def cut_left(self, w: float, gap: float = 0) -> tuple["Box", "Box"]:
        """The first `w` units, and the rest."""
        return self._replace(w=w), Box(self.x + w + gap, self.y, self.w - w - gap, self.h)

    def cut_top(self, h: float, gap: float = 0) -> tuple["Box", "Box"]:
        return self._replace(h=h), Box(self.x, self.y + h + gap, self.w, self.h - h - gap)


SCREEN = Box(0, 0, theme.WIDTH, theme.HEIGHT)
