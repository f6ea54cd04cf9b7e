"""The window itself."""

import os
import sys

import pygame

from cardc.gui.widgets import art, theme
from cardproto.base import Refused

#: The drivers whose windows are measured in points, of which `set_mode` gives one pixel each.
SCALING_DRIVERS = ("cocoa", "wayland")


class Window:
    def __init__(self, size: tuple[int, int] | None, full_screen: bool) -> None:
        if not getattr(pygame, "IS_CE", False):
            raise Refused(
                "wrong_pygame",
                "The old pygame has overwritten pygame-ce. Mend it with: pip uninstall -y pygame, "
                "and then: pip install --force-reinstall pygame-ce",
            )
        _start_display()
        pygame.display.set_caption("cardd")
        pygame.display.set_icon(art.icon((64, 64)))
        self._size = size or _comfortable(pygame.display.get_desktop_sizes()[0])
        self._full_screen: bool | None = None
        self._dense: pygame.Window | None = None
        if pygame.display.get_driver() in SCALING_DRIVERS:
            self._dense = pygame.Window("cardd", self._size, resizable=True, allow_high_dpi=True)
            self._dense.set_icon(art.icon((64, 64)))
        self.show(full_screen)

    def flip(self) -> None:
        (self._dense or pygame.display).flip()

    def pixel_at(self, point: tuple[int, int]) -> tuple[int, int]:
        density = self.surface.width / self._dense.size[0] if self._dense else 1
        return round(point[0] * density), round(point[1] * density)

    @property
    def surface(self) -> pygame.Surface:
        surface = (self._dense or pygame.display).get_surface()
        assert surface
        return surface

    def show(self, full_screen: bool) -> None:
        if full_screen == self._full_screen:
            return
        if self._full_screen is False:
            self._size = self.surface.get_size()
        self._full_screen = full_screen
        if self._dense:
            self._dense.set_fullscreen(True) if full_screen else self._dense.set_windowed()
        elif full_screen:
            # No size means that of whichever desktop the window is on.
            pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
        else:
            pygame.display.set_mode(self._size, pygame.RESIZABLE)


def _start_display() -> None:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    # Otherwise the click that raises a window is lost, as when two players share a machine.
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    if sys.platform == "linux" and not os.environ.get("WAYLAND_DISPLAY"):
        # Frames are drawn in memory, so loading OpenGL to show them only costs time and space.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    try:
        pygame.display.init()
    except pygame.error as error:
        raise Refused("no_display", f"There is no display to open a window on ({error}).") from None
    # With no display, SDL quietly falls back on a driver that shows nothing.
    driver = pygame.display.get_driver()
    if driver in ("offscreen", "dummy") and os.environ.get("SDL_VIDEODRIVER") != driver:
        raise Refused("no_display", "There is no display to open a window on.")


def _comfortable(desktop: tuple[int, int]) -> tuple[int, int]:
    """1280 × 720, or more on a very large desktop, or what fits on a small one."""
    fits = min(desktop[0] / theme.WIDTH, desktop[1] / theme.HEIGHT)
    scale = min(fits, max(1, fits * 0.6))
    return round(theme.WIDTH * scale), round(theme.HEIGHT * scale)
