"""An update as its difference from the one before, on the wire and on a tape.

A patch is an object that holds what has changed: by key for an object, and by index for a list.
Anything else stands for itself, and `{"=": x}` stands for an object that is no patch.
"""

from functools import cache
from itertools import compress, count
from operator import ne
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import astuple

from cardproto.base import Refused, Wire

#: These belong to one update alone, so they are always written whole.
_FLEETING: Final = ("events", "legal", "acted")
_NESTED: Final = (dict, list, tuple, Struct)
_PLAIN: Final = frozenset((int, float, bool, str, type(None)))
MISFITS: Final = (LookupError, TypeError, AttributeError)


class Restorer:
    """Follows a connection's messages, and makes each `patch` the update that it stands for."""

    def __init__(self) -> None:
        self._latest: Wire | None = None

    def restored(self, message: Any) -> Any:
        kind = message.get("type") if isinstance(message, dict) else None
        if kind == "patch":
            try:
                if self._latest is None:
                    raise LookupError
                message = patched(self._latest, message) | {"type": "update"}
            except (*MISFITS, RecursionError):
                raise Refused("bad_message", "A patch does not fit the update before it.") from None
        if kind in ("update", "patch"):
            self._latest = lasting(message)
        return message


def lasting(update: Wire) -> Wire:
    return {key: part for key, part in update.items() if key not in _FLEETING}


def difference(old: Any, new: Any) -> Any:
    """Records are taken as they would be written, and the patch may hold some."""
    kind: Any = type(new)
    if (keys := _keys(kind)) and kind is type(old):
        patch = {}
        for key, was, now in zip(keys, astuple(old), astuple(new), strict=False):
            if was is not now and was != now:
                patch[key] = now if type(now) in _PLAIN else difference(was, now)
        return patch
    if kind is tuple or kind is list:
        # A list of plain values, such as a hand of cards, is shorter and clearer whole.
        longer = type(old) in (list, tuple) and 0 < len(old) <= len(new)
        if not longer or _PLAIN.issuperset(map(type, new)):
            return new
        patch = {}
        for n in compress(count(), map(ne, old, new)):
            patch[str(n)] = difference(old[n], new[n])
        for n in range(len(old), len(new)):
            patch[str(n)] = new[n]
        return patch
    if not isinstance(old, _NESTED):
        return new
    if isinstance(new, Struct):
        return new if new.__struct_config__.array_like else {"=": new}
    if not isinstance(new, dict):
        return new
    if not (isinstance(old, dict) and old.keys() <= new.keys()):
        return {"=": new}
    return {
        k: difference(old.get(k), part) for k, part in new.items() if k not in old or old[k] != part
    }


def patched(old: Any, patch: Any) -> Any:
    if not (isinstance(patch, dict) and isinstance(old, _NESTED)):
        return patch
    if "=" in patch:
        return patch["="]
    if isinstance(old, dict):
        return old | {key: patched(old.get(key), part) for key, part in patch.items()}
    items = patched({str(index): item for index, item in enumerate(old)}, patch)  # type: ignore[arg-type]
    return [items[str(index)] for index in range(len(items))]


@cache
def _keys(kind: type) -> tuple[str, ...]:
    """Empty for all but a record that is always written with the same keys."""
    if not issubclass(kind, Struct):
        return ()
    config = kind.__struct_config__
    return () if config.array_like or config.omit_defaults else kind.__struct_encode_fields__
