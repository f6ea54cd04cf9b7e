"""The ways to say one command, as a pattern over a transcript in plain form."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple


class Phrase(NamedTuple):
    #: A regular expression.
    pattern: str
    #: The command, or what makes it of the pattern's named groups.
    command: str | Callable[..., str]


def plain(text: str) -> str:
    """Lower case words and numbers, a space between each: "I'll bet $1,000!" is "ill bet 1000"."""
    text = re.sub(r"['’\u0300-\u036f]|(?<=\d),(?=\d|$)", "", unicodedata.normalize("NFKD", text))
    return " ".join(re.findall(r"\d+(?:st|nd|rd|th)\b|\d+|[^\W\d_]+", text.lower()))
