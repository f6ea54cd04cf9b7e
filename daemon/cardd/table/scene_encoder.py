"""Puts one update's scene into JSON, for the viewers who have asked for scenes.

The shared part of the scene is encoded once, whole or as its changes, and each viewer's own fields
are joined to it. `cardscene/wire.py` says what the two parts hold.
"""

import msgspec
from msgspec import Struct

from cardproto.base import Wire
from cardproto.patches import difference
from cardscene import wire
from cardscene.words import AnyUpdate

_encode = msgspec.json.Encoder().encode


def fields_of(record: Wire | Struct) -> bytes:
    """An object's JSON without its braces, so that it can be joined to more fields."""
    return _encode(record)[1:-1]


class SceneEncoder:
    def __init__(self, watchers_update: AnyUpdate, before: wire.SharedPart | None) -> None:
        self.shared = wire.shared_part(watchers_update, before)
        self._fields_before = before.fields if before else None
        # Each is made when the first viewer needs it.
        self._whole: bytes | None = None
        self._changes: bytes | None = None

    def encoded(self, own: wire.OwnPart, before: wire.OwnPart | None) -> bytes:
        """One viewer's scene. With their part of the update `before`, only what has changed."""
        if before is None:
            if self._whole is None:
                self._whole = fields_of(self.shared.fields)
            return b"{%b,%b}" % (self._whole, fields_of(own.fields))
        if self._changes is None:
            self._changes = fields_of(difference(self._fields_before, self.shared.fields))
        own_changes = fields_of(difference(before.fields, own.fields))
        comma = b"," if self._changes and own_changes else b""
        return b"{%b%b%b}" % (self._changes, comma, own_changes)
