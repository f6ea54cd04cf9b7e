"""Dates as people read them. On the wire a date is written 2026-12-31."""

import re
from typing import Final

from cardproto.text import printable

_MONTHS: Final = (
    *("Jan", "Feb", "Mar", "Apr", "May", "Jun"),
    *("Jul", "Aug", "Sep", "Oct", "Nov", "Dec"),
)


def in_words(day: str) -> str:
    """As 31 Dec 2026. Text that is no date stays as it is."""
    if found := re.fullmatch("([0-9]{4})-(0[1-9]|1[0-2])-([0-9]{2})", day):
        return f"{int(found[3])} {_MONTHS[int(found[2]) - 1]} {found[1]}"
    return printable(day)
