"""What a player's own bot is: one file that defines `act(update)`, or one subclass of `Bot`."""

from abc import ABC, abstractmethod
from typing import Generic

from cardproto.base import Action, Wire
from cardproto.notices import SettingsT, Update, ViewT

__all__ = ["Bot", "Update"]


class Bot(ABC, Generic[SettingsT, ViewT]):
    """The typed form, for a bot that keeps state. It is made once, with no arguments."""

    @abstractmethod
    def act(self, update: Update[SettingsT, ViewT]) -> Action | Wire | None:
        """The move to make. Only in a real-time game may it be None, to wait for a change."""

    def see(self, update: Update[SettingsT, ViewT]) -> None:
        """Is shown every update, in turn or not, before `act` is asked about it."""
