"""The process in which a bot runs. It answers each line from `guard` with one of its own."""

import os
import random
import sys
import traceback
from collections.abc import Coroutine, Generator, Iterable
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, BinaryIO, Final

import msgspec

from cardkit.bot_file import load
from cardkit.files import use_utf8_streams
from cardproto.base import Record, Refused
from cardproto.framing import encode
from cardproto.text import printable

#: A question is one of these, and then an update.
ACT: Final = b"a"
SEE: Final = b"s"


class Answer(Record, frozen=True):
    action: Any = None
    #: What went wrong, to follow the bot's name in a sentence.
    fault: str = ""
    #: In the first answer, which says that the file has loaded.
    game: str | None = None
    watches: bool = False


def pump(source: BinaryIO, lines: SimpleQueue[bytes]) -> None:
    with source:
        for line in source:
            lines.put(line)
    lines.put(b"")


def _questions(source: BinaryIO) -> Iterable[bytes]:
    """Listens on a thread, so that even a bot that is stuck ends with its parent."""
    lines: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        pump(source, lines)
        os._exit(0)

    Thread(target=listen, daemon=True).start()
    return iter(lines.get, b"")


def _raised(error: BaseException, path: Path) -> Answer:
    if isinstance(error, Refused):
        return Answer(fault=error.message.removeprefix(f"{path} ").rstrip("."))
    frames = traceback.extract_tb(error.__traceback__)
    places = [f" at line {frame.lineno}" for frame in frames if frame.filename == str(path)]
    words = printable(f"{type(error).__name__}: {error}").removesuffix(": ")[:200]
    return Answer(fault=f"raised {words}{places[-1] if places else ''}")


def _plain(value: object) -> object:
    """Lets a bot answer with numpy's numbers."""
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"an action cannot hold a value of type {type(value).__name__}")


def _serve(path: Path) -> None:
    questions = _questions(open(os.dup(0), "rb"))  # noqa: SIM115
    answers = open(os.dup(1), "wb")  # noqa: SIM115
    # What the bot prints goes to the terminal, and what it reads is empty.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr

    def answer(reply: Answer) -> None:
        answers.write(encode(reply))
        answers.flush()

    try:
        script = load(path)
    except BaseException as error:
        answer(_raised(error, path))
        return
    answer(Answer(game=script.game, watches=script.see is not None))
    for line in questions:
        update = msgspec.json.decode(line[1:])
        try:
            if line.startswith(ACT):
                answer(Answer(msgspec.to_builtins(script.act(update), enc_hook=_plain)))
            elif script.see:
                idle = isinstance(script.see(update), Coroutine | Generator)
                fault = "has a see that is async or yields, so it never runs"
                answer(Answer(fault=fault if idle else ""))
        except BaseException as error:
            answer(_raised(error, path))


if __name__ == "__main__":
    use_utf8_streams()
    random.seed(sys.argv[2] if sys.argv[2:] else None)
    _serve(Path(sys.argv[1]))
