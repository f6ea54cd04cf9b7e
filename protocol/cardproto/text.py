"""Keeps people's names and chat plain text, whatever the script."""

import unicodedata
from collections.abc import Callable
from itertools import chain, count
from typing import Final

NAME_LENGTH: Final = 12
CHAT_LENGTH: Final = 300
NO_NAME: Final = "Stranger"

# Controls, formatting marks such as right-to-left overrides, surrogates and line separators.
_UNPRINTABLE = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})
# Persian, Indic scripts and emoji need these two between letters.
_JOINERS = "\u200c\u200d"
# The accents of Latin, Greek and Cyrillic letters. The marks of other scripts make other letters.
_ACCENTS = dict.fromkeys(range(0x300, 0x370)) | str.maketrans("øłđħ\u0131", "oldhi")


def printable(text: str) -> str:
    """The text on one line, without anything that could steer a terminal, a font or a log."""
    if text.isprintable():
        return text
    kept = (
        " " if char.isspace() else char
        for char in text
        if char in _JOINERS or char in "\t\r\n" or unicodedata.category(char) not in _UNPRINTABLE
    )
    return "".join(kept)


def tidy(text: str) -> str:
    """Printable, composed, and with no spare spaces."""
    words = (word.strip(_JOINERS) for word in printable(text).split())
    return unicodedata.normalize("NFC", " ".join(filter(None, words)))


def unaccented(name: str) -> str:
    """What names have in common that differ only by case or accents, such as Cléo and cleo."""
    return unicodedata.normalize("NFKD", name.casefold()).translate(_ACCENTS)


def numbered(name: str, taken: Callable[[str], bool]) -> str:
    """The name itself, or else "Ada 2". `taken` is asked about names in folded case."""
    others = (f"{name[: NAME_LENGTH - 1 - len(str(n))].rstrip()} {n}" for n in count(2))
    return next(each for each in chain([name], others) if not taken(each.casefold()))
