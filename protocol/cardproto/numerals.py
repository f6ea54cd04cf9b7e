"""Numbers as people type them."""

import re

from cardproto.base import Refused
from cardproto.fields import quoted


def whole_number(typed: str, code: str = "bad_number") -> int:
    """Reads "25", "-3", "$1,000" or "1 000". Anything else is refused with `code` and its cause.

    Half the world writes decimals with a comma, so one counts only between groups of three.
    """
    text = " ".join(typed.strip().removeprefix("$").split())
    if re.fullmatch(r"[+-]?(\d{1,18}|(?!0)\d{1,3}([,_ ])\d{3}(\2\d{3}){0,4})", text):
        return int(re.sub("[,_ ]", "", text))
    if re.fullmatch(r"[+-]?\d+", text):
        cause = "is too large"
    elif "," in text and re.fullmatch(r"[+-]?[\d, ]+", text):
        cause = "is unclear: a comma counts only between groups of three digits, as in 5,000"
    else:
        cause = "is not a whole number, such as 25 or 5,000"
    raise Refused(code, f"{quoted(typed.strip())} {cause}.")
