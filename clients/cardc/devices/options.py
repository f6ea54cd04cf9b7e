"""A device's settings as people type them, in the devices file or on the set-up screen."""

from contextlib import suppress
from typing import Any

import msgspec

from cardproto.fields import fits
from cardproto.settings import describe


def as_meant(typed: Any, kind: Any) -> Any:
    """The table with "40" as 40, "On" as true and 2 as [2], wherever `kind` wants those.

    Nothing is checked: what cannot be read stays as it is, to be refused in its own words.
    """
    if not isinstance(typed, dict):
        return typed
    meant = dict(typed)
    for setting, field in zip(describe(kind), msgspec.structs.fields(kind), strict=True):
        if field.name not in typed or fits(value := typed[field.name], field.type):
            continue
        value = meant[field.name] = setting.read(value.strip() if isinstance(value, str) else value)
        # A lone word is no list of words: whoever typed it may have meant several.
        for guess in (value, [value]) if str(value).isdecimal() else (value,):
            with suppress(msgspec.ValidationError):
                lax = msgspec.convert(guess, field.type, strict=False)
                meant[field.name] = msgspec.json.decode(msgspec.json.encode(lax))
                break
    return meant
