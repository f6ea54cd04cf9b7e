"""What a table is given by the room around it.

A table imports nothing from the room. It gets the store, the clock and its ways of calling back as
`Services`, and knows each client as a `Member`. The simulator puts fakes behind the same two.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from cardd.clocks import Clock, Offload, Think
from cardd.games.chance import Chance
from cardd.store.database import Store
from cardd.table.race.lag import Lag
from cardd.table.unread_results import UnreadResults
from cardproto.base import Refused
from cardproto.requests import Tag


@dataclass(frozen=True)
class Services:
    store: Store
    clock: Clock
    offload: Offload
    #: Runs a computer player's work in a worker process.
    think: Think
    #: The same for reviews of past rounds, which have workers of their own so as to delay no move.
    coach: Think
    #: For slow work that a client asks for, and that runs in a thread.
    errand: Think
    luck: Chance
    #: Unix seconds, for dates. Nothing is timed by it.
    today: Callable[[], float]
    #: For how long the room has run, over all its starts.
    ran_s: Callable[[], float]
    #: Whether seeds and positions are accepted.
    practice: bool
    #: Calls back when all that has been written is safe.
    once_saved: Callable[[Callable[[], None]], None]
    #: The table of that id would now be listed differently, or has closed.
    relist: Callable[[str], None]
    #: The table of that id has changed in a way that its group may have to answer.
    notify_group: Callable[[str], None]
    unread: UnreadResults
    #: The name of the house game that is played at the table of that id, if it is one.
    house_name: Callable[[str], str]
    #: By a person's key, something to tell each of their devices that is at no table.
    tell_in_lobby: Callable[[Mapping[str, str]], None]

    def keep_setting(self, name: str, value: bytes) -> None:
        self.store.put_setting(name, value)
        self.once_saved(lambda: None)  # The store commits only when somebody waits for it to.


class Member(Protocol):
    """A connected client, as its table knows it."""

    name: str
    face: str
    address: str
    #: Whether its identity is a token, which a phone may lose.
    browser: bool
    bot: bool
    #: Its device: the fingerprint of its key or token. None for a guest.
    identity: str | None
    #: What its seats are held by: its person's id. A guest's lasts as long as the connection.
    key: str
    #: Which of that person's devices it is known to be with. It sees only cards dealt to those.
    lineage: str
    #: The mark on any high score from the last game that it finished.
    latest_score_id: str | None
    #: Whether it has asked for patches, and for scenes.
    patches: bool
    scenes: bool
    #: The table's note of the last update that it was sent.
    sent: Any
    lag: Lag
    #: Whether nothing at all has come lately from a client that used to answer pings.
    silent: bool

    @property
    def screen(self) -> bool:
        """A shared screen, such as a TV. It only watches, and nobody is told of it."""

    def post(self, line: bytes) -> None: ...

    def refuse(self, refusal: Refused, tag: Tag = None) -> None: ...

    def refuse_raced_move(self, refusal: Refused, tag: Tag) -> None:
        """Its move in a race has been judged, and refused."""

    def race_begins(self) -> None:
        """From now on its link must be timed often."""

    def sent_away(self, message: str) -> None: ...
