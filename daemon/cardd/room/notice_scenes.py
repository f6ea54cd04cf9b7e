"""Adds its scene to each message but an update, for one client that has asked for scenes.

A scene is made from the message that carries it, so it can hold nothing more than that does.
"""

from collections.abc import Callable

import msgspec

from cardd.faults import log_fault
from cardproto.framing import encode
from cardproto.notices import Error, Left, Notice, Ping, Welcome
from cardscene.words import AnyUpdate


class NoticeScenes:
    def __init__(self) -> None:
        from cardscene.plain import AnswerScenes  # Scenes take a while to load.

        self._scenes = AnswerScenes()

    def line(self, notice: Notice, update: Callable[[], AnyUpdate | None]) -> bytes:
        line = encode(notice)
        self._scenes.follow(notice)
        if isinstance(notice, Error | Left | Ping | Welcome):
            return line
        try:
            scene = self._scenes.scene_for(notice, update())
        except Exception as error:
            log_fault("making a scene", error)
            return line
        if scene is None:
            return line
        return b'%b,"scene":%b}\n' % (line.rstrip()[:-1], msgspec.json.encode(scene))
