"""Which of this machine's fonts hold a character.

fontconfig is asked once for all that it has. A question for each character, or even each script,
lets one line of chat stop the window for seconds.
"""

import os
import subprocess
from bisect import bisect
from functools import cache

import pygame

_LIST = ("fc-list", "-f", "%{charset}\t%{file}\n", ":scalable=true:color=false")
_MOST = 8
# Broad fonts of Windows and macOS, which have no fontconfig to ask.
_BROAD = (
    *("microsoftyahei", "yugothic", "malgungothic", "nirmalaui", "leelawadeeui", "segoeuisymbol"),
    *("arialunicode", "arialunicodems", "hiraginosansgb", "applesdgothicneo", "applesymbols"),
)


def holding(char: str) -> list[str]:
    """Files that may have it, the plainest first."""
    if not (listed := _listed()):
        return _broad()
    files = [file for edges, alike in listed if bisect(edges, ord(char)) % 2 for file in alike]
    return sorted(set(files), key=lambda file: ("Sans" not in file, "Bold" in file, file))[:_MOST]


@cache
def _listed() -> list[tuple[list[int], list[str]]]:
    """For each set of characters: where its ranges begin and end, and the files that have it."""
    files: dict[bytes, list[str]] = {}
    try:
        for line in subprocess.run(_LIST, capture_output=True, timeout=2).stdout.splitlines():
            charset, _, file = line.partition(b"\t")
            files.setdefault(charset, []).append(os.fsdecode(file))
        return [(_edges(charset), alike) for charset, alike in files.items()]
    except (OSError, ValueError, subprocess.SubprocessError):
        return []


def _edges(charset: bytes) -> list[int]:
    """From "20-7e a0", in which each end is included."""
    spans = (span.split(b"-") for span in charset.split())
    return [edge for ends in spans for edge in (int(ends[0], 16), int(ends[-1], 16) + 1)]


@cache
def _broad() -> list[str]:
    return [file for name in _BROAD if (file := pygame.font.match_font(name))]
