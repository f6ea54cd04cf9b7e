"""Turns written text into what an engine should be given."""

import re
from textwrap import wrap
from typing import Final

from cardproto.text import tidy

PIECE_LENGTH: Final = 240
#: More than any page of ours, and minutes of speech. A room may send a megabyte.
LONGEST_TEXT: Final = 6000

# Windows reads <tags> as commands, and macOS and espeak read [[brackets]].
_MARKUP: Final = re.compile(r"[<>\[\]]")
_MONEY: Final = re.compile(r"([-−]?)\$(\d+(?:,\d{3})*(?:\.\d\d)?)")
_SENTENCE_END: Final = re.compile(r"(?<=[.!?]) ")


def speakable(text: str) -> str:
    """Plain words, or nothing if there is nothing to pronounce."""
    plain = tidy(_MONEY.sub(_dollars, _MARKUP.sub(" ", text[:LONGEST_TEXT])))
    return plain if any(char.isalnum() for char in plain) else ""


def pieces(text: str) -> list[str]:
    """Whole sentences where they fit, so that a long page starts at once."""
    found: list[str] = []
    for sentence in _SENTENCE_END.split(speakable(text)):
        if found and len(found[-1]) + len(sentence) < PIECE_LENGTH:
            found[-1] += f" {sentence}"
        else:
            found += wrap(sentence, PIECE_LENGTH)
    return found


def _dollars(money: re.Match[str]) -> str:
    """espeak would say "dollar twenty-five"."""
    return f"{'minus ' if money[1] else ''}{money[2]} dollar{'' if money[2] == '1' else 's'}"
