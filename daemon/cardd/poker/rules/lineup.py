"""What poker is told at a deal, beyond who is at the table."""

from typing import Self

from msgspec.structs import asdict

from cardd.games.game import Lineup
from cardproto.base import Record
from cardproto.night import Level


class TournamentHand(Record, frozen=True):
    """Where in a tournament a hand is played, for its history."""

    #: The id of the night, which is the same at all its tables.
    night: str
    #: These two count from 1.
    table: int
    level: int
    buy_in: int | float


class PokerLineup(Lineup, frozen=True):
    """A lineup with the things that a tournament or the host decides, and not the rules."""

    #: By seat, stacks to set. These seats must not be in a hand.
    stacks: dict[int, int] = {}  # noqa: RUF012
    #: A tournament's blinds.
    level: Level | None = None
    tournament: TournamentHand | None = None

    @classmethod
    def of(cls, lineup: Lineup) -> Self:
        return lineup if isinstance(lineup, cls) else cls(**asdict(lineup))
