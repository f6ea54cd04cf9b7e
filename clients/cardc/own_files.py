"""A player's own pictures and voices, found by name beside the preferences."""

from pathlib import Path

from cardc import paths
from cardproto.text import tidy

_PICTURES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".webp")


def avatars() -> dict[str, str]:
    """Picture files, by a player's name in lower case."""
    return {_plain(path.stem): str(path) for path in _pictures("avatars")}


def backs() -> list[str]:
    return [str(path) for path in _pictures("backs")]


def voice_folder(name: str) -> Path | None:
    """Looked up among the folders that exist, since a name from the wire must not be a path."""
    return next((each for each in _within("voices") if _plain(each.name) == _plain(name)), None)


def _plain(name: str) -> str:
    """macOS keeps the accents of a file's name apart from their letters."""
    return tidy(name).casefold()


def _pictures(folder: str) -> list[Path]:
    return [path for path in _within(folder) if path.suffix.lower() in _PICTURES]


def _within(folder: str) -> list[Path]:
    try:
        return sorted(each for each in (paths.config() / folder).iterdir() if each.name[0] != ".")
    except OSError:
        return []
