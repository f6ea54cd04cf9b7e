"""What a table needs, beyond `Game`, from a game in which players move at will and not in turns.

The table's referee puts the moves in order before the rules see them. Its `Spec` has `real_time`.
"""

from abc import abstractmethod
from collections.abc import Hashable

from cardd.games.game import Game, Now, StateT, Told
from cardproto.base import Action
from cardproto.notices import SettingsT, ViewT


class RealTimeGame(Game[SettingsT, ViewT, StateT]):
    @property
    @abstractmethod
    def lag_limit_ms(self) -> int:
        """The most network delay that the referee makes up for."""

    @abstractmethod
    def place(self, action: Action) -> Hashable:
        """What a move competes for. Two moves for one place are a race."""

    @abstractmethod
    def forfeit(self, seat: int, now: Now) -> list[Told]:
        """Ends the match against a seat whose player has gone."""
