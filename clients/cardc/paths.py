"""Where the client keeps its files."""

from pathlib import Path
from typing import Literal

from cardkit.files import user_folder
from cardproto.base import Refused


def config() -> Path:
    """What a player may edit: preferences and devices."""
    return _folder("config")


def data() -> Path:
    """Profiles, the hosted room, pins and tapes."""
    return _folder("data")


def cache() -> Path:
    return _folder("cache")


def _folder(kind: Literal["config", "data", "cache"]) -> Path:
    if folder := user_folder("cardc", kind):
        return folder
    raise Refused(
        "no_home", "This user has no home folder. Set HOME to a folder for cardc's files."
    )
