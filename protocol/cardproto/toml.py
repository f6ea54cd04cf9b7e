"""TOML as people type it: keys and booleans in any letter case, and from any editor, even one
that curls its quotes or pastes no-break spaces from a web page."""

import re
from pathlib import Path
from typing import Any, Final

from cardproto import files
from cardproto.base import Refused
from cardproto.fields import quoted

MOST_BYTES: Final = 2**20

# Strings and comments are matched only to be stepped over. An unclosed one takes all that it can,
# so that no text is scanned twice.
_TOKEN: Final = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}'''
    r"""|'''(?:[^']|'(?!''))*+'{0,5}"""
    r"""|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|#[^\n]*+"""
    r'|[“„](?P<curled>[^“„”"\n]*+)[”“"]'
    r"|(?P<space>[\xa0\u202f\u3000])"
    r"|(?<![\w-])(?P<boolean>true|false)(?![\w-])",
    re.ASCII | re.DOTALL | re.IGNORECASE,
)


def read(path: Path) -> str:
    """Text for any TOML parser, with each line where it was. Raises OSError or ValueError."""
    return _TOKEN.sub(_mended, files.read_text(path, MOST_BYTES))


def plain_key(typed: str) -> str:
    return typed.strip().lower().replace("-", "_")


def with_plain_keys(data: Any) -> Any:
    """Parsed TOML with every key in its plain form. Two spellings of one key are refused."""
    if isinstance(data, list):
        return [with_plain_keys(item) for item in data]
    if not isinstance(data, dict):
        return data
    plain = {}
    for typed, value in data.items():
        if (key := plain_key(typed)) in plain:
            raise Refused("key_twice", f"{quoted(key)} is given twice.")
        plain[key] = with_plain_keys(value)
    return plain


def spelling(table: Any, key: str) -> str:
    """The key as it was typed in this table, if it was, so that saving does not add a second."""
    return next((str(typed) for typed in table if plain_key(typed) == key), key)


def _mended(token: re.Match[str]) -> str:
    match token.lastgroup:
        case "boolean":
            return token[0].lower()
        case "curled":
            return f'"{token["curled"]}"'
        case "space":
            return " "
    return token[0]
