"""An invitation as it is shown."""

from typing import Final

import segno

WARNING: Final = "Phones use plain HTTP, which others on this network could read."


def qr_rows(link: str) -> list[str]:
    """A 1 for each dark square, with no border."""
    return ["".join(map(str, row)) for row in segno.make_qr(link).matrix]


def for_tv(link: str, needed: bool) -> str:
    """It may have to be typed with a remote control, so it is as short as it can be."""
    place, _, invitation = link.partition("/#")
    return f"{place}/tv" + f"#{invitation}" * needed
