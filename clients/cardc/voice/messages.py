"""What the window and the recogniser's process tell each other, as lines of JSON."""

from typing import Any

from cardproto.base import Record, snake_case


class Message(Record, frozen=True, tag=snake_case):
    pass


class Listen(Message, frozen=True):
    """Opens the microphone. The vocabulary is only a forecast, to be got ready meanwhile."""

    saying: int
    microphone: str
    vocabulary: Any


class Recognise(Message, frozen=True):
    saying: int
    vocabulary: Any


class Forget(Message, frozen=True):
    """Closes the microphone, and drops what it has heard."""


class Fetching(Message, frozen=True):
    share: float


class Loaded(Message, frozen=True):
    pass


class Hearing(Message, frozen=True):
    """How long the saying is so far, and how loud just now, from 0 to 1."""

    ms: int = 0
    level: float = 0


class Heard(Message, frozen=True):
    saying: int
    command: str | None


class Trouble(Message, frozen=True):
    sentence: str
    #: Whether there is no going on without a new process.
    fatal: bool = False
    #: The saying that it is about, if it is about one.
    saying: int | None = None


Order = Listen | Recognise | Forget
Report = Fetching | Loaded | Hearing | Heard | Trouble
