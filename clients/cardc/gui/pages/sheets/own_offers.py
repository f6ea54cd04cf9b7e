"""Offers that the window puts on a sheet, for what it does itself and the room never hears of."""

from collections.abc import Callable
from typing import Final

from cardproto.offers import Press
from cardproto.requests import Request

#: An offer that makes nothing is closed, so an open one of these holds this. It is never sent.
_NOT_SENT: Final = Request()


class OwnOffer(Press, frozen=True, kw_only=True):
    does: Callable[[], object]


def own_offer(
    id: str,
    label: str,
    does: Callable[[], object] | None,
    *,
    spoken: str = "",
    safe: bool = False,
    doubt: str = "",
) -> Press:
    """With nothing that it `does`, it is closed."""
    if does is None:
        return Press(id, label, None, spoken)
    return OwnOffer(id, label, _NOT_SENT, spoken, safe, doubt, does=does)
