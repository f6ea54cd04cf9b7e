"""The window itself."""

import os
import sys

import pygame

from cardc.gui.widgets import art, theme
from cardproto.base import Refused


class Window:
    def __init__(self, size: tuple[int, int] | None, full_screen: bool) -> None:
        if not getattr(pygame, "IS_CE", False):
            raise Refused(
                "wrong_pygame",
                "The old pygame has overwritten pygame-ce. Mend it with: pip uninstall -y pygame "
                "&& pip install --force-reinstall pygame-ce",
            )
        _start_display()
        pygame.display.set_caption("cardd")
        pygame.display.set_icon(art.icon((64, 64)))
        self._size = size or _comfortable(pygame.display.get_desktop_sizes()[0])
        self._full_screen: bool | None = None
        self.show(full_screen)

    @property
    def surface(self) -> pygame.Surface:
        surface = pygame.display.get_surface()
        assert surface
        return surface

    def show(self, full_screen: bool) -> None:
        if full_screen == self._full_screen:
            return
        if self._full_screen is False:
            self._size = self.surface.get_size()
        self._full_screen = full_screen
        if full_screen:
            pygame.display.set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)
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
