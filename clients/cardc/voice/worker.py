"""The recogniser's process. It holds the microphone and the model, and ends with its input.

Orders are read on the main thread, so the microphone opens at once whatever the model is doing.
"""

import os
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Final

import msgspec
import numpy as np

from cardc import faults
from cardc.voice import messages, model, recogniser
from cardc.voice.messages import Fetching, Heard, Hearing, Listen, Loaded, Recognise, Trouble
from cardc.voice.microphone import CHUNK, Microphone
from cardc.voice.sound import RATE, Samples, loudness
from cardproto.base import Refused
from cardscene.spoken.vocabulary import Vocabulary

#: People let go of the key on their last syllable, and a sound card holds some back.
TAIL_S: Final = 0.08
#: A key that is stuck down must not fill the memory.
MOST_CHUNKS: Final = 20 * RATE // CHUNK

_BRIEF: Final = "Hold the talk key down for as long as you speak."
_SILENT: Final = "The microphone gave only silence. Is it muted, or not allowed for this program?"


class Worker:
    def __init__(self, folder: str) -> None:
        self._writing = threading.Lock()
        self._thinker = ThreadPoolExecutor(1)
        self._microphone: Microphone | None = None
        self._chunks: list[Samples] = []
        self._think(self._load, folder)

    def obey(self, order: messages.Order) -> None:
        """The microphone is open only for as long as one saying lasts."""
        if self._microphone:
            if isinstance(order, Recognise):
                time.sleep(TAIL_S)
            self._microphone.close()
            if isinstance(order, Recognise):
                sound = np.concatenate([np.zeros(0, np.float32), *self._chunks])
                self._think(self._recognise, order, sound)
        self._microphone, self._chunks = None, []
        if isinstance(order, Listen):
            try:
                self._microphone = Microphone(order.microphone, self._keep)
            except Refused as refused:
                self._report(Trouble(refused.message, saying=order.saying))
            self._think(recogniser.compiled, msgspec.convert(order.vocabulary, Vocabulary))

    def _think(self, step: Callable[..., object], *arguments: object) -> None:
        def guarded() -> None:
            try:
                step(*arguments)
            except Refused as refused:
                self._report(Trouble(refused.message, fatal=True))
            except Exception as fault:
                self._report(Trouble(f"The recogniser failed: {faults.told(fault)}.", fatal=True))

        self._thinker.submit(guarded)

    def _load(self, folder: str) -> None:
        self._recogniser = model.load(folder, lambda share: self._report(Fetching(share)))
        self._report(Loaded())

    def _recognise(self, order: Recognise, sound: Samples) -> None:
        if len(sound) < RATE // 4 or not sound.any():
            sentence = _BRIEF if len(sound) < RATE // 4 else _SILENT
            self._report(Trouble(sentence, saying=order.saying))
            return
        vocabulary = msgspec.convert(order.vocabulary, Vocabulary)
        self._report(Heard(order.saying, self._recogniser.recognise(sound, vocabulary)))

    def _keep(self, chunk: Samples) -> None:
        if len(self._chunks) < MOST_CHUNKS:
            self._chunks.append(chunk)
            ms = len(self._chunks) * CHUNK * 1000 // RATE
            self._report(Hearing(ms, min(1, 2 * loudness(chunk) ** 0.5)))

    def _report(self, report: messages.Report) -> None:
        with self._writing:
            sys.stdout.buffer.write(msgspec.json.encode(report) + b"\n")
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    worker = Worker(sys.argv[1])
    for line in sys.stdin.buffer:
        worker.obey(msgspec.json.decode(line, type=messages.Order))
    os._exit(0)  # Or it would wait for a download to end.
