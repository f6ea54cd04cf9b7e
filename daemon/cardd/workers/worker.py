"""One process of the pool. It answers each pickled call from its parent with a pickled outcome."""

import os
import pickle
import sys
import traceback
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import BinaryIO

from cardkit.files import take_stdin


def _listen(source: BinaryIO, calls: SimpleQueue[bytes]) -> None:
    """On a thread, so that even a worker that is stuck ends with its parent."""
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            calls.put(pickle.load(source))
    os._exit(0)


def serve() -> None:
    calls, answers = SimpleQueue[bytes](), open(os.dup(1), "wb")  # noqa: SIM115
    os.dup2(2, 1)
    Thread(target=_listen, args=(open(take_stdin(), "rb"), calls), daemon=True).start()  # noqa: SIM115
    if sys.platform != "win32":
        with suppress(PermissionError):
            os.nice(int(sys.argv[1]))
    while True:
        try:
            answer = pickle.dumps((True, pickle.loads(calls.get())()))
        except Exception as error:
            # What an error says might hold a hidden card, so only its kind and its place go back.
            place = "".join(traceback.format_tb(error.__traceback__))
            answer = pickle.dumps((False, f"{type(error).__name__} in a worker, at:\n{place}"))
        answers.write(answer)
        answers.flush()


if __name__ == "__main__":
    serve()
