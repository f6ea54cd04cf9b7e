"""Where the client keeps its files."""

from pathlib import Path

import platformdirs

_APP = "cardc"


def config() -> Path:
    """What a player may edit: preferences and devices."""
    return platformdirs.user_config_path(_APP, appauthor=False)


def data() -> Path:
    """Profiles, the hosted room, pins and tapes."""
    return platformdirs.user_data_path(_APP, appauthor=False)


def cache() -> Path:
    return platformdirs.user_cache_path(_APP, appauthor=False)
