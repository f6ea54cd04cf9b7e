"""What the two phases of a tournament have in common: its registration, and its play."""

from abc import abstractmethod

from msgspec.structs import replace

from cardd.clocks import Alarm
from cardd.room.groups import TableGroup
from cardd.room.outbox import Outbox
from cardd.room.tables import Tables
from cardd.room.visitor import Visitor
from cardd.table.host_role import HostRole, lent_news
from cardd.table.services import Services
from cardproto.base import Refused
from cardproto.night import Tournament
from cardproto.notices import Ledger, Listing
from cardproto.requests import Request
from cardscene.night.titles import entry_fee, stakes_title


class TournamentPhase(TableGroup):
    def __init__(self, services: Services, outbox: Outbox, tables: Tables) -> None:
        self._services, self._outbox, self._tables = services, outbox, tables
        self._alarm = Alarm(services.clock, self.step)
        self._role = HostRole(services.clock, self._role_lent)

    @property
    @abstractmethod
    def ids(self) -> list[str]:
        """Of its tables, in the order of their numbers."""

    @property
    @abstractmethod
    def free(self) -> int:
        """How many more people could enter."""

    @abstractmethod
    def status(self) -> Tournament: ...

    @abstractmethod
    def ledger(self) -> Ledger: ...

    @abstractmethod
    def is_host(self, visitor: Visitor) -> bool: ...

    @abstractmethod
    def request(self, visitor: Visitor, request: Request) -> bool:
        """Carries out a request that is for the whole tournament. False if it is for the table."""

    def check_host(self, visitor: Visitor) -> None:
        if not self.is_host(visitor):
            raise Refused("not_host", "Only the host of the tournament can do that.")

    def step_soon(self) -> None:
        """Takes a step at the end of this reactor turn, when no table is in mid-input."""
        self._alarm.within(0)

    def stop(self) -> None:
        self._alarm.cancel()
        self._role.stop()

    def _role_lent(self, key: str) -> None:
        self.step()
        for table in self.tables:
            table.tell(lent_news(self.status().host))

    def abandon(self) -> None:
        """Ends it as it stands."""
        self.stop()

    def listing(self) -> Listing:
        parts, shown = [table.listing() for table in self.tables], self.status()
        stakes = f"{shown.entered} entered"
        if shown.state != "entering":
            stakes = f"{shown.left} of {shown.entered} left"
            stakes = f"{stakes_title(self.home.game.settings, shown.blinds)} · {stakes}"
        if self.home.game.settings.buy_in:
            stakes = f"Buy-in {entry_fee(self.home.game.settings)} · {stakes}"
        return replace(
            parts[0],
            phase="playing" if parts[0].phase == "between" else parts[0].phase,
            people=tuple(name for part in parts for name in part.people),
            free=self.free,
            watchers=sum(part.watchers for part in parts),
            stakes=stakes,
            late=shown.state not in ("entering", "over"),
            here=sum(part.here for part in parts),
        )
