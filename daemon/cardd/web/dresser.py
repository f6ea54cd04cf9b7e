"""Adds its scene to each message for a client that has asked for scenes.

A scene is made from the very line that its viewer is sent, so it can hold nothing more.
The wire leaves out some fields that have their default. Here they are spelt out, so that a page
need know no defaults.
"""

from collections.abc import Callable
from typing import Any

import msgspec

from cardd.faults import log_fault
from cardproto.framing import decode_notice
from cardproto.notices import Left, Update
from cardscene import plain

_encode = msgspec.json.Encoder().encode


class Dresser:
    def __init__(self, send: Callable[[bytes], None]) -> None:
        self._send = send
        self._before: Update[Any, Any] | None = None

    def send(self, lines: bytes) -> None:
        self._send(b"".join(map(self._dressed, lines.splitlines())))

    def _dressed(self, line: bytes) -> bytes:
        try:
            notice = decode_notice(line)
            scene = plain.scene_for(notice, self._before) if notice else None
        except Exception as error:
            log_fault("making a scene", error)
            return line + b"\n"
        if isinstance(notice, Update | Left):
            self._before = notice if isinstance(notice, Update) else None
        if scene is None:
            return line + b"\n"
        return b'%b,"scene":%b}\n' % (_encode(notice)[:-1], _encode(scene))
