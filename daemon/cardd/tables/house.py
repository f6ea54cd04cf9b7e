"""What the room is given from outside, and what all of its tables share."""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from twisted.internet.defer import Deferred

    from cardd.games.chance import Chance
    from cardd.store.database import Store
    from cardd.tables.lobby import LobbyBoard
    from cardd.tables.outbox import Outbox
    from cardd.tables.table import Table

log = logging.getLogger("cardd.tables")

#: Runs slow work off the reactor.
Offload = Callable[[Callable[[], Any]], "Deferred[Any]"]


class Peer(Protocol):
    """One client's connection."""

    @property
    def identity(self) -> str | None:
        """The fingerprint of its key. None for a guest."""

    @property
    def address(self) -> str: ...

    def send(self, lines: bytes, /) -> None: ...

    def close(self) -> None: ...


class Call(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def seconds(self) -> float:
        """Monotonic."""

    def callLater(self, delay_s: float, then: Callable[[], object], /) -> Call: ...


@dataclass(frozen=True)
class HouseRules:
    name: str = ""
    #: Whether seeds and positions are accepted.
    practice: bool = False
    max_tables: int = 1000
    tables_per_address: int = 20
    archive_days: float = 14
    #: How long finished rounds are kept. 0 keeps them all.
    history_days: float = 0


@dataclass(frozen=True)
class House:
    rules: HouseRules
    store: Store
    clock: Clock
    offload: Offload
    outbox: Outbox
    lobby: LobbyBoard
    luck: Chance
    #: Unix seconds, for dates. Nothing is timed by it.
    today: Callable[[], float]
    tables: dict[str, Table] = field(default_factory=dict)


def log_fault(where: str, error: BaseException | None) -> None:
    """What the error says stays out of the message, for it might hold a hidden card."""
    log.error("fault in %s", where, exc_info=error)
