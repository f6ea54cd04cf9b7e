"""An invitation as it is shown."""

from functools import lru_cache
from typing import Final

import segno

WARNING: Final = (
    "Cards are encrypted on their way to phones. The page itself comes by plain HTTP, "
    "so use a network that nobody would tamper with."
)


@lru_cache(maxsize=64)
def qr_rows(link: str) -> tuple[str, ...]:
    """A 1 for each dark square, with no border."""
    return tuple("".join(map(str, row)) for row in segno.make_qr(link).matrix)


def for_tv(link: str, needed: bool) -> str:
    """It may have to be typed with a remote control, so it is as short as it can be."""
    place, _, invitation = link.partition("/#")
    return f"{place}/tv#{invitation}" if needed else f"{place}/tv"


def address_in(link: str) -> str:
    """The machine that a link names, with no port and no brackets."""
    place = link.partition("://")[2].partition("/")[0]
    if place.startswith("["):
        return place[1:].partition("]")[0]
    return place.partition(":")[0]
