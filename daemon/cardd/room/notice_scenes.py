"""Adds its scene to each message but an update, for one client that has asked for scenes.

A scene is made from the message that carries it, so it can hold nothing more than that does.
"""

from collections.abc import Callable

import msgspec

from cardd.faults import log_fault
from cardproto.framing import encode
from cardproto.notices import Error, Hands, Left, Notice, Ping, Reviewed, Welcome
from cardscene.words import AnyUpdate


class NoticeScenes:
    def __init__(self) -> None:
        from cardscene.poker.review import Review  # Scenes take a while to load.

        self._review = Review()

    def line(self, notice: Notice, update: Callable[[], AnyUpdate | None]) -> bytes:
        from cardscene import plain

        line = encode(notice)
        if isinstance(notice, Hands | Left):  # A review begins by counting the hands.
            self._review = type(self._review)()
        elif isinstance(notice, Reviewed):
            self._review.add(notice)
        if isinstance(notice, Error | Left | Ping | Welcome):
            return line
        try:
            scene = plain.scene_for(notice, update(), self._review)
        except Exception as error:
            log_fault("making a scene", error)
            return line
        if scene is None:
            return line
        return b'%b,"scene":%b}\n' % (line.rstrip()[:-1], msgspec.json.encode(scene))
