"""What is on a tape: a header line, then one JSON line for each cue of four timed tracks.

An update is written as a patch on the one before, but the first of each hand is whole, so reading
can begin at any hand. A finished tape ends with a `left` notice.
"""

from typing import Annotated, Any, Final

from msgspec import Meta

from cardc.devices.reading import Reading
from cardproto.base import Count, Record, Wire
from cardproto.notices import Advice, Error, Notice, Par, Ping, Scores, Update

MAGIC: Final = "cardc"
#: Version 1 has no track of intents.
VERSION: Final = 2
SUFFIX: Final = ".tape"
MOST_BYTES: Final = 256 * 2**20
MOST_LINE_BYTES: Final = 2 * 2**20

#: All that a table screen may hear, and so a tape hold: never a greeting, a lobby or a history.
ALLOWED: Final = (Update, Error, Advice, Par, Scores, Ping)

PortNumber = Annotated[int, Meta(ge=1, le=10)]


class Header(Record, frozen=True, kw_only=True):
    tape: str = MAGIC
    version: int = VERSION
    #: The version of the screens' layout. Input means the same only on the same layout.
    layout: int
    game: str
    #: Whether the game is one of the kit's, whose updates can be shown without its file.
    kit: bool = False
    #: How many people played at this window.
    players: Annotated[int, Meta(ge=1, le=10)] = 1
    #: Whether the game was taken over from a tape or the coach, and so is only practice.
    taken_over: bool = False
    release: str = ""
    #: Local time, as 2026-12-31 20:15.
    date: str = ""


class Cue(Record, frozen=True, tag_field="track"):
    #: Since the player came to the table.
    ms: Count
    port: PortNumber


class Input(Cue, frozen=True, tag="input"):
    reading: Reading


class Heard(Cue, frozen=True, tag="update"):
    notice: Notice


class Intended(Cue, frozen=True, tag="intent", omit_defaults=True):
    offer: str
    value: Any = None


class Sent(Cue, frozen=True, tag="act"):
    action: Wire
