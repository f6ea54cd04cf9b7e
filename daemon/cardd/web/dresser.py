"""Adds its scene to each message for a client that has asked for scenes.

A scene is made from the very line that its viewer is sent, so it can hold nothing more.
The wire leaves out some fields that have their default. Here they are spelt out, so that a page
need know no defaults.
"""

from collections.abc import Callable
from typing import Any

import msgspec

from cardd.faults import log_fault
from cardd.table.publisher import UPDATE_START
from cardproto.base import Wire
from cardproto.framing import decode_notice
from cardproto.notices import Hands, Left, Reviewed, Update
from cardproto.patches import difference, lasting
from cardscene import plain
from cardscene.poker.review import Review

_encode = msgspec.json.Encoder().encode


class Dresser:
    def __init__(self, send: Callable[[bytes], None], patches: bool) -> None:
        self._send, self._patches = send, patches
        self._latest: Wire | None = None
        self._before: Update[Any, Any] | None = None
        self._review = Review()

    def send(self, lines: bytes) -> None:
        self._send(b"".join(map(self._dressed, lines.splitlines())))

    def _dressed(self, line: bytes) -> bytes:
        try:
            notice = decode_notice(line)
            if isinstance(notice, Hands | Left):  # A review begins by counting the hands.
                self._review = Review()
            elif isinstance(notice, Reviewed):
                self._review.add(notice)
            scene = plain.scene_for(notice, self._before, self._review) if notice else None
        except Exception as error:
            log_fault("making a scene", error)
            self._latest = None
            return line + b"\n"
        if isinstance(notice, Update | Left):
            self._before = notice if isinstance(notice, Update) else None
        if scene is not None:
            line = b'%b,"scene":%b}' % (_encode(notice)[:-1], _encode(scene))
        if self._patches and line.startswith(UPDATE_START):
            update, before = msgspec.json.decode(line), self._latest
            self._latest = lasting(update)
            if before and "=" not in (patch := difference(before, update)):
                line = _encode({"type": "patch"} | patch)
        return line + b"\n"
