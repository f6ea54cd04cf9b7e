"""A player's own pictures. One that cannot be read is reported once, and our own art stands in."""

from functools import lru_cache
from pathlib import Path
from typing import Final

import pygame

from cardproto.text import printable

LIMIT_BYTES: Final = 32 * 2**20
#: No card or avatar is drawn larger, so a photograph is kept no larger.
_KEPT_PX: Final = 720

_messages: list[str] = []


def take_messages() -> list[str]:
    """What has gone wrong since the last call, as sentences."""
    taken, _messages[:] = _messages[:], []
    return taken


@lru_cache(maxsize=16)
def load(path: Path, purpose: str) -> pygame.Surface | None:
    try:
        return _read(path.expanduser())
    except OSError as error:
        why = (error.strerror or "it cannot be opened").lower()
    except (pygame.error, ValueError, RuntimeError, MemoryError):
        why = "it is not a PNG, JPEG or other picture"
    _messages.append(printable(f"Could not use {path} as the {purpose}: {why}. Choose another."))
    return None


def cut_out(picture: pygame.Surface, stencil: pygame.Surface) -> pygame.Surface:
    """The middle of the picture, unstretched, in the shape of a white stencil."""
    crop = stencil.get_rect().fit(picture.get_rect())
    crop.size = max(1, crop.width), max(1, crop.height)
    part = picture.subsurface(crop.clamp(picture.get_rect()))
    cut = pygame.transform.smoothscale(part, stencil.get_size())
    cut.blit(stencil, special_flags=pygame.BLEND_RGBA_MULT)
    return cut


def _read(path: Path) -> pygame.Surface:
    if path.stat().st_size > LIMIT_BYTES:
        raise OSError(0, f"it is over the limit of {LIMIT_BYTES // 2**20} megabytes")
    if not path.is_file():
        raise OSError(0, "it is not a file")
    loaded = pygame.image.load(path)
    if not all(loaded.get_size()):
        raise ValueError("an empty picture")
    # Palettes and greys cannot be scaled smoothly until they are full colour.
    picture = pygame.Surface(loaded.get_size(), pygame.SRCALPHA)
    picture.blit(loaded)
    shrink = _KEPT_PX / max(picture.get_size())
    if shrink >= 1:
        return picture
    return pygame.transform.smoothscale(picture, [max(1, side * shrink) for side in picture.size])
