"""What a table screen asks of the world, since it may touch none of it itself.

Live play carries out every cue. Playback makes the sounds, and verifying compares the moves.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from cardproto.requests import Request, Voice

if TYPE_CHECKING:
    from cardc.gui.pages.table.page import TablePage


class Send(NamedTuple):
    port: int
    request: Request


class Sound(NamedTuple):
    name: str


class Speak(NamedTuple):
    """An opponent's phrase."""

    name: str
    voice: Voice
    topic: str
    text: str


class Narrate(NamedTuple):
    """Spoken only while narration is on."""

    text: str
    interrupt: bool = True


class Note(NamedTuple):
    """A sentence to show for a few seconds, even into the next round."""

    text: str


class Command(NamedTuple):
    """As the bar's buttons ask: "help", "back", "chat", "replay", "leave"."""

    name: str


class Errand(NamedTuple):
    """Anything else that needs the live table, such as opening a game's own page."""

    run: Callable[["TablePage"], object]


Cue = Send | Sound | Speak | Narrate | Note | Command | Errand
