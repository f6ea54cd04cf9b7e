"""What a table needs from a computer player. It is given its own seat's view and nothing more."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Generic, NamedTuple

from cardproto.base import Action
from cardproto.notices import SettingsT, ViewT
from cardproto.requests import Style


class Choice(NamedTuple):
    action: Action
    #: One short sentence, for a player who asks for advice.
    reason: str = ""
    #: In a real-time game, when on the play clock the hand gets there.
    at_ms: int | None = None


class Computer(ABC, Generic[SettingsT, ViewT]):
    #: Whether `choose` may take over a millisecond, and so must run off the reactor.
    slow = False

    def __init__(self, settings: SettingsT, seat: int, style: Style, rng: Random) -> None:
        self.settings = settings
        self.seat = seat
        self.style = style
        self.rng = rng

    @abstractmethod
    def choose(self, view: ViewT, legal: Sequence[Action], clock_ms: int) -> Choice:
        """One move. Asked once a turn, or in a real-time game after every change.

        There each answer replaces the last, so a player that still wants the same move gives the
        same `at_ms` again.
        """

    def review(self, view: ViewT) -> None:
        """Sees the view at the end of each round, to learn from. Must be quick."""

    def forget(self, seat: int) -> None:
        """Somebody else now plays that seat."""
