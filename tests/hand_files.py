"""Reads PHH files as plain tables."""

from cardd.poker.history import phh_files
from cardd.poker.history.text_files import opened


def hands_in(path):
    """All the hands of a short file, by their headings."""
    with opened(path, lambda start: 64) as (_, text):
        return dict(phh_files.hands(text))
