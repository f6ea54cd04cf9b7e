"""The scenes' own tuples as objects with names."""

from typing import Any

from cardproto.base import Wire
from cardproto.faces import portrait
from cardproto.text import printable


def named(value: Any) -> Any:
    if hasattr(value, "_fields"):
        return {key: named(part) for key, part in zip(value._fields, value, strict=True)}
    if isinstance(value, dict):
        return {key: named(part) for key, part in value.items()}
    return [*map(named, value)] if isinstance(value, list | tuple) else value


def person(name: str, face: str) -> Wire:
    animal, ground = portrait(name := printable(name), face)
    return {"name": name, "face": animal, "ground": ground}
